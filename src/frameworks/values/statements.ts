import type { FileFacts, Reference } from '../../model/facts.js';
import { addTo } from '../../model/lazy.js';
import { isTypeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, Signature, Term, TermId } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import type { Code } from './value.js';

/** The methods that change a list, in the languages that have any. */
const LIST_CHANGES = new Set(['append', 'extend', 'insert', 'remove', 'push', 'unshift']);

/** Code that runs as one: a function by its declaration, `NONE` for the top of a file, or below that, a lambda. */
export type BodyId = number;

export function bodyOf(code: Code): BodyId {
  return code.is === 'lambda' ? NONE - 1 - code.term : code.id;
}

/** The term of the lambda, if a body is that of one. */
export function lambdaOf(body: BodyId): TermId | undefined {
  return body < NONE ? NONE - 1 - body : undefined;
}

/** A call, or a change to a variable. */
export interface Statement extends Reference {
  body: BodyId;
  /** The function or class that it decorates. */
  decorates?: DeclarationId;
}

/** A module's variable or an entry of one by its name, a local by its term, or `#` and the index of a declaration. */
export type Variable = string | TermId;

/** The calls and assignments of one file, each list in source order. */
export class Statements {
  private static readonly known = new WeakMap<FileFacts, Statements>();

  readonly callsByBody = new Map<BodyId, Statement[]>();
  readonly callsByTerm = new Map<TermId, Statement>();
  readonly changes = new Map<Variable, Statement[]>();
  /** By name: what functions assign to fields, and to variables of their module. */
  readonly outerWrites = new Map<string, Statement[]>();
  /** For the first call of `route('/a')(view)`, the second. */
  readonly applications = new Map<TermId, TermId>();
  /** For each body with a statement, and each around one: the body that it is written in. */
  readonly parents = new Map<BodyId, BodyId>();
  /** The body that each parameter belongs to, by its `local` term. */
  readonly parameters = new Map<TermId, BodyId>();
  /** The bodies that have one of the `outerWrites`. */
  readonly writers = new Set<BodyId>();
  /** The declarations inside each. */
  readonly children = new Map<DeclarationId, DeclarationId[]>();
  private readonly namesByValue = new Map<TermId, string>();
  private readonly declared = new Map<string, DeclarationId>();

  private constructor(private readonly facts: FileFacts) {
    const lambdas: { body: BodyId; start: number; end: number }[] = [];
    facts.declarations.forEach(({ parent, name, kind, signatures }, id) => {
      if (kind !== 'setter') this.declared.set(`${parent} ${name}`, id);
      addTo(this.children, parent, id);
      this.addParameters(signatures?.at(-1), id);
    });
    facts.terms.forEach((term, id) => {
      if (term[0] === 'call' && facts.terms[term[1]]?.[0] === 'call') this.applications.set(term[1], id);
      if (term[0] !== 'function' || !term[3]) return;
      lambdas.push({ body: NONE - 1 - id, start: term[3][0], end: term[3][1] });
      this.addParameters(term[1], NONE - 1 - id);
    });
    lambdas.sort((a, b) => b.start - a.start);
    const open: typeof lambdas = [];
    const closeBefore = (offset: number): void => {
      while (open.length > 0 && open.at(-1)!.end <= offset) open.pop();
    };
    for (const reference of facts.references) {
      if (reference.kind !== 'call' && reference.kind !== 'write') continue;
      while (lambdas.length > 0 && lambdas.at(-1)!.start <= reference.offset) {
        closeBefore(lambdas.at(-1)!.start);
        open.push(lambdas.pop()!);
      }
      closeBefore(reference.offset);
      this.add(reference, open);
    }
  }

  static of({ facts }: ResolvedFile): Statements {
    if (!Statements.known.has(facts)) Statements.known.set(facts, new Statements(facts));
    return Statements.known.get(facts)!;
  }

  /** The last declaration of a name in a class, or with `NONE`, in the module. */
  declarationIn(parent: DeclarationId, name: string): DeclarationId | undefined {
    return this.declared.get(`${parent} ${name}`);
  }

  /** A declaration if it is a function, or else the function around it. */
  functionAround(id: DeclarationId): DeclarationId {
    const declaration = this.facts.declarations[id];
    const isFunction = declaration?.signatures && !isTypeKind(declaration.kind);
    return !declaration || isFunction || declaration.kind === 'getter' ? id : this.functionAround(declaration.parent);
  }

  private addParameters(signature: Signature | undefined, body: BodyId): void {
    for (const { local } of signature?.parameters ?? []) if (local !== undefined) this.parameters.set(local, body);
  }

  private add(reference: Reference, lambdas: readonly { body: BodyId; start: number }[]): void {
    const { terms, declarations } = this.facts;
    const term = terms[reference.term];
    if (term?.[0] !== 'call' && term?.[0] !== 'new' && term?.[0] !== 'binary') return;
    const owner = declarations[reference.from];
    const isInHead = owner?.markers !== undefined && reference.offset < owner.offset;
    const body = this.innermost(this.functionAround(isInHead ? owner.parent : reference.from), lambdas, lambdas.length);
    const statement: Statement = Object.assign({ body }, reference);
    if (term[0] === 'binary') return this.addChange(term[2], statement);
    if (isInHead && (owner.markers!.includes(reference.term) || owner.markers!.includes(term[1])))
      statement.decorates = reference.from;
    this.callsByTerm.set(reference.term, statement);
    addTo(this.callsByBody, body, statement);
    const callee = terms[term[1]];
    if (callee?.[0] === 'member' && LIST_CHANGES.has(callee[2])) this.addChange(callee[1], statement);
  }

  /** The inner one of a function and the first `count` lambdas, which are all around one place. */
  private innermost(named: DeclarationId, lambdas: readonly { body: BodyId; start: number }[], count: number): BodyId {
    const declaration = this.facts.declarations[named];
    const lambda = lambdas[count - 1];
    const isLambda = lambda !== undefined && lambda.start >= (declaration?.offset ?? 0);
    const body = isLambda ? lambda.body : named;
    if (body !== NONE && !this.parents.has(body)) {
      const outer = isLambda ? named : this.functionAround(declaration!.parent);
      this.parents.set(body, this.innermost(outer, lambdas, isLambda ? count - 1 : count));
    }
    return body;
  }

  private addChange(variable: TermId, statement: Statement): void {
    const target = this.facts.terms[variable];
    const term = this.facts.terms[statement.term];
    if (target?.[0] === 'declared') return addTo(this.changes, `#${target[1][0]}`, statement);
    if (statement.body !== NONE) {
      if (target?.[0] === 'local') addTo(this.changes, variable, statement);
      else if (term?.[0] === 'binary' && term[1] === '=') {
        addTo(this.outerWrites, statement.name, statement);
        this.writers.add(statement.body);
      }
      return;
    }
    const entry = this.entryNamedBy(variable);
    if (entry !== undefined) return addTo(this.changes, entry, statement);
    // After its second assignment, a module's variable is a `local` term where a method is called on it.
    const name = target?.[0] === 'local' ? this.namesByValue.get(target[1]) : target?.[0] === 'name' && target[1];
    addTo(this.changes, name || variable, statement);
    if (name && term?.[0] === 'binary') this.namesByValue.set(term[3], name);
  }

  /** For `TABLE['key']`, the name under which changes to that entry are kept. */
  private entryNamedBy(subscript: TermId): string | undefined {
    const { terms } = this.facts;
    const options = terms[subscript];
    const call = options?.[0] === 'first' ? terms[options[1][0]!] : undefined;
    const [method, key] = call?.[0] === 'call' ? [terms[call[1]], terms[call[2][0]!]] : [];
    const table = method?.[0] === 'member' && method[2] === '__getitem__' ? terms[method[1]] : undefined;
    return table?.[0] === 'name' && key?.[0] === 'literal' ? entryName(table[1], key[2]) : undefined;
  }
}

/** The calls of one body, each after those among its arguments: `guarded(routes())` runs `routes` first. */
export function inRunningOrder(calls: readonly Statement[], terms: readonly Term[]): Set<Statement> {
  const byTerm = new Map(calls.map((call) => [call.term, call]));
  const ordered = new Set<Statement>();
  const visit = (id: TermId, call = byTerm.get(id)): void => {
    const term = terms[id];
    if (call && ordered.has(call)) return;
    if (term?.[0] === 'member' || term?.[0] === 'unwrap') visit(term[1]);
    if (call && (term?.[0] === 'call' || term?.[0] === 'new')) for (const part of [term[1], ...term[2]]) visit(part);
    if (call) ordered.add(call);
  };
  for (const call of calls) visit(call.term, call);
  return ordered;
}

export function entryName(variable: string, key: string): string {
  return `${variable}[${key}]`;
}
