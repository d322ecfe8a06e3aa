/** The main chains of calls that lead out of a symbol. */
import type { Graph } from '../../model/graph.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { bestFirst, uniqueBy } from '../collections.js';
import { linksUpTo, walkLinks } from './link-walk.js';
import type { Link } from './links.js';
import { categoryOf } from '../category.js';

const MOST_SYMBOLS = 300;
/** Of more implementations than this, none can stand for the others. */
const MOST_DISPATCHES = 3;

/** The work is done in long functions, so a chain through those says more than one through accessors. */
function weightOf(chain: readonly Link[]): number {
  return chain.reduce((sum, { to }) => sum + 1 + (isTypeKind(to.kind) ? 0 : Math.log2(to.endLine - to.line + 1)), 0);
}

/** Chains of at most `maxCalls` links, the weightiest first, and one through each first call before a second through any. */
export function flowsFrom(graph: Graph, start: CodeSymbol, maxCalls: number): Link[][] {
  const kinds = ['call', 'construct', 'render', 'dispatch'] as const;
  const walk = walkLinks(graph, start, {
    kinds,
    maxDepth: maxCalls,
    maxSymbols: MOST_SYMBOLS,
    maxDispatch: MOST_DISPATCHES,
  });
  const isFromTest = categoryOf(graph, start) === 'test';
  const reached = walk.reached.filter(
    (one) => isFromTest || linksUpTo(one).every(({ to }) => categoryOf(graph, to) !== 'test'),
  );
  const passed = new Set(reached.map(({ previous }) => previous));
  const chains = bestFirst(reached.filter((one) => !passed.has(one)).map(linksUpTo), weightOf);
  return [...new Set([...uniqueBy(chains, (chain) => chain[0]), ...chains])];
}
