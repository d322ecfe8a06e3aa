// Outlines a file by a tree-sitter grammar and a query, whose captures mark:
//   @class, @function…   a whole declaration of that kind; in a type, a function is a method and a variable a field
//   @block, @ignored     in place of a kind: what adds members to another type, and what only looks like a declaration
//   @name, @path         its name, or a dotted one such as `M.save`; the first pattern that captures one decides
//   @body                where the signature ends
//   @attribute, @prefix  an annotation, or a part of the signature, before the declaration's node
//   @doc                 a doc that is no comment
//   @scope               code whose variables are local
//   @call, @arguments    the name that is called, or the argument list after it
import { Parser } from 'web-tree-sitter';
import type { DeclarationKind } from '../../model/facts.js';
import { CODE_KINDS } from '../../model/symbols.js';
import { CaptureQuery } from '../shared/captures.js';
import type { Captures } from '../shared/captures.js';
import { roleOf } from '../shared/mark-tree.js';
import { TreeCopier } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { oneLine, tidyDoc } from '../shared/text.js';
import { firstErrorIn, loadGrammar } from '../shared/tree-sitter.js';
import type { Item, Name, Outline, Span } from './outline.js';

export interface GrammarRules {
  grammar: string;
  query: string;
  /** Matches the head of a private declaration, up to the end of its name. */
  privateHead?: RegExp;
  hasClauses?: boolean;
}

const KINDS: ReadonlySet<string> = new Set([...CODE_KINDS, 'block', 'ignored']);

/** The nodes that the query gives a part to, wherever they stand. */
type Roles = (capture: 'body' | 'attribute' | 'prefix' | 'scope' | 'call' | 'arguments' | 'doc') => ReadonlySet<Node>;

export async function createReader(rules: GrammarRules): Promise<(text: string) => Outline> {
  const grammar = await loadGrammar(rules.grammar);
  const parser = new Parser().setLanguage(grammar);
  const copier = new TreeCopier(grammar);
  const query = new CaptureQuery(grammar, rules.query);
  return (text) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error('the parser gave no tree');
    const errorAt = firstErrorIn(tree.rootNode)?.startIndex;
    const nodes = copier.copy(tree, text);
    tree.delete();

    const matches = query.matches(nodes);
    const roles = rolesIn(matches);
    const items = itemsIn(matches, nodes, roles);
    for (const item of items) item.isPrivate = rules.privateHead?.test(text.slice(item.head.start, endOf(item.name)));
    const declared = new Set(items.map(({ name }) => name.start));
    const called = [...roles('call'), ...[...roles('arguments')].flatMap(nameBefore)];
    const isInAttribute = within(roles('attribute'), nodes);
    const calls = called.filter((node) => !declared.has(node.startIndex) && !isInAttribute[node.id]).map(nameOf);
    return { items, calls, ...textIn(nodes, roles), errorAt, hasClauses: rules.hasClauses };
  };
}

function rolesIn(matches: readonly Captures[]): Roles {
  const known = new Map<string, Set<Node>>();
  return (capture) => {
    if (!known.has(capture)) known.set(capture, new Set(matches.flatMap((match) => match.get(capture) ?? [])));
    return known.get(capture)!;
  };
}

/** By node: whether one of `outer` holds it. */
function within(outer: ReadonlySet<Node>, nodes: readonly Node[]): boolean[] {
  const isWithin: boolean[] = [];
  for (const { parent } of nodes) isWithin.push(parent !== null && (outer.has(parent) || isWithin[parent.id]!));
  return isWithin;
}

/** The first match to capture a name decides what it declares. */
function itemsIn(matches: readonly Captures[], nodes: readonly Node[], roles: Roles): Item[] {
  const isInScope = within(roles('scope'), nodes);
  const items: Item[] = [];
  const taken = new Set<Node>();
  for (const match of matches) {
    const kind = [...match.keys()].find((capture) => KINDS.has(capture)) as DeclarationKind | 'ignored' | undefined;
    const node = kind && match.get(kind)![0]!;
    if (!node || (isInScope[node.id] && (kind === 'variable' || kind === 'constant'))) continue;
    const extent = extentOf(node, match.get('body')?.[0], roles);
    const names = [...(match.get('name') ?? []), ...(match.get('path') ?? [])].filter(({ text }) => text !== '');
    // `Point.origin` is called by its last name, like a static method.
    const isNamedConstructor = kind === 'constructor' && names.length > 1;
    for (const name of isNamedConstructor ? names.slice(-1) : names) {
      if (taken.has(name)) continue;
      taken.add(name);
      const written = match.has('path') ? splitPath(name) : { name: nameOf(name) };
      if (kind !== 'ignored') items.push({ kind: isNamedConstructor ? 'method' : kind, ...written, ...extent });
    }
  }
  return items;
}

function nameBefore(list: Node): Node[] {
  let last = list.previousNamedSibling;
  while (last?.lastChild) last = last.lastChild;
  return last?.type === 'identifier' ? [last] : [];
}

/** Grammars leave a declaration's attributes, its type or its body beside its node, or put them inside. */
function extentOf(node: Node, ownBody: Node | undefined, roles: Roles): Omit<Item, 'kind' | 'name'> {
  const attributes: Node[] = [];
  let [first, headStart] = [node, node.startIndex];
  for (let before = node.previousSibling; before; before = before.previousSibling) {
    if (roles('attribute').has(before)) attributes.unshift(before);
    else if (roles('prefix').has(before)) headStart = before.startIndex;
    else break;
    first = before;
  }
  const inner = node.children.flatMap((child) => (child.type === 'modifiers' ? child.children : [child]));
  for (const [index, child] of inner.entries()) {
    if (!roles('attribute').has(child)) break;
    attributes.push(child);
    headStart = inner[index + 1]?.startIndex ?? headStart;
  }
  const next = node.nextSibling;
  const bodyBeside = next && roles('body').has(next) ? next : undefined;
  const body = ownBody ?? bodyIn(node, roles);
  const doc = [...attributes, ...(body?.children ?? [])].find((one) => isDocOf(one, attributes, roles));
  const decorators = attributes.filter((one) => one !== doc).map((one) => oneLine(one.text.replace(/^@/, '')));
  return {
    start: first.startIndex,
    end: (bodyBeside ?? node).endIndex,
    head: { start: headStart, end: body?.startIndex ?? node.endIndex },
    doc: doc && tidyDoc(/("""|")([^]*)\1/.exec(doc.text)?.[2] ?? ''),
    decorators: decorators.length > 0 ? decorators : undefined,
  };
}

/** A body ends its declaration, but for a closing keyword. */
function bodyIn(node: Node, roles: Roles): Node | undefined {
  let last = node.lastNamedChild;
  while (last && !roles('body').has(last)) last = last.lastNamedChild;
  return last ?? undefined;
}

/** A doc that is an attribute tells of what follows it, and any other of what holds it. */
function isDocOf(node: Node, attributes: readonly Node[], roles: Roles): boolean {
  return roles('doc').has(node) && (attributes.includes(node) || !roles('attribute').has(node));
}

function nameOf({ text, startIndex }: Node): Name {
  const isQuoted = text.length > 2 && /^(["'`])[^]*\1$/.test(text);
  return isQuoted ? { text: oneLine(text.slice(1, -1)), start: startIndex + 1 } : { text, start: startIndex };
}

function endOf({ text, start }: Name): number {
  return start + text.length;
}

function splitPath({ text, startIndex }: Node): Pick<Item, 'name' | 'qualifier'> {
  const at = Math.max(text.lastIndexOf('.'), text.lastIndexOf(':')) + 1;
  const qualifier = text.slice(0, Math.max(0, at - 1)).replace(/\s/g, '');
  return { name: { text: text.slice(at), start: startIndex + at }, qualifier };
}

function textIn(nodes: readonly Node[], roles: Roles): Pick<Outline, 'comments' | 'quoted'> {
  const comments: Span[] = [];
  const quoted: Outline['quoted'] = [];
  for (const node of nodes) {
    const span = { start: node.startIndex, end: node.endIndex };
    if (!node.isNamed || span.start < (comments.at(-1)?.end ?? 0)) continue;
    const role = roles('doc').has(node) ? 'comment' : roleOf(node.type);
    if (role === 'comment') comments.push(span);
    else if (role === 'string' || role === 'code') quoted.push({ ...span, isCode: role === 'code' });
  }
  return { comments, quoted };
}
