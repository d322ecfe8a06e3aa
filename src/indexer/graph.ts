import { Flag } from '../model/facts.js';
import type { FileOutline } from '../model/facts.js';
import type {
  Graph,
  IndexedFile,
  IndexStatus,
  OtherState,
  ResolvedExport,
  RouteMatch,
  SkippedFile,
  UnresolvedUse,
  SymbolMatch,
} from '../model/graph.js';
import type { PackageInfo } from '../model/language.js';
import type { ModuleTarget } from '../model/links.js';
import type { CodeSymbol, Edge, SymbolKind } from '../model/symbols.js';
import type { SourceRecord, StoredSite } from '../store/records.js';
import { edgesAsIf } from './as-if.js';
import type { FileSites } from './file-sites.js';
import { siteKey } from './key-index.js';
import type { Overlay } from './overlay.js';
import type { Revision } from './revision.js';
import type { SettledSites } from './settled-sites.js';
import { edgesOf, unresolvedOf } from './sites.js';
import { fileSymbol } from './symbols.js';
import { splitHumps, wordsAreCurrent, WordsNeeded } from './symbol-search.js';
import type { TextFiles } from './words/text-files.js';

export interface GraphParts {
  state: Revision;
  revision: object;
  status(): IndexStatus;
  texts(): TextFiles;
  /** What frameworks add. */
  overlay(): Overlay;
  /** Absent where the compiler's answers are left out. */
  settled?: SettledSites | undefined;
}

/** The graph that one run of a question reads, inside a read transaction. */
export class IndexGraph implements Graph {
  readonly root: string;
  readonly revision: object;
  /** The question asked for words that the full-text index has yet to take in. */
  needsWords = false;
  private readonly state: Revision;

  constructor(private readonly parts: GraphParts) {
    this.state = parts.state;
    this.root = parts.state.root;
    this.revision = parts.revision;
  }

  status(): IndexStatus {
    return this.parts.status();
  }

  packages(): readonly PackageInfo[] {
    return this.state.packages();
  }

  files(): readonly IndexedFile[] {
    return this.state.files();
  }

  file(path: string): IndexedFile | undefined {
    const record = this.state.sources.record(path);
    return record && this.state.infoOf(record);
  }

  lines(path: string): readonly string[] {
    const record = this.state.sources.record(path);
    return record ? this.state.cache.linesOf(record) : this.parts.texts().linesOf(path);
  }

  textFiles(): readonly string[] {
    return this.parts.texts().paths;
  }

  filesWithWord(word: string): readonly string[] {
    return this.parts.texts().withWord(word);
  }

  filesWithText(literal: string): readonly string[] {
    return this.parts.texts().withText(literal);
  }

  unsearchedFiles(): readonly SkippedFile[] {
    return this.parts.texts().unsearched();
  }

  outlineOf(path: string): FileOutline | undefined {
    return this.state.sources.outlineOf(path);
  }

  nestedWorkTrees(): readonly string[] {
    return this.state.list.workTrees;
  }

  excludes(path: string): boolean {
    return this.state.list.excludes(path);
  }

  symbol(id: string): CodeSymbol | undefined {
    const { sources, cache } = this.state;
    // A path may hold a `#` too.
    for (let end = id.indexOf('#'); end !== -1; end = id.indexOf('#', end + 1)) {
      const record = sources.record(id.slice(0, end));
      const symbol = record && cache.symbolsOf(record).byId.get(id);
      if (symbol) return symbol;
    }
    const file = sources.record(id);
    return file ? fileSymbol(file) : this.parts.overlay().symbol(id);
  }

  symbolsIn(path: string): readonly CodeSymbol[] {
    const own = this.ownSymbols(this.state.sources.record(path));
    return inSourceOrder(own, this.parts.overlay().symbolsIn(path));
  }

  symbolsNamed(name: string): readonly CodeSymbol[] {
    const records = this.state.declarers().get(name) ?? [];
    return [...this.listed(records, (symbol) => symbol.name === name), ...this.parts.overlay().symbolsNamed(name)];
  }

  symbolsOfKind(kind: SymbolKind): readonly CodeSymbol[] {
    const { records } = this.state.sources;
    if (kind === 'file') return records.map(fileSymbol);
    const holders = records.filter((record) => record.kinds.includes(kind));
    return [...this.listed(holders, (symbol) => symbol.kind === kind), ...this.parts.overlay().symbolsOfKind(kind)];
  }

  names(): readonly string[] {
    return this.parts.overlay().namesWith(this.state);
  }

  searchSymbols(words: readonly string[], options: Parameters<Graph['searchSymbols']>[1]): SymbolMatch[] {
    const phrases = words.map(splitHumps).filter((phrase) => /[\p{L}\p{N}]/u.test(phrase));
    if (phrases.length === 0 || options.limit <= 0) return [];
    this.needsWords ||= !wordsAreCurrent(this.state);
    if (this.needsWords) throw new WordsNeeded();
    const matches = this.state.store.words
      .search(phrases, options)
      .map(({ path, index, score }) => ({ symbol: this.ownSymbols(this.state.sources.record(path))[index]!, score }))
      .filter(({ symbol }) => !this.isAnnouncement(symbol));
    const derived = this.parts.overlay().searchSymbols(phrases, options.match, matches[0]?.score ?? 1);
    return [...matches, ...derived].sort((a, b) => b.score - a.score).slice(0, options.limit);
  }

  edgesTo({ id, name }: CodeSymbol): readonly Edge[] {
    const { settled } = this.parts;
    const key = siteKey('target', id);
    const users = this.state.siteIndex().find(key);
    const paths = settled ? [...new Set([...users, ...settled.mayName(id, name)])].sort() : users;
    const concerning = (waiting: FileSites): StoredSite[] => [...waiting.named(name), ...waiting.to(id)];
    const edges = paths.flatMap((path) => edgesOf(path, this.sites(path, concerning).to(id), id));
    return [...edges, ...this.parts.overlay().edgesTo(id)];
  }

  edgesFrom({ id, file }: CodeSymbol): readonly Edge[] {
    const sites = this.sites(file, (waiting) => waiting.from(id)).from(id);
    return inSourceOrder(edgesOf(file, sites), this.parts.overlay().edgesFrom(id));
  }

  edgesIn(path: string): readonly Edge[] {
    const sites = this.sites(path, (waiting) => waiting.all).all;
    return inSourceOrder(edgesOf(path, sites), this.parts.overlay().edgesIn(path));
  }

  hierarchyTo({ id }: CodeSymbol): readonly Edge[] {
    const paths = this.state.siteIndex().find(siteKey('supertype', id));
    return paths.flatMap((path) => edgesOf(path, this.hierarchyIn(path), id));
  }

  hierarchyFrom({ id, file }: CodeSymbol): readonly Edge[] {
    const isOwn = (site: StoredSite): boolean => site.fromId === id;
    // A type may be given a supertype in another file than its own.
    const paths = new Set([file, ...this.state.siteIndex().find(siteKey('subject', id))]);
    return [...paths].flatMap((path) => edgesOf(path, this.hierarchyIn(path).filter(isOwn)));
  }

  unresolvedNamed(name: string): readonly UnresolvedUse[] {
    const concerning = (sites: FileSites): StoredSite[] => sites.unresolved().filter((site) => site.name === name);
    const paths = this.state.siteIndex().find(siteKey('unresolved', name));
    return paths.flatMap((path) => unresolvedOf(path, concerning(this.sites(path, concerning))));
  }

  unresolvedIn(path: string): readonly UnresolvedUse[] {
    return unresolvedOf(path, this.sites(path, (waiting) => waiting.unresolved()).unresolved());
  }

  quickEdgesIn(path: string): readonly Edge[] {
    return inSourceOrder(edgesOf(path, this.state.cache.sitesOf(path).all), this.parts.overlay().edgesIn(path));
  }

  edgesAsIf(state: OtherState, paths: readonly string[], names: ReadonlySet<string>): readonly Edge[] {
    return edgesAsIf(this.state.sources, state, paths, names);
  }

  quickUseCount({ id }: CodeSymbol): number {
    const users = this.state.siteIndex().find(siteKey('target', id));
    const derived = this.parts.overlay().edgesTo(id);
    return derived.length === 0 ? users.length : new Set([...users, ...derived.map(({ file }) => file)]).size;
  }

  modulesOf(path: string): ReadonlyMap<string, ModuleTarget> {
    return this.state.sources.modulesOf(path);
  }

  exportsOf(path: string): readonly ResolvedExport[] {
    return this.state.exportsOf(path);
  }

  matchRoutes(url: string, method?: string): RouteMatch[] {
    return this.parts.overlay().derived.matchRoutes(url, method);
  }

  unroutedSteps(url: string, method?: string): Omit<RouteMatch, 'route'>[] {
    return this.parts.overlay().derived.unroutedSteps(url, method);
  }

  /** All sites of a file. The compiler is to settle those that `pick` takes from the unsettled ones. */
  private sites(path: string, pick: (waiting: FileSites) => readonly StoredSite[]): FileSites {
    return this.parts.settled?.sitesOf(path, pick) ?? this.state.cache.sitesOf(path);
  }

  private hierarchyIn(path: string): readonly StoredSite[] {
    return this.state.cache.sitesOf(path).hierarchy();
  }

  private ownSymbols(record: SourceRecord | undefined): readonly CodeSymbol[] {
    return record?.names.length ? this.state.cache.symbolsOf(record).list : [];
  }

  private listed(records: readonly SourceRecord[], test: (symbol: CodeSymbol) => boolean): CodeSymbol[] {
    return records.flatMap((record) => this.ownSymbols(record).filter((it) => test(it) && !this.isAnnouncement(it)));
  }

  /** A prototype whose definition is known is one symbol with it. */
  private isAnnouncement({ id, file, flags }: CodeSymbol): boolean {
    if ((flags & Flag.Prototype) === 0) return false;
    const sites = this.state.cache.sitesOf(file).from(id);
    return sites.some((site) => site.kind === 'declares' && site.targets.length > 0);
  }
}

function inSourceOrder<Item extends { line: number }>(own: readonly Item[], added: readonly Item[]): readonly Item[] {
  return added.length === 0 ? own : [...own, ...added].sort((a, b) => a.line - b.line);
}
