import { scopeOfCall } from './calls.js';
import { evaluate } from './evaluate.js';
import { submoduleOf } from './modules.js';
import { scopeIn } from './scope.js';
import type { Scope } from './scope.js';
import { Statements } from './statements.js';
import { declarationOf, UNKNOWN } from './values.js';
import type { Definition, Value } from './values.js';
import { declaredValue, moduleVariable } from './variables.js';

const DEEPEST_BASE = 12;

export function memberOf(owner: Value, name: string, scope: Scope): Value {
  if (owner.is === 'external') return { is: 'external', name: `${owner.name}.${name}` };
  if (owner.is === 'module') {
    const variable = owner.file && moduleVariable(owner.file, name, scope);
    const known = variable?.is === 'unknown' ? undefined : variable;
    return known ?? submoduleOf(owner.path, name, scope.file) ?? variable ?? { ...UNKNOWN, holder: { name } };
  }
  // The value of a member of an enum.
  if (owner.is === 'text' && name === 'value') return owner;
  return ownMember(owner, name, scope) ?? { is: 'member', owner, name };
}

/** What the repository's classes give a class or an object under a name. */
export function ownMember(owner: Value, name: string, scope: Scope): Value | undefined {
  const type = owner.is === 'call' ? owner.callee : owner;
  for (const each of type.is === 'class' ? lineageOf(type, scope) : []) {
    const id = each.is === 'class' ? Statements.of(each.file.facts).declarationIn(each.id, name) : undefined;
    if (id === undefined || each.is !== 'class') continue;
    const isMethod = each.file.facts.declarations[id]!.signatures !== undefined;
    if (isMethod) return { is: 'function', file: each.file, id, closure: each.closure, self: owner };
    const constructor = Statements.of(each.file.facts).declarationIn(each.id, '__init__');
    if (owner.is === 'call' && constructor !== undefined)
      return declaredValue(id, scopeOfCall({ ...each, is: 'function', id: constructor, self: owner }, owner, scope));
    // Dataclasses and settings take their fields as arguments.
    const given = owner.is === 'call' ? owner.keywords.get(name) : undefined;
    const frame = { id: '', owner: each.id, parameters: new Map(), self: owner, outer: each.closure };
    return given ?? declaredValue(id, scopeIn(each.file, frame, scope));
  }
  return undefined;
}

/** A class and its bases, in the order in which their members are found: a shared base after all that extend it. */
export function lineageOf(type: Value, scope: Scope, depth = 0): Value[] {
  if (type.is !== 'class' || depth > DEEPEST_BASE) return [type];
  const around = scopeIn(type.file, type.closure, scope);
  const line = (declarationOf(type).bases ?? []).flatMap((id) => {
    const term = type.file.facts.terms[id];
    const base = evaluate(term?.[0] === 'instance' ? term[1] : id, around);
    return isSameClass(base, type) ? [UNKNOWN] : lineageOf(base, scope, depth + 1);
  });
  return [type, ...line.filter((base, index) => !line.slice(index + 1).some((later) => isSameClass(base, later)))];
}

/** The dotted names of the dependencies' classes that a class is or extends. */
export function externalBases(type: Value, scope: Scope): string[] {
  return lineageOf(type, scope).flatMap((base) => (base.is === 'external' ? [base.name] : []));
}

/** The methods that the repository's classes give a class, without those that are overridden. */
export function methodsOf(type: Value, scope: Scope): Map<string, Definition> {
  const methods = new Map<string, Definition>();
  for (const each of lineageOf(type, scope).toReversed()) {
    if (each.is !== 'class') continue;
    each.file.facts.declarations.forEach(({ parent, name, signatures }, id) => {
      if (parent === each.id && signatures)
        methods.set(name, { is: 'function', file: each.file, id, closure: each.closure, self: type });
    });
  }
  return methods;
}

function isSameClass(a: Value, b: Value): boolean {
  return a.is === 'class' && b.is === 'class' && a.id === b.id && a.file.path === b.file.path;
}
