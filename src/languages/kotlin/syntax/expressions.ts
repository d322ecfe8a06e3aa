import type { Draft } from './cursor.js';
import { TypeParser } from './types.js';

const INFIX = 6;

/** The operators between two operands, the loosest first. A function's name takes the place of `INFIX`. */
const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  ['||', '&&', '== != === !==', '< > <=', 'in !in is !is', '?:', '', '.. ..<', '+ -', '* / %', 'as'].flatMap(
    (operators, level) => (level === INFIX ? [] : operators.split(' ').map((operator) => [operator, level] as const)),
  ),
);
const MAY_START_LINE: ReadonlySet<string> = new Set(['||', '&&', '?:', 'as']);
const PREFIXES: ReadonlySet<string> = new Set(['-', '+', '!', '!!', '++', '--']);
const POSTFIXES: ReadonlySet<string> = new Set(['!!', '++', '--']);
const ASSIGNMENTS: ReadonlySet<string> = new Set(['=', '+=', '-=', '*=', '/=', '%=']);
const NO_VALUE: ReadonlySet<string> = new Set([')', ']', '}', ',', ';', 'else']);

export abstract class ExpressionParser extends TypeParser {
  /** In `class A : B by b {`, the brace opens the class. */
  protected isBeforeBody = false;

  protected abstract statement(): Draft;
  protected abstract anonymousFunction(): Draft;
  protected abstract objectLiteral(): Draft;

  protected expressionOrAssignment(): Draft {
    const { start } = this;
    const left = this.expression();
    if (!ASSIGNMENTS.has(this.peek().text)) return left;
    return this.node('assignment', start, { left, operator: this.leaf('operator'), right: this.expression() });
  }

  protected expression(loosest = 0): Draft {
    const { start } = this;
    let left = this.nested(() => this.operand());
    for (;;) {
      const { text } = this.peek();
      const isInfix = this.isName() && !(this.isBeforeBody && text === 'where');
      const level = isInfix ? INFIX : PRECEDENCE.get(text);
      if (level === undefined || level < loosest || !(this.continuesLine || MAY_START_LINE.has(text))) return left;
      const operator = this.leaf(isInfix ? 'identifier' : 'operator');
      if ((text === '>' && this.is('=')) || (text === 'as' && this.is('?'))) this.position++;
      if (text === 'as' || text === 'is' || text === '!is') {
        left = this.node(text === 'as' ? 'cast' : 'type_test', start, { left, operator, type: this.type() });
      } else {
        left = this.node(isInfix ? 'infix_call' : 'binary', start, {
          left,
          operator,
          right: this.expression(level + 1),
        });
      }
    }
  }

  private operand(): Draft {
    const { start } = this;
    const inner = (): Draft => this.nested(() => this.operand());
    if (PREFIXES.has(this.peek().text))
      return this.node('unary', start, { operator: this.leaf('operator'), value: inner() });
    if (this.is('@')) return this.node('wrapped', start, { annotations: this.annotations(), value: inner() });
    if (this.isLabel() && !this.is('{', 2)) {
      this.position += 2;
      return inner();
    }
    let value = this.primary();
    for (let next = this.suffix(value, start); next; next = this.suffix(value, start)) value = next;
    return value;
  }

  private isLabel(): boolean {
    return this.is('@', 1) && this.isName() && this.isAttached(1);
  }

  private suffix(value: Draft, start: number): Draft | undefined {
    if (this.skip('.') || this.skip('?.')) return this.node('navigation', start, { value, name: this.name() });
    if (!this.continuesLine) return undefined;
    if (this.is('?') && this.is('::', 1)) this.position++;
    if (this.is('::')) return this.reference(start, value);
    if (this.is('[')) return this.node('index', start, { value, items: this.list('[', ']', () => this.expression()) });
    if (POSTFIXES.has(this.peek().text)) return this.node('unary', start, { value, operator: this.leaf('operator') });
    const typeArguments = this.isTypeArguments() ? this.typeArguments() : undefined;
    const args = this.is('(') && this.valueArguments();
    const isLambda = this.is('{') || (this.isLabel() && this.is('{', 2) && this.continuesLine);
    const lambda = isLambda && (!this.isBeforeBody || this.isInBrackets) && this.lambda();
    if (args || lambda) return this.node('call', start, { callee: value, typeArguments, arguments: args, lambda });
    return typeArguments && this.node('wrapped', start, { value, typeArguments });
  }

  private reference(start: number, value?: Draft): Draft {
    this.expect('::');
    if (this.skip('class')) return this.node('class_literal', start, { value });
    return this.node('reference', start, { value, name: this.name() });
  }

  protected valueArguments(): Draft {
    const from = this.start;
    const items = this.list('(', ')', () => {
      const { start } = this;
      const name = this.is('=', 1) && this.name();
      if (name) this.position++;
      const value = this.is('*')
        ? this.node('spread', this.start, { operator: this.leaf('operator'), value: this.expression() })
        : this.expression();
      return name ? this.node('named_parameter', start, { name, value }) : value;
    });
    return this.node('arguments', from, { items });
  }

  private primary(): Draft {
    const { kind, text, start } = this.peek();
    if (kind === 'number' || kind === 'character') return this.leaf(`${kind}_literal`);
    if (kind === 'quote') return this.string();
    if (this.isName()) return this.isLabel() ? this.lambda() : this.leaf('identifier');
    switch (text) {
      case '(':
        return this.node('wrapped', start, { value: this.condition() });
      case '[':
        return this.node('array', start, { items: this.list('[', ']', () => this.expression()) });
      case '{':
        return this.lambda();
      case '::':
        return this.reference(start);
      case 'true':
      case 'false':
        return this.leaf('boolean_literal');
      case 'null':
        return this.leaf('null_literal');
      case 'this':
      case 'super':
        this.position++;
        return this.node(text, start, { type: text === 'super' && this.typeArguments(), label: this.labelAfter() });
      case 'fun':
        return this.anonymousFunction();
      case 'object':
        return this.objectLiteral();
      case 'if':
        return this.ifExpression();
      case 'when':
        return this.whenExpression();
      case 'try':
        return this.tryExpression();
      case 'for':
      case 'while':
      case 'do':
        return this.loop();
      case 'return':
      case 'throw':
      case 'break':
      case 'continue':
        return this.jump();
      default:
        return this.fail();
    }
  }

  private labelAfter(): Draft | false {
    return this.is('@') && this.isAttached() && this.skip('@') && this.name('label_specifier');
  }

  private string(): Draft {
    const { start } = this;
    const items: Draft[] = [];
    this.position++;
    while (this.peek().kind !== 'quote') {
      const from = this.start;
      if (this.peek().kind === 'content') items.push(this.leaf('string_content'));
      else {
        this.expect('$');
        const value = this.is('{') ? this.templateExpression() : this.leaf(this.is('this') ? 'this' : 'identifier');
        items.push(this.node('interpolation', from, { value }));
      }
    }
    this.position++;
    return this.node('string_literal', start, { items });
  }

  private templateExpression(): Draft {
    return this.within('{', '}', () => {
      this.isInBrackets = true;
      return this.expression();
    });
  }

  private lambda(): Draft {
    const { start } = this;
    const label = this.isLabel() && this.leaf('label_specifier');
    if (label) this.position++;
    const { isBeforeBody } = this;
    this.isBeforeBody = false;
    const parts = this.within('{', '}', () => {
      const parameters: Draft[] = [];
      const hasArrow = this.scanTypes(0, '->') !== undefined;
      const from = this.start;
      if (hasArrow) {
        do {
          if (!this.is('->')) parameters.push(this.variable());
        } while (this.skip(','));
        this.expect('->');
      }
      const list = hasArrow && this.node('lambda_parameters', from, { items: parameters });
      return { label, parameters: list, items: this.sequence(() => this.statement()) };
    });
    this.isBeforeBody = isBeforeBody;
    return this.node('lambda', start, parts);
  }

  protected block(): Draft {
    return this.node('block', this.start, {
      items: this.within('{', '}', () => this.sequence(() => this.statement())),
    });
  }

  /** What a condition or a loop controls. Braces with parameters are a lambda there too. */
  private controlled(): Draft | undefined {
    if (this.is(';') || this.is('else')) return undefined;
    const isBlock = this.is('{') && this.scanTypes(1, '->') === undefined;
    return isBlock ? this.block() : this.node('block', this.start, { items: this.expressionOrAssignment() });
  }

  private condition(): Draft {
    return this.within('(', ')', () => this.expression());
  }

  private ifExpression(): Draft {
    const { start } = this;
    this.position++;
    const condition = this.condition();
    const consequence = this.controlled();
    const ahead = this.is(';') ? 1 : 0;
    const hasElse = this.is('else', ahead) && !this.is('->', ahead + 1);
    if (hasElse) this.position += ahead + 1;
    return this.node('if', start, { condition, consequence, alternative: hasElse && this.controlled() });
  }

  private whenExpression(): Draft {
    const { start } = this;
    this.position++;
    const subject = this.is('(') && this.within('(', ')', () => this.statement());
    return this.node('when', start, {
      subject,
      items: this.within('{', '}', () => this.sequence(() => this.whenEntry())),
    });
  }

  private whenEntry(): Draft {
    const { start } = this;
    const conditions: Draft[] = [];
    this.isInBrackets = true;
    do {
      if (this.is('is') || this.is('!is')) {
        conditions.push(this.node('type_test', this.start, { operator: this.leaf('operator'), type: this.type() }));
      } else if (!this.skip('else') && !this.is('->')) {
        if (!this.skip('in')) this.skip('!in');
        conditions.push(this.expression());
      }
    } while (this.skip(','));
    const guard = this.skip('if') && this.expression();
    this.isInBrackets = false;
    this.expect('->');
    return this.node('when_entry', start, { conditions, guard, body: this.controlled() });
  }

  private tryExpression(): Draft {
    const { start } = this;
    this.position++;
    const body = this.block();
    const catches: Draft[] = [];
    while (this.is('catch') && this.is('(', 1)) {
      const from = this.start;
      this.position++;
      catches.push(
        this.node('catch', from, { variable: this.list('(', ')', () => this.variable()), body: this.block() }),
      );
    }
    return this.node('try', start, { body, catches, finally: this.skip('finally') && this.block() });
  }

  private loop(): Draft {
    const { start } = this;
    if (this.skip('while')) return this.node('while', start, { condition: this.condition(), body: this.controlled() });
    if (this.skip('do')) {
      const body = this.controlled();
      this.expect('while');
      return this.node('do', start, { body, condition: this.condition() });
    }
    this.position++;
    const head = this.within('(', ')', () => {
      const variable = this.variable();
      this.expect('in');
      return { variable, value: this.expression() };
    });
    return this.node('for', start, { ...head, body: this.controlled() });
  }

  private jump(): Draft {
    const { start } = this;
    const keyword = this.leaf('keyword_modifier');
    const label = this.labelAfter();
    const word = this.peek(label ? -3 : -1).text;
    const hasValue =
      word === 'throw' || (word === 'return' && !this.peek().startsLine && !NO_VALUE.has(this.peek().text));
    return this.node('jump', start, { keyword, label, value: hasValue && this.expression() });
  }
}
