import { LRUCache } from 'lru-cache';
import { languageById } from '../../languages/index.js';
import type { FileFacts, FileOutline } from '../../model/facts.js';
import type { Language, PackageInfo } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import type { ResolverSource, SourceFile } from '../../resolve/index.js';
import type { SourceRecord } from '../../store/records.js';
import type { Store } from '../../store/store.js';
import { KeyIndex } from '../links/key-index.js';

const MOST_MODULE_TABLES = 5_000;
const MISSING: ModuleTarget = { kind: 'missing' };
const NO_FACTS: FileFacts = { declarations: [], aliases: [], globs: [], imports: [], terms: [], references: [] };

/** One state of the parsed files. Facts are named by content, so it stays true while the store moves on. */
export class Sources implements ResolverSource {
  /** Sorted. */
  readonly paths: readonly string[];
  readonly records: readonly SourceRecord[];
  private readonly byPath: ReadonlyMap<string, SourceRecord>;
  private readonly modules = new LRUCache<string, ReadonlyMap<string, ModuleTarget>>({ max: MOST_MODULE_TABLES });
  private offers: KeyIndex | undefined;
  private imported: ReadonlySet<string> | undefined;

  constructor(private readonly store: Store) {
    const records = store.files.all;
    this.byPath = new Map(records);
    this.paths = [...records.keys()].sort();
    this.records = this.paths.map((path) => records.get(path)!);
  }

  record(path: string): SourceRecord | undefined {
    return this.byPath.get(path);
  }

  outlineOf(path: string): FileOutline | undefined {
    const record = this.record(path);
    return record && this.store.facts.outline(record.hash);
  }

  textOf(path: string): string | undefined {
    const record = this.record(path);
    return record && this.store.facts.text(record.hash);
  }

  modulesOf(path: string): ReadonlyMap<string, ModuleTarget> {
    let modules = this.modules.get(path);
    if (modules === undefined) {
      const record = this.record(path);
      modules = new Map(record?.specifiers.map((specifier, index) => [specifier, record.targets[index] ?? MISSING]));
      this.modules.set(path, modules);
    }
    return modules;
  }

  file(path: string): SourceFile | undefined {
    const record = this.record(path);
    return record && sourceFileOf(record, this.store);
  }

  isLeaf(path: string): boolean {
    this.imported ??= importedFiles(this.records);
    return !this.imported.has(path) && this.record(path)?.keys.length === 0;
  }

  prelude(language: Language): FileFacts {
    const hash = this.store.languages.get(language.id)?.preludeHash;
    return hash ? this.store.facts.facts(hash) : NO_FACTS;
  }

  moduleTarget(path: string, specifier: string): ModuleTarget {
    return this.modulesOf(path).get(specifier) ?? MISSING;
  }

  packages({ id }: Language): readonly PackageInfo[] {
    return this.store.languages.get(id)?.packages ?? [];
  }

  filesOffering(key: number): readonly string[] {
    if (this.offers === undefined) {
      const offering = this.records.filter(({ keys }) => keys.length > 0);
      this.offers = new KeyIndex(
        offering.map(({ path }) => path),
        offering.map(({ keys }) => keys),
      );
    }
    return this.offers.find(key);
  }
}

function importedFiles(records: readonly SourceRecord[]): Set<string> {
  const imported = new Set<string>();
  for (const { targets } of records) {
    for (const target of targets) {
      if (target.kind === 'file') imported.add(target.path);
      else if (target.kind === 'space') for (const file of target.files) imported.add(file);
    }
  }
  return imported;
}

export function sourceFileOf({ path, hash, language, space }: SourceRecord, store: Store): SourceFile {
  return { path, language: languageById(language), facts: store.facts.facts(hash), space };
}
