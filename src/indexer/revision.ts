import type { FileList } from '../files/listing.js';
import type { IndexedFile, ResolvedExport } from '../model/graph.js';
import type { PackageInfo } from '../model/language.js';
import { Resolver } from '../resolve/index.js';
import type { SourceRecord } from '../store/records.js';
import type { Store } from '../store/store.js';
import type { FileCache } from './file-cache.js';
import { KeyIndex } from './key-index.js';
import { addTo, lazy } from './lazy.js';
import { Sources } from './sources.js';

const NO_KEYS = new Int32Array(0);
const EXPORTS_PER_RESOLVER = 4_000;

/** One state of the files and their links, with the tables that questions need, each made when first asked for. */
export class Revision {
  readonly number: number;
  readonly store: Store;
  readonly sources: Sources;
  private exports: { resolver: Resolver; byPath: Map<string, readonly ResolvedExport[]> } | undefined;

  constructor(
    readonly root: string,
    readonly cache: FileCache,
    readonly list: FileList,
  ) {
    this.store = cache.store;
    this.number = this.store.state.revision;
    this.sources = new Sources(this.store);
  }

  readonly files = lazy(() => this.sources.records.map((record) => this.infoOf(record)));

  readonly packages = lazy((): PackageInfo[] =>
    [...this.store.languages.all.keys()].sort().flatMap((id) => this.store.languages.get(id)!.packages),
  );

  /** The files that declare each name. */
  readonly declarers = lazy(() => {
    const declarers = new Map<string, SourceRecord[]>();
    for (const record of this.sources.records) for (const name of record.names) addTo(declarers, name, record);
    return declarers;
  });

  readonly names = lazy(() => [...this.declarers().keys()]);

  /** Finds files by their `siteKey`s. */
  readonly siteIndex = lazy(() => {
    const { paths } = this.sources;
    return new KeyIndex(
      paths,
      paths.map((path) => this.store.links.get(path)?.keys ?? NO_KEYS),
    );
  });

  infoOf({ path, info }: SourceRecord): IndexedFile {
    const problem = this.store.links.get(path)?.problem;
    return problem === undefined ? info : { ...info, problem };
  }

  exportsOf(path: string): readonly ResolvedExport[] {
    if (this.sources.record(path) === undefined) return [];
    if (this.exports === undefined || this.exports.byPath.size > EXPORTS_PER_RESOLVER) {
      this.exports = { resolver: new Resolver(this.sources), byPath: new Map() };
    }
    const { resolver, byPath } = this.exports;
    if (!byPath.has(path)) byPath.set(path, resolver.exportsOf(path));
    return byPath.get(path)!;
  }
}
