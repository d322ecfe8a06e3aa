import type { Draft, Parts } from './cursor.js';
import { ExpressionParser } from './expressions.js';

/** Where a statement stands. Only a `local` property has no accessors. */
type Place = 'file' | 'class' | 'local';

export class Parser extends ExpressionParser {
  file(): Draft {
    const items = this.sequence(() => this.headerOrStatement());
    while (this.is('}')) {
      this.firstError ??= this.start;
      items.push(this.leaf('ERROR'));
      for (const item of this.sequence(() => this.headerOrStatement())) items.push(item);
    }
    return { ...this.node('file', 0, { items }), end: this.start };
  }

  private headerOrStatement(): Draft {
    const { start } = this;
    if (this.is('@') && this.is('file', 1)) return this.node('file_annotations', start, { items: this.annotations() });
    if (this.skip('package')) return this.node('package', start, { path: this.path() });
    if (!this.is('import') || !this.isName(1)) return this.statement('file');
    this.position++;
    const path = this.path();
    const wildcard = this.is('*') && this.leaf('operator');
    return this.node('import', start, { path, wildcard, alias: this.skip('as') && this.name() });
  }

  private path(): Draft[] {
    const names = [this.name()];
    while (this.skip('.') && !this.is('*')) names.push(this.name());
    return names;
  }

  /** A modifier is also a name, so only what follows tells a declaration from an expression. */
  protected statement(place: Place = 'local'): Draft {
    const { start, position } = this;
    const modifiers = this.modifiers();
    const keyword = this.peek().text;
    if (keyword === 'fun' && this.is('interface', 1)) this.position++;
    if (this.is('class') || this.is('interface') || (keyword === 'object' && (place === 'class' || this.isName(1)))) {
      return this.typeDeclaration('class', start, modifiers);
    }
    if (keyword === 'fun' && (place !== 'local' || !this.is('(', 1))) return this.function(start, modifiers);
    if (keyword === 'val' || keyword === 'var') return this.property(start, modifiers, place);
    if (this.skip('typealias')) {
      const head = { modifiers, name: this.name(), typeParameters: this.typeParameters() };
      this.expect('=');
      return this.node('alias', start, { ...head, type: this.type() });
    }
    if (place === 'class') return this.skip('init') ? this.block() : this.secondaryConstructor(start, modifiers);
    this.position = position;
    return this.expressionOrAssignment();
  }

  protected objectLiteral(): Draft {
    return this.typeDeclaration('object', this.start, undefined);
  }

  private typeDeclaration(type: 'class' | 'object', start: number, modifiers: Draft | undefined): Draft {
    const isEnum = this.is('enum', -1);
    const keyword = this.leaf('keyword_modifier');
    const name = type === 'class' && this.isName() && !this.peek().startsLine && this.name();
    return this.node(type, start, {
      modifiers,
      keyword,
      name,
      typeParameters: this.typeParameters(),
      constructor: type === 'class' && this.primaryConstructor(),
      supertypes: this.supertypes(),
      constraints: this.constraints(),
      body: this.classBody(isEnum),
    });
  }

  private primaryConstructor(): Draft | undefined {
    const { start, position } = this;
    const modifiers = this.modifiers();
    if (this.skip('constructor') || (!modifiers && this.is('('))) {
      return this.node('primary_constructor', start, { modifiers, parameters: this.parameters() });
    }
    this.position = position;
    return undefined;
  }

  private supertypes(): Draft[] {
    const items: Draft[] = [];
    if (!this.skip(':')) return items;
    const { isBeforeBody, isInBrackets } = this;
    do {
      const { start } = this;
      const type = this.type();
      const args = this.is('(') && this.continuesLine && this.valueArguments();
      [this.isBeforeBody, this.isInBrackets] = [true, false];
      const delegate = this.skip('by') && this.expression();
      [this.isBeforeBody, this.isInBrackets] = [isBeforeBody, isInBrackets];
      items.push(this.node('supertype', start, { type, arguments: args, delegate }));
    } while (this.skip(','));
    return items;
  }

  private classBody(isEnum = false): Draft | undefined {
    if (!this.is('{')) return undefined;
    const { start } = this;
    const parts = this.within('{', '}', () => ({
      entries: isEnum && this.enumEntries(),
      items: this.sequence(() => this.statement('class')),
    }));
    return this.node('class_body', start, parts);
  }

  private enumEntries(): Draft[] {
    const entries: Draft[] = [];
    do {
      const { start } = this;
      if (this.is(';') || this.is('}')) break;
      const head = { modifiers: this.modifiers(), name: this.name() };
      const args = this.is('(') && this.valueArguments();
      entries.push(this.node('enum_entry', start, { ...head, arguments: args, body: this.classBody() }));
    } while (this.skip(','));
    return entries;
  }

  private secondaryConstructor(start: number, modifiers: Draft | undefined): Draft {
    const name = this.is('constructor') ? this.name() : this.fail();
    const parameters = this.parameters();
    const delegation =
      this.skip(':') &&
      this.node('delegation', this.start, { name: this.leaf('keyword_modifier'), arguments: this.valueArguments() });
    return this.node('secondary_constructor', start, { modifiers, name, parameters, delegation, body: this.body() });
  }

  private function(start: number, modifiers: Draft | undefined): Draft {
    const head = { modifiers, keyword: this.leaf('keyword_modifier'), typeParameters: this.typeParameters() };
    return this.node('function', start, { ...head, ...this.receiverAndName(), ...this.parametersAndBody() });
  }

  protected anonymousFunction(): Draft {
    const { start } = this;
    this.position++;
    const receiver = !this.is('(') && this.plainType();
    if (receiver) this.position++;
    return this.node('anonymous_function', start, { receiver, ...this.parametersAndBody() });
  }

  private parametersAndBody(): Parts {
    return {
      parameters: this.parameters(),
      type: this.typeAfterColon(),
      constraints: this.constraints(),
      body: this.body(),
    };
  }

  /** `a.B.name` reads as one type, whose last part is the name. */
  private receiverAndName(): Parts {
    const type = this.plainType();
    if (this.skip('.') || this.skip('?.')) return { receiver: type, name: this.name() };
    const part = (field: string): Draft | undefined => type.children.find((child) => child.field === field);
    const [qualifier, name] = [part('qualifier'), part('name') ?? this.fail()];
    return { receiver: qualifier && { ...qualifier, field: null }, name: { ...name, type: 'identifier' } };
  }

  private parameters(): Draft {
    const from = this.start;
    const items = this.list('(', ')', () =>
      this.node('parameter', this.start, {
        modifiers: this.modifiers(),
        keyword: (this.is('val') || this.is('var')) && this.leaf('keyword_modifier'),
        name: this.name(),
        type: this.typeAfterColon(),
        value: this.skip('=') && this.expression(),
      }),
    );
    return this.node('parameters', from, { items });
  }

  private body(): Draft | undefined {
    if (this.is('{')) return this.block();
    return this.skip('=') ? this.expression() : undefined;
  }

  private property(start: number, modifiers: Draft | undefined, place: Place): Draft {
    const head = { modifiers, keyword: this.leaf('keyword_modifier'), typeParameters: this.typeParameters() };
    const isDestructuring = this.is('(') && !this.is('.', (this.scanTypes(1, ')') ?? 0) + 1);
    return this.node(place === 'local' || isDestructuring ? 'local_variable' : 'property', start, {
      ...head,
      ...(isDestructuring || place === 'local' ? { variable: this.variable() } : this.receiverAndName()),
      type: this.typeAfterColon(),
      constraints: this.constraints(),
      value: this.skip('=') && this.expression(),
      delegate: this.skip('by') && this.expression(),
      accessors: place !== 'local' && this.accessors(),
    });
  }

  private accessors(): Draft[] {
    const accessors: Draft[] = [];
    for (;;) {
      const { position } = this;
      this.skip(';');
      const { start } = this;
      const modifiers = this.modifiers();
      const hasParameters = this.is('(', 1) && this.scanTypes(2, ')') !== undefined;
      if ((!this.is('get') && !this.is('set')) || (this.is('(', 1) && !hasParameters)) {
        this.position = position;
        return accessors;
      }
      const keyword = this.leaf('keyword_modifier');
      accessors.push(
        this.node('accessor', start, { modifiers, keyword, ...(hasParameters && this.parametersAndBody()) }),
      );
    }
  }
}
