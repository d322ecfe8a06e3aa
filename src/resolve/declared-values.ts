import { Flag } from '../model/facts.js';
import { termsWithin } from '../model/term-parts.js';
import { NONE } from '../model/terms.js';
import type { TermId } from '../model/terms.js';
import { blockSubject, blockSubstitution } from './blocks.js';
import { overloadsOf } from './callables.js';
import { resultOfOverload } from './calls.js';
import { evaluate, typeOf } from './evaluate.js';
import { externalInstance } from './externals.js';
import type { Declared, FileView } from './file-view.js';
import { partsOf } from './hierarchy.js';
import { Cell } from './memo.js';
import { wholeModule } from './modules.js';
import { isSpecialization, specializedInstance } from './specializations.js';
import { compose, substitute, substitutionOf } from './substitution.js';
import { combined, firstKnown, instance, NO_ARGS } from './values.js';
import type { Found, Known, Overload, Substitution, Value } from './values.js';

/** Goes from declarations to what they are: a variable's type, a function's signatures, a class itself. */
export function force(value: Known): Known {
  if (value?.kind === 'union' && value.parts.some((part) => part.kind === 'named')) {
    return combined('union', value.parts.map(force));
  }
  if (value?.kind !== 'named') return value;
  const { found } = value;
  if (found.length === 1) return valueOf(found[0]!);
  const data = found.filter(({ declared }) => !declared.isFunction && declared.data.kind !== 'setter');
  const functions = found.filter(({ declared }) => declared.isFunction);

  const others = data.toSorted((a, b) => remoteness(a.declared) - remoteness(b.declared));
  const own = firstKnown(others, valueOf);
  if (functions.length === 0 || (own && own.kind !== 'static')) return own;
  return combined('intersection', [{ kind: 'callable', overloads: functions.flatMap(overloadsOfFunction) }, own]);
}

/** A bare name means a variable rather than a type, and in C# `Result` rather than `Result<T>`. */
function remoteness(declared: Declared): number {
  const { file, data } = declared;
  if (file.profile.overloads === 'inherited' && declared.children('typeParameters').length > 0) return 2;
  return Number(data.kind === 'interface' || data.kind === 'type' || data.kind === 'struct');
}

function valueOf(found: Found): Known {
  const { declared } = found;
  const { kind, type = NONE } = declared.data;
  if (kind === 'typeParameter') return { kind: 'static', instance: { kind: 'typeParameter', declared } };
  if (declared.data.space !== undefined && !declared.file.isPrelude) {
    return { kind: 'space', key: declared.data.space, language: declared.file.language };
  }
  if (declared.isType || ((kind === 'namespace' || kind === 'module') && type === NONE)) {
    const inner = instanceOfDeclared(found, NO_ARGS);
    return inner && { kind: 'static', instance: inner };
  }
  if (declared.isFunction && type === NONE) {
    const callable: Value = { kind: 'callable', overloads: overloadsOfFunction(found) };
    const wrapper = decoratedAs(declared);
    return wrapper ? combined('intersection', [callable, wrapper]) : withProperties(declared, callable);
  }
  if (kind === 'enumMember' && type === NONE && declared.parent) return instance(declared.parent.touch());
  return withProperties(declared, substitute(heldBy(declared), substitutionFor(found)));
}

/** The type of a variable, or what an alias stands for. It has a cell of its own so that `a = b; b = a` is a cycle. */
function heldBy(declared: Declared): Known {
  const { file, data } = declared;
  const term = data.type ?? data.signatures?.[0]?.returns ?? NONE;
  return file.repository.memo.get((declared.held ??= new Cell()), () => typeOf(file, term));
}

/** The object of the repository that a function's outermost decorator puts in its place: a command, a task. */
function decoratedAs(declared: Declared): Known {
  const { file, data } = declared;
  if (!data.markers || !file.profile.decoratorsReplace) return undefined;
  return file.repository.memo.get((declared.held ??= new Cell()), () => {
    const [decorator] = overloadsOf(file, evaluate(file, declared.touch().data.markers![0]!));
    const result = decorator && resultOfOverload(decorator);
    return result?.kind === 'instance' && !result.type.file.isPrelude ? result : undefined;
  });
}

/** JavaScript adds members to a function or a variable by assigning them. */
function withProperties(declared: Declared, value: Known): Known {
  if (!declared.file.profile.separateStatics) return value;
  const hasProperties = declared.children('statics').length > 0;
  return hasProperties ? combined('intersection', [{ kind: 'static', instance: instance(declared) }, value]) : value;
}

export function overloadsOfFunction(found: Found): Overload[] {
  const { declared } = found;
  const substitution = substitutionFor(found);
  const extended = declared.has(Flag.Extension) && !found.holder ? found.receiver : undefined;
  return (declared.data.signatures ?? []).map((signature) => ({
    file: declared.file,
    signature,
    substitution,
    found,
    extended,
  }));
}

/** What the type parameters around a member stand for, given the value that it was found on. */
export function substitutionFor({ declared, holder, receiver }: Found): Substitution | undefined {
  const owner = declared.parent;
  if (!owner || !holder) return undefined;
  if (owner.data.kind === 'block') return blockSubstitution(owner, holder, receiver);
  if (holder.kind === 'object') return holder.substitution;
  return substitutionOf(owner, holder.kind === 'instance' ? holder.args : NO_ARGS, receiver);
}

/** A value of the type that `type` names. */
export function instanceOf(asker: FileView, type: Known, args: readonly Known[]): Known {
  if (type?.kind === 'named') {
    const types = type.found.filter(({ declared }) => declared.isType);
    if (types.some(isSpecialization)) {
      const primary = types.find((found) => !isSpecialization(found)) ?? (args.length === 0 ? types[0] : undefined);
      return specializedInstance(types, args) ?? (primary && instanceOfDeclared(primary, args));
    }
    // C# has `Result` beside `Result<T>`.
    const sameArity =
      types.length > 1
        ? types.find(({ declared }) => declared.children('typeParameters').length === args.length)
        : undefined;
    const chosen = sameArity ?? types[0];
    if (chosen) return instanceOfDeclared(chosen, withDefaults(chosen.declared, args));
    const [first] = type.found;
    if (first!.declared.isFunction) return asker.profile.separateStatics ? instance(first!.declared) : undefined;
  }
  const value = force(type);
  switch (value?.kind) {
    case 'static':
      return args.length > 0 && value.instance.kind === 'instance' ? { ...value.instance, args } : value.instance;
    case 'external':
      return externalInstance(value, args);
    case 'unbound':
      // An unknown generic type may be a mere wrapper around its arguments.
      return args.length > 0 && asker.profile.hasCompiler ? undefined : { kind: 'library', typeName: value.name };
    case 'module':
      return instanceOf(asker, wholeModule(value.file), args);
    case 'union':
      return combined(
        'union',
        value.parts.map((part) => instanceOf(asker, part, args)),
      );
    case 'intersection':
      return combined(
        'intersection',
        value.parts.map((part) => (part.kind === 'callable' ? undefined : instanceOf(asker, part, args))),
      );
    default:
      return value;
  }
}

/** Type arguments that are left out take their parameters' defaults. */
function withDefaults(type: Declared, args: readonly Known[]): readonly Known[] {
  const parameters = type.children('typeParameters');
  if (parameters[args.length]?.data.initializer === undefined) return args;
  const complete = [...args];
  for (const { file, data } of parameters.slice(args.length)) {
    // A default that names its own type would be a cycle, and make that type unknown.
    const fallback =
      data.initializer === undefined || mentionsDeclaration(file, data.initializer, type)
        ? undefined
        : typeOf(file, data.initializer);
    complete.push(substitute(fallback, substitutionOf(type, complete)));
  }
  return complete;
}

export function mentionsDeclaration(file: FileView, term: TermId, declared: Declared): boolean {
  return [...termsWithin(file.facts.terms, [term])].some((id) => {
    const inner = file.term(id);
    return inner?.[0] === 'declared'
      ? inner[1].includes(declared.id)
      : inner?.[0] === 'name' && inner[1] === declared.data.name;
  });
}

function instanceOfDeclared(found: Found, args: readonly Known[]): Known {
  const { declared } = found;
  const { kind, type = NONE } = declared.data;
  if (kind !== 'type' || type === NONE)
    return instance(declared.isType ? (partsOf(declared)[0] ?? declared) : declared, args);
  const substitution = compose(substitutionOf(declared, args), substitutionFor(found));
  return substitute(heldBy(declared), substitution);
}

/** What `this` or `self` is inside a declaration. */
export function selfOf(owner: Declared): Known {
  if (owner.touch().data.kind === 'block') return blockSubject(owner);
  if (!owner.isType && !owner.isFunction) return valueOf({ declared: owner });
  const args = owner.children('typeParameters').map((declared): Value => ({ kind: 'typeParameter', declared }));
  return instance(owner.isType ? (partsOf(owner)[0] ?? owner) : owner, args);
}

/** The type that a type parameter or a receiver is known to have at least. */
export function boundOf(value: Known): Known {
  let bound = value;
  for (let steps = 0; bound?.kind === 'typeParameter' || bound?.kind === 'receiver'; steps++) {
    if (steps > LONGEST_BOUND_CHAIN) return undefined;
    bound = bound.kind === 'receiver' ? bound.self : declaredBound(bound.declared);
  }
  return bound;
}

/** The parameters that a Go method's receiver names have the bounds that its type gives them. */
function declaredBound(parameter: Declared): Known {
  const { file, data, parent } = parameter.touch();
  if (data.type !== undefined || parent?.data.kind !== 'block' || !file.profile.structuralInterfaces) {
    return typeOf(file, data.type ?? NONE);
  }
  const subject = blockSubject(parent);
  const index = parent.children('typeParameters').indexOf(parameter);
  const declared = subject?.kind === 'instance' ? subject.type.children('typeParameters')[index] : undefined;
  return declared && { kind: 'typeParameter', declared };
}

const LONGEST_BOUND_CHAIN = 8;
