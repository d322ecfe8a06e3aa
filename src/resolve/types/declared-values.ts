import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import { evaluate, mentionsDeclaration, wholeModule } from '../core/evaluation.js';
import type { Declared, FileView } from '../core/file-view.js';
import { externalInstance } from '../core/library.js';
import { Cell } from '../core/memo.js';
import { compose, substitute, substitutionOf } from '../core/substitution.js';
import { combined, firstKnown, instance, NO_ARGS, preferring } from '../core/values.js';
import type { Found, Known, Named, Overload, Substitution, Value } from '../core/values.js';
import { partsOf } from './parts.js';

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

/** What a term is, with declarations replaced by their types. */
export function typeOf(file: FileView, id: TermId): Known {
  return force(evaluate(file, id));
}

/** A bare name means a variable rather than a type, and `Result` rather than `Result<T>`. */
function remoteness(declared: Declared): number {
  const { file, data } = declared;
  if (file.profile.types.differByArity && declared.children('typeParameters').length > 0) return 2;
  return Number(data.kind === 'interface' || data.kind === 'type' || data.kind === 'struct');
}

function valueOf(found: Found): Known {
  const { declared } = found;
  const { kind, type = NONE } = declared.data;
  if (kind === 'typeParameter') return { kind: 'static', instance: { kind: 'typeParameter', declared } };
  if (declared.data.space !== undefined && !declared.file.isPrelude) {
    return { kind: 'space', key: declared.data.space };
  }
  if (declared.isType || ((kind === 'namespace' || kind === 'module') && type === NONE)) {
    const inner = instanceOfDeclared(found, NO_ARGS);
    return inner && { kind: 'static', instance: inner };
  }
  if (declared.isFunction && type === NONE) {
    return refined(declared, { kind: 'callable', overloads: overloadsOfFunction(found) });
  }
  if (kind === 'enumMember' && type === NONE && declared.parent) return instance(declared.parent.touch());
  return refined(declared, substitute(heldBy(declared), substitutionFor(found)));
}

function refined(declared: Declared, value: Known): Known {
  const { refine } = declared.file.profile.types;
  return refine ? refine(declared, value) : value;
}

/** The type of a variable, or what an alias stands for. It has a cell of its own so that `a = b; b = a` is a cycle. */
function heldBy(declared: Declared): Known {
  const { file, data } = declared;
  const term = data.type ?? data.signatures?.[0]?.returns ?? NONE;
  return file.repository.memo.get((declared.held ??= new Cell()), () => typeOf(file, term));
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
function substitutionFor({ declared, holder, receiver }: Found): Substitution | undefined {
  const owner = declared.parent;
  if (!owner || !holder) return undefined;
  if (owner.data.kind === 'block') return blockSubstitution(owner, holder, receiver);
  if (holder.kind === 'object') return holder.substitution;
  return substitutionOf(owner, holder.kind === 'instance' ? holder.args : NO_ARGS, receiver);
}

/** A value of the type that `type` names. */
export function instanceOf(asker: FileView, type: Known, args: readonly Known[]): Known {
  if (
    type?.kind === 'named' &&
    (type.found[0]!.declared.isFunction || type.found.some(({ declared }) => declared.isType))
  ) {
    return type.found[0]!.declared.file.profile.types.instanceOf(type, args);
  }
  const value = force(type);
  switch (value?.kind) {
    case 'static':
      return args.length > 0 && value.instance.kind === 'instance' ? { ...value.instance, args } : value.instance;
    case 'external':
      return externalInstance(value, args);
    case 'unbound':
      // An unknown generic type may be a mere wrapper around its arguments.
      return args.length > 0 && asker.profile.links.hasCompiler ? undefined : { kind: 'library', typeName: value.name };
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

/** Of the types among namesakes, that with as many type parameters as there are arguments, or else the first. */
export function instanceByArity({ found }: Named, args: readonly Known[]): Known {
  const types = found.filter(({ declared }) => declared.isType);
  const [chosen] = preferring(types, ({ declared }) => declared.children('typeParameters').length === args.length);
  return chosen && instanceOfDeclared(chosen, withDefaults(chosen.declared, args));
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

export function instanceOfDeclared(found: Found, args: readonly Known[]): Known {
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

function declaredBound(parameter: Declared): Known {
  const { file, data } = parameter.touch();
  return data.type === undefined ? file.profile.types.impliedBound?.(parameter) : typeOf(file, data.type);
}

const LONGEST_BOUND_CHAIN = 8;

/** What a block adds to: an instance of a type, a space, or a type parameter for a block that fits any type. */
export function blockSubject(block: Declared): Known {
  const subject = typeOf(block.file, block.touch().data.type ?? NONE);
  return subject?.kind === 'static' ? subject.instance : subject;
}

/** What a block's type parameters stand for, for one instance of its type. */
export function blockSubstitution(block: Declared, holder: Value, receiver: Known): Substitution {
  const open = block.children('typeParameters');
  const { file } = block;
  const types = open.length > 0 ? file.repository.recursion.match(file, open, blockSubject(block), holder) : new Map();
  return { types, receiver };
}
