import type { Graph } from '../../model/graph.js';

export interface Position {
  line: number;
  col: number;
}

/** The arguments of a call stand within this many lines of its name. */
const NEARBY_LINES = 60;

/** Facts keep no place for a keyword or a string, so it is looked for from its call on. The pattern must be global. */
export function positionAfter(start: Position, pattern: RegExp, file: string, graph: Graph): Position | undefined {
  const lines = graph.lines(file).slice(start.line - 1, start.line + NEARBY_LINES);
  for (const [row, line] of lines.entries()) {
    pattern.lastIndex = row === 0 ? start.col - 1 : 0;
    const match = pattern.exec(line);
    if (match) return { line: start.line + row, col: match.index + 1 };
  }
  return undefined;
}
