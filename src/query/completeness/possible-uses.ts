/** Places that bear a symbol's name, and could not be resolved. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../collections.js';
import { ownerOf } from '../hierarchy.js';
import { mayBeMeantBy, undecidedCalls } from '../open-uses.js';
import { placeOfEdge } from '../places.js';
import type { Place } from '../places.js';
import { isDerived } from '../uses.js';

/**
 * A member may be meant by any use of its name on an unknown receiver; anything else by a bare name that is bound
 * nowhere.
 */
export function possibleUses(graph: Graph, symbols: readonly CodeSymbol[]): Place[] {
  const places = uniqueBy(symbols, (symbol) => symbol.name).flatMap((symbol) => {
    if (isDerived(symbol) || symbol.kind === 'file' || symbol.kind === 'test' || symbol.kind === 'constructor')
      return [];
    const isMember = ownerOf(graph, symbol) !== undefined;
    const family = graph.file(symbol.file)?.family;
    const isConfined = symbol.name.startsWith('#') || (!isMember && symbol.flags & Flag.FileLocal);
    return graph
      .unresolvedNamed(symbol.name)
      .filter((use) => !use.candidates && mayBeMeantBy(use, symbol))
      .filter((use) => use.outcome === (isMember ? 'open' : 'unbound'))
      .filter((use) => graph.file(use.file)?.family === family && (!isConfined || use.file === symbol.file));
  });
  return [...undecidedCalls(graph, symbols), ...places].map((use) => placeOfEdge(graph, use));
}
