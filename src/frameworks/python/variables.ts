import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { callOf, sumOf } from './calls.js';
import { evaluate } from './evaluate.js';
import { memberOf } from './members.js';
import { eachTurn, frameAround, isConditionalTurn, scopeIn } from './scope.js';
import type { Scope } from './scope.js';
import { entryName, Statements } from './statements.js';
import type { Statement } from './statements.js';
import { conditionally, either, itemsOf, labelOf, textOf, UNKNOWN } from './values.js';
import type { Value } from './values.js';

/** A bare name: in the body of the class that it stands in, in the module, or among the builtins. */
export function namedValue(name: string, around: DeclarationId, scope: Scope): Value {
  const { facts } = scope.file;
  const owner = facts.declarations[around];
  const isInClassBody = (owner?.kind === 'field' && owner.name !== name) || (owner?.kind === 'method' && !scope.frame);
  const sibling = isInClassBody ? Statements.of(facts).declarationIn(owner.parent, name) : undefined;
  if (sibling !== undefined) return declaredValue(sibling, scope);
  const isModuleDone = scope.frame !== undefined || scope.before === Infinity;
  const value = isModuleDone ? moduleVariable(scope.file, name, scope) : variableSoFar(name, scope);
  return value ?? { is: 'external', name };
}

/** What a module has under a name once it has run. */
export function moduleVariable(file: ResolvedFile, name: string, from: Scope): Value | undefined {
  const { variables } = from.reading;
  const key = `${file.path} ${name}`;
  if (!variables.has(key)) {
    // An import that leads back here finds nothing, as in Python.
    variables.set(key, undefined);
    variables.set(key, variableSoFar(name, { ...scopeIn(file, undefined, from), calls: 0 }));
  }
  return variables.get(key);
}

/** An entry of a module's dictionary, after what the scope's module appends to it. */
export function changedEntry(variable: string, key: string, value: Value | undefined, scope: Scope): Value | undefined {
  return afterChanges(entryName(variable, key), () => value, scope);
}

export function localValue(local: TermId, first: TermId, scope: Scope): Value {
  const given = frameAround(scope, ({ parameters }) => parameters.has(local))?.parameters.get(local);
  return afterChanges(local, () => given ?? evaluate(first, scope), scope) ?? UNKNOWN;
}

export function declaredValue(id: DeclarationId, scope: Scope): Value {
  const { file, frame } = scope;
  const declaration = file.facts.declarations[id];
  if (!declaration) return UNKNOWN;
  const { kind, signatures, initializer = NONE, type } = declaration;
  if (kind === 'class' || signatures) return { is: signatures ? 'function' : 'class', file, id, closure: frame };
  return evaluate(initializer === NONE ? type : initializer, scope);
}

function variableSoFar(name: string, scope: Scope): Value | undefined {
  const { file } = scope;
  const id = Statements.of(file.facts).declarationIn(NONE, name);
  const isVariable = id !== undefined && /^(variable|constant)$/.test(file.facts.declarations[id]!.kind);
  const initial = (): Value | undefined =>
    id === undefined || isVariable ? importedValue(name, scope) : declaredValue(id, scope);
  const value = afterChanges(name, initial, scope);
  const needsName = value?.is === 'call' || value?.is === 'unknown';
  return isVariable && needsName && !value.holder && scope.turn.items.size === 0
    ? { ...value, holder: { name, symbol: file.symbolAt(id) } }
    : value;
}

function importedValue(name: string, scope: Scope): Value | undefined {
  const { aliases, globs } = scope.file.facts;
  const alias = aliases.find((each) => each.name === name && each.scope === NONE);
  if (alias) return evaluate(alias.target, scope);
  const modules = globs.map(({ target }) => evaluate(target, scope)).toReversed();
  const own = modules.map(
    (module) => module.is === 'module' && module.file && moduleVariable(module.file, name, scope),
  );
  const framework = modules.find(
    (module) => module.is === 'external' && /^(flask|fastapi|django\.urls)$/.test(module.name),
  );
  return own.find(Boolean) || (framework && memberOf(framework, name, scope));
}

/** Replays what has been done to a variable, from the last assignment that is sure to have run. */
function afterChanges(variable: string | TermId, initial: () => Value | undefined, scope: Scope): Value | undefined {
  const { facts } = scope.file;
  const changes = (Statements.of(facts).changes.get(variable) ?? []).filter(({ offset }) => offset < scope.before);
  const start = changes.findLastIndex((change) => !change.conditional && assignedBy(change, scope) !== undefined);
  return changes
    .slice(Math.max(start, 0))
    .reduce(
      (value, change) => changed(value, change, { ...scope, before: change.offset }),
      start < 0 ? initial() : undefined,
    );
}

function assignedBy({ term: id }: Statement, { file }: Scope): TermId | undefined {
  const term = file.facts.terms[id];
  return term?.[0] === 'binary' && term[1] === '=' ? term[3] : undefined;
}

function changed(value: Value | undefined, change: Statement, scope: Scope): Value | undefined {
  const assigned = assignedBy(change, scope);
  if (assigned !== undefined) {
    const next = evaluate(assigned, scope);
    // Each loop has its own variable, even if two of them share a name.
    return value && scope.turn.items.size === 0 && !scope.turn.waiting ? either(value, next) : next;
  }
  const term = scope.file.facts.terms[change.term];
  const turns = eachTurn(scope, (turn) => ({
    args: term?.[0] === 'binary' ? [evaluate(term[3], turn)] : callOf(change.term, turn, UNKNOWN).args,
    conditional: change.conditional || isConditionalTurn(turn),
  }));
  return turns.reduce((before, { args, conditional }) => {
    if (term?.[0] !== 'binary')
      return before.is === 'call' && before.callee.is === 'class'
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
  const added = method === 'extend' ? itemsOf(last) : [last];
  const index = method === 'insert' ? Number(textOf(args[0] ?? UNKNOWN)) : items.length;
  const at = Number.isNaN(index) ? items.length : index;
  return { is: 'list', items: items.toSpliced(at, 0, ...(conditional ? added.map(conditionally) : added)) };
}
