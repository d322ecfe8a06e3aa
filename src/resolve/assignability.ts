import { openParameters } from './arguments.js';
import { overloadsOf } from './callables.js';
import { boundOf } from './declared-values.js';
import type { FileView } from './file-view.js';
import { ancestorsOf } from './hierarchy.js';
import { isSame } from './values.js';
import type { Instance, Known, Value } from './values.js';

/** What it costs to pass a value for a parameter. The overload with the least cost wins. */
export const Cost = {
  Same: 0,
  /** For each step up to a supertype, or along the profile's conversions. */
  Step: 1,
  Generic: 20,
  RootType: 25,
  Unknown: 30,
  Impossible: Infinity,
} as const;

export function passingCost(asker: FileView, actual: Known, expected: Known): number {
  if (!actual || !expected) return Cost.Unknown;
  if (isSame(actual, expected)) return Cost.Same;
  if (expected.kind === 'union') return Math.min(...expected.parts.map((part) => passingCost(asker, actual, part)));
  if (expected.kind === 'typeParameter') {
    const bound = boundOf(expected);
    return bound && passingCost(asker, actual, bound) === Cost.Impossible ? Cost.Impossible : Cost.Generic;
  }
  if (actual.kind === 'pending' || actual.kind === 'callable') return functionCost(asker, actual, expected);
  if (expected.kind === 'instance' && expected.type.data.name === asker.profile.objectType) return Cost.RootType;

  const given = boundOf(actual);
  if (given?.kind === 'union' || given?.kind === 'intersection') {
    return Math.min(...given.parts.map((part) => passingCost(asker, part, expected)));
  }
  if (given?.kind === 'static')
    return expected.kind === 'static' || expected.kind === 'callable' ? Cost.Step : Cost.Unknown;
  if (given?.kind !== 'instance')
    return expected.kind === 'instance' && isForeign(given) && !expected.type.file.isPrelude
      ? Cost.Impossible
      : Cost.Unknown;
  if (expected.kind === 'instance') return instanceCost(asker, given, expected);
  return expected.kind === 'callable' && given.type.file.isPrelude ? Cost.Impossible : Cost.Unknown;
}

function isForeign(value: Known): boolean {
  return value?.kind === 'library' ? value.typeName !== undefined : value?.kind === 'external' && !value.opaque;
}

function instanceCost(asker: FileView, given: Instance, expected: Instance): number {
  if (given.type === expected.type) {
    const differs = given.literal !== undefined && expected.literal !== undefined && given.literal !== expected.literal;
    return differs ? Cost.Impossible : Cost.Same;
  }
  const conversions = given.type.file.isPrelude ? asker.profile.conversions?.[given.type.data.name] : undefined;
  const converted = expected.type.file.isPrelude ? (conversions?.indexOf(expected.type.data.name) ?? -1) : -1;
  if (converted >= 0) return (converted + 1) * Cost.Step;
  const ancestors = ancestorsOf(given.type);
  const distance = ancestors.findIndex((ancestor) => ancestor?.kind === 'instance' && ancestor.type === expected.type);
  if (distance >= 0) return Math.min((distance + 1) * Cost.Step, Cost.Generic - 1);
  // Without overloads of their own, languages compare interfaces by shape.
  const mayFitByShape =
    asker.profile.overloads === 'none' && expected.type.data.kind === 'interface' && !given.type.file.isPrelude;
  return mayFitByShape || ancestors.some((ancestor) => ancestor?.kind !== 'instance') ? Cost.Unknown : Cost.Impossible;
}

function functionCost(
  asker: FileView,
  actual: Extract<Value, { kind: 'pending' | 'callable' }>,
  expected: Value,
): number {
  const [wanted] = overloadsOf(asker, expected);
  if (!wanted) return expected.kind === 'instance' || expected.kind === 'object' ? Cost.Impossible : Cost.Unknown;
  const counts =
    actual.kind === 'pending' ? [actual.parameterCount] : actual.overloads.map((each) => openParameters(each).length);
  const wantedCount = openParameters(wanted).length;
  if (counts.includes(wantedCount)) return Cost.Step;
  return asker.profile.overloads === 'none' ? Cost.Step : Cost.Unknown;
}
