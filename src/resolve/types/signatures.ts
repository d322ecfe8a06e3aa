import type { Parameter } from '../../model/terms.js';
import type { Declared } from '../core/file-view.js';
import { substitute } from '../core/substitution.js';
import { isSame } from '../core/values.js';
import type { Known, Overload } from '../core/values.js';
import { typeOf } from './declared-values.js';

/** The parameters that a call's arguments fill: all but the one that an extension method's receiver takes. */
export function openParameters({ signature, extended }: Overload): readonly Parameter[] {
  return extended ? signature.parameters.slice(1) : signature.parameters;
}

export function parameterType(overload: Overload, parameter: Parameter | undefined): Known {
  return parameter && substitute(typeOf(overload.file, parameter.type), overload.substitution);
}

/** What an overload gives, before the call's arguments are looked at. */
export function resultOfOverload(overload: Overload): Known {
  return overload.constructs ?? substitute(typeOf(overload.file, overload.signature.returns), overload.substitution);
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

/** The types of a function's own parameters, by which its counterparts are shortlisted. */
export function parameterTypesOf({ file, data }: Declared): Known[] {
  return (data.signatures?.[0]?.parameters ?? []).map(({ type }) => typeOf(file, type));
}
