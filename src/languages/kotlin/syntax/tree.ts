// Kotlin has a parser of its own. Both tree-sitter grammars misread everyday code, often without an error (`f<T> { }`,
// `!a.b()`, `annotation class`, a constructor on a line of its own), and they are slower.
import { Lines } from '../../../model/lines.js';
import { Node } from '../../shared/syntax-tree.js';
import type { Draft } from './cursor.js';
import { Parser } from './declarations.js';
import { Tokenizer } from './tokens.js';
import type { Span } from './tokens.js';

export interface Tree {
  /** In the order in which they start, so the root is the first. */
  nodes: Node[];
  /** The line of the first syntax error. */
  errorLine: number | undefined;
  /** A bracket is missing, or one too many. */
  isUnbalanced: boolean;
}

export function parse(text: string): Tree {
  const { tokens, comments } = new Tokenizer(text);
  const parser = new Parser(tokens);
  const root = parser.file();
  const lines = new Lines(text);
  const errorLine = parser.firstError === undefined ? undefined : lines.lineAt(parser.firstError);
  const count = (brackets: RegExp): number => tokens.filter((token) => brackets.test(token.text)).length;
  const isUnbalanced = errorLine !== undefined && count(/^[([{]$/) !== count(/^[)\]}]$/);
  return { nodes: linked(root, comments, { text, lines }), errorLine, isUnbalanced };
}

/** Gives each node its parent, and puts each comment into the innermost node around it. */
function linked(root: Draft, comments: readonly Span[], parsed: { text: string; lines: Lines }): Node[] {
  const nodes: Node[] = [];
  const add = ({ type, field, start, end }: Omit<Draft, 'children'>, parent: Node | null, siblings: Node[]): Node => {
    const kind = { type, isNamed: true, isExtra: type === 'comment' };
    const node = new Node(kind, field, parsed, parent, nodes.length, siblings.length);
    node.startIndex = start;
    node.endIndex = end;
    nodes.push(node);
    siblings.push(node);
    return node;
  };
  const open = [{ draft: root, node: add(root, null, []), children: [] as Node[], next: 0 }];
  let comment = 0;
  for (let outer = open.at(-1); outer; outer = open.at(-1)) {
    const draft = outer.draft.children[outer.next++];
    while (comment < comments.length && comments[comment]!.start < (draft?.start ?? outer.draft.end)) {
      add({ ...comments[comment++]!, type: 'comment', field: null }, outer.node, outer.children);
    }
    const node = draft && add(draft, outer.node, outer.children);
    if (!node) open.pop()!.node.children = outer.children;
    else if (draft.children.length > 0) open.push({ draft, node, children: [], next: 0 });
  }
  return nodes;
}
