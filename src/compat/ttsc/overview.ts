import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isUnder } from '../../model/paths.js';
import { perRevision, sumBy } from '../../query/collections.js';
import { hotspotsOf, publicApiOf } from '../../query/map/hotspots.js';
import { overviewOf } from '../../query/map/overview.js';
import { categoryOfFile } from '../../query/category.js';
import { isDerived } from '../../query/trace/uses.js';
import { nodeKindOf, nodeOf } from './nodes.js';
import { ANSWER, type Outcome, type RequestOf } from './schema.js';

const MOST_LAYERS = 10;
const MOST_HOTSPOTS = 10;
const MOST_PUBLIC = 15;

const countsOf = perRevision((graph) => {
  const files = graph.files().map(({ path }) => path);
  const symbols = files.flatMap((file) => graph.symbolsIn(file)).filter((symbol) => !isDerived(symbol));
  const byKind = [...groupBy(symbols, ({ kind }) => nodeKindOf(kind))].map(([kind, own]) => [kind, own.length]);
  return {
    files: files.length,
    nodes: files.length + symbols.length,
    edges: sumBy(files, (file) => graph.quickEdgesIn(file).length),
    byKind: { file: files.length, ...Object.fromEntries(byKind) },
  };
});

function layersOf(graph: Graph) {
  const { layers } = overviewOf(graph);
  const innermostFirst = layers.map(({ folder }) => folder).sort((a, b) => b.length - a.length);
  const ownCode = graph.files().filter(({ path }) => categoryOfFile(graph, path) === 'source');
  const filesOf = groupBy(ownCode, ({ path }) => innermostFirst.find((folder) => isUnder(path, folder)));
  return layers.slice(0, MOST_LAYERS).map(({ folder, files }) => {
    const symbols = (filesOf.get(folder) ?? []).flatMap(({ path }) => graph.symbolsIn(path));
    const exported = symbols.filter(({ flags, parent }) => flags & Flag.Exported && parent === undefined).length;
    return { dir: folder || '.', files, exported };
  });
}

export function overview(graph: Graph, { aspect = 'all' }: RequestOf<'overview'>): Outcome {
  const ifWanted = <Part>(name: typeof aspect, part: () => Part) =>
    aspect === 'all' || aspect === name ? part() : undefined;
  const hotspots = () =>
    hotspotsOf(graph)
      .slice(0, MOST_HOTSPOTS)
      .map(({ symbol, ...fans }) => ({ ...nodeOf(symbol), ...fans }));
  const result = {
    project: graph.root,
    counts: countsOf(graph),
    layers: ifWanted('layers', () => layersOf(graph)),
    hotspots: ifWanted('hotspots', hotspots),
    publicApi: ifWanted('publicApi', () => publicApiOf(graph).slice(0, MOST_PUBLIC).map(nodeOf)),
  };
  return { result, next: ANSWER };
}
