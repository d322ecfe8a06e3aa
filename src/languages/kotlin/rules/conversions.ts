import { ANY_COUNT } from '../../../model/terms.js';
import { overloadsOf } from '../../../resolve/calls/callables.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { builtin, builtinName, isBuiltin } from '../../../resolve/core/library.js';
import type { Conversions, FunctionValue } from '../../../resolve/core/profile.js';
import type { Known, Overload, Value } from '../../../resolve/core/values.js';
import { strictConversions } from '../../../resolve/overloads/conversions.js';
import { Cost, passingCost } from '../../../resolve/overloads/cost.js';
import { boundOf } from '../../../resolve/types/declared-values.js';
import { BOXES } from '../../shared/jvm/types.js';
import { hasElements } from './containers.js';
import { known } from './levels.js';
import { asValue } from './objects.js';

export const conversions: Conversions = {
  ...strictConversions,
  /** Kotlin's `Int` is both of Java's, and the name of an object is a value. */
  special(asker, actual, expected, depth) {
    if (!known(asker, actual))
      return expected.kind === 'typeParameter' && !boundOf(expected) ? Cost.Generic : Cost.Unknown;
    if (isBuiltin(expected, asker.profile.types.iterable))
      return hasElements(asker, actual) ? Cost.Generic - 1 : Cost.Impossible;
    const [given, wanted] = [boxed(asker, asValue(actual)), boxed(asker, expected)];
    return given === actual && wanted === expected ? undefined : passingCost(asker, given, wanted, depth);
  },
  ofFunction,
  // Only a literal is converted, but code that compiles passes nothing else.
  widenings: { Integer: ['Long', 'Short', 'Byte'] },
};

function boxed(asker: FileView, value: Known): Known {
  const box = BOXES[builtinName(value) ?? ''];
  return box === undefined ? value : builtin(asker, box);
}

/** A lambda's result decides nothing, and a function type comes before an interface. */
function ofFunction(asker: FileView, actual: FunctionValue, expected: Value): number {
  if (expected.kind === 'typeParameter' || isBuiltin(expected, asker.profile.types.root)) return Cost.Generic;
  const [wanted] = overloadsOf(asker, expected);
  if (!wanted) return expected.kind === 'instance' ? Cost.Impossible : Cost.Unknown;
  if (!takesParametersOf(actual, wanted)) return Cost.Impossible;
  return expected.kind === 'callable' ? Cost.Step : 2 * Cost.Step;
}

function takesParametersOf(actual: FunctionValue, { signature }: Overload): boolean {
  const count = signature.parameters.length;
  if (actual.kind === 'pending')
    return actual.parameterCount === ANY_COUNT ? count <= 1 : actual.parameterCount === count;
  return actual.overloads.some(({ signature: { parameters, receiver } }) => {
    if (parameters[0]?.variadic) return true;
    if (parameters[0]?.optional) return count <= 1;
    const surplus = Number(receiver !== undefined) - Number(signature.receiver !== undefined);
    return parameters.length === count || parameters.length + surplus === count;
  });
}
