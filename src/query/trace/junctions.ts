import type { Graph } from '../../model/graph.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { codeOf } from './callees.js';
import { bestFirst } from '../collections.js';
import { Dispatch } from './dispatch.js';
import { categoryOf } from '../category.js';
import { directUses } from './uses.js';

/** How an end of a path touches a junction. */
export interface Touch extends Pick<Edge, 'kind' | 'file' | 'line' | 'col'> {
  /** The end uses the junction; otherwise the junction uses the end. */
  outgoing: boolean;
}

export interface Junction {
  symbol: CodeSymbol;
  fromStart: Touch;
  fromTarget: Touch;
}

/** The symbols that both ends use or are used by: a common caller, a shared field or queue. The most telling first. */
export function junctionsOf(graph: Graph, start: readonly CodeSymbol[], target: readonly CodeSymbol[]): Junction[] {
  const ofTarget = touchesOf(graph, target);
  const junctions = [...touchesOf(graph, start)].flatMap(([id, fromStart]) => {
    const fromTarget = ofTarget.get(id);
    const symbol = fromTarget && graph.symbol(id);
    return symbol ? [{ symbol, fromStart, fromTarget }] : [];
  });
  return bestFirst(junctions, ({ symbol, fromStart, fromTarget }) => {
    const kinds = [fromStart.kind, fromTarget.kind];
    const strength = kinds.includes('write') ? 3 : kinds.includes('type') ? -3 : fromStart.outgoing ? 0 : 2;
    // What everything uses joins nothing.
    return strength - Math.log1p(graph.useCount(symbol)) - (categoryOf(graph, symbol) === 'test' ? 10 : 0);
  });
}

function touchesOf(graph: Graph, symbols: readonly CodeSymbol[]): Map<string, Touch> {
  const touches = new Map<string, Touch>();
  const add = (id: string, { kind, file, line, col }: Omit<Touch, 'outgoing'>, outgoing: boolean) => {
    if (kind === 'import' || kind === 'reexport' || kind === 'memberOf' || kind === 'declares') return;
    if (!touches.has(id) || kind === 'write') touches.set(id, { kind, file, line, col, outgoing });
  };
  for (const part of symbols.flatMap((symbol) => codeOf(graph, symbol))) {
    for (const edge of graph.edgesFrom(part)) add(edge.to, edge, true);
  }
  for (const use of directUses(graph, symbols, new Dispatch(graph), false)) add(use.from.id, use, false);
  return touches;
}
