// Tells comments, strings, macro arguments and errors from code in any tree-sitter tree, by the names that grammars
// give to their nodes.
import type { StretchKind } from '../../model/stretches.js';
import type { Extraction } from './extraction.js';
import type { Node } from './syntax-tree.js';

/** `code` ends a string for the length of an interpolation. A `name` is one only where it is a leaf. */
type Role = Exclude<StretchKind, 'unresolved'> | 'code' | 'name';

const ROLES: readonly [type: RegExp, role: Role][] = [
  [/comment|^shebang$/, 'comment'],
  [/^ERROR$|^text$/, 'unread'],
  [/interpolation$|substitution$|^(?:simple_)?expansion$|^interpolated_(?:expression|identifier)$/, 'code'],
  [/string|heredoc|nowdoc|regex|^text_block$|^sigil$|^(?:simple|delimited|hash_key)_symbol$|^atom$/, 'string'],
  [/^token_tree|^preproc_arg$|^macro_definition$/, 'macro'],
  [/_(?:literal|type|modifier|specifier)$|^(?:this|self|super|null|nil|none|true|false|integer|float)$/, 'accounted'],
];

/** In these, a name that the extractor has claimed means no symbol. */
const NAMES_NO_SYMBOL = /parameter|^labeled_|^label$|package|namespace|^(?:goto|break|continue)_/;

const roles = new Map<string, Role>();

export function roleOf(type: string): Role {
  let role = roles.get(type);
  if (role === undefined) roles.set(type, (role = ROLES.find(([pattern]) => pattern.test(type))?.[1] ?? 'name'));
  return role;
}

/** `nodes` are in the order in which they start. What was masked has no node, and gets no mark. */
export function markTree(nodes: readonly Node[], file: Extraction): void {
  const { marks } = file;
  // By node: what a name inside it is.
  const contexts: StretchKind[] = [];
  for (const node of nodes) {
    const { startIndex: start, endIndex: end } = node;
    const around = node.parent ? contexts[node.parent.id]! : 'unresolved';
    const role = node.isNamed ? roleOf(node.type) : 'accounted';
    const context = contextIn(node, role, around);
    contexts.push(context);
    if (context === 'string' || context === 'comment') {
      if (context !== around) marks.mark(context, start, end);
    } else if (node.children.length === 0) {
      const isPlain = role === 'accounted' ? context === 'unresolved' : namesNoSymbol(node, file);
      marks.mark(isPlain ? 'accounted' : context, start, end);
    }
  }
}

function contextIn(node: Node, role: Role, around: StretchKind): StretchKind {
  if (role === 'name' || role === 'accounted' || around === 'comment') return around;
  if (role === 'code') return 'unresolved';
  // A string that is a whole statement documents something.
  const isStatement = node.parent?.type === 'expression_statement' && node.parent.children.length === 1;
  return role === 'string' && isStatement && node.type === 'string' ? 'comment' : role;
}

function namesNoSymbol(name: Node, file: Extraction): boolean {
  if (file.isLocal(name)) return true;
  if (!file.isClaimed(name)) return false;
  let holder = name.parent;
  while (holder && /declarator$|identifier$|_name$/.test(holder.type)) holder = holder.parent;
  return holder !== null && NAMES_NO_SYMBOL.test(holder.type);
}
