import { LAST_PARAMETER, NONE } from '../../model/terms.js';
import type { Parameter } from '../../model/terms.js';
import type { Arguments, Found, Known, Overload } from '../core/values.js';
import { overloadsOfFunction, typeOf } from '../types/declared-values.js';
import { openParameters } from '../types/signatures.js';

export interface Argument {
  name?: string;
  type: Known;
}

export interface Given {
  list: readonly Argument[];
  /** In `Order::total` the first argument may be the object that the method is called on. */
  mayStartWithReceiver: boolean;
}

/** The parameter that the argument at an index goes to, by name or by position. */
export function parameterFor(overload: Overload, args: Arguments, index: number): Parameter | undefined {
  return parameterAt(overload, keywordOf(args, index), index);
}

export function parameterAt(overload: Overload, name: string | undefined, index: number): Parameter | undefined {
  const parameters = openParameters(overload);
  if (name === LAST_PARAMETER) return parameters.at(-1);
  if (name !== undefined) return parameters.find((parameter) => parameter.name === name);
  const variadic = parameters.findIndex((parameter) => parameter.variadic);
  return parameters[variadic >= 0 ? Math.min(index, variadic) : index];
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

export function keywordOf({ file, terms }: Arguments, index: number): string | undefined {
  const term = file.term(terms[index] ?? NONE);
  return term?.[0] === 'keyword' ? term[1] : undefined;
}

export function givenArguments(args: Arguments): Given {
  const list = args.terms.map((_term, index) => ({ name: keywordOf(args, index), type: argumentType(args, index) }));
  return { list, mayStartWithReceiver: false };
}

/** For `passedType`: an array that is handed to a variadic parameter gives its elements. */
export function elementsForVariadic(args: Arguments, index: number, overload: Overload): Known {
  const type = argumentType(args, index);
  const { types, conversions } = args.file.profile;
  const isAlone = index === args.terms.length - 1 && openParameters(overload)[index]?.variadic;
  if (!isAlone || type?.kind !== 'instance' || type.type.data.name !== types.array) return type;
  return conversions.isPrimitive?.(type.args[0]) ? type : type.args[0];
}

export function takesCount(found: readonly Found[], args: Arguments): boolean {
  return found.flatMap(overloadsOfFunction).some((overload) => acceptsCount(overload, args));
}
