export type TokenKind = 'word' | 'quotedName' | 'number' | 'character' | 'sign' | 'quote' | 'content' | 'end';

export interface Token {
  kind: TokenKind;
  /** Empty where the text must not be taken for a keyword or sign: in strings and between backticks. */
  text: string;
  start: number;
  end: number;
  startsLine: boolean;
}

export interface Span {
  start: number;
  end: number;
}

const WORD = /[\p{L}_][\p{L}\p{N}_$]*/uy;
const TEMPLATE_NAME = /[\p{L}_][\p{L}\p{N}_]*/uy;
const NUMBER = /0[xXbB]\w+|(?:\d[\d_]*(?:\.\d[\d_]*)?|\.\d[\d_]*)(?:[eE][+-]?\d+)?[fFuUL]*/y;
const CHARACTER = /'(?:\\.|[^'\n])+'/y;
const QUOTED_NAME = /`[^`\n]+`/y;
const QUOTE = /\$*"(?:"")?/y;
/** `>` stands alone, since it may close type arguments. */
const SIGN = /[=!]==?|\.\.<?|\?\.|\?:(?!:)|::|->|&&|\|\||\+\+|--|!i[sn]\b|!!|[-+*/%<]=|[^]/y;
const COMMENT_EDGE = /\/\*|\*\//g;
const IN_STRING = /\\.|"|\n|\$+/g;
const IN_RAW_STRING = /"{3,}|\$+/g;

/** A string that has begun. `braces` counts those open in its current `${…}`. */
interface OpenString {
  isRaw: boolean;
  /** How many `$` start a template. */
  dollars: number;
  braces: number;
}

/** Splits Kotlin source into tokens. A string is its quotes, its content, and the tokens of its templates. */
export class Tokenizer {
  readonly tokens: Token[] = [];
  readonly comments: Span[] = [];
  private readonly strings: OpenString[] = [];
  private at = 0;
  private startsLine = true;

  constructor(private readonly text: string) {
    if (text.startsWith('#!')) this.comment(this.lineEnd());
    while (this.at < text.length) this.next();
    this.startsLine = true;
    this.add('end', text.length, '');
  }

  private next(): void {
    const { text, at } = this;
    const first = text[at]!;
    if (first <= ' ') {
      if (first === '\n') this.startsLine = true;
      this.at++;
    } else if (first === '/' && text[at + 1] === '/') this.comment(this.lineEnd());
    else if (first === '/' && text[at + 1] === '*') this.comment(this.blockCommentEnd());
    else if (first === '{' || first === '}') this.brace(first);
    else if ('(),;[]'.includes(first)) this.add('sign', at + 1, first);
    else if (this.take('word', WORD) || this.take('number', NUMBER) || this.take('character', CHARACTER)) return;
    else if (this.take('quotedName', QUOTED_NAME, '')) return;
    else if (this.take('quote', QUOTE)) this.openString(this.tokens.at(-1)!.text);
    else this.take('sign', SIGN);
  }

  private take(kind: TokenKind, pattern: RegExp, text?: string): boolean {
    pattern.lastIndex = this.at;
    const isThere = pattern.test(this.text);
    if (isThere) this.add(kind, pattern.lastIndex, text);
    return isThere;
  }

  private add(kind: TokenKind, end: number, text = this.text.slice(this.at, end)): void {
    this.tokens.push({ kind, text, start: this.at, end, startsLine: this.startsLine });
    this.at = end;
    this.startsLine = false;
  }

  private comment(end: number): void {
    this.comments.push({ start: this.at, end });
    this.at = end;
  }

  private lineEnd(): number {
    const end = this.text.indexOf('\n', this.at);
    return end < 0 ? this.text.length : end;
  }

  /** Comments nest. */
  private blockCommentEnd(): number {
    COMMENT_EDGE.lastIndex = this.at;
    let depth = 0;
    for (let edge = COMMENT_EDGE.exec(this.text); edge; edge = COMMENT_EDGE.exec(this.text)) {
      depth += edge[0] === '/*' ? 1 : -1;
      if (depth === 0) return COMMENT_EDGE.lastIndex;
    }
    return this.text.length;
  }

  private brace(sign: '{' | '}'): void {
    this.add('sign', this.at + 1, sign);
    const string = this.strings.at(-1);
    if (string && (string.braces += sign === '{' ? 1 : -1) === 0) this.continueString(string);
  }

  private openString(quote: string): void {
    const string = { isRaw: quote.endsWith('"""'), dollars: Math.max(1, quote.indexOf('"')), braces: 0 };
    this.strings.push(string);
    this.continueString(string);
  }

  /** Reads on to the closing quote or the next `${`. A string that is not closed ends with its line. */
  private continueString(string: OpenString): void {
    const { text } = this;
    const pattern = string.isRaw ? IN_RAW_STRING : IN_STRING;
    const content = (end: number): void => void (end > this.at && this.add('content', end, ''));
    pattern.lastIndex = this.at;
    for (let match = pattern.exec(text); match && match[0] !== '\n'; match = pattern.exec(text)) {
      const end = pattern.lastIndex;
      if (match[0][0] === '"') {
        content(end - (string.isRaw ? 3 : 1));
        this.add('quote', end, '');
        this.strings.pop();
        return;
      }
      if (match[0][0] !== '$' || match[0].length < string.dollars) continue;
      TEMPLATE_NAME.lastIndex = end;
      if (text[end] !== '{' && !TEMPLATE_NAME.test(text)) continue;
      content(end - string.dollars);
      this.add('sign', end, '$');
      if (text[end] === '{') return this.brace('{');
      this.take('word', TEMPLATE_NAME);
      pattern.lastIndex = this.at;
    }
    content(string.isRaw ? text.length : this.lineEnd());
    this.strings.pop();
  }
}
