import { Flag, hasFlag } from '../../model/facts.js';
import { isTypeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId, TermOf } from '../../model/terms.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { argumentsKey, callOf, codeOfBody, idOfCode, mayFollow, scopeOfCall } from './calls.js';
import { evaluate } from './evaluate.js';
import { idiomsOf } from './idioms/index.js';
import { remembered } from './reading.js';
import { scopeIn } from './scope.js';
import type { Frame, Scope } from './scope.js';
import { Statements } from './statements.js';
import type { Statement } from './statements.js';
import { declarationOf, entryOf, isNone, libraryNameOf, NOTHING, UNKNOWN } from './value.js';
import type { Call, Code, Definition, Value } from './value.js';
import { declaredValue, referredValue } from './variables.js';

/** What `owner.name` stands for. Where the owner's value is not known, its type may still tell. */
export function memberValue(id: TermId, [, of, name]: TermOf<'member'>, scope: Scope): Value {
  const { file } = scope;
  const tag = file.facts.terms[of]?.[0];
  if (idiomsOf(file).bindsNames) return memberOf(evaluate(of, scope), name, scope);
  const isQualified = tag === 'module' || tag === 'space' || file.referentOf(of)?.is === 'space';
  const qualified = isQualified ? referredValue(file.referentOf(id), scope) : undefined;
  if (qualified) return qualified;
  const owner = evaluate(of, scope);
  if (tag === 'super') return inheritedMember(owner, id, scope) ?? { is: 'member', owner, name };
  const value = memberOf(owner, name, scope);
  const isVague = value.is === 'member' && !(owner.is === 'call' && owner.callee.is === 'class');
  const typed = isVague && file.libraryTypeOf(of) === '' ? assumedValue(of, scope) : undefined;
  return (typed && ownMember(typed, name, scope)) ?? value;
}

function inheritedMember(self: Value, id: TermId, scope: Scope): Value | undefined {
  const method = referredValue(scope.file.referentOf(id), scope);
  return method?.is === 'function' ? { ...method, self } : undefined;
}

export function memberOf(owner: Value, name: string, scope: Scope): Value {
  if (owner.is === 'external') return { is: 'external', name: `${owner.name}.${name}` };
  const known = idiomsOf(owner.is === 'module' ? (owner.file ?? scope.file) : scope.file).member?.(owner, name, scope);
  if (known) return known;
  if (owner.is === 'module') return referredValue(owner.file?.exportReferent(name), scope) ?? UNKNOWN;
  if (owner.is === 'dictionary' && name !== UNKNOWN_TEXT && !idiomsOf(scope.file).bindsNames)
    return entryOf(owner, name) ?? (owner.isOpen ? { is: 'member', owner, name } : NOTHING);
  if (isNone(owner)) return owner;
  return ownMember(owner, name, scope) ?? { is: 'member', owner, name };
}

/** What the repository's classes give a class or an object under a name. */
export function ownMember(owner: Value, name: string, from: Scope): Value | undefined {
  const type = owner.is === 'call' ? owner.callee : owner;
  if (type.is !== 'class')
    return owner.is === 'call' && type.is === 'dictionary' ? owner.keywords.get(name) : undefined;
  // A field may be made from itself, and a struct may embed a pointer to its own type.
  const key = `${owner.is === 'call' ? owner.id : idOfCode(type)}.${name}`;
  if (from.callers.includes(key)) return undefined;
  const work = (): Value | undefined => memberOfClass(owner, type, name, { ...from, callers: [...from.callers, key] });
  const made = owner.is === 'call' ? owner.made : undefined;
  // A function's own class is a new one in each of its runs.
  return remembered(made ?? type.closure ?? from.reading, key, work);
}

function memberOfClass(owner: Value, type: Definition, name: string, scope: Scope): Value | undefined {
  const lineage = lineageOf(type, scope).filter((each) => each.is === 'class') as Definition[];
  for (const each of lineage) {
    const id = Statements.of(each.file).declarationIn(each.id, name);
    if (id !== undefined) return declaredMember(owner, each, id, scope);
  }
  if (idiomsOf(type.file).bindsNames) return undefined;
  // A method may stand apart from its type, as in Go and Rust.
  const apart = type.file.memberReferent(type.id, name);
  const isMethod = apart?.is === 'declaration' && apart.file.facts.declarations[apart.id]!.signatures !== undefined;
  if (isMethod) return { is: 'function', file: apart.file, id: apart.id, self: owner };
  const embedded = childrenOf(type).find((id) => hasFlag(type.file.facts.declarations[id]!, Flag.Embedded));
  return embedded === undefined ? undefined : memberOf(declaredMember(owner, type, embedded, scope), name, scope);
}

function declaredMember(owner: Value, type: Definition, id: DeclarationId, scope: Scope): Value {
  const { file, closure } = type;
  const declaration = file.facts.declarations[id]!;
  if (declaration.signatures && !isTypeKind(declaration.kind))
    return { is: 'function', file, id, closure, self: owner };
  const frame: Frame = {
    id: objectKey(owner) ?? '',
    body: type.id,
    parameters: new Map(),
    self: owner,
    outer: closure,
  };
  if (owner.is !== 'call' || hasFlag(declaration, Flag.Static)) return declaredValue(id, scopeIn(file, frame, scope));
  const built = constructorRuns(owner, scope).find((run) => isSameClass(run.type, type));
  // Structs, dataclasses and settings take their fields as arguments.
  const given = built ? undefined : (owner.keywords.get(declaration.name) ?? byPosition(owner, type, id));
  const value = given ?? assignedField(owner, type, declaration.name, scope);
  if (value) return value;
  const first = declaredValue(id, built?.scope ?? scopeIn(file, frame, scope));
  // A field that has only a type is what tells its object from the others of that type.
  const isAssumed = first.is === 'call' && !first.made && first.callee.is === 'external';
  return isAssumed ? { ...first, id: `${file.path}@${id}.${declaration.name}`, parameterOf: undefined } : first;
}

function byPosition({ args }: Call, type: Definition, field: DeclarationId): Value | undefined {
  const { declarations } = type.file.facts;
  const fields = declarationOf(type).kind === 'struct' ? childrenOf(type) : [];
  return args[fields.filter((id) => declarations[id]!.kind === 'field').indexOf(field)];
}

export function childrenOf({ file, id }: Definition): DeclarationId[] {
  return Statements.of(file).children.get(id) ?? [];
}

/** What is assigned to a field by the function that makes the object, or by a method of its class. */
function assignedField(owner: Call, type: Definition, name: string, scope: Scope): Value | undefined {
  const { made, callee } = owner;
  const read = (write: Statement, run: Scope): Value | undefined => {
    const [, , target, value] = run.file.facts.terms[write.term] as TermOf<'binary'>;
    const member = run.file.facts.terms[target];
    const at = { ...run, before: write.offset, callers: scope.callers };
    const object = member?.[0] === 'member' ? evaluate(member[1], at) : UNKNOWN;
    return object.is === 'call' && object.id === owner.id ? evaluate(value, at) : undefined;
  };
  const writesIn = (file: ResolvedFile): Statement[] => Statements.of(file).outerWrites.get(name) ?? [];
  const byMaker = made ? writesIn(made.scope.file).filter(({ body }) => body === made.scope.frame?.body) : [];
  const own = byMaker.map((write) => read(write, made!.scope)).findLast(Boolean);
  if (own) return own;
  for (const each of lineageOf(callee, scope) as Definition[]) {
    for (const write of each.is === 'class' ? writesIn(each.file) : []) {
      const method = codeOfBody(write.body, scopeIn(each.file, undefined, scope));
      if (method.self?.is !== 'call' || !isSameClass(method.self.callee, each)) continue;
      const built = constructorRuns(owner, scope).find((run) => run.scope.frame!.body === write.body);
      const value = read(write, built?.scope ?? scopeOfCall({ ...method, self: owner }, undefined, scope));
      if (value && value.is !== 'unknown') return value;
    }
    if (isSameClass(each, type)) break;
  }
  return undefined;
}

/** The constructor that a class has or inherits, about to run on an object. */
export function constructorOf(type: Value, self: Value, scope: Scope): Definition | undefined {
  return lineageOf(type, scope)
    .map((each) => ownConstructor(each, self))
    .find(Boolean);
}

function ownConstructor(type: Value, self: Value): Definition | undefined {
  if (type.is !== 'class') return undefined;
  const names = ['constructor', '__init__', '__construct', 'initialize', declarationOf(type).name];
  const id = names
    .map((name) => Statements.of(type.file).declarationIn(type.id, name))
    .find((each) => each !== undefined);
  const isConstructor = id !== undefined && type.file.facts.declarations[id]!.signatures !== undefined;
  return isConstructor ? { is: 'function', file: type.file, id, closure: type.closure, self } : undefined;
}

/** The runs of the constructors that build an object, each with the arguments that the one before hands on. */
function constructorRuns(object: Call, scope: Scope): { type: Value; scope: Scope }[] {
  let call = object.made ? object : undefined;
  return lineageOf(object.callee, scope).flatMap((type) => {
    const constructor = ownConstructor(type, object);
    if (!constructor) return [];
    const run = scopeOfCall(constructor, call, scope);
    const statements = Statements.of(constructor.file).callsByBody.get(constructor.id) ?? [];
    const onward = statements.find(({ name }) => name === 'super');
    if (onward && mayFollow(constructor, scope)) call = callOf(onward.term, run, UNKNOWN);
    return [{ type, scope: run }];
  });
}

/** Whether it is a constructor or assigns a field, so that the objects that it makes are known by their owner. */
export function setsFields(code: Code): boolean {
  return (
    code.is !== 'lambda' &&
    (declarationOf(code).kind === 'constructor' || Statements.of(code.file).writers.has(code.id))
  );
}

/**
 * Objects of one class that are made with the same texts count as one for their fields. So the router in a field is
 * the same where the object is made and where a container injects it.
 */
export function objectKey(object: Value): string | undefined {
  if (object.is !== 'call' || object.callee.is !== 'class') return undefined;
  return `${object.callee.file.path}@${object.callee.id}{${argumentsKey(object)}}`;
}

/** Any object of a class, or of the type that a block adds to. */
export function selfOf(owner: DeclarationId, scope: Scope): Value {
  const { file, frame } = scope;
  const declaration = file.facts.declarations[owner];
  if (declaration?.kind === 'block') return assumedValue(declaration.type ?? NONE, scope) ?? UNKNOWN;
  const isClass = declaration !== undefined && isTypeKind(declaration.kind);
  return isClass ? anyInstance({ is: 'class', file, id: owner, closure: frame }, owner, scope) : UNKNOWN;
}

/** An object of the type that the resolver gives a term. */
export function assumedValue(term: TermId, scope: Scope): Value | undefined {
  const type = referredValue(scope.file.typeReferent(term), scope);
  return type && anyInstance(type, term, scope);
}

/** An object of which only the class is known. */
export function anyInstance(callee: Value, term: TermId, { file }: Scope): Value {
  if (callee.is !== 'class' && callee.is !== 'external') return callee.is === 'call' ? callee : UNKNOWN;
  const id = callee.is === 'class' ? `${callee.file.path}@${callee.id}{}` : `${file.path}@${term}`;
  return { is: 'call', id, callee, args: [], keywords: new Map(), isOpen: true, file: file.path, line: 1 };
}

/** A class and its bases, in the order in which their members are found: a shared base after all that extend it. */
export function lineageOf(type: Value, scope: Scope): Value[] {
  if (type.is !== 'class' || !declarationOf(type).bases?.length) return [type];
  const key = `bases ${idOfCode(type)}`;
  return [type, ...(remembered(type.closure ?? scope.reading, key, () => basesOf(type, scope)) ?? [])];
}

function basesOf(type: Definition, scope: Scope): Value[] {
  const around = scopeIn(type.file, type.closure, scope);
  const line = (declarationOf(type).bases ?? []).flatMap((id) => {
    const term = type.file.facts.terms[id];
    const base = evaluate(term?.[0] === 'instance' ? term[1] : id, around);
    return isSameClass(base, type) ? [UNKNOWN] : lineageOf(base, scope);
  });
  return line.filter((base, index) => !line.slice(index + 1).some((later) => isSameClass(base, later)));
}

/** The dotted names of the dependencies' classes that a class is or extends. */
export function externalBases(type: Value, scope: Scope): string[] {
  return lineageOf(type, scope).map(libraryNameOf).filter(Boolean);
}

/** The methods that the repository's classes give a class, without those that are overridden. */
export function methodsOf(type: Value, scope: Scope): Map<string, Definition> {
  const methods = new Map<string, Definition>();
  for (const each of lineageOf(type, scope).toReversed()) {
    if (each.is !== 'class') continue;
    for (const id of childrenOf(each)) {
      const { name, signatures } = each.file.facts.declarations[id]!;
      if (signatures) methods.set(name, { is: 'function', file: each.file, id, closure: each.closure, self: type });
    }
  }
  return methods;
}

function isSameClass(a: Value, b: Value): boolean {
  return a.is === 'class' && b.is === 'class' && a.id === b.id && a.file.path === b.file.path;
}
