import type * as ast from 'oxc-parser';
import { parse } from './parse.js';

/**
 * Parses a piece of a file by itself, between `before` and `after`. The positions in the result are those of the file,
 * where the piece starts at `offset`.
 */
export function parseFragment(
  before: string,
  piece: string,
  after: string,
  offset: number,
): ast.Statement[] | undefined {
  const { program, errors } = parse(`${before}${piece}\n${after}`, 'ts');
  if (errors.length > 0 && program.body.length === 0) return undefined;
  move(program.body, offset - before.length, new Set());
  return program.body;
}

function move(value: unknown, distance: number, moved: Set<object>): void {
  if (typeof value !== 'object' || value === null || moved.has(value)) return;
  moved.add(value);
  const node = value as Partial<ast.Span>;
  if (node.start !== undefined && node.end !== undefined) {
    node.start = Math.max(0, node.start + distance);
    node.end += distance;
  }
  for (const child of Object.values(value)) move(child, distance, moved);
}
