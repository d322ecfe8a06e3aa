import type { CodeSymbol, Hop } from '../../model/symbols.js';
import type { Position } from '../places.js';

/** A symbol on a request's way, with the link by which the walk came to it. */
export interface WayNode {
  symbol: CodeSymbol;
  previous?: WayNode;
  /** Where the one of the two names the other. */
  place?: Position;
  hop?: Hop;
  /** The declaration that the call names, when `symbol` overrides it. */
  through?: CodeSymbol;
}

/** A walk stops after so many symbols, and says so. */
const MOST_WALKED = 600;

/** From the start of the walk. */
export function chainTo(reached: WayNode): WayNode[] {
  return reached.previous ? [...chainTo(reached.previous), reached] : [reached];
}

/** Each symbol once, the nearest first. */
export function walk(
  starts: readonly WayNode[],
  nextOf: (reached: WayNode) => WayNode[],
): { all: WayNode[]; isCut: boolean } {
  const all = new Map(starts.map((start) => [start.symbol.id, start]));
  let walked = 0;
  for (const previous of all.values()) {
    if (++walked > MOST_WALKED) break;
    for (const next of nextOf(previous)) if (!all.has(next.symbol.id)) all.set(next.symbol.id, { ...next, previous });
  }
  return { all: [...all.values()], isCut: walked > MOST_WALKED };
}
