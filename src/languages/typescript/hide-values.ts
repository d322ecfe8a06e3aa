import type * as ast from 'oxc-parser';
import { scriptsOf } from './components/scripts.js';
import { forEachNode, isName, stringOf } from './syntax/nodes.js';
import { failureOffset, parse } from './syntax/parse.js';
import type { Grammar } from './syntax/parse.js';
import { GENERATED } from './walk/program.js';

const HIDDEN_TEXT = '…';
/** Any number in its place would be taken for the real one. */
const HIDDEN_VALUE = '__hidden__';
/** More digits than a name has: `s3Bucket` and `sha256` are names. */
const TOKEN = /\d\D+\d|\d{4}/;

/** A script without its literals and comments. Of a component only the scripts are left. */
export function hideValues(text: string, dialect: string): string | undefined {
  if (dialect !== 'vue' && dialect !== 'svelte') return hideInScript(text.replace(/^#!.*/, ''), dialect);
  const scripts = scriptsOf(text);
  let result = '';
  let position = 0;
  for (const { tag, start, end } of scripts.blocks.filter(({ isScript }) => isScript)) {
    const script = hideInScript(text.slice(start, end), scripts.dialect);
    if (script === undefined) return undefined;
    result += `${lineEndsOf(text.slice(position, start - tag.length))}${tag}${script}</script>`;
    position = end;
  }
  return result;
}

function hideInScript(text: string, dialect: string): string | undefined {
  const parsed = parse(text, dialect === 'js' ? 'jsx' : (dialect as Grammar));
  // After a stray quote, what was meant as a value reads as code.
  if (failureOffset(parsed) !== undefined) return undefined;
  const { program, comments } = parsed;
  const nodes: ast.Node[] = [];
  forEachNode(program.body, (node) => nodes.push(node as ast.Node));
  const names = literalsThatName(nodes);
  const edits = [
    ...comments.map(({ start, end }) => ({ start, end, by: ' ' })),
    ...nodes.flatMap((node) => (names.has(node) ? [] : (editOf(node) ?? []))),
  ].sort((a, b) => a.start - b.start);
  const isGenerated = comments.some(({ start, value }) => start < (nodes[0]?.start ?? 0) && GENERATED.test(value));
  let result = isGenerated ? '/* @generated */' : '';
  let position = 0;
  for (const { start, end, by } of edits) {
    if (start < position) continue;
    result += text.slice(position, start) + by + lineEndsOf(text.slice(start, end));
    position = end;
  }
  return result + text.slice(position);
}

function editOf(node: ast.Node): (ast.Span & { by: string }) | undefined {
  const { start, end } = node;
  switch (node.type) {
    case 'Literal':
      if (node.raw === 'null') return undefined;
      if ('regex' in node) return { start, end, by: `/${HIDDEN_TEXT}/` };
      return { start, end, by: typeof node.value === 'string' ? `"${HIDDEN_TEXT}"` : HIDDEN_VALUE };
    case 'Property':
      return node.key.type === 'Identifier' && !node.shorthand && !node.computed && !hasName(node)
        ? { start: node.key.start, end: node.key.end, by: `"${HIDDEN_TEXT}"` }
        : undefined;
    case 'TSLiteralType':
      return node.literal.type === 'UnaryExpression' ? { start, end, by: HIDDEN_VALUE } : undefined;
    case 'TemplateElement':
      return node.value.raw === '' ? undefined : { start: start + 1, end: end - (node.tail ? 1 : 2), by: HIDDEN_TEXT };
    case 'JSXText':
      return node.value.trim() === '' ? undefined : { start, end, by: HIDDEN_TEXT };
    default:
      return undefined;
  }
}

/** Module specifiers, quoted names of members, and what types select by: `Pick<User, 'id'>`, `T extends true`. */
function literalsThatName(nodes: readonly ast.Node[]): Set<unknown> {
  const found = new Set<unknown>();
  const members = new Set<unknown>();
  for (const node of nodes) {
    if ('source' in node) found.add(node.source);
    if (node.type === 'TSModuleDeclaration') found.add(node.id);
    if (node.type === 'TSExternalModuleReference') found.add(node.expression);
    if (node.type === 'CallExpression' && isName(node.callee, 'require')) found.add(node.arguments[0]);
    if (node.type === 'TSEnumMember') found.add(node.id);
    if (!('key' in node) || node.key === null) continue;
    const name = node.key.type === 'Identifier' ? node.key.name : stringOf(node.key);
    if (name === undefined || (node.type === 'Property' && !hasName(node))) continue;
    found.add(node.key);
    members.add(name);
  }
  for (const node of nodes) {
    if (node.type !== 'TSLiteralType' || node.literal.type !== 'Literal') continue;
    if (typeof node.literal.value === 'boolean' || members.has(node.literal.value)) found.add(node.literal);
  }
  return found;
}

/** The keys of a table may be its secrets, so only a function's key and a plain word without quotes count as names. */
function hasName({ key, value }: Extract<ast.Node, { type: 'Property' }>): boolean {
  const name =
    key.type === 'Identifier' ? key.name : value.type.endsWith('FunctionExpression') ? stringOf(key) : undefined;
  return name !== undefined && /^[\p{ID_Continue}$]+$/u.test(name) && !TOKEN.test(name);
}

function lineEndsOf(text: string): string {
  return text.replace(/[^\n]+/g, '');
}
