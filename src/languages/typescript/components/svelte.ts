import type { Span } from 'oxc-parser';
import { parse } from 'svelte/compiler';
import type { AST } from 'svelte/compiler';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { blankSpans } from '../../shared/blank.js';
import { declare, headText, placeOf } from '../walk/declare.js';
import { Frame, NO_RECEIVER } from '../walk/walk.js';
import type { Markup } from './markup.js';

type Child = AST.Fragment['nodes'][number];
type Attribute = AST.Component['attributes'][number];

/** Markup that not even the loose reading accepts is tried again without the faulty line. */
const MOST_DROPPED_LINES = 8;

/** `text` is the component with the content of its scripts and styles blanked. */
export function walkSvelteMarkup(markup: Markup, text: string): void {
  let rest = text;
  for (let dropped = 0; dropped < MOST_DROPPED_LINES; dropped++) {
    let fault = 0;
    for (const loose of [false, true]) {
      let root: AST.Root;
      try {
        root = parse(rest, { modern: true, loose });
      } catch (error) {
        // The loose reading can fail without saying where.
        fault = (error as { position?: number[] }).position?.[0] ?? fault;
        markup.complain(fault);
        continue;
      }
      return fragment(markup, root.fragment, false);
    }
    rest = withoutLineAt(rest, fault);
  }
}

/** Blanks the line of a fault, or the last one before it that holds anything. */
function withoutLineAt(text: string, offset: number): string {
  const last = text.slice(0, offset + 1).trimEnd().length - 1;
  const end = text.indexOf('\n', last);
  return blankSpans(text, [{ start: text.lastIndexOf('\n', last) + 1, end: end < 0 ? text.length : end }]);
}

/** Svelte's nodes have positions, though the types of its expressions do not say so. */
function spanOf(node: object | null | undefined): Span | undefined {
  return node && 'start' in node ? (node as Span) : undefined;
}

function fragment(
  markup: Markup,
  content: AST.Fragment | null | undefined,
  isConditional: boolean,
  bind?: () => void,
): void {
  if (!content) return;
  markup.scope(isConditional, () => {
    bind?.();
    for (const node of content.nodes) {
      if (node.type === 'SnippetBlock') markup.walk.scopes.bindValue(node.expression.name).isLinked = true;
    }
    for (const node of content.nodes) child(markup, node);
  });
}

function child(markup: Markup, node: Child): void {
  const { facts } = markup.walk;
  const value = (code: object | null | undefined): TermId => markup.value(spanOf(code));
  switch (node.type) {
    case 'IfBlock':
      value(node.test);
      fragment(markup, node.consequent, true);
      return fragment(markup, node.alternate, true);
    case 'EachBlock': {
      const item = facts.unwrap(value(node.expression), 'element');
      fragment(markup, node.body, true, () => {
        markup.bind(spanOf(node.context), item);
        if (node.index) markup.walk.scopes.bindValue(node.index);
        value(node.key);
      });
      return fragment(markup, node.fallback, true);
    }
    case 'AwaitBlock': {
      const result = facts.unwrap(value(node.expression), 'awaited');
      fragment(markup, node.pending, true);
      fragment(markup, node.then, true, () => markup.bind(spanOf(node.value), result));
      return fragment(markup, node.catch, true, () => markup.bind(spanOf(node.error)));
    }
    case 'SnippetBlock':
      return snippet(markup, node);
    default:
      if ('declaration' in node) return markup.statements({ start: afterBrace(markup, node), end: node.end - 1 });
      if ('expression' in node) value(node.expression);
      if ('attributes' in node) element(markup, node);
      else if ('fragment' in node) fragment(markup, node.fragment, false);
  }
}

/** Where the code of `{@const …}` starts. */
function afterBrace({ walk }: Markup, { start, end }: Span): number {
  return start + walk.text.slice(start, end).search(/\w/);
}

function element(markup: Markup, node: Extract<Child, { attributes: unknown }>): void {
  if (node.type === 'Component' || node.type === 'SvelteSelf') markup.call(node.name, node.start + 1);
  if (node.type === 'SvelteElement' && typeof node.tag === 'object') markup.value(spanOf(node.tag));
  // What `let:` binds is for the content only, though an element for a named slot can use it itself.
  const isSlotContent = node.attributes.some((each) => each.type === 'Attribute' && each.name === 'slot');
  const walkAttributes = (): void => node.attributes.forEach((each) => attribute(markup, each));
  if (!isSlotContent) walkAttributes();
  fragment(markup, node.fragment, false, () => {
    for (const each of node.attributes) if (each.type === 'LetDirective') bindSlotValue(markup, each);
    if (isSlotContent) walkAttributes();
  });
}

function bindSlotValue(markup: Markup, { name, expression }: AST.LetDirective): void {
  if (expression) markup.bind(spanOf(expression));
  else markup.walk.scopes.bindValue(name);
}

function attribute(markup: Markup, node: Attribute): void {
  if (node.type === 'LetDirective') return;
  if (node.type === 'UseDirective' || node.type === 'TransitionDirective' || node.type === 'AnimateDirective') {
    markup.call(node.name, markup.walk.text.indexOf(':', node.start) + 1, 0);
  }
  if (node.type === 'BindDirective') markup.write(spanOf(node.expression)!);
  else if ('expression' in node) markup.value(spanOf(node.expression));
  else if (node.value !== true) {
    for (const part of [node.value].flat()) if (part.type === 'ExpressionTag') markup.value(spanOf(part.expression));
  }
}

/** A snippet is a function whose body is markup. */
function snippet(markup: Markup, node: AST.SnippetBlock): void {
  const { walk } = markup;
  const name = spanOf(node.expression)!;
  const id = declare(walk, 'function', node.expression.name, name.start, placeOf(node));
  const open = walk.text.indexOf('(', name.end);
  const close = walk.text
    .slice(0, node.body.nodes[0]?.start ?? walk.text.lastIndexOf('{', node.end - 1))
    .lastIndexOf(')');
  Object.assign(walk.facts.declaration(id), {
    signature: `snippet ${headText(walk, name.start, close + 1)}`,
    signatures: [{ parameters: [], returns: NONE }],
  });
  walk.scopes.attach(walk.scopes.bindValue(node.expression.name), id);
  const { frame } = walk;
  const outer = walk.enter(id);
  walk.frame = new Frame(NO_RECEIVER, true);
  fragment(markup, node.body, false, () => markup.bind({ start: open + 1, end: close }));
  walk.frame = frame;
  walk.owner = outer;
}
