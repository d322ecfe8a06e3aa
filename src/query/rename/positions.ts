import type { Graph } from '../../model/graph.js';
import type { NamePlace } from '../../model/naming.js';
import { compareText } from '../collections.js';
import type { Position } from '../places.js';

export type Written = Position & Pick<NamePlace, 'shorthand' | 'declared'>;

const QUALIFIER = /(?:(?<!\.)\.|::|->)\s*$/;

export function comparePositions(a: Position, b: Position): number {
  return compareText(a.file, b.file) || a.line - b.line || a.col - b.col;
}

export function textBefore(graph: Graph, { file, line, col }: Position): string {
  return graph.lines(file)[line - 1]?.slice(0, col - 1) ?? '';
}

export function isBare(graph: Graph, place: Position): boolean {
  return !QUALIFIER.test(textBefore(graph, place));
}
