import { NONE } from '../model/terms.js';
import type { Term, TermId, TermOf } from '../model/terms.js';
import { libraryTypeName } from './assignability.js';
import { callbackParameter, expectedArgument, expectedParameter, resultOfCall } from './calls.js';
import { force, instanceOf, selfOf } from './declared-values.js';
import { builtin, preludeNamed } from './externals.js';
import type { FileView } from './file-view.js';
import { filtered } from './filtered.js';
import type { Wanted } from './meaning.js';
import { memberOf } from './members.js';
import { Cell } from './memo.js';
import { moduleOf } from './modules.js';
import { lookUpName } from './names.js';
import { positionIn, unwrap } from './protocols.js';
import { combined, named, weakened, withPointers } from './values.js';
import type { Found, Known } from './values.js';

/** The first elements of a literal tell its type well enough. */
const SAMPLED_ELEMENTS = 8;

/** What a term is. A name gives the declarations that it means. */
export function evaluate(file: FileView, id: TermId): Known {
  if (id === NONE) return undefined;
  return file.repository.memo.get((file.values[id] ??= new Cell()), () => compute(file, id, file.facts.terms[id]!));
}

/** What a term is, with declarations replaced by their types. */
export function typeOf(file: FileView, id: TermId): Known {
  return force(evaluate(file, id));
}

/** What a term is where it is called. */
export function evaluateCallee(file: FileView, id: TermId): Known {
  const value = evaluate(file, id);
  const term = file.term(id);
  if (!file.profile.separateMethods || value?.kind !== 'named') return value;
  const isCallable = ({ declared }: Found): boolean =>
    declared.isFunction || declared.isType || declared.data.kind === 'enumMember';
  if (value.found.some(isCallable)) return value;
  if (term?.[0] === 'member') return member(file, term, 'callable') ?? value;
  const method = term?.[0] === 'name' ? lookUpName(file, id, term[1], term[2], 'callable') : undefined;
  return method?.kind === 'named' ? method : value;
}

function compute(file: FileView, id: TermId, term: Term): Known {
  const typesOf = (ids: readonly TermId[]): Known[] => ids.map((each) => typeOf(file, each));
  switch (term[0]) {
    case 'declared':
      return named(term[1].map((declaration) => file.declared(declaration).touch()));
    case 'name':
      return lookUpName(file, id, term[1], term[2], term[3]);
    case 'local':
      return weakened(evaluate(file, term[1]), 'indirect');
    case 'module':
      return moduleOf(file, term[1]);
    case 'space':
      return { kind: 'space', key: term[1], language: file.language };
    case 'prelude':
      return preludeNamed(file, term[1], 'type') ?? preludeNamed(file, term[1], 'any');
    case 'member':
      return member(file, term, term[3]);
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
      return builtin(file, file.profile.arrayType, [combined('union', typesOf(term[1].slice(0, SAMPLED_ELEMENTS)))]);
    case 'object':
      return { kind: 'object', file, term: id, substitution: undefined };
    case 'union':
    case 'intersection':
      return combined(term[0], typesOf(term[1]));
    case 'first':
      return firstTyped(file, term[1]);
    case 'literal': {
      const type = builtin(file, term[1]);
      return type?.kind === 'instance' ? { ...type, literal: term[2] } : type;
    }
    case 'concat':
      return builtin(file, file.profile.stringType);
    case 'filtered':
      return filtered(file, term);
    case 'binary':
      return binary(file, term);
  }
}

/** A member is exact where scoping rules alone find it: in a module, on a type itself, or on `this`. */
function member(file: FileView, [, ownerTerm, name]: TermOf<'member'>, wanted: Wanted): Known {
  const owner = evaluate(file, ownerTerm);
  const subject = force(owner);
  const value = memberOf(file, subject, name, wanted);
  if (value?.kind !== 'named' && value?.kind !== 'union') return value;
  const tag = file.term(ownerTerm)?.[0];
  const namesType =
    owner?.kind === 'named' && owner.link === 'exact' && owner.found[0]!.declared.data.type === undefined;
  const isExact =
    tag === 'self' ||
    tag === 'super' ||
    subject?.kind === 'module' ||
    subject?.kind === 'space' ||
    (subject?.kind === 'static' && namesType);
  return isExact ? value : weakened(value, 'inferred');
}

function firstTyped(file: FileView, candidates: readonly TermId[]): Known {
  let guess: Known;
  for (const candidate of candidates) {
    const value = evaluate(file, candidate);
    const type = force(value);
    if (!type || type.kind === 'unbound' || (type.kind === 'library' && type.typeName === undefined)) continue;
    // Any member of a dependency seems to exist, so a later candidate may know better.
    if (type.kind !== 'external' || (!file.profile.hasCompiler && libraryTypeName(type))) return value;
    guess = value;
  }
  return guess;
}

function binary(file: FileView, [, operator, leftTerm, rightTerm]: TermOf<'binary'>): Known {
  const operands = { left: typeOf(file, leftTerm), right: typeOf(file, rightTerm) };
  const nameOf = (value: Known): string | undefined =>
    value?.kind === 'instance' && value.type.file.isPrelude ? value.type.data.name : undefined;
  const type = file.profile.binaryType?.(operator, nameOf(operands.left), nameOf(operands.right));
  if (type === 'left' || type === 'right') return operands[type];
  return type === undefined ? undefined : builtin(file, type);
}
