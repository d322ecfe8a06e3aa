import { ElementTypes, NodeTypes, parse } from '@vue/compiler-dom';
import type { DirectiveNode, ElementNode, Node, TemplateChildNode, TextNode } from '@vue/compiler-dom';
import type { Span } from 'oxc-parser';
import { Use } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import { camelCase, pascalCase } from '../syntax/casing.js';
import { registeredComponent } from '../walk/global-components.js';
import { useName } from '../walk/names.js';
import type { Markup } from './markup.js';

const LOOP = /^(\s*\(?)([^]*?)\)?\s+(?:in|of)\s+(?=\S)/;
const BUILT_IN = /^(?:component|slot|template|transition|transition-?group|keep-?alive|teleport|suspense)$/i;

/** `text` is the component with the content of its scripts and styles blanked. */
export function walkVueMarkup(markup: Markup, text: string): void {
  const root = parse(text, {
    parseMode: 'sfc',
    prefixIdentifiers: false,
    onError: ({ loc }) => markup.complain(loc?.start.offset ?? 0),
  });
  markup.walk.unwrapsRefs = true;
  for (const block of root.children) {
    if (block.type !== NodeTypes.ELEMENT || block.tag !== 'template') continue;
    const language = attributeOf(block.props, 'lang')?.content ?? 'html';
    if (language === 'html') children(markup, block.children);
    else markup.walk.facts.file.problem ??= `the template is written in ${language}, which is not read`;
  }
}

function spanOf({ loc }: Node): Span {
  return { start: loc.start.offset, end: loc.end.offset };
}

function children(markup: Markup, nodes: readonly TemplateChildNode[]): void {
  for (const node of nodes) {
    if (node.type === NodeTypes.INTERPOLATION) markup.value(spanOf(node.content));
    else if (node.type === NodeTypes.ELEMENT) element(markup, node);
  }
}

function element(markup: Markup, node: ElementNode): void {
  const directives = node.props.filter((prop) => prop.type === NodeTypes.DIRECTIVE);
  const isConditional = directives.some(({ name }) => ['if', 'else-if', 'else', 'for'].includes(name));
  markup.scope(isConditional, () => {
    for (const { name, exp } of directives) if (name === 'for' && exp) loop(markup, spanOf(exp));
    // Vue 2 wrote a slot's parameters this way.
    const slotScope = attributeOf(node.props, 'slot-scope')?.loc;
    if (slotScope) markup.bind({ start: slotScope.start.offset + 1, end: slotScope.end.offset - 1 });
    componentUse(markup, node);
    for (const each of directives) directive(markup, each);
    for (const { name, exp } of directives) if (name === 'slot' && exp) markup.bind(spanOf(exp));
    children(markup, node.children);
  });
}

function loop(markup: Markup, { start, end }: Span): void {
  const [head, opening, names] = LOOP.exec(markup.walk.text.slice(start, end)) ?? [];
  if (head === undefined) return markup.complain(start);
  const { facts } = markup.walk;
  const source = markup.value({ start: start + head.length, end });
  const item = facts.combine('first', [facts.unwrap(source, 'element'), facts.unwrap(source, 'indexed')]);
  markup.bind({ start: start + opening!.length, end: start + opening!.length + names!.length }, item);
}

function componentUse(markup: Markup, { tag, tagType, loc, props }: ElementNode): void {
  const { facts, scopes } = markup.walk;
  if (tagType !== ElementTypes.COMPONENT) return;
  const isBound = (name: string): boolean => scopes.value(name.split('.')[0]!) !== undefined;
  const bound = (tag.includes('.') ? [tag] : [pascalCase(tag), camelCase(tag)]).find(isBound);
  if (bound === undefined && BUILT_IN.test(tag)) return;
  const fallback = bound === undefined ? registeredComponent(markup.walk, tag) : NONE;
  const component = markup.call(bound ?? pascalCase(tag), loc.start.offset + 1, Use.Element, tag, fallback);
  const ref = attributeOf(props, 'ref')?.content;
  if (ref === undefined) return;
  const earlier = markup.refs.get(ref);
  const instance = facts.instance(component);
  markup.refs.set(ref, earlier === undefined ? instance : facts.combine('union', [earlier, instance]));
}

function attributeOf(props: ElementNode['props'], name: string): TextNode | undefined {
  return props.filter((prop) => prop.type === NodeTypes.ATTRIBUTE).find((prop) => prop.name === name)?.value;
}

function directive(markup: Markup, { name, arg, exp, loc }: DirectiveNode): void {
  const { walk } = markup;
  if (arg?.type === NodeTypes.SIMPLE_EXPRESSION) {
    const { start, end } = spanOf(arg);
    if (!arg.isStatic) markup.value({ start: start + 1, end: end - 1 });
    else if (name === 'bind' && !exp) useName(walk, camelCase(arg.content), start, 'reference');
  }
  const custom = `v${pascalCase(name)}`;
  if (walk.scopes.value(custom)) useName(walk, custom, loc.start.offset, 'reference');
  if (!exp || name === 'for' || name === 'slot') return;
  const span = spanOf(exp);
  const code = walk.text.slice(span.start, span.end);
  if (name === 'model') markup.write(span);
  else if (name === 'on' && arg && !/^\s*(?:async\s+)?function\b/.test(code)) markup.statements(span);
  else markup.value(span);
}
