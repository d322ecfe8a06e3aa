import { blank } from '../shared/blank.js';
import type { Span } from '../shared/blank.js';
import { countBefore } from '../shared/masking.js';

export interface Directive extends Span {
  /** `include`, `define`, `if`, … */
  keyword: string;
  /** Where the text after the keyword starts. */
  restStart: number;
}

/** What can be told of a file without parsing it. */
export interface Scan {
  /** The text with comments blanked, and literals reduced to their quotes. */
  code: string;
  comments: Span[];
  directives: Directive[];
}

/** A backslash after a character outside ASCII continues no comment: it is the second half of one in Shift-JIS. */
const COMMENT_OR_LITERAL =
  /\/\/(?:[^\n\\]|(?<=\P{ASCII})\\|\\\r?\n?)*|\/\*[^]*?(?:\*\/|$)|\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?\)\1"|"(?:[^"\\\n]|\\\r?[^])*"|(?<!\b\d\w*)'(?:[^'\\\n]|\\.){1,10}'/gu;
const DIRECTIVE = /^[ \t]*#[ \t]*(\w*)[ \t]*/gm;

export function scan(text: string): Scan {
  const comments: Span[] = [];
  const code = text.replace(COMMENT_OR_LITERAL, (token: string, _delimiter: unknown, start: number) => {
    if (!token.startsWith('/'))
      return token.endsWith("'") ? `'${'x'.repeat(token.length - 2)}'` : `"${blank(token.slice(1, -1))}"`;
    comments.push({ start, end: start + token.length });
    return blank(token);
  });
  return { code, comments, directives: findDirectives(text, code, comments) };
}

function findDirectives(text: string, code: string, comments: readonly Span[]): Directive[] {
  const directives: Directive[] = [];
  for (const match of code.matchAll(DIRECTIVE)) {
    if (match.index < (directives.at(-1)?.end ?? 0)) continue;
    let end = code.indexOf('\n', match.index);
    while (end >= 0 && continues(text, end, comments)) end = code.indexOf('\n', end + 1);
    const restStart = match.index + match[0].length;
    directives.push({ keyword: match[1]!, start: match.index, restStart, end: end < 0 ? code.length : end });
  }
  return directives;
}

function continues(text: string, lineEnd: number, comments: readonly Span[]): boolean {
  if (text[lineEnd - 1] === '\\' || text.startsWith('\\\r', lineEnd - 2)) return true;
  return (comments[countBefore(comments, 'start', lineEnd) - 1]?.end ?? 0) > lineEnd;
}
