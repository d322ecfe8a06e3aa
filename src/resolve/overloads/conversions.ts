// Three sets of conversions, each stricter than the last.
import { NONE } from '../../model/terms.js';
import { overloadsOf } from '../calls/callables.js';
import type { FileView } from '../core/file-view.js';
import { builtinName, isBuiltin, libraryTypeName } from '../core/library.js';
import type { Conversions, FunctionValue } from '../core/profile.js';
import { isSame } from '../core/values.js';
import type { Instance, Known, Overload, Value } from '../core/values.js';
import { boundOf } from '../types/declared-values.js';
import { ancestorsOf, viewedAs } from '../types/hierarchy.js';
import { openParameters, parameterType, resultOfOverload } from '../types/signatures.js';
import { Cost, haveOtherLiterals, libraryCost, passingCost } from './cost.js';

/** Types relate by their shape, and type arguments are not compared. */
export const structuralConversions: Conversions = {
  ofInstance(asker, given, expected) {
    if (expected.kind === 'callable') return given.type.file.isPrelude ? Cost.Impossible : Cost.Unknown;
    if (expected.kind !== 'instance') return Cost.Unknown;
    const cost = subtypeCost(asker, given, expected, () => Cost.Same);
    if (cost !== undefined) return cost;
    const mayFitByShape = expected.type.data.kind === 'interface' && !given.type.file.isPrelude;
    return mayFitByShape || unseenAncestorsOf(given).length > 0 ? Cost.Unknown : Cost.Impossible;
  },
  ofFunction: (asker, _actual, expected) => functionCost(asker, expected, () => Cost.Step),
  ofOther: libraryCost,
};

/** Types relate by name. */
export const nominalConversions: Conversions = {
  ofInstance(asker, given, expected, depth) {
    if (expected.kind === 'object') return Cost.Impossible;
    if (expected.kind !== 'instance') return structuralConversions.ofInstance(asker, given, expected, depth);
    const cost = subtypeCost(asker, given, expected, (seen) => typeArgumentsCost(asker, seen, expected, depth));
    if (cost !== undefined) return cost;
    // A library's type has none of the repository's among its supertypes.
    const mayInherit = unseenAncestorsOf(given).some((ancestor) => !ancestor || expected.type.file.isPrelude);
    return mayInherit ? Cost.Unknown : Cost.Impossible;
  },
  ofFunction: (asker, actual, expected, depth) =>
    functionCost(asker, expected, (wanted) => {
      const count = openParameters(wanted).length;
      if (actual.kind === 'pending') return actual.parameterCount === count ? Cost.Step : Cost.Impossible;
      const costs = actual.overloads.map((given) => {
        const parameters = openParameters(given);
        const fitsCount = parameters.length === count || parameters.some((parameter) => parameter.variadic);
        return fitsCount ? signatureCost(asker, given, wanted, depth + 1) : Cost.Impossible;
      });
      return Math.min(...costs);
    }),
  ofOther: libraryCost,
};

/** Types relate by name, and nothing is converted unless its declaration says so, not even to a library's type. */
export const strictConversions: Conversions = {
  ofInstance(asker, given, expected, depth) {
    const wanted = libraryTypeName(expected);
    if (wanted === undefined) return nominalConversions.ofInstance(asker, given, expected, depth);
    const unseen = unseenAncestorsOf(given);
    if (unseen.some((ancestor) => libraryTypeName(ancestor) === wanted)) return Cost.Step;
    return unseen.length > 0 ? Cost.Plausible : Cost.Impossible;
  },
  ofFunction(asker, actual, expected, depth) {
    if (isBuiltin(expected, asker.profile.types.root))
      return lacksParameterTypes(actual) ? Cost.Impossible : Cost.Unknown;
    return expected.kind === 'typeParameter'
      ? Cost.Unknown
      : nominalConversions.ofFunction(asker, actual, expected, depth);
  },
  ofOther(asker, actual, expected) {
    // An anonymous object and a value of the caller's own unbounded `T` are of no named type.
    if (actual.kind === 'object' && expected.kind === 'instance') return Cost.Impossible;
    if (actual.kind === 'typeParameter' && actual.declared.file === asker && !boundOf(actual)) return Cost.Impossible;
    const { types, conversions } = asker.profile;
    const cost = libraryCost(asker, actual, expected);
    const isFinal =
      conversions.isPrimitive?.(expected) || isBuiltin(expected, types.string) || isBuiltin(expected, types.array);
    return cost === Cost.Unknown && isFinal && libraryTypeName(boundOf(actual)) !== undefined ? Cost.Impossible : cost;
  },
};

function unseenAncestorsOf({ type }: Instance): Known[] {
  return ancestorsOf(type).filter((ancestor) => ancestor?.kind !== 'instance');
}

/** The cost where the expected type is the given one, a widening or a known supertype. */
function subtypeCost(
  asker: FileView,
  given: Instance,
  expected: Instance,
  argumentsCost: (seenAsExpected: Instance) => number,
): number | undefined {
  if (given.type === expected.type) return haveOtherLiterals(given, expected) ? Cost.Impossible : argumentsCost(given);
  const widened =
    asker.profile.conversions.widenings?.[builtinName(given) ?? '']?.indexOf(builtinName(expected) ?? '') ?? -1;
  if (widened >= 0) return (widened + 1) * Cost.Step;
  const distance = ancestorsOf(given.type).findIndex(
    (each) => each?.kind === 'instance' && each.type === expected.type,
  );
  if (distance < 0) return undefined;
  const steps = Math.min((distance + 1) * Cost.Step, Cost.Generic - 1);
  return Math.max(steps, argumentsCost(viewedAs(given, expected.type)!));
}

/** Variance is not recorded, so type arguments fit if either is a subtype of the other. They are never converted. */
function typeArgumentsCost(asker: FileView, given: Instance, expected: Instance, depth: number): number {
  const { isPrimitive } = asker.profile.conversions;
  const isArray = isBuiltin(given, asker.profile.types.array);
  const costs = expected.args.map((wanted, index) => {
    const held = given.args[index];
    if (!held || !wanted || isSame(held, wanted)) return Cost.Same;
    if (isPrimitive?.(held) || isPrimitive?.(wanted)) return Cost.Impossible;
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

/** What it costs to pass a lambda, or a method by its name. */
function functionCost(asker: FileView, expected: Value, costFor: (wanted: Overload) => number): number {
  if (expected.kind === 'typeParameter' || isBuiltin(expected, asker.profile.types.root)) return Cost.Generic;
  const [wanted] = overloadsOf(asker, expected);
  if (wanted) return costFor(wanted);
  return expected.kind === 'instance' || expected.kind === 'object' ? Cost.Impossible : Cost.Unknown;
}

/** Such a lambda has no type of its own, and so is no object. */
function lacksParameterTypes(actual: FunctionValue): boolean {
  if (actual.kind === 'pending') return false;
  const [given] = actual.overloads;
  return given?.found === undefined && given?.signature.parameters[0]?.type === NONE;
}

/** A function that gives a value may stand for one that gives none, but it fits better where the value is wanted. */
function signatureCost(asker: FileView, given: Overload, wanted: Overload, depth: number): number {
  const refusesParameter = openParameters(wanted).some((parameter, index) => {
    const [passed, taken] = [parameterType(wanted, parameter), parameterType(given, openParameters(given)[index])];
    return passed?.kind === 'instance' && passingCost(asker, passed, taken, depth) === Cost.Impossible;
  });
  if (refusesParameter) return Cost.Impossible;
  const [result, wantedResult] = [resultOfOverload(given), resultOfOverload(wanted)];
  const [givesNone, wantsNone] = [result, wantedResult].map((type) => isBuiltin(type, asker.profile.types.void));
  if (givesNone) return wantsNone ? Cost.Step : Cost.Impossible;
  if (wantsNone) return Cost.RootType;
  const cost = passingCost(asker, result, wantedResult, depth);
  return cost === Cost.Impossible ? cost : Math.min(cost + Cost.Step, Cost.RootType - 1);
}
