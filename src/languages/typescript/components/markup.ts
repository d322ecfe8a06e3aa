import type * as ast from 'oxc-parser';
import { Use } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { parseFragment } from '../syntax/fragments.js';
import { assignTo } from '../walk/assignments.js';
import { expression } from '../walk/expressions.js';
import { useName, valueName } from '../walk/names.js';
import { statement } from '../walk/statements.js';
import { bindLocals, bindPattern } from '../walk/patterns.js';
import { parameters, parameterTarget } from '../walk/signatures.js';
import type { Walk } from '../walk/walk.js';

export interface Code extends ast.Span {
  text: string;
  isExpression: boolean;
}

/** Turns the code in a component's markup, given by its place in the file, into facts. */
export class Markup {
  /** Where the expressions and statements stand that were read so far. */
  readonly code: Code[] = [];
  /** The instances of components that Vue's `ref` attributes name. */
  readonly refs = new Map<string, TermId>();

  constructor(readonly walk: Walk) {}

  value(span: ast.Span | null | undefined): TermId {
    const node = span && this.expression(span);
    return node ? expression(this.walk, node) : NONE;
  }

  /** The target of a two-way binding. */
  write(span: ast.Span): void {
    const target = this.expression(span);
    if (target) assignTo(this.walk, target, NONE);
  }

  statements(span: ast.Span): void {
    const nodes = this.parse('', span, '');
    if (nodes.length > 0) this.note(span, false);
    for (const node of nodes) statement(this.walk, node);
  }

  /** Binds a list of patterns, such as `item, index`, in the innermost scope. The first one gets `value`. */
  bind(span: ast.Span | null | undefined, value: TermId = NONE): void {
    const arrow = span && this.parseExpression(span, ')=>0');
    if (arrow?.type !== 'ArrowFunctionExpression') return;
    const [first, ...others] = arrow.params;
    if (!first || parameterTarget(first).typeAnnotation) {
      parameters(this.walk, arrow.params, {});
      return;
    }
    bindLocals(this.walk, first);
    bindPattern(this.walk, first, value);
    parameters(this.walk, others, {});
  }

  /** Runs `walkContent` in a scope of its own. */
  scope(isConditional: boolean, walkContent: () => void): void {
    const { scopes, frame } = this.walk;
    scopes.open();
    frame.branches += Number(isConditional);
    walkContent();
    frame.branches -= Number(isConditional);
    scopes.close();
  }

  /** A use of the component or function `path`, which is written as `written` at `offset`. Gives what is used. */
  call(path: string, offset: number, flags: number = Use.Element, written = path, fallback: TermId = NONE): TermId {
    const { walk } = this;
    const [first, ...members] = path.split('.');
    let term = members.length > 0 ? useName(walk, first!, offset, 'reference') : valueName(walk, first!);
    for (const name of members) term = walk.facts.member(term, name, 'value');
    if (fallback !== NONE) term = walk.facts.combine('first', [term, fallback]);
    const name = members.at(-1) ?? written;
    walk.refer('call', walk.facts.term(['call', term, []]), name, offset + written.length - name.length, flags);
    return term;
  }

  /** It names the component, and does not call it. */
  closingTag(path: string, offset: number): void {
    if (!path.includes('.')) this.walk.refer('type', valueName(this.walk, path), path, offset);
  }

  complain(offset: number): void {
    this.walk.facts.file.problem ??= `syntax error in the markup at line ${this.walk.lines.lineAt(offset)}`;
  }

  private expression(span: ast.Span): ast.Expression | undefined {
    const node = this.parseExpression(span, ')');
    if (node) this.note(span, true);
    return node;
  }

  private note(span: ast.Span, isExpression: boolean): void {
    this.code.push({ start: span.start, end: span.end, text: this.textAt(span), isExpression });
  }

  private parseExpression(span: ast.Span, after: string): ast.Expression | undefined {
    const [first] = this.parse('(', span, after);
    return first?.type === 'ExpressionStatement' ? first.expression : undefined;
  }

  private parse(before: string, span: ast.Span, after: string): ast.Statement[] {
    const piece = this.textAt(span);
    if (piece.trim() === '') return [];
    const statements = parseFragment(before, piece, after, span.start);
    if (!statements) this.complain(span.start);
    return statements ?? [];
  }

  private textAt({ start, end }: ast.Span): string {
    return withoutEntities(this.walk.text.slice(start, end));
  }
}

const ENTITIES: Readonly<Record<string, string>> = {
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&amp;': '&',
  '&amp;&amp;': '&&',
};

function withoutEntities(code: string): string {
  return code.replace(/&amp;&amp;|&(?:lt|gt|quot|amp);/g, (entity) => ENTITIES[entity]!.padEnd(entity.length));
}
