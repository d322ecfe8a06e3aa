import type { Reference } from '../../model/facts.js';
import type { TermId, TermOf } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { callOf, scopeOfBody } from './calls.js';
import { evaluate } from './evaluate.js';
import { eachTurn, isConditional, moduleScope, scopeBefore } from './scope.js';
import type { Scope } from './scope.js';
import { Statements } from './statements.js';
import type { Statement } from './statements.js';
import type { Call, Value } from './value.js';

/** A call in the code, with what its function and arguments stand for. */
export interface CallSite {
  call: Call;
  /** The name that it is called by, and for a method, what it is called on. */
  name: string;
  owner: Value | undefined;
  scope: Scope;
  statement: Statement;
  conditional: boolean;
}

/**
 * Reads each call of a file that passes a quick test: once, or once for each turn of the loops over literal tables
 * that it stands in. The parameters of the function around it are not known.
 */
export function readCalls<Result>(
  file: ResolvedFile,
  isWanted: (call: Reference) => boolean,
  read: (site: CallSite) => Result[],
): Result[] {
  return file.calls.filter(isWanted).flatMap(({ term }) => {
    const statement = Statements.of(file).callsByTerm.get(term);
    return statement ? readCall(statement, scopeOfBody(statement.body, moduleScope(file)), read) : [];
  });
}

/** The same for one statement, in some run of its body. */
export function readCall<Result>(statement: Statement, run: Scope, read: (site: CallSite) => Result[]): Result[] {
  const { terms } = run.file.facts;
  const callee = terms[(terms[statement.term] as TermOf<'call'>)[1]];
  return eachTurn(scopeBefore(statement.offset, run), (scope) => {
    const call = callOf(statement.term, scope);
    const owner = callee?.[0] === 'member' ? evaluate(callee[1], scope) : undefined;
    return read({ call, name: statement.name, owner, scope, statement, conditional: isConditional(statement, scope) });
  }).flat();
}

/** An object of the type `T` in `call<T>(…)`. */
export function typeArgumentOf({ made }: Call): Value | undefined {
  const term = made?.statement && (made.scope.file.facts.terms[made.statement.term] as TermOf<'call'>);
  return term?.[3]?.[0] === undefined ? undefined : evaluate(term[3][0], made!.scope);
}

/** The dotted name of the dependency's function that a call calls, for quick tests. Its result would take a choice of overload. */
export function calledLibraryName(call: TermId, file: ResolvedFile): string {
  const term = file.facts.terms[call];
  return term?.[0] === 'call' || term?.[0] === 'new' ? file.libraryTypeOf(term[1]) : '';
}

/** The last name in a term, for quick tests. A local has none. */
export function writtenName(id: TermId, { facts: { terms, declarations } }: ResolvedFile): string {
  const term = terms[id];
  if (term?.[0] === 'declared') return declarations[term[1][0]!]!.name;
  return term?.[0] === 'member' ? term[2] : term?.[0] === 'name' ? term[1] : '';
}
