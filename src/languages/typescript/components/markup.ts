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

/** Turns the code in a component's markup, given by its place in the file, into facts. */
export class Markup {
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

  expression(span: ast.Span, before = '(', after = ')'): ast.Expression | undefined {
    const [first] = this.parse(before, span, after);
    return first?.type === 'ExpressionStatement' ? first.expression : undefined;
  }

  statements(span: ast.Span, before = ''): void {
    for (const node of this.parse(before, span, '')) statement(this.walk, node);
  }

  /** Binds a list of patterns, such as `item, index`, in the innermost scope. The first one gets `value`. */
  bind(span: ast.Span | null | undefined, value: TermId = NONE): void {
    const arrow = span && this.expression(span, '(', ')=>0');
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

  /** A use of the component or function `path`, which is written as `written` at `offset`. */
  call(path: string, offset: number, flags: number = Use.Element, written = path): void {
    const { walk } = this;
    const [first, ...members] = path.split('.');
    let term = members.length > 0 ? useName(walk, first!, offset, 'reference') : valueName(walk, first!);
    for (const name of members) term = walk.facts.member(term, name, 'value');
    const name = members.at(-1) ?? written;
    walk.refer('call', walk.facts.term(['call', term, []]), name, offset + written.length - name.length, flags);
  }

  complain(offset: number): void {
    this.walk.facts.file.problem ??= `syntax error in the markup at line ${this.walk.lines.lineAt(offset)}`;
  }

  private parse(before: string, { start, end }: ast.Span, after: string): ast.Statement[] {
    const piece = this.walk.text.slice(start, end);
    if (piece.trim() === '') return [];
    const statements = parseFragment(before, withoutEntities(piece), after, start);
    if (!statements) this.complain(start);
    return statements ?? [];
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
