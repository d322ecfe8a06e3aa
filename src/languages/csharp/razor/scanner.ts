// Razor goes back and forth between markup and C#. This copies the C# out, and writes the markup's uses of code as statements.
import type { Excerpt } from '../../shared/excerpt.js';
import type { TextMarks } from '../../shared/text-marks.js';
import { COMMENT_OR_STRING } from '../mask-directives.js';

const IN_MARKUP = /@|<\/?[A-Za-z][\w:.-]*|\n/g;
const IN_CODE = new RegExp(`${COMMENT_OR_STRING.source}|[{}<@]`, 'g');
const IN_BRACKETS = new RegExp(`${COMMENT_OR_STRING.source}|[()[\\]{}]`, 'g');
const NAME = /[\p{L}_][\p{L}\p{N}_]*/uy;
const MEMBER = /[?!]?\.[\p{L}_][\p{L}\p{N}_]*/uy;
const CONTROL = /(?:if|for|foreach|while|switch|lock|using)\s*(?=\()|(?:do|try)\s*(?=\{)/y;
const CONTINUATION = /\s*(?:(?:else\s+if|catch|while)\s*(?=\()|(?:else|catch|finally)\s*(?=\{))/y;
const ATTRIBUTE = /(@?[\w:.-]+)(?:\s*=\s*(["']?))?/y;
const VOID_ELEMENT = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

/** Their values are C# without an `@`. Of a component's parameters that holds for all but strings, which only its type tells. */
const CODE_ATTRIBUTE = /^@(?:on\w+(?::\w+)?|bind(?:-\w+)?(?::(?:get|set|after))?|ref|key|attributes)$/;
const CALLBACK_PARAMETER = /^On[A-Z]|Changed$/;
const MODEL_ATTRIBUTE = /^asp-(?:validation-)?for$/;

export abstract class Scanner {
  protected at = 0;

  constructor(
    protected readonly text: string,
    private readonly marks: TextMarks,
    protected readonly hasComponents: boolean,
  ) {}

  /** Reads the directive that follows an `@`, if there is one. */
  protected abstract directive(): boolean;

  /** Reads up to the end of the file, of the line, or of the element whose name is `end`. */
  protected markup(out: Excerpt, end?: string): void {
    let depth = 1;
    for (let token; (token = this.next(IN_MARKUP)) !== undefined;) {
      if (token === end) return;
      if (token === '@') this.transition(out);
      if (!token.startsWith('<')) continue;
      const name = token.replace(/^<\/?/, '');
      const step = token[1] === '/' ? this.closingTag(out, name) : this.openingTag(out, name);
      if (name === end && (depth += step) === 0) return;
    }
  }

  /** Copies code up to the brace that closes it, which is passed over. */
  protected code(out: Excerpt): void {
    let from = this.at;
    let isAtStatement = true;
    let read = this.at;
    for (let depth = 1, token; (token = this.next(IN_CODE)) !== undefined; read = this.at) {
      const start = this.at - token.length;
      const before = this.text.slice(read, start).trimEnd();
      if (before !== '') isAtStatement = /[;:]$/.test(before);
      if (token === '{' || token === '}') {
        isAtStatement = true;
        if ((depth += token === '{' ? 1 : -1) === 0) return void out.copy(from, start);
      } else if ((token === '<' && isAtStatement) || (token === '@' && (isAtStatement || this.sees(/[<*]/y)))) {
        out.copy(from, start);
        this.markupInCode(out, token, isAtStatement);
        from = this.at;
      } else if (!token.startsWith('/')) {
        isAtStatement = false;
      }
    }
    out.copy(from, this.at);
  }

  private markupInCode(out: Excerpt, token: string, isAtStatement: boolean): void {
    if (token === '<') return this.element(out);
    if (this.take(/:/y)) return this.markup(out, '\n');
    if (!this.take(/</y)) return this.transition(out);
    // `@<p>…</p>` is a function that renders.
    out.add(isAtStatement ? '{' : '(dynamic item) => {');
    this.element(out);
    out.add('}');
  }

  /** After its `<`. */
  private element(out: Excerpt): void {
    if (this.take(/!--[^]*?(?:-->|$)/y)) return;
    const name = this.take(/[\w:.-]*/y)!;
    if (this.openingTag(out, name) > 0) this.markup(out, name);
  }

  /** After an `@`. */
  private transition(out: Excerpt): void {
    const start = this.at;
    if (this.take(/\*[^]*?(?:\*@|$)/y)) return this.marks.mark('comment', start, this.at);
    const isAddress = /[\p{L}\p{N}]/u.test(this.text[start - 2] ?? '') && !this.sees(/\(/y);
    if (isAddress || this.take(/@/y)) return;
    if (this.sees(/\{/y)) {
      // What a block declares stays in reach after it.
      this.at++;
      this.code(out);
      out.add('\n');
    } else if (this.sees(CONTROL)) this.control(out);
    else if (!this.directive()) this.expression(out);
  }

  private control(out: Excerpt): void {
    const isDo = this.sees(/do\b/y);
    for (let head = CONTROL, from = this.at; this.take(head); head = CONTINUATION, from = this.at) {
      while (this.take(/\s*(?:when\s*)?(?=\()/y) !== undefined) this.brackets();
      if (!this.take(/\s*\{/y)) return void out.copy(from, this.at).add(';\n');
      out.copy(from, this.at);
      this.code(out);
      out.add('}\n');
      if (!isDo && this.sees(/\s*while/y)) return;
    }
  }

  private expression(out: Excerpt): void {
    const start = this.at;
    if (this.sees(/\(/y)) this.brackets();
    else {
      this.take(/await\s+/y);
      if (!this.take(NAME)) return;
      for (;;) {
        if (this.take(/(?:\?(?=\[)|<[\w., ?]+>(?=\())?(?=[([])/y) !== undefined) this.brackets();
        else if (!this.take(MEMBER)) break;
      }
    }
    this.write(out, start, this.at);
  }

  private write(out: Excerpt, start: number, end: number, prefix = ''): void {
    if (this.text.slice(start, end).trim() !== '') out.add(`__Write(${prefix}`).copy(start, end).add(');\n');
  }

  /** After its name. Gives 1 if content follows, and else 0. */
  private openingTag(out: Excerpt, name: string): number {
    const isComponent = this.isComponent(name);
    const tag = [this.at - name.length, this.at] as const;
    const parameters: [number, number][] = [];
    let close: string | undefined;
    while (this.at < this.text.length && (close = this.take(/\s*(?:\/?>|(?=<))/y)) === undefined) {
      this.take(/\s+/y);
      const start = this.at;
      const [, attribute, quote] = this.match(ATTRIBUTE) ?? [];
      if (attribute !== undefined && (quote !== undefined || !attribute.startsWith('@'))) {
        const parameter = /^(?:@bind-)?([A-Z]\w*)$/.exec(attribute)?.[1];
        const end = start + attribute.length;
        if (parameter && parameter !== 'Context') parameters.push([end - parameter.length, end]);
        if (quote !== undefined) this.attributeValue(out, attribute, quote, isComponent);
      } else {
        this.at = start + 1;
        if (this.text[start] === '@') this.transition(out);
      }
    }
    if (isComponent) {
      out
        .add('__Write(new ')
        .copy(...tag)
        .add('() {');
      for (const parameter of parameters)
        out
          .add(' ')
          .copy(...parameter)
          .add(' = default,');
      out.add('});\n');
    }
    return Number(!close?.endsWith('/>') && !VOID_ELEMENT.test(name));
  }

  private closingTag(out: Excerpt, name: string): number {
    if (this.isComponent(name))
      out
        .add('__Write(typeof(')
        .copy(this.at - name.length, this.at)
        .add('));\n');
    this.take(/\s*>/y);
    return -1;
  }

  private attributeValue(out: Excerpt, name: string, quote: string, isOfComponent: boolean): void {
    const start = this.at;
    const isEnd = (): boolean =>
      this.at >= this.text.length || (quote ? this.text[this.at] === quote : this.sees(/\s|\/?>/y));
    const isCallback =
      isOfComponent && (CALLBACK_PARAMETER.test(name) || this.sees(/(?:async )?(?:\w+|\([\w, ]*\)) *=>/y));
    const isCode = !this.sees(/@/y) && (isCallback || CODE_ATTRIBUTE.test(name) || MODEL_ATTRIBUTE.test(name));
    while (!isEnd()) {
      if (isCode && this.sees(/[([{]/y)) this.brackets();
      else if (this.text[this.at++] === '@' && !isCode) this.transition(out);
    }
    if (isCode) this.write(out, start, this.at, MODEL_ATTRIBUTE.test(name) ? 'Model.' : '');
    else if (name === 'Context' && isOfComponent) out.add('dynamic ').copy(start, this.at).add(';\n');
    this.at += quote.length;
  }

  private isComponent(tag: string): boolean {
    return this.hasComponents && /^[A-Z][\w.]*$/.test(tag);
  }

  /** Passes over a bracket and all up to its partner. */
  private brackets(): void {
    for (let depth = 0, token; (token = this.next(IN_BRACKETS)) !== undefined;) {
      if (token.length === 1 && (depth += '([{'.includes(token) ? 1 : -1) === 0) return;
    }
  }

  /** Goes past the next match of a global pattern, or to the end. */
  private next(pattern: RegExp): string | undefined {
    const token = this.take(pattern);
    if (token === undefined) this.at = this.text.length;
    return token;
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  protected take(pattern: RegExp): string | undefined {
    return this.match(pattern)?.[0];
  }

  protected match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }
}
