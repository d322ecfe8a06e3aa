import type { FileList } from '../../files/listing.js';
import { languageById } from '../../languages/index.js';
import type { IndexedFile } from '../../model/graph.js';
import type { Language, PackageInfo } from '../../model/language.js';
import { sortedKeys } from '../../model/keys.js';
import { addTo, lazy } from '../../model/lazy.js';
import { possibleOffers } from '../../resolve/index.js';
import type { SourceRecord, TextRecord } from '../../store/records.js';
import type { Store } from '../../store/store.js';
import type { Sources } from '../facts/sources.js';
import { KeyIndex } from '../links/key-index.js';
import type { Order } from '../needs.js';
import { awaitsParsing } from '../update/draft.js';
import type { TextTables } from '../words/tables.js';
import type { FileCache } from './file-cache.js';
import { familyOf } from '../../model/language.js';
import { groupBy } from '../../model/groups.js';
import { memoize } from '../../model/memoize.js';

const NO_KEYS = new Int32Array(0);
/** Making the table of all names costs about as much as this many scans. */
const SCANS_BEFORE_TABLE = 20;

const offersOfSketch = new WeakMap<TextRecord, Int32Array>();

/** How far each file has come, in one state of the store, with the tables that reads need, each made when first asked for. */
export class Snapshot {
  readonly store: Store;
  readonly list: FileList;
  /** The source files that have no facts yet, in order. */
  readonly unparsed = new Map<string, Language>();
  private scans = 0;

  constructor(
    readonly cache: FileCache,
    readonly sources: Sources,
    readonly texts: TextTables,
  ) {
    const { list } = texts;
    this.list = list;
    this.store = cache.store;
    for (const path of list.files) {
      const language = sources.record(path) ? undefined : awaitsParsing(path, this.store);
      if (language) this.unparsed.set(path, language);
    }
  }

  readonly unlinked = lazy(() => this.sources.records.filter(({ path }) => this.store.links.get(path) === undefined));

  /** The families with a file that has no stored links. */
  readonly unfinishedFamilies = lazy(
    () =>
      new Set([
        ...this.unlinked().map(({ info }) => info.family),
        ...Array.from(new Set(this.unparsed.values()), familyOf),
      ]),
  );

  /** Those of which there is a file. */
  readonly languages = lazy(() => {
    const parsed = new Set(this.sources.records.map(({ language }) => language));
    return [...new Set([...Array.from(parsed, languageById), ...this.unparsed.values()])];
  });

  private readonly unparsedByFamily = lazy(() => groupBy(this.unparsed.keys(), (path) => this.familyOf(path)));

  /** Without a sketch, a file may imply any name. */
  private readonly implying = lazy(() =>
    [...this.unparsed].flatMap(([path, language]) => {
      const { sketch } = this.store.texts.get(path) ?? {};
      const names = sketch && (sketch.implied ?? []).concat(language.ownName?.(path) ?? []);
      return names?.length === 0 ? [] : { path, names };
    }),
  );

  readonly sourcePaths = lazy(() =>
    this.unparsed.size === 0 ? this.sources.paths : [...this.sources.paths, ...this.unparsed.keys()].sort(),
  );

  readonly files = lazy(() => this.sources.records.map((record) => this.infoOf(record)));

  readonly packages = lazy((): PackageInfo[] =>
    [...this.store.languages.all.keys()].sort().flatMap((id) => this.store.languages.get(id)!.packages),
  );

  /** The parsed files that declare each name. */
  readonly declarers = lazy(() => {
    const declarers = new Map<string, SourceRecord[]>();
    for (const record of this.sources.records) for (const name of record.names) addTo(declarers, name, record);
    return declarers;
  });

  /** Finds linked files by their `siteKey`s. */
  readonly siteIndex = lazy(() => {
    const { paths } = this.sources;
    return new KeyIndex(
      paths,
      paths.map((path) => this.store.links.get(path)?.keys ?? NO_KEYS),
    );
  });

  /** The unparsed files of a family that may offer anything. */
  readonly unsketched = memoize((family: string) =>
    this.unparsedOf(family).filter((path) => !this.store.texts.get(path)?.sketch?.offers),
  );

  /** Finds the unparsed files of a family by the keys that they may offer. */
  readonly sketchedOffers = memoize((family: string) => {
    const paths = this.unparsedOf(family).filter((path) => this.possibleOffers(path).length > 0);
    return new KeyIndex(
      paths,
      paths.map((path) => this.possibleOffers(path)),
    );
  });

  familyOf(path: string): string | undefined {
    const language = this.unparsed.get(path);
    return language ? familyOf(language) : this.sources.record(path)?.info.family;
  }

  /** The ids of the languages, of one family or of all, whose module rules have not been made. */
  withoutRules(family?: string): string[] {
    const lacking = this.languages().filter(({ id }) => this.store.languages.get(id) === undefined);
    return lacking.filter((language) => familyOf(language) === (family ?? familyOf(language))).map(({ id }) => id);
  }

  languageOf(path: string): Language | undefined {
    const record = this.sources.record(path);
    return record ? languageById(record.language) : this.unparsed.get(path);
  }

  /** Whether every file of a family, or of all, has stored links. */
  isLinked(family?: string): boolean {
    return family === undefined ? this.unfinishedFamilies().size === 0 : !this.unfinishedFamilies().has(family);
  }

  /** What the whole index lacks, if anything. */
  remainder(): Order | undefined {
    const isDone = this.isLinked() && this.texts.unread().length + this.store.state.unfinished.length === 0;
    return isDone ? undefined : { words: true, links: this.unfinishedFamilies() };
  }

  unparsedOf(family: string): readonly string[] {
    return this.unparsedByFamily().get(family) ?? [];
  }

  /** The unparsed files that may declare such a name though it is not in their text. */
  mayImply(fits: (name: string) => boolean): string[] {
    return this.implying().flatMap(({ path, names }) => ((names?.some(fits) ?? true) ? path : []));
  }

  declaring(name: string): readonly SourceRecord[] {
    if (this.scans++ < SCANS_BEFORE_TABLE) return this.sources.records.filter(({ names }) => names.includes(name));
    return this.declarers().get(name) ?? [];
  }

  infoOf({ path, info }: SourceRecord): IndexedFile {
    const problem = this.store.links.get(path)?.problem;
    return problem === undefined ? info : { ...info, problem, isUnlinked: true };
  }

  private possibleOffers(path: string): Int32Array {
    const record = this.store.texts.get(path);
    if (!record?.sketch?.offers) return NO_KEYS;
    const { space, offers } = record.sketch;
    if (!offersOfSketch.has(record)) {
      offersOfSketch.set(
        record,
        sortedKeys(possibleOffers({ path, language: languageById(record.language!), space }, offers)),
      );
    }
    return offersOfSketch.get(record)!;
  }
}
