import type { Stamp } from '../files/stamp.js';
import type { SourceRecord } from '../store/records.js';
import type { Store } from '../store/store.js';

/** The files as an update will leave them. Their records are written once their modules are known. */
export class Draft {
  readonly records: Map<string, SourceRecord>;
  /** The hashes of facts that a file has had, in the store or during this update. */
  readonly released = new Set<string>();
  /** Files that the update had no time to parse. */
  unparsed = 0;
  skipsChanged = false;
  private readonly originals = new Map<string, SourceRecord | undefined>();

  constructor(private readonly store: Store) {
    this.records = new Map(store.files.all);
  }

  set(record: SourceRecord): void {
    this.touch(record.path);
    this.records.set(record.path, record);
    this.unskip(record.path);
  }

  remove(path: string): void {
    this.touch(path);
    this.records.delete(path);
    this.unskip(path);
  }

  skip(path: string, reason: string | undefined, stamp: Stamp): void {
    this.touch(path);
    this.records.delete(path);
    const known = this.store.skipped.get(path);
    this.skipsChanged ||= known?.reason !== reason;
    if (known?.reason !== reason || known?.stamp !== stamp) this.store.skipped.put(path, { reason, stamp });
  }

  /** The files whose record differs from the one that the update began with, in any way. */
  changes(): Change[] {
    return [...this.originals]
      .map(([path, before]) => ({ path, before, after: this.records.get(path) }))
      .filter(({ before, after }) => before !== after);
  }

  save(): void {
    for (const { path, after } of this.changes()) {
      if (after) this.store.files.put(path, after);
      else this.store.files.delete(path);
    }
  }

  private touch(path: string): void {
    const record = this.records.get(path);
    if (!this.originals.has(path)) this.originals.set(path, record);
    if (record) this.released.add(record.hash);
  }

  private unskip(path: string): void {
    this.skipsChanged ||= this.store.skipped.get(path)?.reason !== undefined;
    this.store.skipped.delete(path);
  }
}

export interface Change {
  path: string;
  before: SourceRecord | undefined;
  after: SourceRecord | undefined;
}

export function changesContent({ before, after }: Change): boolean {
  return before?.hash !== after?.hash;
}
