import { NONE } from '../model/terms.js';
import type { TermId, TermOf } from '../model/terms.js';
import { expectedParameter } from './calls/callables.js';
import { callbackParameter, expectedArgument, resultOfCall } from './calls/calls.js';
import { evaluate } from './core/evaluation.js';
import type { FileView } from './core/file-view.js';
import { builtin, builtinName, libraryTypeName, preludeNamed } from './core/library.js';
import { combined, isSame, named, weakened, withPointers } from './core/values.js';
import type { Known } from './core/values.js';
import { positionIn, unwrap } from './members/containers.js';
import { filtered } from './members/filtered.js';
import { memberTerm } from './members/members.js';
import { moduleOf } from './names/modules.js';
import { force, instanceOf, selfOf, typeOf } from './types/declared-values.js';

/** What a term is, by its kind. `evaluate` remembers the result. */
export function compute(file: FileView, id: TermId): Known {
  const term = file.facts.terms[id]!;
  const typesOf = (ids: readonly TermId[]): Known[] => ids.map((each) => typeOf(file, each));
  switch (term[0]) {
    case 'declared':
      return named(term[1].map((declaration) => file.declared(declaration).touch()));
    case 'name': {
      const [, name, from, wanted] = term;
      return file.profile.names.lookUp({ file, name, wanted, from, term: id }) ?? { kind: 'unbound', name };
    }
    case 'local':
      return weakened(evaluate(file, term[1]), 'indirect');
    case 'module':
      return moduleOf(file, term[1]);
    case 'space':
      return { kind: 'space', key: term[1] };
    case 'prelude':
      return preludeNamed(file, term[1], 'type') ?? preludeNamed(file, term[1], 'any');
    case 'member':
      return memberTerm(file, term, term[3]);
    case 'self':
      return term[1] === NONE ? undefined : selfOf(file.declared(term[1]));
    case 'super': {
      const self = term[1] === NONE ? undefined : selfOf(file.declared(term[1]));
      return self?.kind === 'instance' ? { ...self, isSuper: true } : undefined;
    }
    case 'receiver':
      return { kind: 'receiver', self: term[1] === NONE ? undefined : selfOf(file.declared(term[1])) };
    case 'call':
    case 'new':
      return resultOfCall(file, id, term);
    case 'keyword':
      return evaluate(file, term[2]);
    case 'spread':
      return unwrap(file, typeOf(file, term[1]), 'element');
    case 'instance':
      return instanceOf(file, evaluate(file, term[1]), typesOf(term[2]));
    case 'typeOf': {
      const inner = typeOf(file, term[1]);
      return inner && { kind: 'static', instance: inner };
    }
    case 'unwrap':
      return unwrap(file, typeOf(file, term[1]), term[2]);
    case 'pointer':
      return withPointers(typeOf(file, term[1]), 1);
    case 'position':
      return positionIn(file, typeOf(file, term[1]), term[2]);
    case 'callbackParameter':
      return callbackParameter(file, term);
    case 'expectedArgument':
      return expectedArgument(file, term[1], term[2]);
    case 'expectedParameter':
      return expectedParameter(file, typeOf(file, term[1]), term[2]);
    case 'pending':
      return { kind: 'pending', parameterCount: term[1] };
    case 'function':
      return { kind: 'callable', overloads: [{ file, signature: term[1], substitution: undefined }] };
    case 'tuple':
      return { kind: 'tuple', items: typesOf(term[1]) };
    case 'array':
      return builtin(file, file.profile.types.array, [combined('union', typesOf(term[1]))]);
    case 'object':
      return { kind: 'object', file, term: id, substitution: undefined };
    case 'union':
    case 'intersection':
      return combined(term[0], typesOf(term[1]));
    case 'common': {
      const types = typesOf(term[1]);
      return types.every((type) => isSame(type, types[0])) ? combined('union', types) : undefined;
    }
    case 'first':
      return firstTyped(file, term[1]);
    case 'literal': {
      const type = builtin(file, term[1]);
      return type?.kind === 'instance' ? { ...type, literal: term[2] } : type;
    }
    case 'concat':
      return builtin(file, file.profile.types.string);
    case 'filtered':
      return filtered(file, term);
    case 'binary':
      return binary(file, term);
  }
}

function firstTyped(file: FileView, candidates: readonly TermId[]): Known {
  let guess: Known;
  for (const candidate of candidates) {
    const value = evaluate(file, candidate);
    const type = force(value);
    if (!type || type.kind === 'unbound' || (type.kind === 'library' && type.typeName === undefined)) continue;
    // Any member of a dependency seems to exist, so a later candidate may know better.
    if (type.kind !== 'external' || (!file.profile.links.hasCompiler && libraryTypeName(type))) return value;
    guess = value;
  }
  return guess;
}

function binary(file: FileView, [, operator, leftTerm, rightTerm]: TermOf<'binary'>): Known {
  const operands = { left: typeOf(file, leftTerm), right: typeOf(file, rightTerm) };
  const type = file.profile.types.ofBinary?.(operator, builtinName(operands.left), builtinName(operands.right));
  if (type === 'left' || type === 'right') return operands[type];
  return type === undefined ? undefined : builtin(file, type);
}
