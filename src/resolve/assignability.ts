import { parameterType } from './arguments.js';
import { overloadsOf } from './callables.js';
import { resultOfOverload } from './calls.js';
import { boundOf, overloadsOfFunction } from './declared-values.js';
import { builtin, CALLED } from './externals.js';
import type { FileView } from './file-view.js';
import { functionCost } from './function-cost.js';
import { ancestorsOf, viewedAs } from './hierarchy.js';
import { declaredMember } from './members.js';
import { isSame } from './values.js';
import type { Instance, Known, Overload, Value } from './values.js';

/** What it costs to pass a value for a parameter. Up to `Plausible` it is known to fit. */
export const Cost = {
  Same: 0,
  /** For each step up to a supertype, or along the profile's conversions. */
  Step: 1,
  Generic: 20,
  RootType: 25,
  /** Added for a conversion between a primitive and its class, or one that a type declares. */
  Boxing: 100,
  /** One library type for another: their relation is not known, but code that compiles seldom leaves a choice. */
  Plausible: 1000,
  Unknown: 2000,
  Impossible: Infinity,
} as const;

/** Type arguments and bounds are compared this deep, as they may contain themselves. */
const DEEPEST = 4;

export function passingCost(asker: FileView, actual: Known, expected: Known, depth = 0): number {
  const isRoot = isBuiltin(expected, asker.profile.objectType);
  if (!expected || depth > DEEPEST) return Cost.Unknown;
  if (!actual) return isRoot ? Cost.RootType : Cost.Unknown;
  if (isSame(actual, expected) && !haveOtherLiterals(actual, expected)) return Cost.Same;
  const costOf = (given: Known, wanted: Known): number => passingCost(asker, given, wanted, depth);
  if (expected.kind === 'union') return Math.min(...expected.parts.map((part) => costOf(actual, part)));
  if (actual.kind === 'pending' || actual.kind === 'callable') return functionCost(asker, actual, expected, depth);
  if (expected.kind === 'intersection') return Math.max(...expected.parts.map((part) => costOf(actual, part)));
  if (isBuiltin(actual, asker.profile.nullType)) return nullCost(asker, expected);

  const unboxed = boxingCost(asker, actual, expected, depth);
  if (unboxed !== undefined) return unboxed;
  if (isRoot) return Cost.RootType;
  if (expected.kind === 'typeParameter') {
    const bound = boundOf(expected);
    return bound && passingCost(asker, actual, bound, depth + 1) === Cost.Impossible ? Cost.Impossible : Cost.Generic;
  }

  const given = boundOf(actual);
  switch (given?.kind) {
    case 'union':
    case 'intersection':
      return Math.min(...given.parts.map((part) => costOf(part, expected)));
    case 'static':
      return expected.kind === 'static' || expected.kind === 'callable' ? Cost.Step : Cost.Unknown;
    case 'instance':
      return expected.kind === 'instance'
        ? convertedCost(asker, given, expected, depth)
        : foreignCost(asker, given, expected);
    default:
      return isOpaque(asker, actual, given, expected) ? Cost.Impossible : libraryCost(asker, given, expected);
  }
}

/** The simple name of a library's type that the prelude does not describe. */
export function libraryTypeName(value: Known): string | undefined {
  if (value?.kind === 'library') return value.typeName;
  if (value?.kind !== 'external' || value.path.indexOf(CALLED) !== value.path.length - 1) return undefined;
  const name = value.path.at(-2);
  return name !== undefined && /^\p{Lu}/u.test(name) ? name : undefined;
}

export function isBuiltin(value: Known, name: string | undefined): boolean {
  return name !== undefined && builtinName(value) === name;
}

function builtinName(value: Known): string | undefined {
  return value?.kind === 'instance' && value.type.file.isPrelude ? value.type.data.name : undefined;
}

/** Languages whose overloads have bodies of their own relate types by name; the others by shape. */
export function isNominal(asker: FileView): boolean {
  return asker.profile.overloads !== 'none';
}

function isPrimitive(asker: FileView, value: Known): boolean {
  return asker.profile.boxes?.[builtinName(value) ?? ''] !== undefined;
}

function haveOtherLiterals(a: Value, b: Value): boolean {
  if (a.kind !== 'instance' || b.kind !== 'instance') return false;
  // Where overloads are told apart by literal types, any string is no particular string.
  const mayBeAny = a.literal === undefined && a.type.file.profile.overloads !== 'none';
  return b.literal !== undefined && !mayBeAny && a.literal !== b.literal;
}

/** A tuple, an anonymous object and a value of the caller's own unbounded `T` are of no named type. */
function isOpaque(asker: FileView, actual: Value, bound: Known, expected: Value): boolean {
  if (asker.profile.overloads !== 'inherited') return false;
  if (actual.kind === 'object') return expected.kind === 'instance';
  return actual.kind === 'typeParameter' && !bound && actual.declared.file === asker;
}

/** A struct other than a number may have been written as nullable, which its type here does not say. */
function nullCost(asker: FileView, expected: Value): number {
  if (isPrimitive(asker, expected)) return Cost.Impossible;
  const isValueType = expected.kind === 'instance' && expected.type.data.kind === 'struct';
  if (!isValueType || isBuiltin(expected, 'Nullable')) return Cost.Step;
  return asker.profile.conversions?.[builtinName(expected) ?? ''] ? Cost.Impossible : Cost.Unknown;
}

/** The cost where just one of the two is a primitive. */
function boxingCost(asker: FileView, actual: Value, expected: Value, depth: number): number | undefined {
  const { boxes } = asker.profile;
  if (!boxes || isPrimitive(asker, actual) === isPrimitive(asker, expected)) return undefined;
  const name = builtinName(boundOf(actual));
  const counterpart = boxes[name ?? ''] ?? Object.keys(boxes).find((primitive) => boxes[primitive] === name);
  return counterpart ? Cost.Boxing + passingCost(asker, builtin(asker, counterpart), expected, depth) : undefined;
}

/** Where a value does not fit as it is, a literal may be narrowed, or one of the two types may declare a conversion. */
function convertedCost(asker: FileView, given: Instance, expected: Instance, depth: number): number {
  const direct = instanceCost(asker, given, expected, depth);
  const { literalConversions, conversionMember } = asker.profile;
  if (direct < Cost.Unknown) return direct;
  const narrower = given.literal === undefined ? undefined : literalConversions?.[builtinName(given) ?? ''];
  if (narrower?.includes(builtinName(expected) ?? '')) return Cost.Step;
  if (depth === 0 && hasConvertingConstructor(asker, given, expected)) return Cost.Boxing;
  if (conversionMember === undefined || depth > 0) return direct;
  const converts = (overload: Overload): boolean =>
    passingCost(asker, given, parameterType(overload, overload.signature.parameters[0]), DEEPEST) < Cost.Boxing &&
    passingCost(asker, resultOfOverload(overload), expected, DEEPEST) < Cost.Boxing;
  const declared = [given, expected].flatMap((type) => declaredMember(type, conversionMember, 'callable')?.found ?? []);
  return declared.flatMap(overloadsOfFunction).some(converts) ? Cost.Boxing : direct;
}

/** C++ makes a value of a class from any other that one of its constructors takes, unless that is `explicit`. */
function hasConvertingConstructor(asker: FileView, given: Instance, expected: Instance): boolean {
  if (!asker.profile.isHeader || expected.type.file.isPrelude) return false;
  return overloadsOf(asker, { kind: 'static', instance: expected }).some((overload) => {
    const [first, ...rest] = overload.signature.parameters;
    const { data, parent } = overload.found?.declared ?? {};
    // A definition outside the class does not repeat `explicit`.
    const isImplicit = parent?.isType && !/\bexplicit\b/.test(data?.signature ?? '');
    if (!isImplicit || !first || !rest.every(({ optional }) => optional)) return false;
    return passingCost(asker, given, parameterType(overload, first), DEEPEST) < Cost.Boxing;
  });
}

function instanceCost(asker: FileView, given: Instance, expected: Instance, depth: number): number {
  if (given.type === expected.type) {
    return haveOtherLiterals(given, expected) ? Cost.Impossible : typeArgumentsCost(asker, given, expected, depth);
  }
  const converted = asker.profile.conversions?.[builtinName(given) ?? '']?.indexOf(builtinName(expected) ?? '') ?? -1;
  if (converted >= 0) return (converted + 1) * Cost.Step;
  const ancestors = ancestorsOf(given.type);
  const distance = ancestors.findIndex((ancestor) => ancestor?.kind === 'instance' && ancestor.type === expected.type);
  if (distance >= 0) {
    const steps = Math.min((distance + 1) * Cost.Step, Cost.Generic - 1);
    return Math.max(steps, typeArgumentsCost(asker, viewedAs(given, expected.type)!, expected, depth));
  }
  const isOwn = !expected.type.file.isPrelude;
  const mayFitByShape = !isNominal(asker) && expected.type.data.kind === 'interface' && !given.type.file.isPrelude;
  // A library's type has none of the repository's among its supertypes.
  const mayInherit = ancestors.some(
    (ancestor) => !ancestor || (ancestor.kind !== 'instance' && !(isOwn && isNominal(asker))),
  );
  return mayFitByShape || mayInherit ? Cost.Unknown : Cost.Impossible;
}

/** Variance is not recorded, so type arguments fit if either is a subtype of the other. They are never converted. */
function typeArgumentsCost(asker: FileView, given: Instance, expected: Instance, depth: number): number {
  if (!isNominal(asker)) return Cost.Same;
  const isArray = isBuiltin(given, asker.profile.arrayType);
  const costs = expected.args.map((wanted, index) => {
    const held = given.args[index];
    if (!held || !wanted || isSame(held, wanted)) return Cost.Same;
    if (isPrimitive(asker, held) || isPrimitive(asker, wanted)) return Cost.Impossible;
    const isValueType = held.kind === 'instance' && held.type.data.kind === 'struct';
    if (isValueType && wanted.kind === 'instance' && wanted.type !== held.type) return Cost.Impossible;
    const cost = passingCost(asker, held, wanted, depth + 1);
    if (wanted.kind === 'typeParameter' && cost < Cost.Impossible) return Cost.Same;
    if (cost < Cost.Impossible) return Math.min(cost, Cost.Generic - 1);
    const fitsReversed =
      !isArray && wanted.kind !== 'typeParameter' && passingCost(asker, wanted, held, depth + 1) < Cost.Impossible;
    return fitsReversed ? Cost.Plausible : Cost.Impossible;
  });
  return Math.max(Cost.Same, ...costs);
}

/** A described type, where something other than one is expected. */
function foreignCost(asker: FileView, given: Instance, expected: Value): number {
  if (expected.kind === 'callable') return given.type.file.isPrelude ? Cost.Impossible : Cost.Unknown;
  if (expected.kind === 'object' && isNominal(asker)) return Cost.Impossible;
  const wanted = libraryTypeName(expected);
  if (wanted === undefined || asker.profile.overloads !== 'inherited') return Cost.Unknown;
  const unseen = ancestorsOf(given.type).filter((ancestor) => ancestor?.kind !== 'instance');
  if (unseen.some((ancestor) => libraryTypeName(ancestor) === wanted)) return Cost.Step;
  return unseen.length > 0 ? Cost.Plausible : Cost.Impossible;
}

/** A value of a type that is not described. */
function libraryCost(asker: FileView, given: Known, expected: Value): number {
  const [name, wanted] = [libraryTypeName(given), libraryTypeName(expected)];
  if (name !== undefined && wanted !== undefined) return name === wanted ? Cost.Same : Cost.Plausible;
  // `Duration.ZERO` and `Duration.ofDays(1)` are most likely durations.
  if (given?.kind === 'external' && wanted !== undefined && given.path.includes(wanted)) return Cost.Plausible;
  if (expected.kind !== 'instance') return Cost.Unknown;
  if (name !== undefined && isNamedAfter(asker, name, expected)) return Cost.Generic - 1;
  const isForeign = name !== undefined || (given?.kind === 'external' && !given.opaque);
  if (isForeign && !expected.type.file.isPrelude) return Cost.Impossible;
  const isFinal =
    isPrimitive(asker, expected) ||
    [asker.profile.stringType, asker.profile.arrayType].includes(builtinName(expected)!);
  return name !== undefined && isFinal && asker.profile.overloads === 'inherited' ? Cost.Impossible : Cost.Unknown;
}

/** Libraries name a type after its base: a `TimeoutException` is an `Exception`, and so a `Throwable`. */
function isNamedAfter(asker: FileView, name: string, expected: Instance): boolean {
  const kind = /(Exception|Error|List|Set|Map|Queue|Reader|Writer|InputStream|OutputStream)$/.exec(name)?.[0];
  const base = kind === undefined ? undefined : builtin(asker, kind);
  return base?.kind === 'instance' && viewedAs(base, expected.type) !== undefined;
}
