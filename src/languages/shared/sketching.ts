// For sketches, which read text without a parser. They may take too much, and must never take too little.

const WORD = /[\p{L}\p{N}_$]+/gu;
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"[^"\n]*"/g;
const HEAD = new RegExp(`(?:${COMMENT_OR_STRING.source}|[^{;]){0,4000}`, 'y');
const LONGEST_INDENT = 400;

export function wordsIn(text: string): string[] {
  return [...new Set(text.match(WORD))];
}

/** A declaration from its keyword up to its body. */
export interface Head {
  keyword: string;
  offset: number;
  words: string[];
}

/** The heads that start with a match of `keywords`, a global pattern. Lines of comment start none. */
export function headsIn(text: string, keywords: RegExp): Head[] {
  const heads: Head[] = [];
  for (const { 0: keyword, index: offset } of text.matchAll(keywords)) {
    if (isInCommentLine(text, offset)) continue;
    HEAD.lastIndex = offset + keyword.length;
    const head = HEAD.exec(text)![0].replace(COMMENT_OR_STRING, ' ');
    heads.push({ keyword, offset, words: wordsIn(head) });
  }
  return heads;
}

function isInCommentLine(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - LONGEST_INDENT), offset);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  return /^\s*(?:\/\/|\/?\*)/.test(line) && !line.includes('*/');
}
