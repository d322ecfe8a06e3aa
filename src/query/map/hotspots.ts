/** The most connected symbols, and those that the repository offers to others. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { bestFirst, perRevision } from '../collections.js';
import { linkKindOf } from '../trace/links.js';
import { rankSymbols } from './rank.js';
import { categoryOf, categoryOfFile } from '../category.js';

interface Hotspot {
  symbol: CodeSymbol;
  /** How many symbols outside tests use it, and how many it uses. */
  fanIn: number;
  fanOut: number;
}

/** The most connected first. */
export const hotspotsOf = perRevision((graph): Hotspot[] => {
  const fanIn = new Map<string, number>();
  const fanOut = new Map<string, number>();
  for (const { path } of graph.files().filter((file) => categoryOfFile(graph, file.path) !== 'test')) {
    const counted = new Set<string>();
    for (const edge of graph.quickEdgesIn(path)) {
      const pair = `${edge.from}\n${edge.to}`;
      if (!linkKindOf(edge) || edge.package !== undefined || counted.has(pair)) continue;
      counted.add(pair);
      fanIn.set(edge.to, (fanIn.get(edge.to) ?? 0) + 1);
      fanOut.set(edge.from, (fanOut.get(edge.from) ?? 0) + 1);
    }
  }
  const connected = rankSymbols(graph)
    .symbols.map((symbol) => ({ symbol, fanIn: fanIn.get(symbol.id) ?? 0, fanOut: fanOut.get(symbol.id) ?? 0 }))
    .filter((spot) => spot.fanIn + spot.fanOut > 0 && categoryOf(graph, spot.symbol) === 'source');
  return bestFirst(connected, (spot) => spot.fanIn + spot.fanOut);
});

/** The exported top-level symbols by rank, those that a package's entry passes on before the others. */
export function publicApiOf(graph: Graph): CodeSymbol[] {
  const entries = graph.packages().flatMap((one) => one.entries);
  const published = new Set(entries.flatMap((entry) => graph.exportsOf(entry)).flatMap(({ symbols }) => symbols));
  const exported = rankSymbols(graph).symbols.filter(
    (symbol) => symbol.flags & Flag.Exported && symbol.parent === undefined && categoryOf(graph, symbol) === 'source',
  );
  return bestFirst(exported, ({ id }) => Number(published.has(id)));
}
