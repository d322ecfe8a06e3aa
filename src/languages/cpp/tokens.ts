import { blank } from '../shared/blank.js';
import type { Span } from '../shared/blank.js';

const TOKEN = /[\p{L}_$][\p{L}\p{N}_$]*|\d[\w.']*|"[^"]*"|'[^']*'|::|->|\S/gu;
const CLOSERS: Readonly<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };

/** The tokens of code without comments, and the changes that are to be made to it. */
export class Tokens {
  readonly texts: string[] = [];
  private readonly edits: { start: number; code: string }[] = [];
  private readonly starts: number[] = [];
  private readonly partners = new Map<number, number>();
  private readonly openers = new Map<number, number>();

  constructor(
    private readonly code: string,
    readonly isC: boolean,
  ) {
    const open: number[] = [];
    for (const { 0: text, index } of code.matchAll(TOKEN)) {
      const position = this.texts.push(text) - 1;
      this.starts.push(index);
      if (text === '(' || text === '[' || text === '{') open.push(position);
      else if (text.length === 1 && text in CLOSERS) this.close(position, open);
    }
  }

  /** Past the end, the empty string. */
  at(index: number): string {
    return this.texts[index] ?? '';
  }

  isWord(index: number): boolean {
    return /^[\p{L}_$]/u.test(this.at(index));
  }

  /** The index after a token, or after the group that it opens. */
  after(index: number): number {
    return (this.partners.get(index) ?? index) + 1;
  }

  /** The index after a word and the arguments that it may have. */
  afterCall(index: number): number {
    return this.at(index + 1) === '(' ? this.after(index + 1) : index + 1;
  }

  /** The index after the template arguments or parameters that begin at `index`, if there are any. */
  afterAngles(index: number): number {
    let [next, depth] = [index, 0];
    while (this.at(index) === '<' && !['', ';', '}'].includes(this.at(next))) {
      depth += Number(this.at(next) === '<') - Number(this.at(next) === '>');
      next = this.after(next);
      if (depth === 0) return next;
    }
    return index;
  }

  /** The bracket that a token closes, or else the token itself. */
  openerOf(index: number): number {
    return this.openers.get(index) ?? index;
  }

  /** Where the template arguments begin that end at `last`, or else `last`. */
  startOfAngles(last: number): number {
    for (let index = last, depth = 0; !/^[;{}(]?$/.test(this.at(index)); index = this.openerOf(index) - 1) {
      depth += Number(this.at(index) === '>') - Number(this.at(index) === '<');
      if (depth === 0) return index;
    }
    return last;
  }

  /** Whether the tokens from this one on are these characters. */
  isRun(first: number, characters: string): boolean {
    return this.at(first) === characters[0] && [...characters].every((each, at) => this.at(first + at) === each);
  }

  startOf(index: number): number {
    return this.starts[index]!;
  }

  /** The first token at or after an offset. */
  indexAt(offset: number): number {
    let [low, high] = [0, this.starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.starts[middle]! < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  spanOf(first: number, end: number): Span {
    return { start: this.starts[first]!, end: (this.starts[end - 1] ?? this.code.length) + this.at(end - 1).length };
  }

  touchesNext(index: number): boolean {
    return this.starts[index]! + this.at(index).length === this.starts[index + 1];
  }

  startsLine(index: number): boolean {
    return this.code.slice(this.starts[index - 1] ?? 0, this.starts[index]).includes('\n');
  }

  /** Hides the tokens from `first` up to, and without, `end`. */
  hide(first: number, end = first + 1): void {
    for (let index = first; index < end; index++) this.replace(index, blank(this.at(index)));
  }

  /** Like `hide`, and later steps see a mere specifier. */
  drop(index: number): void {
    this.hide(index);
    this.texts[index] = 'inline';
  }

  /** The replacement must be as long as the token. */
  replace(index: number, code: string): void {
    if (index < this.starts.length) this.edits.push({ start: this.starts[index]!, code });
  }

  /** Like `replace`, and later steps see the new name. */
  rename(index: number, name: string): void {
    this.replace(index, name.padEnd(this.at(index).length));
    this.texts[index] = name;
  }

  /** The code with all changes made. Of two changes to one token, the later holds. */
  edited(): string {
    const latest = new Map(this.edits.map(({ start, code }) => [start, code]));
    let result = '';
    for (const [start, code] of [...latest].sort(([a], [b]) => a - b))
      result += this.code.slice(result.length, start) + code;
    return result + this.code.slice(result.length);
  }

  /** Writes a character into the space before a token, if there is room. Says whether there was. */
  insertBefore(index: number, character: string): boolean {
    const gapStart = this.starts[index - 1]! + this.at(index - 1).length;
    const space = this.code.slice(gapStart, this.starts[index]).search(/[^\n]/);
    if (space >= 0) this.edits.push({ start: gapStart + space, code: character });
    return space >= 0;
  }

  /** A brace closes the parentheses that were left open inside it. */
  private close(position: number, open: number[]): void {
    const closer = this.texts[position]!;
    while (closer === '}' && open.length > 0 && this.texts[open.at(-1)!] !== '{') open.pop();
    if (open.length === 0 || this.texts[open.at(-1)!] !== CLOSERS[closer]) return;
    this.openers.set(position, open.at(-1)!);
    this.partners.set(open.pop()!, position);
  }
}
