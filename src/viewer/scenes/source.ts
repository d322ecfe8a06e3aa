import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../../query/collections.js';
import { clip } from '../../render/text.js';
import type { Source } from '../scene.js';

const MOST_LINES = 3000;
const LONGEST_LINE = 1000;

/** Only indexed code has source: the file of a config key or a variable may be a `.env`. */
export function sourceOf(graph: Graph, symbol: CodeSymbol): Source | undefined {
  const file = graph.file(symbol.file);
  if (file === undefined) return undefined;
  const all = graph.lines(file.path);
  const [firstLine, endLine] = symbol.kind === 'file' ? [1, all.length] : [symbol.startLine, symbol.endLine];
  const lastLine = Math.min(endLine, firstLine + MOST_LINES - 1);
  const references = graph
    .quickEdgesIn(file.path)
    .filter(({ line, col, name }) => line >= firstLine && line <= lastLine && all[line - 1]?.startsWith(name, col - 1))
    .filter((edge) => edge.name !== '' && edge.kind !== 'overrides' && graph.symbol(edge.to))
    .map(({ line, col, name, to }) => ({ line, col, length: name.length, to }));
  return {
    file: file.path,
    language: file.language,
    firstLine,
    lines: all.slice(firstLine - 1, lastLine).map((line) => clip(line, LONGEST_LINE)),
    references: uniqueBy(references, ({ line, col }) => `${line}:${col}`),
    omitted: endLine - lastLine,
  };
}
