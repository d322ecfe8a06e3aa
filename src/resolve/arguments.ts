import { NONE } from '../model/terms.js';
import type { Forms, Parameter, TermId } from '../model/terms.js';
import { overloadsOf } from './callables.js';
import { typeOf } from './evaluate.js';
import type { FileView } from './file-view.js';
import { substitute } from './substitution.js';
import type { Known, Overload } from './values.js';

/** The arguments of one call. Their types are worked out only when something asks for them. */
export interface Arguments {
  file: FileView;
  terms: readonly TermId[];
  /** How many type arguments are written. */
  typeArgumentCount?: number;
  forms?: Forms;
}

export interface Argument {
  name?: string;
  type: Known;
}

export interface Given {
  list: readonly Argument[];
  /** In `Order::total` the first argument may be the object that the method is called on. */
  mayStartWithReceiver: boolean;
}

/** The parameters that a call's arguments fill: all but the one that an extension method's receiver takes. */
export function openParameters({ signature, extended }: Overload): readonly Parameter[] {
  return extended ? signature.parameters.slice(1) : signature.parameters;
}

/** The parameter that the argument at an index goes to, by name or by position. */
export function parameterFor(overload: Overload, args: Arguments, index: number): Parameter | undefined {
  return parameterAt(overload, keywordOf(args, index), index);
}

export function parameterAt(overload: Overload, name: string | undefined, index: number): Parameter | undefined {
  const parameters = openParameters(overload);
  if (name !== undefined) return parameters.find((parameter) => parameter.name === name);
  const variadic = parameters.findIndex((parameter) => parameter.variadic);
  return parameters[variadic >= 0 ? Math.min(index, variadic) : index];
}

export function parameterType(overload: Overload, parameter: Parameter | undefined): Known {
  return parameter && substitute(typeOf(overload.file, parameter.type), overload.substitution);
}

export function argumentType({ file, terms }: Arguments, index: number): Known {
  return typeOf(file, terms[index]!);
}

/** What an argument gives its parameter. An array that is handed to a variadic parameter gives its elements. */
export function passedType(overload: Overload, args: Arguments, index: number): Known {
  const type = argumentType(args, index);
  const { overloads, arrayType, boxes } = args.file.profile;
  // In Go, `f(g())` hands on all of `g`'s results.
  if (type?.kind === 'tuple' && args.file.profile.structuralInterfaces) return type.items[0];
  const isAlone = index === args.terms.length - 1 && openParameters(overload)[index]?.variadic;
  if (overloads !== 'inherited' || !isAlone || type?.kind !== 'instance' || type.type.data.name !== arrayType)
    return type;
  const [element] = type.args;
  return element?.kind === 'instance' && boxes?.[element.type.data.name] ? type : element;
}

export function acceptsCount(overload: Overload, args: Arguments): boolean {
  const parameters = openParameters(overload);
  const required = parameters.filter((parameter) => !parameter.optional && !parameter.variadic).length;
  const isSpread = args.terms.some((term) => args.file.term(term)?.[0] === 'spread');
  const hasRoom = args.terms.length <= parameters.length || parameters.some((parameter) => parameter.variadic);
  return isSpread || (args.terms.length >= required && hasRoom && !leavesOutRequired(overload, args));
}

/** What Python's `**options` gathers counts as an argument, and fills no parameter. */
function leavesOutRequired(overload: Overload, args: Arguments): boolean {
  if (args.file.profile.overloads !== 'none' || keywordOf(args, args.terms.length - 1) === undefined) return false;
  const filled = args.terms.map((_term, index) => parameterFor(overload, args, index));
  return openParameters(overload).some((each) => !each.optional && !each.variadic && !filled.includes(each));
}

/** The arguments with their types. A method reference spreads the parameters of the function type that it stands for. */
export function givenArguments(args: Arguments): Given | undefined {
  const { file, terms } = args;
  const first = file.term(terms[0] ?? NONE);
  if (!file.profile.functionalInterfaces || first?.[0] !== 'spread') {
    const list = terms.map((_term, index) => ({ name: keywordOf(args, index), type: argumentType(args, index) }));
    return { list, mayStartWithReceiver: false };
  }
  const [wanted] = overloadsOf(file, typeOf(file, first[1]));
  const list = wanted?.signature.parameters.map((parameter) => ({ type: parameterType(wanted, parameter) }));
  return list && { list, mayStartWithReceiver: true };
}

function keywordOf({ file, terms }: Arguments, index: number): string | undefined {
  const term = file.term(terms[index] ?? NONE);
  return term?.[0] === 'keyword' ? term[1] : undefined;
}
