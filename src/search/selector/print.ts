import type { Node } from '@babel/types';
import type { PrintedTree } from '../forms/compile.js';
import { printNodes, type NodePrinter } from '../forms/print-nodes.js';
import type { Grammar } from '../grammars.js';
import type { Span } from '../types.js';
import { babelAccess, CHILD_FIELDS, fieldOf, parseScript } from './babel-tree.js';

const POSITIONAL = new Set(['type', 'start', 'end']);

function describe(node: Node): string {
  const entries: [string, unknown][] =
    node.type === 'TemplateElement' ? [['value.raw', node.value.raw]] : Object.entries(node);
  const scalars = entries
    .filter(([key, value]) => !POSITIONAL.has(key) && ['string', 'number', 'boolean'].includes(typeof value))
    // A flag that is off says nothing, and most are.
    .filter(([key, value]) => value !== false || key === 'value')
    .map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  return scalars.length > 0 ? `${node.type} [${scalars.join(' ')}]` : node.type;
}

function labelledChildren(node: Node): [string, Node][] {
  return (CHILD_FIELDS[node.type] ?? []).flatMap((name): [string, Node][] => {
    const value = fieldOf(node, name) as Node | (Node | null)[] | null | undefined;
    if (!Array.isArray(value)) return value ? [[name, value]] : [];
    return value.flatMap((child, index): [string, Node][] => (child ? [[`${name}[${index}]`, child]] : []));
  });
}

const printer: NodePrinter<Node> = { span: babelAccess.span, describe, children: labelledChildren };

export function printNode(node: Node): string {
  return printNodes([node], printer);
}

export function printText(text: string, grammar: Grammar, within?: Span): PrintedTree {
  const { file, problem } = parseScript(text, grammar);
  return { tree: file ? printNodes([...file.program.directives, ...file.program.body], printer, within) : '', problem };
}
