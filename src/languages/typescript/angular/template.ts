import * as ng from '@angular/compiler';
import type { Span } from 'oxc-parser';
import { Use } from '../../../model/facts.js';
import type { FileFacts } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { selecting, templateOwner } from '../registered-names.js';
import { finish } from '../walk/program.js';
import { Walk } from '../walk/walk.js';
import { Expressions } from './expressions.js';

type Attribute = ng.TmplAstTextAttribute | ng.TmplAstBoundAttribute | ng.TmplAstBoundEvent;

/** `name` is that of the file, by which its component finds it. */
export function extractTemplate(text: string, name: string): FileFacts {
  const walk = new Walk({ text, comments: [], isJavaScript: false });
  for (const { 0: comment, index } of text.matchAll(/<!--[^]*?(?:-->|$)/g)) {
    walk.marks.mark('comment', index, index + comment.length);
  }
  walkTemplate(walk, walk.facts.name(templateOwner(name), NONE, 'value'));
  return finish(walk, true);
}

/** Without `inline`, which is the content of a string, the template is the whole text. */
export function walkTemplate(walk: Walk, component: TermId, inline?: Span): void {
  const { nodes, errors } = ng.parseTemplate(walk.text, '', {
    preserveWhitespaces: true,
    preserveLineEndings: true,
    leadingTriviaChars: [],
    alwaysAttemptHtmlToR3AstConversion: true,
    escapedString: inline !== undefined,
    range: inline && { startPos: inline.start, endPos: inline.end, startLine: 0, startCol: 0 },
  });
  const fault = errors?.[0]?.span.start.offset;
  if (fault !== undefined) walk.facts.file.problem ??= `syntax error in the markup at line ${walk.lines.lineAt(fault)}`;
  new Template(walk, new Expressions(walk, component)).view(nodes);
}

/** An entry of a directive's `host`. An action's syntax takes in that of a binding. */
export function walkHostBinding(walk: Walk, directive: TermId, { start, end }: Span): void {
  const place = new ng.ParseLocation(new ng.ParseSourceFile(walk.text, ''), start, 0, 0);
  const parser = new ng.Parser(new ng.Lexer());
  const action = parser.parseAction(walk.text.slice(start, end), new ng.ParseSourceSpan(place, place), start);
  new Expressions(walk, directive).value(action);
}

class Template extends ng.TmplAstRecursiveVisitor {
  constructor(
    private readonly walk: Walk,
    private readonly code: Expressions,
  ) {
    super();
  }

  /** A stretch with variables of its own. Its `#name`s are in reach before their elements too. */
  view(nodes: readonly ng.TmplAstNode[], bind?: () => void): void {
    const { frame } = this.walk;
    this.code.scope(() => {
      frame.branches += Number(bind !== undefined);
      bind?.();
      this.bindReferences(nodes);
      for (const node of nodes) node.visit(this);
      frame.branches -= Number(bind !== undefined);
    });
  }

  override visitElement(node: ng.TmplAstElement): void {
    const component = this.component(node.name);
    const offset = node.startSourceSpan.start.offset + 1;
    this.select(component, node.name, offset);
    if (node.endSourceSpan && node.endSourceSpan.start.offset > offset) {
      this.walk.marks.account(node.name, node.endSourceSpan.start.offset + 2);
    }
    this.attributes(node.name, [...node.attributes, ...node.inputs, ...node.outputs], component);
    for (const child of node.children) child.visit(this);
  }

  override visitTemplate(node: ng.TmplAstTemplate): void {
    // `*ngIf` makes a template around its element, with a copy of that element's attributes.
    const own =
      node.templateAttrs.length > 0 ? node.templateAttrs : [...node.attributes, ...node.inputs, ...node.outputs];
    const values = this.attributes('ng-template', own, NONE);
    const item = this.walk.facts.unwrap(values.get('ngForOf') ?? NONE, 'element');
    const implicit = values.get('ngIf') ?? item;
    this.view(node.children, () => {
      for (const each of node.variables) {
        this.bind(each, ['', '$implicit'].includes(each.value) ? implicit : (values.get(each.value) ?? NONE));
      }
    });
  }

  override visitIfBlockBranch({ expression, expressionAlias, children }: ng.TmplAstIfBlockBranch): void {
    const value = this.code.value(expression);
    this.view(children, () => expressionAlias && this.bind(expressionAlias, value));
  }

  override visitForLoopBlock(node: ng.TmplAstForLoopBlock): void {
    const item = this.walk.facts.unwrap(this.code.value(node.expression), 'element');
    this.view(node.children, () => {
      this.bind(node.item, item);
      for (const each of node.contextVariables) this.bind(each, NONE);
      this.code.value(node.trackBy);
    });
    this.view(node.empty?.children ?? [], () => {});
  }

  override visitSwitchBlock({ expression, groups }: ng.TmplAstSwitchBlock): void {
    this.code.value(expression);
    for (const { cases, children } of groups) {
      this.view(children, () => cases.forEach((each) => this.code.value(each.expression)));
    }
  }

  override visitDeferredBlock(node: ng.TmplAstDeferredBlock): void {
    for (const { when } of [node.triggers, node.prefetchTriggers, node.hydrateTriggers]) this.code.value(when?.value);
    for (const part of [node, node.placeholder, node.loading, node.error]) this.view(part?.children ?? [], () => {});
  }

  override visitLetDeclaration({ name, nameSpan, value }: ng.TmplAstLetDeclaration): void {
    this.bind({ name, keySpan: nameSpan }, this.code.value(value));
  }

  override visitIcu({ vars, placeholders }: ng.TmplAstIcu): void {
    for (const part of [...Object.values(vars), ...Object.values(placeholders)]) part.visit(this);
  }

  override visitBoundText({ value }: ng.TmplAstBoundText): void {
    this.code.value(value);
  }

  override visitText({ sourceSpan }: ng.TmplAstText): void {
    this.walk.marks.mark('string', sourceSpan.start.offset, sourceSpan.end.offset);
  }

  private bind({ name, keySpan }: { name: string; keySpan: ng.ParseSourceSpan }, value: TermId): void {
    this.code.locals.set(name, value);
    this.walk.marks.account(name, keySpan.start.offset);
  }

  private bindReferences(nodes: readonly ng.TmplAstNode[]): void {
    for (const node of nodes) {
      if (node instanceof ng.TmplAstTemplate) for (const each of node.references) this.bind(each, NONE);
      if (!(node instanceof ng.TmplAstElement)) continue;
      const instance = this.walk.facts.instance(this.component(node.name));
      // `#form="ngForm"` names a directive in the element's place.
      for (const each of node.references) this.bind(each, each.value === '' ? instance : NONE);
      this.bindReferences(node.children);
    }
  }

  private component(element: string): TermId {
    return this.walk.facts.name(selecting(element), NONE, 'value');
  }

  private select(directive: TermId, written: string, offset: number): void {
    this.walk.refer('call', this.walk.facts.term(['new', directive, []]), written, offset, Use.Element | Use.Indirect);
  }

  /** An attribute may select a directive, and set an input or hear an output of any on its element. Gives the values. */
  private attributes(element: string, attributes: readonly Attribute[], component: TermId): Map<string, TermId> {
    const { facts } = this.walk;
    // The name of `[attr.title]` is not all that is written, and the event of `[(value)]` is not written at all.
    const written = attributes.filter(({ name, keySpan }) => keySpan?.toString() === name);
    const directives = written.map(({ name, keySpan }) => {
      const options = [selecting(element, name), selecting('', name)].map((each) => facts.name(each, NONE, 'value'));
      const directive = facts.combine('first', options);
      this.select(directive, name, keySpan!.start.offset);
      return directive;
    });
    const host = facts.combine(
      'intersection',
      [component, ...directives].map((each) => facts.instance(each)),
    );
    for (const attribute of written) {
      const kind = attribute instanceof ng.TmplAstBoundEvent ? 'reference' : 'write';
      const member = facts.member(host, attribute.name, 'value');
      // Most attributes are HTML's own.
      this.walk.refer(kind, member, attribute.name, attribute.keySpan!.start.offset, Use.Tentative);
    }

    const values = new Map<string, TermId>();
    for (const attribute of attributes) {
      if (attribute instanceof ng.TmplAstTextAttribute) {
        const { valueSpan } = attribute;
        if (valueSpan) this.walk.marks.mark('string', valueSpan.start.offset, valueSpan.end.offset);
      } else if (attribute instanceof ng.TmplAstBoundAttribute) {
        if (attribute.type === ng.BindingType.TwoWay) this.code.write(attribute.value);
        else values.set(attribute.name, this.code.value(attribute.value));
      } else if (attribute.type !== ng.ParsedEventType.TwoWay) {
        this.code.value(attribute.handler);
      }
    }
    return values;
  }
}
