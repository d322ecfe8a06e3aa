import type { Parameter, TermId } from '../model/terms.js';
import { typeOf } from './evaluate.js';
import type { FileView } from './file-view.js';
import { substitute } from './substitution.js';
import type { Known, Overload } from './values.js';

/** The arguments of one call. Their types are worked out only when something asks for them. */
export interface Arguments {
  file: FileView;
  terms: readonly TermId[];
}

/** The parameters that a call's arguments fill: all but the one that an extension method's receiver takes. */
export function openParameters({ signature, extended }: Overload): readonly Parameter[] {
  return extended ? signature.parameters.slice(1) : signature.parameters;
}

/** The parameter that the argument at an index goes to, by name or by position. */
export function parameterFor(overload: Overload, args: Arguments, index: number): Parameter | undefined {
  const parameters = openParameters(overload);
  const term = args.file.term(args.terms[index]!);
  if (term?.[0] === 'keyword') return parameters.find((parameter) => parameter.name === term[1]);
  const variadic = parameters.findIndex((parameter) => parameter.variadic);
  return parameters[variadic >= 0 ? Math.min(index, variadic) : index];
}

export function parameterType(overload: Overload, parameter: Parameter | undefined): Known {
  return parameter && substitute(typeOf(overload.file, parameter.type), overload.substitution);
}

export function argumentType({ file, terms }: Arguments, index: number): Known {
  return typeOf(file, terms[index]!);
}

export function acceptsCount(overload: Overload, args: Arguments): boolean {
  const parameters = openParameters(overload);
  const required = parameters.filter((parameter) => !parameter.optional && !parameter.variadic).length;
  const isSpread = args.terms.some((term) => args.file.term(term)?.[0] === 'spread');
  const hasRoom = args.terms.length <= parameters.length || parameters.some((parameter) => parameter.variadic);
  return isSpread || (args.terms.length >= required && hasRoom);
}
