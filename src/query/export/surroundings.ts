/** The symbols around one symbol, as a diagram shows them. */
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isTypeKind, type CodeSymbol } from '../../model/symbols.js';
import { calleesOf } from '../trace/callees.js';
import { bestFirst, inTurns, uniqueBy } from '../collections.js';
import type { Completeness } from '../completeness/verdict.js';
import { ancestorsOf, descendantsOf, type Relative } from '../hierarchy.js';
import type { Place, Position } from '../places.js';
import { rankSymbols } from '../map/rank.js';
import { categoryOf } from '../category.js';
import { keyOf } from '../naming/symbol-names.js';
import { isDerived, usesOf } from '../trace/uses.js';
import { mergeLinks, type Arrow } from './arrows.js';

export type Side = 'caller' | 'callee' | 'supertype' | 'subtype';

export interface Neighbour {
  symbol: CodeSymbol;
  side: Side;
  /** Where the one names the other. */
  places: Position[];
  link: Arrow;
}

interface Neighbourhood {
  /** The best-ranked first. */
  neighbours: Neighbour[];
  completeness: Completeness;
  /** How many neighbours were left out for being tests. */
  testsLeftOut: number;
}

const USE_LABELS: Partial<Record<Place['kind'], string>> = { reference: 'uses', write: 'writes', type: 'type' };

/** With its containers, and without its namespace. */
export function shortNameOf(symbol: CodeSymbol): string {
  if (symbol.kind === 'test') return symbol.name;
  return isDerived(symbol) ? symbol.qualifiedName : keyOf(symbol).replace(/~\d+(?=$|\.)/g, '') || symbol.id;
}

function callersOf(graph: Graph, symbols: readonly CodeSymbol[]): { callers: Neighbour[]; completeness: Completeness } {
  const { uses, otherUses, completeness } = usesOf(graph, symbols);
  const isShown = (use: Place): boolean => use.kind === 'call' || use.kind in USE_LABELS;
  const groups = groupBy([...uses, ...otherUses].filter(isShown), (use) => use.from.id);
  const callers = Array.from(groups.values(), (places): Neighbour => {
    const { from, kind, relation, named, hop } = places.find((use) => use.relation === 'direct') ?? places[0]!;
    const label = hop ?? (relation === 'direct' ? USE_LABELS[kind] : `via ${shortNameOf(named)}`);
    const link = { from: from.id, to: symbols[0]!.id, weight: places.length, label };
    return { symbol: from, side: 'caller', places, link };
  });
  return { callers, completeness };
}

function calleeNeighbours(graph: Graph, symbols: readonly CodeSymbol[]): Neighbour[] {
  return calleesOf(graph, symbols).callees.map(({ symbol, calls }) => ({
    symbol,
    side: 'callee',
    places: calls,
    link: { from: symbols[0]!.id, to: symbol.id, weight: calls.length, label: calls[0]?.hop },
  }));
}

function relativeNeighbours(relatives: Relative[], side: Side, centre: CodeSymbol): Neighbour[] {
  return relatives
    .filter(({ depth }) => depth === 1)
    .map(({ symbol, edge }) => {
      const [from, to] = side === 'supertype' ? [centre.id, symbol.id] : [symbol.id, centre.id];
      return { symbol, side, places: [], link: { from, to, weight: 1, label: edge.kind } };
    });
}

/** `symbols` are the declarations of one thing; links end at the first. */
export function neighbourhoodOf(graph: Graph, symbols: readonly CodeSymbol[], tests = false): Neighbourhood {
  const centre = symbols[0]!;
  const { callers, completeness } = callersOf(graph, symbols);
  // What a type does within itself is no part of its surroundings.
  const isOwn = (symbol: CodeSymbol): boolean =>
    symbols.some(({ id }) => id === symbol.id || (isTypeKind(centre.kind) && symbol.id.startsWith(`${id}.`)));
  const all = [
    ...relativeNeighbours(ancestorsOf(graph, symbols), 'supertype', centre),
    ...relativeNeighbours(descendantsOf(graph, symbols), 'subtype', centre),
    ...callers,
    ...calleeNeighbours(graph, symbols),
  ].filter(({ symbol }) => !isOwn(symbol));
  const withTests = tests || categoryOf(graph, centre) === 'test';
  const kept = all.filter(({ symbol }) => withTests || categoryOf(graph, symbol) !== 'test');
  const { scoreOf } = rankSymbols(graph);
  return {
    neighbours: bestFirst(kept, ({ symbol }) => scoreOf(symbol.id)),
    completeness,
    testsLeftOut: all.length - kept.length,
  };
}

export function sideBySide(neighbours: readonly Neighbour[]): Neighbour[] {
  return inTurns(...groupBy(neighbours, ({ side }) => side).values());
}

interface Surroundings {
  /** The centre first, then the nearest. */
  symbols: CodeSymbol[];
  links: Arrow[];
  possible: number;
  testsLeftOut: number;
  /** The search stopped short of the depth. */
  isCut: boolean;
}

const MOST_FOLLOWED = 200;

/** Further out than the first ring, only callers of callers and callees of callees count. */
export function surroundingsOf(
  graph: Graph,
  centre: readonly CodeSymbol[],
  { depth = 1, tests = false }: { depth?: number; tests?: boolean },
): Surroundings {
  const { neighbours, completeness, testsLeftOut } = neighbourhoodOf(graph, centre, tests);
  const found = sideBySide(neighbours).map((neighbour) => ({ ...neighbour, ring: 1 }));
  const followed = new Set<string>();
  let isCut = false;
  for (const { symbol, side, ring } of found) {
    const key = `${side} ${symbol.id}`;
    if (ring >= depth || followed.has(key) || symbol.kind === 'file') continue;
    isCut = followed.size >= MOST_FOLLOWED;
    if (isCut) break;
    followed.add(key);
    for (const next of neighbourhoodOf(graph, [symbol], tests).neighbours) {
      if (next.side === side) found.push({ ...next, ring: ring + 1 });
    }
  }
  return {
    symbols: uniqueBy([centre[0]!, ...found.map(({ symbol }) => symbol)], ({ id }) => id),
    links: mergeLinks(found.map(({ link }) => link)),
    possible: completeness.possible.length,
    testsLeftOut,
    isCut,
  };
}
