import { HARD_KEYWORDS } from './keywords.js';
import type { Span, Token } from './tokens.js';

/** A node while the tree is built. */
export interface Draft extends Span {
  type: string;
  field: string | null;
  children: readonly Draft[];
}

/** The children of a node, in source order, by the fields that they fill. */
export type Parts = Record<string, Draft | readonly Draft[] | undefined | false>;

const RESERVED: ReadonlySet<string> = new Set(HARD_KEYWORDS.split(/\s+/));

/** Deeper nesting is left unread, so that generated code cannot overflow the stack. */
const DEEPEST = 250;

const NO_DRAFTS: readonly Draft[] = [];

/** Ends the reading of one statement. There is only one, since making an error is slow. */
const UNREADABLE = new Error('the statement cannot be read');

/** Moves through the tokens, and makes nodes of them. */
export class Cursor {
  /** The offset of the first token that did not fit. */
  firstError: number | undefined;
  protected position = 0;
  /** Between round or square brackets, a line end ends nothing. */
  protected isInBrackets = false;
  private depth = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  protected peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? this.tokens.at(-1)!;
  }

  protected is(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  protected isName(ahead = 0): boolean {
    const { kind, text } = this.peek(ahead);
    return kind === 'quotedName' || (kind === 'word' && !RESERVED.has(text));
  }

  /** Whether nothing lies between that token and the one before it. */
  protected isAttached(ahead = 0): boolean {
    return this.peek(ahead).start === this.peek(ahead - 1).end;
  }

  protected get continuesLine(): boolean {
    return this.isInBrackets || !this.peek().startsLine;
  }

  protected get start(): number {
    return this.peek().start;
  }

  protected skip(text: string): boolean {
    const isNext = this.is(text);
    if (isNext) this.position++;
    return isNext;
  }

  protected expect(text: string): void {
    if (!this.skip(text)) this.fail();
  }

  protected fail(): never {
    this.firstError ??= this.start;
    throw UNREADABLE;
  }

  protected leaf(type: string): Draft {
    const { start, end, kind } = this.peek();
    this.position++;
    const quote = kind === 'quotedName' ? 1 : 0;
    return { type, field: null, start: start + quote, end: end - quote, children: NO_DRAFTS };
  }

  protected name(type = 'identifier'): Draft {
    return this.isName() ? this.leaf(type) : this.fail();
  }

  /** A node that ends with the last token read. */
  protected node(type: string, start: number, parts: Parts = {}): Draft {
    const children: Draft[] = [];
    for (const field in parts) {
      const part = parts[field];
      if (!part) continue;
      if ('type' in part) children.push(part);
      else for (const child of part) children.push(child);
      for (let last = children.length - 1; children[last]?.field === null; last--) children[last]!.field = field;
    }
    return { type, field: null, start, end: Math.max(start, this.peek(-1).end), children };
  }

  /** Items with commas between them, and perhaps one after the last. */
  protected list(open: string, close: string, item: () => Draft): Draft[] {
    return this.within(open, close, () => {
      const items: Draft[] = [];
      do {
        if (!this.is(close)) items.push(item());
      } while (this.skip(','));
      return items;
    });
  }

  protected within<Result>(open: string, close: string, read: () => Result): Result {
    const outer = this.isInBrackets;
    this.expect(open);
    this.isInBrackets = open !== '{';
    const result = this.nested(read);
    this.isInBrackets = outer;
    // What is still open at the end of the file is taken as closed, which keeps all that was read.
    if (this.peek().kind === 'end') this.firstError ??= this.peek(-1).start;
    else this.expect(close);
    return result;
  }

  protected nested<Result>(read: () => Result): Result {
    if (++this.depth > DEEPEST) this.fail();
    const result = read();
    this.depth--;
    return result;
  }

  /** Items up to a closing brace. One that cannot be read becomes an `ERROR`, and costs no other. */
  protected sequence(item: () => Draft): Draft[] {
    const items: Draft[] = [];
    const { depth } = this;
    while (!this.is('}') && this.peek().kind !== 'end') {
      if (this.skip(';')) continue;
      const { position, start } = this;
      try {
        items.push(item());
      } catch (error) {
        if (error !== UNREADABLE) throw error;
        [this.depth, this.isInBrackets] = [depth, false];
        this.passStatement(position);
        items.push(this.node('ERROR', start));
      }
    }
    return items;
  }

  /** Goes to the first line after the failure that is outside the statement's braces. */
  private passStatement(from: number): void {
    const failed = Math.max(this.position, from + 1);
    let braces = 0;
    for (this.position = from; this.peek().kind !== 'end'; this.position++) {
      if (braces === 0 && this.position >= failed && this.peek().startsLine) return;
      if (this.is('{')) braces++;
      else if (this.is('}') && --braces < 0) return;
    }
  }
}
