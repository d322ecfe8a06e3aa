import path from 'node:path';
import { Listing } from '../../files/listing.js';
import type { FileList, ListingOptions } from '../../files/listing.js';
import { hasNoEnding } from '../../files/shebang.js';
import { stampHolds, statusOf } from '../../files/stamp.js';
import { StatusReader } from '../../files/status-reader.js';
import { WatchedFiles } from '../../files/watch.js';
import { languageSharingEnding } from '../../languages/index.js';
import type { WatchRecord } from '../../store/records.js';
import type { Store } from '../../store/store.js';

/** How the disk differs from one version of the index, as far as metadata tells. */
export interface Differences {
  version: number;
  list: FileList;
  listChanged: boolean;
  /** Files whose stamp no longer holds, and those that are read unasked: rules, and what only its text shows to be source. */
  suspects: string[];
  removed: string[];
  /** Languages for which a file that their module rules read has changed. */
  reconfigured: Set<string>;
}

export function noDifferences({ version }: Store, list: FileList): Differences {
  return { version, list, listChanged: false, suspects: [], removed: [], reconfigured: new Set() };
}

export function needsUpdate({ listChanged, suspects, removed, reconfigured }: Differences): boolean {
  return listChanged || suspects.length + removed.length + reconfigured.size > 0;
}

export function isIgnoreFile(file: string): boolean {
  return file.endsWith('.trigpointignore');
}

function isReadUnasked(file: string): boolean {
  return hasNoEnding(file) || isIgnoreFile(file) || languageSharingEnding(file) !== undefined;
}

/** The check that comes before every answer. A file that was never read cannot be out of date. */
export class Sweeper {
  readonly listing: Listing;
  private followed: FileList | undefined;
  private readonly statuses = new StatusReader();
  private readonly watched = new WeakMap<WatchRecord, WatchedFiles>();

  constructor(
    private readonly root: string,
    options: ListingOptions,
  ) {
    this.listing = new Listing(root, options);
  }

  async compare(store: Store): Promise<Differences> {
    const { texts, state } = store;
    this.statuses.begin();
    const list = await this.listing.current();
    if (this.followed !== list) {
      const base = path.join(this.root, path.sep);
      this.statuses.follow(list.files.map((file) => base + file));
      this.followed = list;
    }
    const suspects: string[] = [];
    let known = 0;
    list.files.forEach((file, index) => {
      const record = texts.get(file);
      if (record !== undefined) known++;
      if (record ? !stampHolds(record.stamp, this.statuses.statusAt(index)) : isReadUnasked(file)) suspects.push(file);
    });
    const listChanged = list.digest !== state.listDigest;
    const listed = new Set(listChanged && state.imported.length > 0 ? list.files : []);
    // One that git no longer ignores is read again, with its values.
    suspects.push(...state.imported.filter((file) => listed.has(file)));
    const imported = state.imported.filter((file) => !listed.has(file) && this.listing.admits(file));
    for (const file of imported) {
      if (!stampHolds(texts.get(file)?.stamp ?? null, statusOf(path.join(this.root, file)))) suspects.push(file);
    }

    let removed: string[] = [];
    if (known + imported.length < texts.all.size) {
      const present = new Set([...list.files, ...imported]);
      removed = [...texts.all.keys()].filter((file) => !present.has(file));
    }
    return { version: store.version, list, listChanged, suspects, removed, reconfigured: this.reconfigured(store) };
  }

  close(): Promise<void> {
    return this.statuses.close();
  }

  private reconfigured(store: Store): Set<string> {
    const languages = new Set<string>();
    for (const [language, record] of store.watches.all) {
      if (!this.watched.has(record)) this.watched.set(record, new WatchedFiles(this.root, record.observations));
      if (this.watched.get(record)!.haveChanged()) languages.add(language);
    }
    return languages;
  }
}
