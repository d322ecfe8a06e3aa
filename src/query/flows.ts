/** The main chains of calls that lead out of a symbol. */
import type { Graph } from '../model/graph.js';
import type { CodeSymbol } from '../model/symbols.js';
import { bestFirst, uniqueBy } from './collections.js';
import { linksUpTo, walkLinks } from './link-walk.js';
import type { Link } from './links.js';
import { standingOf } from './standing.js';

const MOST_SYMBOLS = 300;

/** Chains of at most `maxCalls` links, the longest first, and one through each first call before a second through any. */
export function flowsFrom(graph: Graph, start: CodeSymbol, maxCalls: number): Link[][] {
  const kinds = ['call', 'construct', 'render', 'dispatch'] as const;
  const walk = walkLinks(graph, start, { kinds, maxDepth: maxCalls, maxSymbols: MOST_SYMBOLS });
  const isFromTest = standingOf(graph, start) === 'test';
  const reached = walk.reached.filter(
    (one) => isFromTest || linksUpTo(one).every(({ to }) => standingOf(graph, to) !== 'test'),
  );
  const passed = new Set(reached.map(({ previous }) => previous));
  const chains = bestFirst(reached.filter((one) => !passed.has(one)).map(linksUpTo), (chain) => chain.length);
  return [...new Set([...uniqueBy(chains, (chain) => chain[0]), ...chains])];
}
