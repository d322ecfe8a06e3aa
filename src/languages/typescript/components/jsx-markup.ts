// The markup of Astro and MDX: text in which tags name components, and braces hold expressions that may have JSX.
import type * as ast from 'oxc-parser';
import { blank } from '../../shared/blank.js';
import { parseFragment } from '../syntax/fragments.js';
import { visit } from '../walk/expressions.js';
import type { Code, Markup } from './markup.js';

const OPENING = /<(\/?)([A-Z][\w$]*(?:\.[\w$]+)*|[a-z][\w$]*(?:\.[\w$]+)+)(?=[\s/>])|(?<!\\)\{(?:\s*\.\.\.)?/g;

/** `text` is the file with all but its markup blanked. */
export function walkJsxMarkup(markup: Markup, text: string): void {
  const { walk } = markup;
  const closing = closingBraces(text);
  const opening = new RegExp(OPENING);
  for (let found; (found = opening.exec(text));) {
    const { 1: slash, 2: tag, index } = found;
    if (tag !== undefined) {
      if (slash) markup.closingTag(tag, index + 2);
      else markup.call(tag, index + 1);
      continue;
    }
    const end = closing.get(index);
    const code = end === undefined ? undefined : codeAt(text, opening.lastIndex, end);
    const nodes = code && expressionsIn(code);
    if (nodes) {
      walk.marks.mark('unresolved', index, end!);
      nodes.forEach((node) => visit(walk, node));
      if (nodes.length > 0) markup.code.push(code);
      opening.lastIndex = end!;
    } else {
      // Astro takes HTML that is no JSX. The tags and expressions inside it are still found.
      walk.marks.mark('unread', index, end ?? index);
    }
  }
}

function closingBraces(text: string): Map<number, number> {
  const closing = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: token, index } of text.matchAll(/(["'`])[{}]\1|[{}]/g)) {
    if (token === '{') open.push(index);
    else if (token === '}' && open.length > 0) closing.set(open.pop()!, index);
  }
  return closing;
}

function codeAt(text: string, start: number, end: number): Code {
  // A void element becomes text of the same length: `<br>` is no JSX.
  return { start, end, text: text.slice(start, end).replace(/<(?:br|hr|wbr)>/g, blank), isExpression: true };
}

/** It is read as a list, which may be empty or hold only a comment. */
function expressionsIn({ text, start }: Code): (ast.Node | null)[] | undefined {
  const [first] = parseFragment('[', text, ']', start, 'tsx') ?? [];
  return first?.type === 'ExpressionStatement' && first.expression.type === 'ArrayExpression'
    ? first.expression.elements
    : undefined;
}
