// What a whole word is: as for `grep -w`, except in scripts that put no space between words.

const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}]`;
const WORD_CHARACTER = String.raw`(?!${UNSPACED})[\p{L}\p{N}_]`;

const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, 'u');
const ENDS_UNSPACED = new RegExp(`${UNSPACED}$`, 'u');
const STARTS_IN_WORD = new RegExp(`^${WORD_CHARACTER}`, 'u');
const ENDS_IN_WORD = new RegExp(`${WORD_CHARACTER}$`, 'u');

/** The first offset, from `start` on, at which `word` stands in `text` as a whole word; -1 if there is none. */
export function indexOfWord(text: string, word: string, start = 0): number {
  if (word === '') return -1;
  for (let at = text.indexOf(word, start); at !== -1; at = text.indexOf(word, at + 1)) {
    const end = at + word.length;
    // A character may take two code units.
    if (ENDS_IN_WORD.test(text.slice(Math.max(0, at - 2), at)) && !STARTS_UNSPACED.test(word)) continue;
    if (!STARTS_IN_WORD.test(text.slice(end, end + 2)) || ENDS_UNSPACED.test(word)) return at;
  }
  return -1;
}

/** A text as the source of a regular expression that matches just that. */
export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}
