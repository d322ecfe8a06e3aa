import type { FileView } from '../core/file-view.js';
import { builtin, isBuiltin, libraryTypeName } from '../core/library.js';
import { isSame, pointersOf } from '../core/values.js';
import type { Instance, Known, Value } from '../core/values.js';
import { boundOf } from '../types/declared-values.js';
import { viewedAs } from '../types/hierarchy.js';

/** What it costs to pass a value for a parameter. Up to `Plausible` it is known to fit. */
export const Cost = {
  Same: 0,
  /** For each step up to a supertype, or along the language's widenings. */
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
export const DEEPEST_COMPARED = 4;

export function passingCost(asker: FileView, actual: Known, expected: Known, depth = 0): number {
  const { types, conversions } = asker.profile;
  const isRoot = isBuiltin(expected, types.root);
  if (!expected || depth > DEEPEST_COMPARED) return Cost.Unknown;
  if (!actual) return isRoot ? Cost.RootType : Cost.Unknown;
  const isAlike = pointersOf(actual) === pointersOf(expected) && !haveOtherLiterals(actual, expected);
  if (isAlike && isSame(actual, expected)) return Cost.Same;
  const costOf = (given: Known, wanted: Known): number => passingCost(asker, given, wanted, depth);
  if (expected.kind === 'union') return Math.min(...expected.parts.map((part) => costOf(actual, part)));
  if (actual.kind === 'pending' || actual.kind === 'callable')
    return conversions.ofFunction(asker, actual, expected, depth);
  if (expected.kind === 'intersection') return Math.max(...expected.parts.map((part) => costOf(actual, part)));
  const special = conversions.special?.(asker, actual, expected, depth);
  if (special !== undefined) return special;
  if (isBuiltin(actual, types.null)) return Cost.Step;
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
      return conversions.ofInstance(asker, given, expected, depth);
    default:
      return conversions.ofOther(asker, actual, expected);
  }
}

export function haveOtherLiterals(a: Value, b: Value): boolean {
  if (a.kind !== 'instance' || b.kind !== 'instance') return false;
  // Where overloads are told apart by literal types, any string is no particular string.
  const mayBeAny = a.literal === undefined && a.type.file.profile.overloads.haveBodies;
  return b.literal !== undefined && !mayBeAny && a.literal !== b.literal;
}

/** A value of a type that is not described. */
export function libraryCost(asker: FileView, actual: Value, expected: Value): number {
  const given = boundOf(actual);
  const [name, wanted] = [libraryTypeName(given), libraryTypeName(expected)];
  if (name !== undefined && wanted !== undefined) return name === wanted ? Cost.Same : Cost.Plausible;
  // `Duration.ZERO` and `Duration.ofDays(1)` are most likely durations.
  if (given?.kind === 'external' && wanted !== undefined && given.path.includes(wanted)) return Cost.Plausible;
  if (expected.kind !== 'instance') return Cost.Unknown;
  if (name !== undefined && isNamedAfter(asker, name, expected)) return Cost.Generic - 1;
  const isForeign = name !== undefined || (given?.kind === 'external' && !given.opaque);
  return isForeign && !expected.type.file.isPrelude ? Cost.Impossible : Cost.Unknown;
}

/** Libraries name a type after its base: a `TimeoutException` is an `Exception`, and so a `Throwable`. */
function isNamedAfter(asker: FileView, name: string, expected: Instance): boolean {
  const kind = /(Exception|Error|List|Set|Map|Queue|Reader|Writer|InputStream|OutputStream)$/.exec(name)?.[0];
  const base = kind === undefined ? undefined : builtin(asker, kind);
  return base?.kind === 'instance' && viewedAs(base, expected.type) !== undefined;
}
