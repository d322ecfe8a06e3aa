import type * as ast from 'oxc-parser';
import { forEachNode } from './nodes.js';
import { parse } from './parse.js';
import type { Grammar } from './parse.js';

/**
 * Parses a piece of a file by itself, between `before` and `after`. The positions in the result are those of the file,
 * where the piece starts at `offset`.
 */
export function parseFragment(
  before: string,
  piece: string,
  after: string,
  offset: number,
  grammar: Grammar = 'ts',
): ast.Statement[] | undefined {
  const { program, errors } = parse(`${before}${piece}\n${after}`, grammar);
  if (errors.length > 0 && program.body.length === 0) return undefined;
  const distance = offset - before.length;
  movePositions(program.body, (position) => Math.max(0, position + distance));
  return program.body;
}

export function movePositions(tree: unknown, moved: (position: number) => number): void {
  forEachNode(tree, (node) => {
    node.start = moved(node.start);
    node.end = moved(node.end);
  });
}
