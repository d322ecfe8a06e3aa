import { acceptsCount, argumentType, openParameters, parameterFor, parameterType } from './arguments.js';
import type { Arguments } from './arguments.js';
import { Cost, passingCost } from './assignability.js';
import { isSame } from './values.js';
import type { Known, Overload } from './values.js';

/** A variadic overload applies only when no other does. */
const VARIADIC_COST = 1000;

/** Picks by the number of arguments, then by their types. Among equals the first wins, as it is the nearest. */
export function chooseOverload(overloads: readonly Overload[], args: Arguments): Overload | undefined {
  const fitting = overloads.filter((overload) => acceptsCount(overload, args));
  if (fitting.length <= 1) return fitting[0] ?? overloads[0];
  const costs = fitting.map((overload) => costOf(overload, args));
  // Signatures without bodies of their own are tried in the order in which they are written.
  if (args.file.profile.overloads === 'none')
    return fitting[costs.findIndex((cost) => cost < Cost.Impossible)] ?? fitting[0];
  return fitting[costs.indexOf(Math.min(...costs))];
}

function costOf(overload: Overload, args: Arguments): number {
  let cost = openParameters(overload).some((parameter) => parameter.variadic) ? VARIADIC_COST : 0;
  if (overload.extended) {
    cost += passingCost(args.file, overload.extended, parameterType(overload, overload.signature.parameters[0]));
  }
  for (let index = 0; index < args.terms.length && cost < Cost.Impossible; index++) {
    const parameter = parameterFor(overload, args, index);
    cost += parameter
      ? passingCost(args.file, argumentType(args, index), parameterType(overload, parameter))
      : Cost.Unknown;
  }
  return cost;
}

/** Whether two overloads take the same parameters, as an override and what it overrides do. */
export function haveSameParameters(a: Overload, b: Overload): boolean {
  const [these, those] = [a.signature.parameters, b.signature.parameters];
  return (
    these.length === those.length &&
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
