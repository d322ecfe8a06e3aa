// Reads the shapes that Ruby's calls and bodies have.
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';

/** A name that is written as a symbol or a string, or plainly. */
export interface Word {
  name: string;
  node: Node;
  /** Where the name starts in the node. */
  distance: number;
}

const NO_STATEMENTS: ReadonlySet<string> = new Set(['heredoc_body', 'rescue', 'else', 'ensure', 'empty_statement']);

export function methodNameOf(call: Node): string {
  return call.childForFieldName('method')?.text ?? 'call';
}

export function argumentsOf(call: Node): Node[] {
  return childrenOf(call.childForFieldName('arguments')).filter(({ type }) => type !== 'heredoc_body');
}

/** A symbol, a key, or a string without code in it. */
export function wordOf(node: Node | null | undefined): Word | undefined {
  if (node?.type === 'simple_symbol') return { name: node.text.slice(1), node, distance: 1 };
  if (node?.type === 'hash_key_symbol') return { name: node.text, node, distance: 0 };
  if (!node || !/^(?:string|bare_string|bare_symbol|delimited_symbol)$/.test(node.type)) return undefined;
  const [content, more] = childrenOf(node);
  return content?.type === 'string_content' && !more ? { name: content.text, node: content, distance: 0 } : undefined;
}

/** The same for a place where a name needs no quotes, as after `def` and `alias`. */
export function bareWordOf(node: Node): Word {
  return wordOf(node) ?? { name: node.text, node, distance: 0 };
}

/** The words among some values, and in their lists. */
export function wordsAmong(values: readonly (Node | null | undefined)[]): Word[] {
  return values.flatMap((value) =>
    value && /array$|^splat_argument$/.test(value.type) ? wordsAmong(childrenOf(value)) : (wordOf(value) ?? []),
  );
}

/** The value of a call's keyword argument. */
export function optionOf(call: Node, name: string): Node | null | undefined {
  const isWanted = (pair: Node): boolean => pair.type === 'pair' && wordOf(pair.firstNamedChild)?.name === name;
  return argumentsOf(call).find(isWanted)?.childForFieldName('value');
}

export function isConstant(node: Node | null | undefined): node is Node & { type: 'constant' | 'scope_resolution' } {
  return node?.type === 'constant' || node?.type === 'scope_resolution';
}

/** The `C` of `A::B::C`. */
export function lastNameOf(constant: Node): Node {
  return constant.childForFieldName('name') ?? constant;
}

/** The expressions that may give a body or a condition its value. */
export function outcomesOf(node: Node | null | undefined): Node[] {
  switch (node?.type) {
    case undefined:
    case 'return':
      return [];
    case 'body_statement':
    case 'block_body':
    case 'begin':
    case 'then':
    case 'else':
    case 'parenthesized_statements':
    case 'interpolation':
      return outcomesOf(childrenOf(node).findLast(({ type }) => !NO_STATEMENTS.has(type)));
    case 'if':
    case 'unless':
    case 'elsif':
    case 'conditional':
      return [node.childForFieldName('consequence'), node.childForFieldName('alternative')].flatMap(outcomesOf);
    case 'case':
    case 'case_match':
      return childrenOf(node).flatMap((child) => (child.field === 'value' ? [] : outcomesOf(child)));
    case 'when':
    case 'in_clause':
    case 'if_modifier':
    case 'unless_modifier':
    case 'rescue_modifier':
      return outcomesOf(node!.childForFieldName('body'));
    default:
      return [node!];
  }
}
