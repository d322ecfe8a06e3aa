import type { Graph } from '../model/graph.js';
import { isCallableKind, type CodeSymbol } from '../model/symbols.js';
import { isDerived } from '../query/trace/uses.js';
import type { Match } from './types.js';

/** The innermost symbol around a match; none at the top level. */
export function enclosingSymbol(graph: Graph, file: string, match: Match): CodeSymbol | undefined {
  const { line, endLine, col, source } = match;
  const around = graph
    .symbolsIn(file)
    .filter((symbol) => symbol.startLine <= line && endLine <= symbol.endLine && !isDerived(symbol));
  if (around.filter((symbol) => symbol.startLine === line).length < 2) return around.at(-1);

  // Symbols have lines and no columns, but a use of a name inside the match knows whose it is.
  const isInside = (use: { line: number; col: number }): boolean =>
    use.line === line && col <= use.col && use.col < col + source.length;
  const user = (graph.quickEdgesIn(file).find(isInside) ?? graph.unresolvedIn(file).find(isInside))?.from;
  return around.find(({ id }) => id === user) ?? around.findLast(({ kind }) => isCallableKind(kind)) ?? around.at(-1);
}
