import { NONE } from '../../../model/terms.js';
import { givenArguments } from '../../../resolve/calls/arguments.js';
import type { Given } from '../../../resolve/calls/arguments.js';
import { overloadsOf } from '../../../resolve/calls/callables.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { builtin, builtinName, isBuiltin } from '../../../resolve/core/library.js';
import type { Conversions, OverloadRules } from '../../../resolve/core/profile.js';
import type { Arguments, Known, Value } from '../../../resolve/core/values.js';
import type { Candidate } from '../../../resolve/overloads/candidates.js';
import { bestInheritedFit } from '../../../resolve/overloads/choice.js';
import { strictConversions } from '../../../resolve/overloads/conversions.js';
import { Cost, passingCost } from '../../../resolve/overloads/cost.js';
import { leastBy } from '../../../resolve/overloads/ranking.js';
import { boundOf, typeOf } from '../../../resolve/types/declared-values.js';
import { parameterType } from '../../../resolve/types/signatures.js';
import { BOXES } from '../../shared/jvm/types.js';

export const conversions: Conversions = {
  ...strictConversions,
  special: boxingCost,
  isPrimitive,
  widenings: {
    $byte: ['$short', '$int', '$long', '$float', '$double'],
    $short: ['$int', '$long', '$float', '$double'],
    $char: ['$int', '$long', '$float', '$double'],
    $int: ['$long', '$float', '$double'],
    $long: ['$float', '$double'],
    $float: ['$double'],
  },
};

export const overloads: OverloadRules = bestInheritedFit({
  given: withMethodReferences,
  firstPhase,
  erasesGenerics: true,
});

function isPrimitive(value: Known): boolean {
  return Object.hasOwn(BOXES, builtinName(value) ?? '');
}

/** The cost where just one of the two is a primitive. */
function boxingCost(asker: FileView, actual: Value, expected: Value, depth: number): number | undefined {
  if (isPrimitive(actual) === isPrimitive(expected)) return undefined;
  if (isBuiltin(actual, asker.profile.types.null)) return Cost.Impossible;
  const name = builtinName(boundOf(actual));
  const counterpart = BOXES[name ?? ''] ?? Object.keys(BOXES).find((primitive) => BOXES[primitive] === name);
  return counterpart ? Cost.Boxing + passingCost(asker, builtin(asker, counterpart), expected, depth) : undefined;
}

/** Overloads are tried without boxing, then with it, then with variable arguments. */
function firstPhase(fitting: readonly Candidate[]): readonly Candidate[] {
  const needsBoxing = ({ costs }: Candidate): boolean => costs.some((cost) => cost % Cost.Plausible >= Cost.Boxing);
  return leastBy(fitting, (candidate) => (candidate.isExpanded ? 2 : Number(needsBoxing(candidate))));
}

/** A method reference spreads the parameters of the function type that it stands for. */
function withMethodReferences(args: Arguments): Given | undefined {
  const { file, terms } = args;
  const first = file.term(terms[0] ?? NONE);
  if (first?.[0] !== 'spread') return givenArguments(args);
  const [wanted] = overloadsOf(file, typeOf(file, first[1]));
  const list = wanted?.signature.parameters.map((parameter) => ({ type: parameterType(wanted, parameter) }));
  return list && { list, mayStartWithReceiver: true };
}
