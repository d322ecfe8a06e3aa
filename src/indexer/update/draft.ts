import { languageById, languageOf } from '../../languages/index.js';
import type { Language } from '../../model/language.js';
import type { SourceRecord, TextRecord } from '../../store/records.js';
import type { Store } from '../../store/store.js';
import { familyOf } from '../../model/language.js';

export interface Change {
  path: string;
  before: SourceRecord | undefined;
  after: SourceRecord | undefined;
}

export function changesContent({ before, after }: Change): boolean {
  return before?.hash !== after?.hash;
}

/** For a file without facts: its language, unless it is known to be no source that can be parsed. */
export function awaitsParsing(path: string, { texts }: Store): Language | undefined {
  const record = texts.get(path);
  if (record === undefined) return languageOf(path);
  return record.language === undefined || record.skipped !== undefined ? undefined : languageById(record.language);
}

/** The files as an update will leave them. The records of parsed files are written once their modules are known. */
export class Draft {
  readonly records: Map<string, SourceRecord>;
  /** The hashes of facts that a file has had, in the store or during this update, each with that file. */
  readonly released = new Map<string, string>();
  /** The families whose module rules were told something that is no longer so. */
  readonly reshaped = new Set<string>();
  /** Something that questions have seen is no longer so. That more is known of the same files does not count. */
  isEdited = false;
  private readonly originals = new Map<string, SourceRecord | undefined>();

  constructor(private readonly store: Store) {
    this.records = new Map(store.files.all);
  }

  /** What is now known of a file: its words, and its facts if it is parsed. Without either it is forgotten. */
  put(path: string, text: TextRecord | undefined, record?: SourceRecord): void {
    const { texts } = this.store;
    const before = this.shapeOf(path);
    const known = texts.get(path);
    this.isEdited ||= known !== undefined && (known.digest !== text?.digest || known.skipped !== text.skipped);
    if (text === undefined) texts.delete(path);
    else if (known?.digest !== text.digest || known.skipped !== text.skipped || !isSame(known, text))
      texts.put(path, text);
    this.set(path, record);
    const after = this.shapeOf(path);
    // What the rules have not been told cannot have misled them.
    const hasMoved = before.space !== after.space && (before.isKnown || before.space !== undefined);
    const isImportChanged = after.language?.importsShapeModules && before.specifiers !== after.specifiers;
    if (before.language === after.language && !hasMoved && !isImportChanged) return;
    for (const { language } of [before, after]) if (language) this.reshaped.add(familyOf(language));
  }

  set(path: string, record: SourceRecord | undefined): void {
    const known = this.records.get(path);
    if (!this.originals.has(path)) this.originals.set(path, known);
    if (known && known.hash !== record?.hash) this.released.set(known.hash, path);
    if (record) this.records.set(path, record);
    else this.records.delete(path);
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

  /** All that module rules can ask about a file. */
  private shapeOf(path: string): {
    language?: Language | undefined;
    space?: string | undefined;
    specifiers?: string;
    isKnown: boolean;
  } {
    const record = this.records.get(path);
    if (!record) {
      return {
        language: awaitsParsing(path, this.store),
        space: this.store.texts.get(path)?.sketch?.space,
        isKnown: false,
      };
    }
    const { language, space, specifiers } = record;
    return { language: languageById(language), space, specifiers: specifiers.join('\0'), isKnown: true };
  }
}

function isSame(a: TextRecord, b: TextRecord): boolean {
  return a.filter === b.filter && a.sketch === b.sketch && String(a.stamp) === String(b.stamp);
}
