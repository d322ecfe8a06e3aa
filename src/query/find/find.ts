import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { baseName } from '../../model/paths.js';
import type { CodeSymbol, SymbolKind } from '../../model/symbols.js';
import { DERIVED_KINDS, isCallableKind, isTypeKind } from '../../model/symbols.js';
import { candidatesFor } from '../naming/candidates.js';
import { bestFirst, uniqueBy } from '../collections.js';
import { STOP_WORDS } from '../explore/lexicon.js';
import { symbolsById } from '../hierarchy.js';
import { MATCHES, matchNames, symbolsHolding } from './name-match.js';
import type { Match } from './name-match.js';
import { isSettingsFile, pathInRoot } from '../paths.js';
import { comparePlaces, scopeFilter } from '../places.js';
import type { Scope } from '../places.js';
import { servingOf } from '../naming/requests.js';
import { withoutOutrankedSettings } from '../naming/settings.js';
import { prominence, categoryOf } from '../category.js';
import type { Category } from '../category.js';
import { containersOf, parseName, wordsOf } from '../naming/symbol-names.js';

export interface Hit {
  symbol: CodeSymbol;
  file: string;
  line: number;
  category: Category;
  /** `cites` for a declaration whose doc holds the address asked for; `listed` when there was no query. */
  match: Match | 'someWords' | 'cites' | 'listed';
}

export interface FindOptions extends Scope {
  kind?: SymbolKind;
}

/** Words of docs are searched when the names give fewer hits than this, and none of them is exact. */
const FEW_HITS = 10;
/** Of symbols that have only some of the words. They are suggestions, so the best will do. */
const MOST_PARTIAL_HITS = 300;
/** Beyond this many, hits are ordered without looking up how much each is used. */
const MOST_WEIGHED_HITS = 500;
/** How far one step down in the kind of match counts against the prominence of a symbol. */
const MATCH_STEP = 4;

/** Best first. An empty query lists all symbols of the kind, or in the path. */
export function findSymbols(graph: Graph, query: string, options: FindOptions = {}): Hit[] {
  const isInScope = scopeFilter(graph, options);
  const hits = (symbols: readonly CodeSymbol[], match: Hit['match']): Hit[] =>
    symbols
      .filter((symbol) => match === 'cites' || options.kind === undefined || isOfKind(symbol, options.kind))
      .map((symbol) => ({ symbol, file: symbol.file, line: symbol.line, category: categoryOf(graph, symbol), match }))
      .filter(isInScope);
  const text = query.trim();
  if (text === '' || text === '*') return hits(listable(graph, options), 'listed').sort(comparePlaces);

  const exact = candidatesFor(graph, text);
  const citing = citersOf(graph, exact);
  if (citing.length > 0) return hits(citing, 'cites').sort(comparePlaces);
  const byName = hits(exact.length > 0 ? exact : servingOf(graph, text).routes.map((match) => match.route), 'exact');
  // Whoever names a symbol in full and rightly wants nothing like it.
  const isNamedInFull = /\w$/.test(text) && byName.some(({ symbol }) => symbol.name !== text && symbol.kind !== 'file');
  const isDeclared = byName.some(({ symbol }) => symbol.name === text && isInCode(symbol));
  const loose = isNamedInFull ? [] : isDeclared ? closeMatches(graph, text) : looseMatches(graph, text, options.kind);
  for (const { symbols, match } of loose) for (const hit of hits(symbols, match)) byName.push(hit);
  const ranked = rank(graph, text, withoutNeedlessTypos(uniqueBy(byName, (hit) => hit.symbol.id)));
  if (ranked.length >= FEW_HITS || ranked[0]?.match === 'exact' || text.includes('*')) return ranked;

  const byWords = (match: 'all' | 'any') =>
    hits(wordMatches(graph, text, match, options), match === 'all' ? 'words' : 'someWords');
  const all = [...ranked, ...byWords('all')];
  return uniqueBy(all.length > 0 || !text.includes(' ') ? all : byWords('any'), (hit) => hit.symbol.id);
}

/** Outside JavaScript a test is a function or method. */
function isOfKind(symbol: CodeSymbol, kind: SymbolKind): boolean {
  return symbol.kind === kind || (kind === 'test' && isCallableKind(symbol.kind) && (symbol.flags & Flag.Test) !== 0);
}

function listable(graph: Graph, { kind, path }: FindOptions): readonly CodeSymbol[] {
  if (kind !== undefined && kind !== 'file' && kind !== 'test') return graph.symbolsOfKind(kind);
  const settingsFile = pathInRoot(graph.root, path ?? '') ?? '';
  if (kind === undefined && isSettingsFile(graph, settingsFile)) return graph.symbolsIn(settingsFile);
  const isInScope = scopeFilter(graph, { path });
  const files = graph.sourcePaths().filter((file) => isInScope({ file }));
  return kind === 'file' ? symbolsById(graph, files) : files.flatMap((file) => graph.symbolsIn(file));
}

function citersOf(graph: Graph, symbols: readonly CodeSymbol[]): CodeSymbol[] {
  const citations = symbols.flatMap((symbol) => (symbol.kind === 'doc' ? graph.edgesTo(symbol) : []));
  return symbolsById(
    graph,
    citations.map((edge) => edge.from),
  );
}

function isInCode({ kind }: CodeSymbol): boolean {
  return kind !== 'file' && !DERIVED_KINDS.some((derived) => derived === kind);
}

/** Beside a name that code declares: the names that hold it, and the variable of the environment that is spelt like it. */
function closeMatches(graph: Graph, text: string): { symbols: readonly CodeSymbol[]; match: Match }[] {
  const variables = graph.symbolsNamed(wordsOf(text).join('_').toUpperCase());
  return [...symbolsHolding(graph, text), { symbols: variables, match: 'case' }];
}

/** The whole query against simple names; for `Store.sa`, also its last part against the members of such containers. */
function looseMatches(
  graph: Graph,
  text: string,
  kind?: SymbolKind,
): { symbols: readonly CodeSymbol[]; match: Match }[] {
  if (kind === 'file') return [{ symbols: filesLike(graph, text), match: 'part' }];
  const whole = Array.from(matchNames(graph, text), ([name, match]) => ({ symbols: graph.symbolsNamed(name), match }));
  const { parts } = parseName(text.endsWith('.') ? `${text}*` : text);
  if (parts.length < 2 || /[\s/]/.test(text)) return whole;
  const containers = matchNames(graph, parts.at(-2)!);
  const isClose = (match: Match | undefined) => match === 'exact' || match === 'case';
  const hasClose = [...containers.values()].some(isClose);
  const members = Array.from(matchNames(graph, parts.at(-1)!), ([name, match]) => ({
    symbols: graph.symbolsNamed(name).filter((symbol) => {
      const container = containers.get(containersOf(symbol).at(-1) ?? '');
      return hasClose ? isClose(container) : container !== undefined;
    }),
    match: match === 'exact' ? ('case' as const) : match,
  }));
  return [...whole, ...members];
}

function filesLike(graph: Graph, text: string): CodeSymbol[] {
  const wanted = text.toLowerCase().replaceAll('*', '');
  const paths = graph.sourcePaths();
  const like = paths.filter((path) => (wanted.includes('/') ? path : baseName(path)).toLowerCase().includes(wanted));
  return symbolsById(graph, like);
}

function withoutNeedlessTypos(hits: Hit[]): Hit[] {
  const isSpelledRight = hits.some(({ match }) => match === 'exact' || match === 'case');
  return isSpelledRight ? hits.filter((hit) => hit.match !== 'typo') : hits;
}

/** Exact hits come first. Among the others, a central symbol can pass an obscure one that matches a little better. */
function rank(graph: Graph, text: string, hits: Hit[]): Hit[] {
  const exact = hits.flatMap(({ symbol, match }) => (match === 'exact' ? [symbol] : []));
  const leading = new Set(withoutOutrankedSettings(exact));
  const fit = ({ symbol, match }: Hit) => {
    const isWholeWord = match === 'part' && wordsOf(symbol.name).includes(text.toLowerCase());
    const step = match === 'typo' || isWholeWord ? 2 : Math.min(MATCHES.indexOf(match as Match), 3);
    const substance = isCallableKind(symbol.kind) ? 4 : isTypeKind(symbol.kind) ? 3 : 0;
    const extraLetters = Math.abs(symbol.name.length - text.length);
    return (
      (step === 0 ? 100 : 0) +
      (leading.has(symbol) ? 50 : 0) +
      substance -
      step * MATCH_STEP -
      Math.log1p(extraLetters) * 2
    );
  };
  const rough = bestFirst(hits, (hit) => fit(hit) + (hit.category === 'source' ? 10 : 0));
  const weighed = bestFirst(rough.slice(0, MOST_WEIGHED_HITS), (hit) => fit(hit) + prominence(graph, hit.symbol));
  return [...weighed, ...rough.slice(MOST_WEIGHED_HITS)];
}

function wordMatches(
  graph: Graph,
  text: string,
  match: 'all' | 'any',
  { kind, path, tests }: FindOptions,
): CodeSymbol[] {
  const telling = wordsOf(text).filter((word) => match === 'all' || !STOP_WORDS.has(word));
  const words = telling.slice(0, 20);
  const isFiltered = kind !== undefined || path !== undefined || tests === false;
  const limit = match === 'all' || isFiltered ? Infinity : MOST_PARTIAL_HITS;
  const found = words.length > 0 ? graph.searchSymbols(words, { match, limit }) : [];
  const best = found[0]?.score || 1;
  const weighed = bestFirst(
    found.slice(0, MOST_WEIGHED_HITS),
    ({ symbol, score }) => (15 * score) / best + prominence(graph, symbol),
  );
  return [...weighed, ...found.slice(MOST_WEIGHED_HITS)].map((hit) => hit.symbol);
}
