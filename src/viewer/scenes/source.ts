import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../../query/collections.js';
import { isImplicitConformance } from '../../query/map/dependencies.js';
import { clip } from '../../render/text.js';
import type { Source } from '../scene.js';

const MOST_LINES = 3000;
const LONGEST_LINE = 1000;

/** Of a long symbol, the part around the marked line. Only indexed code has source: a config key may stand in a `.env`. */
export function sourceOf(graph: Graph, symbol: CodeSymbol, marked = 0): Source | undefined {
  const file = graph.file(symbol.file);
  if (file === undefined) return undefined;
  const all = graph.lines(file.path);
  const [startLine, endLine] = symbol.kind === 'file' ? [1, all.length] : [symbol.startLine, symbol.endLine];
  const firstLine = Math.max(startLine, Math.min(marked - MOST_LINES / 2, endLine - MOST_LINES + 1));
  const lastLine = Math.min(endLine, firstLine + MOST_LINES - 1);
  const references = graph
    .quickEdgesIn(file.path)
    .filter((edge) => edge.line >= firstLine && edge.line <= lastLine)
    .filter((edge) => all[edge.line - 1]?.startsWith(edge.name, edge.col - 1))
    .filter(
      (edge) =>
        edge.name !== '' && edge.kind !== 'overrides' && !isImplicitConformance(graph, edge) && graph.symbol(edge.to),
    )
    .map(({ line, col, name, to }) => ({ line, col, length: name.length, to }));
  return {
    file: file.path,
    language: file.language,
    firstLine,
    lines: all.slice(firstLine - 1, lastLine).map((line) => clip(line, LONGEST_LINE)),
    references: uniqueBy(references, ({ line, col }) => `${line}:${col}`),
    omitted: [firstLine - startLine, endLine - lastLine],
  };
}
