import { Flag, hasFlag, Use, WHOLE_MODULE } from '../../model/facts.js';
import type { Declaration } from '../../model/facts.js';
import { isTypeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId, TermOf } from '../../model/terms.js';
import type { Referent, ResolvedFile } from '../../resolve/index.js';
import { callOf, scopeOfBody, sumOf } from './calls.js';
import { evaluate } from './evaluate.js';
import { idiomsOf } from './idioms/index.js';
import { assumedValue, ownMember } from './members.js';
import { remembered } from './reading.js';
import { eachTurn, frameAround, isConditional, oncePerRun, scopeBefore, scopeIn } from './scope.js';
import type { Scope } from './scope.js';
import { Statements } from './statements.js';
import type { Statement, Variable } from './statements.js';
import { conditionally, either, isNone, itemsOf, labelOf, textOf, truthOf, UNKNOWN } from './value.js';
import type { Value } from './value.js';

/** The value of what the resolver has found for a name. */
export function referredValue(referent: Referent | undefined, scope: Scope): Value | undefined {
  if (referent?.is === 'external') return { is: 'external', name: referent.name };
  if (referent?.is === 'declaration') return variableValue(referent.file, referent.id, scope);
  return referent?.is === 'module' ? moduleValue(referent.file, scope) : undefined;
}

/** A module, or the one value that it is as a whole. */
export function moduleValue(file: ResolvedFile, scope: Scope): Value {
  const whole = file.exported(WHOLE_MODULE);
  const read = (inside: Scope): Value => evaluate(whole!.id, inside);
  return whole ? (once(file, WHOLE_MODULE, scope, read) ?? UNKNOWN) : { is: 'module', path: file.path, file };
}

/** What a declaration holds. That of a module is worked out once, and a field named by itself is one of `self`. */
export function variableValue(file: ResolvedFile, id: DeclarationId, scope: Scope): Value {
  const { declarations } = file.facts;
  const declaration = declarations[id]!;
  const read = (inside: Scope): Value => afterChanges(`#${id}`, () => declaredValue(id, inside), inside) ?? UNKNOWN;
  const isHere = file.path === scope.file.path;
  if (isHere && idiomsOf(file).bindsNames) return declaredValue(id, scope);
  const isMember = isTypeKind(declarations[declaration.parent]?.kind ?? '') && !hasFlag(declaration, Flag.Static);
  const self = isMember ? frameAround(scope, (frame) => frame.self !== undefined)?.self : undefined;
  const member = self && ownMember(self, declaration.name, scope);
  if (member) return member;
  const isLocal = hasFlag(declaration, Flag.Local) || Statements.of(file).functionAround(declaration.parent) !== NONE;
  if (isHere && (isLocal || (declaration.kind === 'property' && scope.frame))) return read(scope);
  return once(file, `#${id}`, scope, (inside) => assignedLater(read(inside), declaration, id, inside)) ?? UNKNOWN;
}

/** A variable of a module that has only a type, and gets its value in a function such as `init`. */
function assignedLater(value: Value, { name }: Declaration, id: DeclarationId, module: Scope): Value {
  if (value.is !== 'unknown' && (value.is !== 'call' || value.made)) return value;
  const { file } = module;
  const write = Statements.of(file).outerWrites.get(name)?.[0];
  const term = write && (file.facts.terms[write.term] as TermOf<'binary'>);
  if (term && file.facts.terms[term[2]]?.[0] === 'name') return evaluate(term[3], scopeOfBody(write.body, module));
  return value.is === 'call' && value.callee.is === 'external' ? { ...value, id: `${file.path}@${id}.${name}` } : value;
}

/** Works out something of a module that has run to its end. A value that leads back to itself finds nothing there. */
export function once(
  file: ResolvedFile,
  name: string,
  from: Scope,
  read: (scope: Scope) => Value | undefined,
): Value | undefined {
  const { reading } = from;
  return remembered(reading, `${file.path} ${name}`, () => read(scopeIn(file, undefined, { callers: [], reading })));
}

export function localValue(id: TermId, [, type, initializer]: TermOf<'local'>, scope: Scope): Value {
  const given = frameAround(scope, ({ parameters }) => parameters.has(id))?.parameters.get(id);
  const first = (): Value => {
    const value = evaluate(initializer ?? type, scope);
    const typed = value.is === 'unknown' && initializer !== undefined ? evaluate(type, scope) : value;
    if (typed.is !== 'unknown' && (typed.is !== 'call' || typed.made)) return typed;
    const body = Statements.of(scope.file).parameters.get(id);
    const parameterOf = body === undefined ? typed.parameterOf : `${scope.file.path}@${body}`;
    // Two locals of one type are two objects.
    const isOwn =
      typed.is === 'call' && typed.callee.is === 'external' && (body !== undefined || typed.id.endsWith(`@${type}`));
    return isOwn ? { ...typed, id: `${scope.file.path}@${id}`, parameterOf } : { ...typed, parameterOf };
  };
  return afterChanges(id, () => given ?? (scope.frame ? oncePerRun(id, scope, first) : first()), scope) ?? UNKNOWN;
}

export function declaredValue(id: DeclarationId, scope: Scope): Value {
  const { file, frame } = scope;
  const declaration = file.facts.declarations[id];
  if (!declaration) return UNKNOWN;
  const { kind, signatures, initializer = NONE, type } = declaration;
  if (isTypeKind(kind) && (kind !== 'type' || type === undefined))
    return libraryClass(declaration, scope) ?? { is: 'class', file, id, closure: frame };
  if (signatures) return { is: 'function', file, id, closure: frame };
  const value = evaluate(initializer === NONE ? type : initializer, scope);
  return value.is === 'unknown' && initializer !== NONE && !idiomsOf(file).bindsNames
    ? (assumedValue(type ?? NONE, scope) ?? value)
    : value;
}

/** A package of the repository may be a framework. Its routers then count as they do where it is installed. */
function libraryClass({ name }: Declaration, { file, reading }: Scope): Value | undefined {
  const library = remembered(reading, `library ${file.path} ${name}`, () =>
    reading.libraries.find(
      (each) => each.classes.test(`${each.name}.${name}`) && file.packageName?.toLowerCase() === each.name,
    ),
  );
  return library && { is: 'external', name: `${library.name}.${name}` };
}

/** Replays what has been done to a variable, from the last assignment that is sure to have run. */
export function afterChanges(variable: Variable, initial: () => Value | undefined, scope: Scope): Value | undefined {
  const past = Statements.of(scope.file)
    .changes.get(variable)
    ?.filter(({ offset }) => offset < scope.before);
  if (!past?.length) return initial();
  return oncePerRun(`${variable}=${past.length}`, scope, () => replayed(past, initial, scope));
}

function replayed(past: readonly Statement[], initial: () => Value | undefined, scope: Scope): Value | undefined {
  const changes = past.flatMap((change) => decided(change, scope));
  const start = changes.findLastIndex(
    (change) => !(change.flags & Use.Conditional) && assignedBy(change, scope) !== undefined,
  );
  return changes
    .slice(Math.max(start, 0))
    .reduce(
      (value, change) => changed(value, change, scopeBefore(change.offset, scope)),
      start < 0 ? initial() : undefined,
    );
}

/** A change that depends on whether a parameter has a value is sure, or left out, where the call is known. */
function decided(change: Statement, scope: Scope): Statement[] {
  const term = scope.file.facts.terms[change.term];
  const [local = NONE, hasValue] = (term?.[0] === 'binary' && term[4]) || [];
  const given = frameAround(scope, ({ parameters }) => parameters.has(local))?.parameters.get(local);
  if (!given || given.choices || Statements.of(scope.file).changes.has(local)) return [change];
  const isEmpty = isNone(given) || truthOf(given) === false || textOf(given) === '';
  return isEmpty === hasValue ? [] : [{ ...change, flags: change.flags & ~(Use.Conditional | Use.Branched) }];
}

function assignedBy({ term: id }: Statement, { file }: Scope): TermId | undefined {
  const term = file.facts.terms[id];
  return term?.[0] === 'binary' && term[1] === '=' ? term[3] : undefined;
}

function changed(value: Value | undefined, change: Statement, scope: Scope): Value | undefined {
  const assigned = assignedBy(change, scope);
  if (assigned !== undefined) {
    const next = evaluate(assigned, scope);
    const isInLoop = scope.turn.items.size > 0 || scope.turn.waiting;
    // Each loop has its own variable, even if two of them share a name. Only a branch in a loop leaves a choice.
    const isBranch = (change.flags & Use.Branched) !== 0 && scope.file.facts.terms[assigned]?.[0] !== 'unwrap';
    return value && (!isInLoop || isBranch) ? either(value, next) : next;
  }
  const term = scope.file.facts.terms[change.term];
  const turns = eachTurn(scope, (turn) => ({
    args: term?.[0] === 'binary' ? [evaluate(term[3], turn)] : callOf(change.term, turn, UNKNOWN).args,
    conditional: isConditional(change, turn),
  }));
  return turns.reduce((before, { args, conditional }) => {
    if (term?.[0] !== 'binary')
      return idiomsOf(scope.file).listsLackMethods || (before.is === 'call' && before.callee.is === 'class')
        ? before
        : listAfter(itemsOf(before), change.name, args, conditional);
    const sum = sumOf(before, args[0]!);
    return conditional ? either(before, sum) : sum;
  }, value ?? UNKNOWN);
}

function listAfter(items: Value[], method: string, args: Value[], conditional: boolean): Value {
  const last = args.at(-1) ?? UNKNOWN;
  if (method === 'remove') {
    const others = (item: Value): Value[] => (conditional ? [conditionally(item)] : []);
    return { is: 'list', items: items.flatMap((item) => (labelOf(item) === labelOf(last) ? others(item) : [item])) };
  }
  const added = method === 'extend' ? itemsOf(last) : method === 'insert' ? [last] : args;
  const index = method === 'insert' ? Number(textOf(args[0] ?? UNKNOWN)) : method === 'unshift' ? 0 : items.length;
  const at = Number.isNaN(index) ? items.length : index;
  return { is: 'list', items: items.toSpliced(at, 0, ...(conditional ? added.map(conditionally) : added)) };
}
