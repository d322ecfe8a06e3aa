import { Flag } from '../model/facts.js';
import { NONE } from '../model/terms.js';
import { acceptsCount, argumentType, givenArguments, parameterFor, parameterType } from './arguments.js';
import type { Arguments } from './arguments.js';
import { Cost } from './assignability.js';
import { overloadsOf } from './callables.js';
import { resultOfOverload } from './calls.js';
import { candidatesOf } from './candidates.js';
import { boundOf, mentionsDeclaration, overloadsOfFunction } from './declared-values.js';
import { preludeNamed } from './externals.js';
import type { Declared, FileView } from './file-view.js';
import { ancestorsOf } from './hierarchy.js';
import { mentionsAny } from './inference.js';
import { preferring } from './preferring.js';
import { best, closest, rivalsOf } from './ranking.js';
import { isSame } from './values.js';
import type { Found, Known, Overload } from './values.js';

/** Picks by the number of arguments, then by their types. */
export function chooseOverload(overloads: readonly Overload[], args: Arguments): Overload | undefined {
  const { file } = args;
  const usable = overloads.filter((overload) => isAccessible(overload, file) && acceptsCount(overload, args));
  const counted = withTypeArguments(usable, args);
  const callable = file.profile.overloads === 'inherited' ? passedAlike(counted, args) : counted;
  if (callable.length <= 1) return callable[0] ?? overloads[0];
  const given = givenArguments(args);
  const candidates = callable.flatMap((overload) => (given ? candidatesOf(file, overload, given) : []));
  const fitting = candidates.filter(({ costs }) => !costs.includes(Cost.Impossible));
  // Signatures without bodies of their own are tried in the order in which they are written.
  if (file.profile.overloads === 'none') return (fitting[0] ?? closest(candidates)[0])?.overload ?? callable[0];
  if (fitting.length > 0) {
    const leader = best(file, fitting, file.profile.isHeader && args.forms);
    return withRivals(leader.overload, rivalsOf(leader, fitting));
  }
  const [likeliest, ...others] = candidates.length > 0 ? closest(candidates).map(({ overload }) => overload) : callable;
  return withRivals(
    likeliest!,
    others.filter((other) => !haveSameParameters(likeliest!, other)),
  );
}

function withRivals(overload: Overload, rivals: readonly Overload[]): Overload {
  return rivals.length > 0 ? { ...overload, rivals } : overload;
}

/** Whether a call fits none of the methods found, on a type that inherits others of which nothing is known. */
export function meansUnseenOverload(found: readonly Found[], args: Arguments): boolean {
  const { receiver, declared } = found[0]!;
  // A macro may put `::` before the name of a C function that a method also has.
  if (args.file.profile.isHeader && declared.isFunction && preludeNamed(args.file, declared.data.name, 'value')) {
    const isMethod = found.some((each) => each.declared.parent?.isType);
    return !declared.file.isPrelude && isMethod && !takesCount(found, args);
  }
  const subject = boundOf(receiver);
  if (args.file.profile.overloads !== 'inherited' || !declared.isFunction || !subject) return false;
  if (takesCount(found, args)) return false;
  if (subject.kind !== 'instance') return declared.has(Flag.Extension);
  const isLent = declared.has(Flag.Extension) && subject.type.file.isPrelude;
  return isLent || ancestorsOf(subject.type).slice(0, -1).some(hasUnseenMembers);
}

/** Whether a C++ construction copies its argument, with a constructor that the class does not spell out. */
export function copiesImplicitly(chosen: Overload, args: Arguments): boolean {
  const { constructs, signature } = chosen;
  if (!args.file.profile.isHeader || args.terms.length !== 1 || constructs?.kind !== 'instance') return false;
  const isOwnType = (type: Known): boolean =>
    type?.kind === 'instance' && type.type === constructs.type && !type.pointers;
  if (!isOwnType(argumentType(args, 0))) return false;
  const wanted = parameterType(chosen, signature.parameters[0]);
  return !acceptsCount(chosen, args) || (wanted?.kind === 'instance' && wanted.type !== constructs.type);
}

/** The prelude leaves members out, except from interfaces as small as `Runnable` and `IDisposable`. */
export function hasUnseenMembers(base: Known): boolean {
  if (base?.kind !== 'instance') return true;
  const { type } = base;
  const isSmall = type.data.kind === 'interface' && type.children('all').filter((each) => each.isFunction).length <= 1;
  return type.file.isPrelude && !isSmall;
}

/** C# writes `ref` and `out` in the call too. A method group has no arguments to show them. */
function passedAlike(overloads: readonly Overload[], { file, terms, forms }: Arguments): readonly Overload[] {
  if (file.term(terms[0] ?? NONE)?.[0] === 'spread') return overloads;
  return preferring(overloads, ({ signature, file: home }) => home.isPrelude || signature.forms === forms);
}

function takesCount(found: readonly Found[], args: Arguments): boolean {
  return found.flatMap(overloadsOfFunction).some((overload) => acceptsCount(overload, args));
}

/** Written type arguments rule out the overloads that take another number of them. */
function withTypeArguments(overloads: readonly Overload[], args: Arguments): readonly Overload[] {
  const { file, typeArgumentCount } = args;
  if (file.profile.overloads !== 'inherited') {
    // C++ infers the arguments that are left out.
    const takesThem = ({ signature }: Overload): boolean => signature.typeParameters !== undefined;
    return typeArgumentCount && file.profile.isHeader ? preferring(overloads, takesThem) : overloads;
  }
  if (!typeArgumentCount) {
    return file.profile.boxes ? overloads : preferring(overloads, (overload) => canInfer(overload, args));
  }
  return preferring(overloads, ({ signature }) => signature.typeParameters?.length === typeArgumentCount);
}

/** In C#, each type parameter must come from an argument, and a lambda without types gives only its result. */
function canInfer(overload: Overload, args: Arguments): boolean {
  const { file, signature, extended } = overload;
  if (!signature.typeParameters || args.file.term(args.terms[0] ?? NONE)?.[0] === 'spread') return true;
  const gives = (index: number, wanted: Declared): boolean => {
    const parameter = parameterFor(overload, args, index);
    if (!parameter || !mentionsDeclaration(file, parameter.type, wanted)) return false;
    const [delegate] = isUntypedLambda(args, index) ? overloadsOf(args.file, parameterType(overload, parameter)) : [];
    const result = delegate && resultOfOverload(delegate);
    return result?.kind !== 'instance' || mentionsAny(result, [wanted]);
  };
  return signature.typeParameters.every(
    (id) =>
      (extended && mentionsDeclaration(file, signature.parameters[0]!.type, file.declared(id))) ||
      args.terms.some((_term, index) => gives(index, file.declared(id))),
  );
}

function isUntypedLambda({ file, terms }: Arguments, index: number): boolean {
  const term = file.term(terms[index]!);
  if (term?.[0] === 'pending') return term[1] > 0;
  return term?.[0] === 'function' && term[1].parameters[0]?.type === NONE;
}

function isAccessible({ found }: Overload, asker: FileView): boolean {
  const declared = found?.declared;
  if (declared?.data.visibility !== 'private' || asker.profile.overloads !== 'inherited') return true;
  return declared.file === asker || declared.file.isPrelude || (declared.parent?.has(Flag.Partial) ?? false);
}

/** Whether two overloads take the same parameters, as an override and what it overrides do. */
export function haveSameParameters(a: Overload, b: Overload): boolean {
  const [these, those] = [a.signature.parameters, b.signature.parameters];
  return (
    these.length === those.length &&
    these.every((each, index) => each.variadic === those[index]!.variadic) &&
    these.every((each, index) => mayBeSame(parameterType(a, each), parameterType(b, those[index])))
  );
}

function mayBeSame(a: Known, b: Known): boolean {
  if (!a || !b || a.kind === 'typeParameter' || b.kind === 'typeParameter') return true;
  if (a.kind === 'instance' && b.kind === 'instance') {
    return a.type === b.type && a.args.every((argument, index) => mayBeSame(argument, b.args[index]));
  }
  return a.kind === b.kind && (isSame(a, b) || (a.kind !== 'library' && a.kind !== 'external'));
}
