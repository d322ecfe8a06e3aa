import { NONE } from '../model/terms.js';
import { openParameters, parameterType } from './arguments.js';
import { Cost, isBuiltin, isNominal, passingCost } from './assignability.js';
import { overloadsOf } from './callables.js';
import { resultOfOverload } from './calls.js';
import type { FileView } from './file-view.js';
import type { Overload, Value } from './values.js';

type FunctionValue = Extract<Value, { kind: 'pending' | 'callable' }>;

/** What it costs to pass a lambda, or a method by its name. */
export function functionCost(asker: FileView, actual: FunctionValue, expected: Value, depth: number): number {
  const { overloads, objectType } = asker.profile;
  if (overloads === 'inherited' && isBuiltin(expected, objectType) && lacksParameterTypes(actual))
    return Cost.Impossible;
  const isAnything = expected.kind === 'typeParameter' || isBuiltin(expected, objectType);
  if (isAnything) return overloads === 'inherited' ? Cost.Unknown : Cost.Generic;
  const [wanted] = overloadsOf(asker, expected);
  if (!wanted) return expected.kind === 'instance' || expected.kind === 'object' ? Cost.Impossible : Cost.Unknown;
  if (!isNominal(asker)) return Cost.Step;

  const count = openParameters(wanted).length;
  if (actual.kind === 'pending') return actual.parameterCount === count ? Cost.Step : Cost.Impossible;
  const costs = actual.overloads.map((given) => {
    const parameters = openParameters(given);
    const fitsCount = parameters.length === count || parameters.some((parameter) => parameter.variadic);
    return fitsCount ? signatureCost(asker, given, wanted, depth + 1) : Cost.Impossible;
  });
  return Math.min(...costs);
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
  const [givesNone, wantsNone] = [result, wantedResult].map((type) => isBuiltin(type, asker.profile.voidType));
  if (givesNone) return wantsNone ? Cost.Step : Cost.Impossible;
  if (wantsNone) return Cost.RootType;
  const cost = passingCost(asker, result, wantedResult, depth);
  return cost === Cost.Impossible ? cost : Math.min(cost + Cost.Step, Cost.RootType - 1);
}
