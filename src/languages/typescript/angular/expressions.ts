import * as ng from '@angular/compiler';
import { Use } from '../../../model/facts.js';
import type { EdgeKind } from '../../../model/symbols.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { EMITTED, pipeNamed } from '../registered-names.js';
import type { Walk } from '../walk/walk.js';

type Property = ng.PropertyRead | ng.SafePropertyRead;

function isProperty(node: ng.AST): node is Property {
  return node instanceof ng.PropertyRead || node instanceof ng.SafePropertyRead;
}

/** Turns Angular's expressions into facts. A bare name is a variable of the template, or a member of `component`. */
export class Expressions extends ng.RecursiveAstVisitor {
  locals = new Map<string, TermId>([['$event', NONE]]);

  constructor(
    private readonly walk: Walk,
    private readonly component: TermId,
  ) {
    super();
  }

  /** The library's walk comes back here for each part of a node that needs no rule. */
  override visit(node: ng.AST): void {
    this.value(node);
  }

  /** What `work` binds is forgotten afterwards. */
  scope<Result>(work: () => Result): Result {
    const outer = this.locals;
    this.locals = new Map(outer);
    const result = work();
    this.locals = outer;
    return result;
  }

  value(node: ng.AST | null | undefined): TermId {
    const { facts } = this.walk;
    if (!node) return NONE;
    if (node instanceof ng.ASTWithSource) return this.value(node.ast);
    if (node instanceof ng.ThisReceiver || node instanceof ng.ImplicitReceiver) return this.component;
    if (node instanceof ng.NonNullAssert || node instanceof ng.ParenthesizedExpression)
      return this.value(node.expression);
    if (isProperty(node)) return this.use(node, 'reference');
    if (node instanceof ng.Call || node instanceof ng.SafeCall) return this.call(node);
    if (node instanceof ng.BindingPipe) return this.pipe(node);
    if (node instanceof ng.Binary) return this.binary(node);
    if (node instanceof ng.KeyedRead || node instanceof ng.SafeKeyedRead) {
      this.value(node.key);
      return facts.unwrap(this.value(node.receiver), 'indexed');
    }
    if (node instanceof ng.Conditional) {
      this.value(node.condition);
      return facts.combine('union', [this.value(node.trueExp), this.value(node.falseExp)]);
    }
    if (node instanceof ng.ArrowFunction) {
      this.scope(() => {
        for (const { name } of node.parameters) this.locals.set(name, NONE);
        this.value(node.body);
      });
    } else {
      node.visit(this);
    }
    return NONE;
  }

  write(node: ng.AST): void {
    const target = node instanceof ng.ASTWithSource ? node.ast : node;
    if (isProperty(target)) this.use(target, 'write');
    else this.value(target);
  }

  private use(node: Property, kind: EdgeKind, args?: TermId[]): TermId {
    const { facts, marks } = this.walk;
    const { name, receiver } = node;
    const offset = this.offsetOf(node);
    const isBare = receiver instanceof ng.ImplicitReceiver && !(receiver instanceof ng.ThisReceiver);
    const local = isBare ? (name === '$any' ? NONE : this.locals.get(name)) : undefined;
    const named = local ?? facts.member(this.value(receiver), name, 'value');
    const term = args && named !== NONE ? facts.term(['call', named, args]) : named;
    if (local !== undefined) marks.account(name, offset);
    else if (name !== '') this.walk.refer(kind, term, name, offset);
    return term;
  }

  private call({ receiver, args }: ng.Call | ng.SafeCall): TermId {
    const values = args.map((argument) => this.value(argument));
    const callee = receiver instanceof ng.NonNullAssert ? receiver.expression : receiver;
    if (isProperty(callee)) return this.use(callee, 'call', values);
    return this.walk.facts.term(['call', this.value(callee), values]);
  }

  private pipe(node: ng.BindingPipe): TermId {
    const { facts } = this.walk;
    const values = [node.exp, ...node.args].map((argument) => this.value(argument));
    const term = facts.term(['call', facts.name(pipeNamed(node.name), NONE, 'value'), values]);
    this.walk.refer('call', term, node.name, this.offsetOf(node), Use.Indirect);
    if (node.name === 'async') {
      return facts.combine('first', [facts.member(values[0]!, EMITTED, 'value'), facts.unwrap(values[0]!, 'awaited')]);
    }
    return node.name === 'slice' ? values[0]! : term;
  }

  private binary({ operation, left, right }: ng.Binary): TermId {
    if (ng.Binary.isAssignmentOperation(operation)) {
      this.write(left);
      return this.value(right);
    }
    const sides = [this.value(left), this.value(right)];
    if (operation === '&&') return sides[1]!;
    return operation === '||' || operation === '??' ? this.walk.facts.combine('union', sides) : NONE;
  }

  /** Angular counts an entity or an escape as one character, so a name may stand further on. */
  private offsetOf({ name, nameSpan: { start } }: ng.ASTWithName & { name: string }): number {
    return Math.max(start, this.walk.text.indexOf(name, start));
  }
}
