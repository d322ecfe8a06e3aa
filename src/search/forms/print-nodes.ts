import type { Span } from '../types.js';

export interface NodePrinter<Node> {
  span(node: Node): Span;
  describe(node: Node): string;
  children(node: Node): [field: string | undefined, child: Node][];
}

/**
 * One line for each node, indented by two spaces a level. With `within`, it starts at the outermost nodes that begin
 * inside that span, and leaves out those that begin after it.
 */
export function printNodes<Node>(roots: readonly Node[], printer: NodePrinter<Node>, within?: Span): string {
  const lines: string[] = [];
  const pending = roots.map((node) => ({ node, field: undefined as string | undefined, depth: 0 })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, field, depth } = next;
    const { start, end } = printer.span(node);
    if (within && (end <= within.start || start >= within.end)) continue;
    const shown = !within || start >= within.start;
    if (shown) lines.push(`${'  '.repeat(depth)}${field ? `${field}: ` : ''}${printer.describe(node)}`);
    for (const [childField, child] of printer.children(node).reverse()) {
      pending.push({ node: child, field: childField, depth: shown ? depth + 1 : depth });
    }
  }
  return lines.join('\n');
}
