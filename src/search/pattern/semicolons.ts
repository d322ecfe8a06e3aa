import type { SgNode } from '@ast-grep/napi';

/** Those in the head of a `for` loop, and one that is a whole statement, cannot be left out. */
function isOptional(semicolon: SgNode): boolean {
  const statement = semicolon.parent()!;
  const isLoopHead = statement.parent()?.kind() === 'for_statement' && statement.next() !== null;
  return !isLoopHead && statement.kind() !== 'for_statement' && statement.kind() !== 'empty_statement';
}

function optionalSemicolonsIn(node: SgNode): number[] {
  if (node.kind() === ';') return isOptional(node) ? [node.range().start.index] : [];
  return node.children().flatMap(optionalSemicolonsIn);
}

/** The text of a script with line ends for the semicolons that end the statements of `node`. Offsets stay as they are. */
export function withoutSemicolons(text: string, node: SgNode): string {
  const offsets = new Set(optionalSemicolonsIn(node));
  return text.replace(/;/g, (semicolon, offset: number) => (offsets.has(offset) ? '\n' : semicolon));
}

/** The kinds of the named nodes, nested as they are. */
export function shapeOf(node: SgNode): string {
  return `${node.kind()}(${node.namedChildren().map(shapeOf).join()})`;
}
