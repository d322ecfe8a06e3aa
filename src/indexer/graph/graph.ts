import { Flag } from '../../model/facts.js';
import type { FileOutline } from '../../model/facts.js';
import type {
  FullTextOptions,
  Graph,
  IndexedFile,
  IndexStatus,
  OtherState,
  Passage,
  ResolvedExport,
  RouteMatch,
  SkippedFile,
  SymbolMatch,
  UnresolvedUse,
} from '../../model/graph.js';
import type { PackageInfo } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { DERIVED_KINDS } from '../../model/symbols.js';
import type { CodeSymbol, Edge, SymbolKind } from '../../model/symbols.js';
import type { SourceRecord, StoredSite } from '../../store/records.js';
import { edgesAsIf } from '../links/as-if.js';
import type { FileSites } from '../links/file-sites.js';
import { siteKey } from '../links/key-index.js';
import type { Found } from '../links/level.js';
import { edgesOf, unresolvedOf } from '../links/sites.js';
import type { Whole } from '../whole/level.js';
import { NO_OVERLAY } from '../whole/overlay.js';
import type { Overlay } from '../whole/overlay.js';
import { phrasesOf, searchPassages, searchSymbols } from '../whole/full-text.js';
import type { Run } from './run.js';
import { fileSymbol } from './symbols.js';

type Choice = (waiting: FileSites) => readonly StoredSite[];

/** The graph that one run of a question reads. Each read goes to the lowest level that can answer it. */
export class IndexGraph implements Graph {
  readonly root: string;
  readonly contents: object;
  readonly revision: object;

  /** Frameworks read a graph that is not `full`: it has neither what they add nor the compiler's answers. */
  constructor(
    private readonly run: Run,
    private readonly isFull: boolean,
  ) {
    this.root = run.view.root;
    ({ contents: this.contents, revision: this.revision } = isFull ? run.view.keys : { contents: {}, revision: {} });
  }

  status(): IndexStatus {
    return this.run.status();
  }

  packages(): readonly PackageInfo[] {
    // Until all is linked, frameworks are asked about settings only, and must not set out to find applications.
    return this.isFull || this.run.snapshot.isLinked() ? this.run.facts.packages() : [];
  }

  sourcePaths(): readonly string[] {
    return this.run.snapshot.sourcePaths();
  }

  files(): readonly IndexedFile[] {
    this.run.requireLinks();
    return this.run.snapshot.files();
  }

  filesWhere(isWanted: (path: string) => boolean): readonly IndexedFile[] {
    this.run.facts.require(this.run.facts.importingIgnored());
    return this.sourcePaths().flatMap((path) => (isWanted(path) && this.file(path)) || []);
  }

  file(path: string): IndexedFile | undefined {
    const record = this.run.facts.record(path);
    return record && this.run.snapshot.infoOf(record);
  }

  lines(path: string): readonly string[] {
    const { snapshot, words, facts } = this.run;
    if (snapshot.store.texts.get(path) === undefined && snapshot.texts.unread().includes(path)) {
      if (snapshot.unparsed.has(path)) facts.record(path);
      else words.require();
    }
    return snapshot.cache.linesOf(path);
  }

  outlineOf(path: string): FileOutline | undefined {
    return this.run.facts.record(path) && this.run.snapshot.sources.outlineOf(path);
  }

  textFiles(): readonly string[] {
    return this.run.words.textFiles();
  }

  filesWithWord(word: string): readonly string[] {
    return this.run.words.listed(this.run.words.holding(word));
  }

  filesWithText(literal: string): readonly string[] {
    return this.run.words.listed(this.run.words.containing(literal));
  }

  unsearchedFiles(): readonly SkippedFile[] {
    return this.run.words.unsearched();
  }

  nestedWorkTrees(): readonly string[] {
    return this.run.snapshot.list.workTrees;
  }

  excludes(path: string): boolean {
    return this.run.snapshot.list.excludes(path);
  }

  symbol(id: string): CodeSymbol | undefined {
    return this.run.codeSymbol(id) ?? this.derived((whole) => whole.forId(id)).symbol(id);
  }

  symbolsIn(path: string, derivedKinds: readonly SymbolKind[] = DERIVED_KINDS): readonly CodeSymbol[] {
    const own = this.ownSymbols(this.run.facts.record(path));
    const derived = this.derived((whole) => whole.forSymbolsIn(path, derivedKinds)).symbolsIn(path);
    return inSourceOrder(
      own,
      derived.filter(({ kind }) => derivedKinds.includes(kind)),
    );
  }

  symbolsNamed(name: string): readonly CodeSymbol[] {
    return [...this.declarationsNamed(name), ...this.derived((whole) => whole.forName(name)).symbolsNamed(name)];
  }

  declarationsNamed(name: string): readonly CodeSymbol[] {
    const { facts, snapshot } = this.run;
    return this.withoutAnnouncements(facts.declaring(name).flatMap((it) => snapshot.cache.symbolsOf(it).named(name)));
  }

  symbolsLike(pattern: RegExp): readonly CodeSymbol[] {
    const symbols = this.run.facts.declaringLike(pattern).flatMap((record) => this.ownSymbols(record));
    return this.withoutAnnouncements(symbols.filter(({ name }) => pattern.test(name)));
  }

  symbolsOfKind(kind: SymbolKind): readonly CodeSymbol[] {
    this.run.requireLinks();
    const { records } = this.run.snapshot.sources;
    if (kind === 'file') return records.map(fileSymbol);
    const own = records.flatMap((record) => (record.kinds.includes(kind) ? this.ownSymbols(record) : []));
    return [...this.withoutAnnouncements(own.filter((it) => it.kind === kind)), ...this.derived().symbolsOfKind(kind)];
  }

  names(): readonly string[] {
    this.run.requireLinks();
    return this.derived().namesWith(this.run.snapshot);
  }

  searchSymbols(words: readonly string[], options: FullTextOptions): SymbolMatch[] {
    const phrases = phrasesOf(words);
    if (phrases.length === 0 || options.limit <= 0) return [];
    const matches = searchSymbols(this.run, phrases, options).filter(({ symbol }) => !this.isAnnouncement(symbol));
    const derived = this.derived().searchSymbols(phrases, options.match, matches[0]?.score ?? 1);
    return [...matches, ...derived].sort((a, b) => b.score - a.score).slice(0, options.limit);
  }

  searchPassages(words: readonly string[], limit: number): Passage[] {
    const phrases = phrasesOf(words);
    return phrases.length === 0 ? [] : searchPassages(this.run, phrases, limit);
  }

  edgesTo(symbol: CodeSymbol): readonly Edge[] {
    const { edges, derived } = this.linksTo(symbol);
    return [...edges, ...derived.edgesTo(symbol.id)];
  }

  possibleEdgesTo(symbol: CodeSymbol): readonly Edge[] {
    return this.linksTo(symbol).derived.possibleEdgesTo(symbol.id);
  }

  private linksTo(symbol: CodeSymbol): { edges: readonly Edge[]; derived: Overlay } {
    const { id, name } = symbol;
    const found = this.run.links.to(symbol, false);
    const all =
      this.isFull && this.run.links.isLinked(symbol) ? (this.run.settled?.widen(found, symbol) ?? found) : found;
    const concerning: Choice = (waiting) => [...waiting.named(name), ...waiting.to(id)];
    const edges = edgesAmong(all, (path, sites) => this.settled(path, sites, concerning).to(id), id);
    return { edges, derived: this.derived((whole) => whole.forEdgesTo(symbol, edges, all)) };
  }

  edgesFrom({ id, file, name, kind }: CodeSymbol): readonly Edge[] {
    const sites = this.settled(file, this.run.links.all(file), (waiting) => waiting.from(id)).from(id);
    const isCode = this.run.codeSymbol(id) !== undefined;
    const derived = this.derived((whole) =>
      isCode ? whole.forEdgesIn(file, kind === 'file' ? '' : name) : whole.overlay(),
    );
    return inSourceOrder(edgesOf(file, sites), derived.edgesFrom(id));
  }

  edgesIn(path: string): readonly Edge[] {
    return this.withDerivedIn(
      path,
      this.settled(path, this.run.links.all(path), ({ all }) => all),
    );
  }

  importsIn(path: string): readonly Edge[] {
    const isImport = ({ kind, offset }: StoredSite): boolean =>
      offset >= 0 && (kind === 'import' || kind === 'reexport');
    return edgesOf(path, this.run.links.imports(path).all.filter(isImport));
  }

  hierarchyTo(symbol: CodeSymbol): readonly Edge[] {
    return edgesAmong(this.run.links.to(symbol, true), (_, sites) => sites.hierarchy().to(symbol.id), symbol.id);
  }

  hierarchyFrom(symbol: CodeSymbol): readonly Edge[] {
    return edgesAmong(this.run.links.from(symbol), (_, sites) => sites.hierarchy().from(symbol.id));
  }

  ownerIdOf(symbol: CodeSymbol): string | undefined {
    return this.run.links.ownerIdOf(symbol);
  }

  unresolvedNamed(name: string): readonly UnresolvedUse[] {
    const concerning: Choice = (sites) => sites.unresolved().filter((site) => site.name === name);
    const found = this.run.links.unresolved(name);
    return found.flatMap(([path, sites]) => unresolvedOf(path, concerning(this.settled(path, sites, concerning))));
  }

  unresolvedIn(path: string): readonly UnresolvedUse[] {
    const sites = this.settled(path, this.run.links.all(path), (waiting) => waiting.unresolved());
    return unresolvedOf(path, sites.unresolved());
  }

  quickEdgesIn(path: string): readonly Edge[] {
    return this.withDerivedIn(path, this.run.links.all(path));
  }

  quickEdgesNamed(name: string, path: string): readonly Edge[] {
    return edgesOf(path, this.run.links.named(path, name).named(name));
  }

  edgesAsIf(state: OtherState, paths: readonly string[], names: ReadonlySet<string>): readonly Edge[] {
    const { facts, snapshot } = this.run;
    for (const { family } of state.files.values()) facts.requireFamily(family);
    facts.require(paths);
    facts.requireRules();
    return edgesAsIf(snapshot.sources, state, paths, names);
  }

  useCount(symbol: CodeSymbol): number {
    const { links, snapshot } = this.run;
    if (links.isLinked(symbol)) return snapshot.siteIndex().find(siteKey('target', symbol.id)).length;
    return new Set(links.to(symbol, false).flatMap(([path, sites]) => (sites.to(symbol.id).length > 0 ? path : [])))
      .size;
  }

  quickUseCount({ id }: CodeSymbol): number {
    const { snapshot } = this.run;
    const users = snapshot.siteIndex().find(siteKey('target', id));
    const derived = snapshot.isLinked() ? this.derived().edgesTo(id) : [];
    return derived.length === 0 ? users.length : new Set([...users, ...derived.map(({ file }) => file)]).size;
  }

  modulesOf(path: string): ReadonlyMap<string, ModuleTarget> {
    return this.run.facts.modulesOf(path);
  }

  exportsOf(path: string): readonly ResolvedExport[] {
    return this.run.links.exportsOf(path);
  }

  matchRoutes(url: string, method?: string): RouteMatch[] {
    return this.derived().derived.matchRoutes(url, method);
  }

  unroutedSteps(url: string, method?: string): Omit<RouteMatch, 'route'>[] {
    return this.derived().derived.unroutedSteps(url, method);
  }

  private derived(choose = (whole: Whole): Overlay => whole.overlay()): Overlay {
    return this.isFull ? choose(this.run.whole) : NO_OVERLAY;
  }

  private withDerivedIn(path: string, { all }: FileSites): readonly Edge[] {
    return inSourceOrder(edgesOf(path, all), this.derived((whole) => whole.forEdgesIn(path)).edgesIn(path));
  }

  /** With the compiler's answers. It is to settle those sites that `pick` takes from the ones that still wait. */
  private settled(path: string, sites: FileSites, pick: Choice): FileSites {
    return (this.isFull && this.run.settled?.apply(path, sites, pick)) || sites;
  }

  private ownSymbols(record: SourceRecord | undefined): readonly CodeSymbol[] {
    return record?.names.length ? this.run.snapshot.cache.symbolsOf(record).list : [];
  }

  private withoutAnnouncements(symbols: readonly CodeSymbol[]): CodeSymbol[] {
    return symbols.filter((symbol) => !this.isAnnouncement(symbol));
  }

  /** A prototype whose definition is known is one symbol with it. */
  private isAnnouncement(symbol: CodeSymbol): boolean {
    if ((symbol.flags & Flag.Prototype) === 0) return false;
    const sites = this.run.links.relationsOf(symbol).from(symbol.id);
    return sites.some((site) => site.kind === 'declares' && site.targets.length > 0);
  }
}

/** A file may be found more than once, with parts that overlap. With `only`, just the edges to that symbol. */
function edgesAmong(
  found: readonly Found[],
  pick: (path: string, sites: FileSites) => readonly StoredSite[],
  only?: string,
): Edge[] {
  const byFile = new Map<string, readonly StoredSite[]>();
  for (const [path, sites] of found) {
    const [known, picked] = [byFile.get(path), pick(path, sites)];
    byFile.set(path, known?.length ? merged(known, picked) : picked);
  }
  return [...byFile].flatMap(([path, sites]) => edgesOf(path, sites, only));
}

function merged(first: readonly StoredSite[], second: readonly StoredSite[]): readonly StoredSite[] {
  if (first === second || second.length === 0) return first;
  const keyOf = ({ offset, kind, fromId, targets }: StoredSite): string => `${offset} ${kind} ${fromId} ${targets}`;
  const known = new Set(first.map(keyOf));
  return [...first, ...second.filter((site) => !known.has(keyOf(site)))].sort((a, b) => a.offset - b.offset);
}

function inSourceOrder<Item extends { line: number }>(own: readonly Item[], added: readonly Item[]): readonly Item[] {
  return added.length === 0 ? own : [...own, ...added].sort((a, b) => a.line - b.line);
}
