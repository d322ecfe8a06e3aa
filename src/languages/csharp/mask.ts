import { COMMENT_OR_STRING, maskDirectives } from './mask-directives.js';

const TOKEN = new RegExp(
  `${COMMENT_OR_STRING.source}|[[\\]]|(?<![\\w@])(?:params(?=\\s)|extension(?=\\s*[(<][^;={}]*\\{)|async(?=\\s*[,)=;.?:&|]))`,
  'g',
);
const BEFORE_COLLECTION = /([=(,:{]|=>|\?\?|\?\s|\.\.|\breturn|\bin)\s*$/;
const AFTER_COLLECTION = /^\s*[,;:)}\]]/;

/** How much text around a bracket decides what it is. */
const CONTEXT = 200;

/**
 * Rewrites what the grammar cannot read into something of the same length that it can. `params` is blanked, a
 * variable named `async` is renamed, an `extension` block becomes a class, and the collection expression `[a, b]`
 * becomes `(a, b)`. The extractor reads all of them from the original text.
 */
export function mask(original: string): string {
  const text = maskDirectives(original);
  const edits: [offset: number, replacement: string][] = [];
  const open: number[] = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === 'params') edits.push([index, ' '.repeat(token.length)]);
    if (token === 'extension') edits.push([index, 'class ext']);
    if (token === 'async') edits.push([index, '_']);
    if (token === '[') open.push(index);
    const start = token === ']' ? open.pop() : undefined;
    if (start !== undefined && isCollection(text, start, index)) edits.push(...asParentheses(text, start, index));
  }
  let masked = '';
  for (const [offset, replacement] of edits.sort((a, b) => a[0] - b[0])) {
    masked += text.slice(masked.length, offset) + replacement;
  }
  return masked + text.slice(masked.length);
}

/** An index follows a value, and an attribute is followed by a declaration. */
function isCollection(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const isInCollection = /[[]\s*$/.test(before);
  return (
    AFTER_COLLECTION.test(text.slice(end + 1, end + CONTEXT)) && (isInCollection || BEFORE_COLLECTION.test(before))
  );
}

function asParentheses(text: string, start: number, end: number): [number, string][] {
  const items = text.slice(start + 1, end).trimEnd();
  if (items === '')
    return [
      [start, '0'],
      [end, ' '],
    ];
  const trailingComma: [number, string][] = items.endsWith(',') ? [[start + items.length, ' ']] : [];
  return [[start, '('], ...trailingComma, [end, ')']];
}
