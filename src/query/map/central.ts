/** The symbols that a newcomer should meet first. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isCallableKind, isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol, SymbolKind } from '../../model/symbols.js';
import { bestFirst, inTurns, partition, perRevision } from '../collections.js';
import { rankSymbols } from './rank.js';
import { categoryOf } from '../category.js';
import { testHelpersOf } from './test-helpers.js';

const ACCESSOR = /^(?:[gsGS]et|[iI]s|[hH]as)[A-Z_]/;
const SHORTEST_INFORMATIVE_ACCESSOR = 10;
const SHORTEST_INFORMATIVE_FUNCTION = 4;
const MOST_CENTRAL = 500;
/** So that one large class does not fill the list. */
const MOST_CENTRAL_PER_FILE = 3;

/**
 * What a map shows: the repository's own code by rank, then the rest. A namespace is opened anew in each file, and ranks
 * only by what it holds.
 */
export const rankedOwnFirst = perRevision((graph): readonly CodeSymbol[] => {
  const ranked = rankSymbols(graph).symbols.filter(({ kind }) => kind !== 'namespace');
  return partition(ranked, (symbol) => isOwn(graph, symbol)).flat();
});

/** Best first. */
export function centralSymbols(graph: Graph, isInside: (file: string) => boolean): CodeSymbol[] {
  const files = graph.files().filter(({ path }) => isInside(path));
  let ranked = rankedOwnFirst(graph).filter((symbol) => isInside(symbol.file));
  // Test files are not ranked, so a folder of them is ordered by how much each symbol is used.
  if (ranked.length === 0) {
    const symbols = files.flatMap(({ path }) => graph.symbolsIn(path));
    ranked = bestFirst(symbols.filter(isWorthNaming), (symbol) => graph.quickUseCount(symbol));
  }
  const candidates = languagesInTurn(graph, ranked.filter(isWorthNaming)).slice(0, MOST_CENTRAL);
  const perFile = Math.max(MOST_CENTRAL_PER_FILE, 40 / files.length);
  const tiers = groupBy(candidates, (symbol) => Number(isInformative(symbol)) + 2 * Number(isOwn(graph, symbol)));
  return bestFirst(tiers, ([tier]) => tier).flatMap(([, tier]) => {
    // Rank flows into types, which would otherwise hide what the code does.
    const inTurn = inTurns(...partition(tier, ({ kind }) => !isCallableKind(kind)));
    const ofFile = groupBy(inTurn, (symbol) => symbol.file);
    return partition(inTurn, (symbol) => ofFile.get(symbol.file)!.indexOf(symbol) < perFile).flat();
  });
}

function isOwn(graph: Graph, symbol: CodeSymbol): boolean {
  return categoryOf(graph, symbol) === 'source' && !testHelpersOf(graph).has(symbol.file);
}

function isWorthNaming({ kind, parent }: CodeSymbol): boolean {
  return isTypeKind(kind) || kind === 'function' || kind === 'method' || kind === 'macro' || (isValue(kind) && !parent);
}

/** Accessors, one-line helpers and macros, and private values and interfaces are much used, and say little. */
function isInformative({ kind, name, flags, line, endLine }: CodeSymbol): boolean {
  if (isValue(kind) || kind === 'interface') return (flags & Flag.Exported) !== 0;
  if (kind === 'function' || kind === 'macro') return endLine - line >= SHORTEST_INFORMATIVE_FUNCTION;
  return kind !== 'method' || !ACCESSOR.test(name) || endLine - line >= SHORTEST_INFORMATIVE_ACCESSOR;
}

/** No rank flows between a front end and its server, so each gets places by its share of the functions. */
function languagesInTurn(graph: Graph, ranked: readonly CodeSymbol[]): CodeSymbol[] {
  const turns = [...groupBy(ranked, ({ file }) => graph.file(file)?.family).values()].flatMap((family) => {
    const share = 1 + family.filter((symbol) => isCallableKind(symbol.kind) && isOwn(graph, symbol)).length;
    return family.map((symbol, index) => ({ symbol, turn: (index + 1) / share }));
  });
  return turns.sort((a, b) => a.turn - b.turn).map(({ symbol }) => symbol);
}

function isValue(kind: SymbolKind): boolean {
  return kind === 'constant' || kind === 'variable';
}
