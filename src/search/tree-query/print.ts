import type { Node } from 'web-tree-sitter';
import type { PrintedTree } from '../forms/compile.js';
import { printNodes, type NodePrinter } from '../forms/print-nodes.js';
import type { Grammar } from '../grammars.js';
import type { Span } from '../types.js';
import { languageFor, problemIn, treeSitterAccess, withTree } from './syntax-tree.js';

const LONGEST_LEAF = 60;

function describe(node: Node): string {
  if (node.isMissing) return `MISSING ${JSON.stringify(node.type)}`;
  if (!node.isNamed) return JSON.stringify(node.type);
  const isShortLeaf = node.namedChildCount === 0 && node.endIndex - node.startIndex <= LONGEST_LEAF;
  return isShortLeaf ? `${node.type} [text=${JSON.stringify(node.text)}]` : node.type;
}

/** Punctuation is left out, unless it fills a field, as an operator does. */
function labelledChildren(node: Node): [string | undefined, Node][] {
  return node.children
    .map((child, index): [string | undefined, Node] => [node.fieldNameForChild(index) ?? undefined, child])
    .filter(([field, child]) => field !== undefined || child.isNamed || child.isMissing);
}

const printer: NodePrinter<Node> = { span: treeSitterAccess.span, describe, children: labelledChildren };

export function printNode(node: Node): string {
  return printNodes([node], printer);
}

export async function printText(text: string, grammar: Grammar, within?: Span): Promise<PrintedTree> {
  // Go ends a declaration at the end of its line.
  return withTree(await languageFor(grammar), `${text}\n`, (root) => ({
    tree: printNodes(root.namedChildren, printer, within),
    problem: problemIn(root),
  }));
}
