// Schema languages declare things in a few fixed phrases, which tokens with their brackets paired are enough to find.
import type { Item, Outline, Span } from '../outline.js';

/** A pair of brackets is one token, whose text is the opening one. */
export interface Token extends Span {
  text: string;
  inner?: Token[];
}

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

/**
 * `lexicon` is a global pattern for any token, with the groups `comment` and `string`. What its group `reset` matches
 * closes all open brackets, so that a missing one costs one statement only.
 */
export function tokenize(text: string, lexicon: RegExp): { tokens: Token[]; outline: Outline } {
  const outline: Outline = { items: [], calls: [], comments: [], quoted: [] };
  const tokens: Token[] = [];
  const open: Token[] = [];
  const closeAll = (end: number): void => {
    outline.errorAt ??= open.at(-1)?.start;
    for (const group of open.splice(0)) group.end = end;
  };
  for (const { 0: written, index: start, groups } of text.matchAll(lexicon)) {
    const token: Token = { text: written, start, end: start + written.length };
    if (groups!['reset']) closeAll(start);
    if (groups!['string']) outline.quoted.push(token);
    if (groups!['comment']) outline.comments.push(token);
    else if (written === CLOSERS[open.at(-1)?.text ?? '']) open.pop()!.end = token.end;
    else (open.at(-1)?.inner ?? tokens).push(token);
    if (Object.hasOwn(CLOSERS, written)) open.push(Object.assign(token, { inner: [] }));
  }
  closeAll(text.length);
  return { tokens, outline };
}

/** Cuts the tokens before each one that `starts` accepts. */
export function splitBefore(tokens: readonly Token[], starts: (token: Token, index: number) => boolean): Token[][] {
  const parts: Token[][] = [];
  for (const [index, token] of tokens.entries()) {
    if (starts(token, index) || index === 0) parts.push([]);
    parts.at(-1)!.push(token);
  }
  return parts;
}

export function isWord(token: Token | undefined): token is Token {
  return token !== undefined && /^[\p{L}_]/u.test(token.text);
}

/** What a run of tokens declares. Its head ends where its body starts. */
export function itemOf(kind: Item['kind'], name: Item['name'], tokens: readonly Token[], body?: Token): Item {
  const [start, end] = [tokens[0]!.start, tokens.at(-1)!.end];
  return { kind, name, start, end, head: { start, end: body?.start ?? end } };
}
