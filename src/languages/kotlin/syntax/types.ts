import { Cursor } from './cursor.js';
import type { Draft } from './cursor.js';

const MODIFIERS: ReadonlySet<string> = new Set(
  `abstract actual annotation companion const crossinline data enum expect external final infix inline inner internal
   lateinit noinline open operator out override private protected public reified sealed suspend tailrec value
   vararg`.split(/\s+/),
);

/** The signs that can stand in a type or in a list of them. */
const IN_TYPES: ReadonlySet<string> = new Set([
  '.',
  ',',
  '?',
  '?.',
  '*',
  '(',
  ')',
  '<',
  '>',
  '->',
  ':',
  '@',
  '&',
  'in',
]);
const AFTER_TYPE_ARGUMENTS: ReadonlySet<string> = new Set(['(', '{', '::', '.']);
const LONGEST_LOOK_AHEAD = 500;

/** Reads types, and the modifiers and annotations that may stand before anything. */
export abstract class TypeParser extends Cursor {
  protected abstract valueArguments(): Draft;

  protected modifiers(): Draft | undefined {
    const { start } = this;
    const items: Draft[] = [];
    for (;;) {
      const next = this.peek(1);
      const goesOn = next.kind === 'word' || next.kind === 'quotedName' || next.text === '@';
      if (this.is('@')) items.push(...this.annotations());
      else if (goesOn && MODIFIERS.has(this.peek().text)) items.push(this.leaf('keyword_modifier'));
      else if (this.isContext()) items.push(this.context());
      else return items.length > 0 ? this.node('modifiers', start, { items }) : undefined;
    }
  }

  /** `context(logger: Logger)` before a declaration, and not a call of that name. */
  private isContext(): boolean {
    if (!this.is('context') || !this.is('(', 1)) return false;
    const close = this.scanTypes(2, ')');
    return close !== undefined && (this.peek(close + 1).kind === 'word' || this.is('@', close + 1));
  }

  private context(): Draft {
    const { start } = this;
    this.position++;
    return this.node('context', start, { items: this.list('(', ')', () => this.typeWithName()) });
  }

  protected annotations(): Draft[] {
    const { start } = this;
    this.expect('@');
    const target = this.is(':', 1) && this.leaf('keyword_modifier');
    if (target) this.position++;
    const one = (from: number, useSite: Draft | false): Draft => {
      const type = this.userType();
      const args = this.is('(') && this.isAttached() && !this.isFunctionType() && this.valueArguments();
      return this.node('annotation', from, { target: useSite, type, arguments: args });
    };
    if (!this.skip('[')) return [one(start, target)];
    const several: Draft[] = [];
    while (!this.skip(']')) several.push(one(this.start, false));
    return several;
  }

  /** Whether a type may be null decides no link, so `?` only makes its node longer. */
  protected type(): Draft {
    return this.nested(() => {
      const { start } = this;
      const annotations: Draft[] = [];
      while (this.is('@') || this.isContext() || (this.is('suspend') && (this.is('(', 1) || this.isName(1)))) {
        if (this.is('@')) annotations.push(...this.annotations());
        else if (!this.skip('suspend')) annotations.push(this.context());
      }
      let type = this.isFunctionType() ? this.functionType(this.start) : this.plainType();
      if ((this.is('.') || this.is('?.')) && this.is('(', 1)) {
        this.position++;
        type = this.functionType(type.start, type);
      }
      // Only `T & Any` exists, and it says that `T` is not null.
      if (this.skip('&')) this.plainType();
      return annotations.length > 0 ? this.node('annotated_type', start, { annotations, type }) : type;
    });
  }

  protected plainType(): Draft {
    const { start } = this;
    const type = this.is('(') ? this.within('(', ')', () => this.type()) : this.userType();
    while (this.is('?') && !this.peek().startsLine) this.position++;
    return { ...type, start, end: this.peek(-1).end };
  }

  protected userType(): Draft {
    const { start } = this;
    let type: Draft | undefined;
    do {
      const name = this.name('type_identifier');
      type = this.node('user_type', start, { qualifier: type, name, arguments: this.typeArguments() });
    } while (this.is('.') && this.continuesLine && this.isName(1) && this.skip('.'));
    return type;
  }

  private isFunctionType(): boolean {
    const close = this.is('(') ? this.scanTypes(1, ')') : undefined;
    return close !== undefined && this.is('->', close + 1);
  }

  private functionType(start: number, receiver?: Draft): Draft {
    const parameters = this.list('(', ')', () => this.typeWithName());
    this.expect('->');
    return this.node('function_type', start, { receiver, parameters, result: this.type() });
  }

  private typeWithName(): Draft {
    if (this.is(':', 1)) this.position += 2;
    return this.type();
  }

  protected typeArguments(): Draft[] | undefined {
    if (!this.is('<') || this.scanTypes(1, '>') === undefined) return undefined;
    return this.list('<', '>', () => {
      if (this.is('*')) return this.leaf('star_type');
      if (this.is('in') || (this.is('out') && (this.isName(1) || this.is('(', 1) || this.is('@', 1)))) this.position++;
      return this.type();
    });
  }

  /** In an expression, whether `<` opens type arguments and is no comparison. */
  protected isTypeArguments(): boolean {
    const close = this.is('<') ? this.scanTypes(1, '>') : undefined;
    return close !== undefined && (AFTER_TYPE_ARGUMENTS.has(this.peek(close + 1).text) || this.is('@', close + 2));
  }

  /** How far ahead the sign `end` stands outside all brackets, if all before it could be types and names. */
  protected scanTypes(from: number, end: string): number | undefined {
    let depth = 0;
    for (let ahead = from; ahead < LONGEST_LOOK_AHEAD && depth >= 0; ahead++) {
      const { text } = this.peek(ahead);
      if (text === end && depth === 0) return ahead;
      if (text === '@' && this.is('(', ahead + 2) && this.isAttached(ahead + 2)) ahead = this.closingFrom(ahead + 2);
      else if (text === '(' || text === '<') depth++;
      else if (text === ')' || text === '>') depth--;
      else if (!IN_TYPES.has(text) && !this.isName(ahead)) return undefined;
    }
    return undefined;
  }

  private closingFrom(open: number): number {
    let ahead = open;
    for (let depth = 1; depth > 0 && ahead < LONGEST_LOOK_AHEAD;) {
      ahead++;
      depth += Number(this.is('(', ahead)) - Number(this.is(')', ahead));
    }
    return ahead;
  }

  protected typeParameters(): Draft[] | undefined {
    if (!this.is('<')) return undefined;
    return this.list('<', '>', () => {
      const { start } = this;
      const modifiers = this.modifiers();
      this.skip('in');
      return this.node('type_parameter', start, { modifiers, name: this.name(), type: this.typeAfterColon() });
    });
  }

  /** `where T : A, T : B` */
  protected constraints(): Draft[] {
    const items: Draft[] = [];
    if (!this.is('where') || !this.is(':', 2)) return items;
    do {
      this.position++;
      items.push(this.node('type_parameter', this.start, { name: this.name(), type: this.typeAfterColon() }));
    } while (this.is(','));
    return items;
  }

  protected typeAfterColon(): Draft | undefined {
    return this.skip(':') ? this.type() : undefined;
  }

  /** A name with its type, or several in brackets. */
  protected variable(): Draft {
    const { start } = this;
    const modifiers = this.is('@') && this.modifiers();
    if (!this.is('('))
      return this.node('variable', start, { modifiers, name: this.name(), type: this.typeAfterColon() });
    const items = this.list('(', ')', () => this.variable());
    return this.node('destructuring', start, { modifiers, items, type: this.typeAfterColon() });
  }
}
