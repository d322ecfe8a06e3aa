import { scanMacros } from './scan.js';

/** A word, a literal without its content, a sign, or an opening bracket with all up to its partner. */
export interface Token {
  text: string;
  offset: number;
  inside?: Token[];
}

const TOKEN = /"[^"]*"|[$']?[\p{L}\p{N}_]+|::|=>|->|==|\S/gu;

/** Deeper brackets are read as empty, which bounds the recursion of all that reads tokens. */
const DEEPEST = 64;

/** The tokens of a stretch of a file. `$name` is one token. */
export function tokensOf(text: string, start: number, end: number): Token[] {
  const open: Token[][] = [[]];
  for (const { 0: written, index } of scanMacros(text).code.slice(start, end).matchAll(TOKEN)) {
    const token: Token = { text: written, offset: start + index };
    if (!')]}'.includes(written)) open.at(-1)!.push(token);
    else if (open.length > 1) open.pop();
    if (!'([{'.includes(written)) continue;
    token.inside = [];
    open.push(open.length > DEEPEST ? [] : token.inside);
  }
  return open[0]!;
}

export function isWord(token: Token | undefined): token is Token {
  return token !== undefined && /^[\p{L}_]/u.test(token.text);
}

/** The stretches between the separators, without an empty last one. */
export function split(tokens: readonly Token[], separator: string): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === separator) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts.at(-1)!.length > 0 ? parts : parts.slice(0, -1);
}

/** The names of the path that ends with the token at an index. */
export function pathEndingAt(tokens: readonly Token[], index: number): string[] {
  let start = index;
  while (tokens[start - 1]?.text === '::' && /^\$?\w/.test(tokens[start - 2]?.text ?? '')) start -= 2;
  return tokens.slice(start, index + 1).flatMap(({ text }) => (text === '::' ? [] : text));
}
