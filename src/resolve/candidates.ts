import { Flag } from '../model/facts.js';
import { openParameters, parameterAt, parameterType } from './arguments.js';
import type { Argument, Given } from './arguments.js';
import { Cost, isBuiltin, passingCost } from './assignability.js';
import { builtin } from './externals.js';
import type { FileView } from './file-view.js';
import { inferTypes } from './inference.js';
import { substitute } from './substitution.js';
import { isSame } from './values.js';
import type { Known, Overload, Substitution } from './values.js';

/** How one overload would take a call's arguments. */
export interface Candidate {
  overload: Overload;
  /** For each argument, an extension method's receiver first: the type that it is passed as, and at what cost. */
  wanted: Known[];
  costs: number[];
  /** Its variadic parameter gathers arguments, and is not handed an array. */
  isExpanded: boolean;
}

/** The ways in which an overload could take the arguments. A variadic one has a second, in which it takes an array. */
export function candidatesOf(asker: FileView, overload: Overload, given: Given): Candidate[] {
  const parameters = openParameters(overload);
  const args = withoutReceiver(overload, given);
  const taken = args.map((argument, index) => parameterAt(overload, argument.name, index));
  const isNominal = asker.profile.overloads !== 'none';
  const lacksArgument = parameters.some((each) => !each.optional && !each.variadic && !taken.includes(each));
  if (isNominal && (lacksArgument || taken.includes(undefined))) return [];

  const settled = settledByReceiver(asker, overload);
  const declared = taken.map((parameter) => substitute(parameterType(overload, parameter), settled));
  const shared = declared.map((type) => {
    const sharing = args.filter((_argument, index) => isSame(declared[index], type));
    return sharedType(
      asker,
      overload,
      type,
      sharing.map((argument) => argument.type),
    );
  });
  const wanted = declared.map((type, index) => shared[index] ?? type);
  // An argument of unknown type most likely has that of the others.
  const types = args.map(({ type }, index) => (type?.kind === 'instance' ? type : (shared[index] ?? type)));
  if (overload.extended) {
    wanted.unshift(parameterType(overload, overload.signature.parameters[0]));
    types.unshift(overload.extended);
  }
  const isVariadic = parameters.some((parameter) => parameter.variadic);
  const plain = { overload, wanted, costs: costsOf(asker, overload, types, wanted), isExpanded: isVariadic };
  if (!isVariadic || !isNominal || args.length !== parameters.length || !types.at(-1)) return [plain];
  const withArray = wanted.with(-1, builtin(asker, asker.profile.arrayType, [wanted.at(-1)]));
  return [plain, { overload, wanted: withArray, costs: costsOf(asker, overload, types, withArray), isExpanded: false }];
}

function withoutReceiver(overload: Overload, { list, mayStartWithReceiver }: Given): readonly Argument[] {
  const isOnFirst = mayStartWithReceiver && !overload.found?.declared.has(Flag.Static) && !overload.constructs;
  return isOnFirst && list.length > openParameters(overload).length ? list.slice(1) : list;
}

function costsOf(asker: FileView, overload: Overload, types: readonly Known[], wanted: readonly Known[]): number[] {
  return wanted.map((type, index) => {
    const isRefused = types[index]?.kind === 'instance' && isFixed(asker, overload, type);
    return isRefused ? Cost.Impossible : passingCost(asker, types[index], type);
  });
}

/** The type parameters of an extension method that its receiver decides. */
function settledByReceiver(asker: FileView, overload: Overload): Substitution | undefined {
  const { extended, signature, file } = overload;
  if (!extended || !signature.typeParameters) return undefined;
  const inference = { asker, open: signature.typeParameters.map((id) => file.declared(id)), types: new Map() };
  inferTypes(inference, parameterType(overload, signature.parameters[0]), extended);
  return { types: inference.types, receiver: undefined };
}

/**
 * Where one type parameter takes several arguments, C# makes it the type of the one that all others fit, or else fails:
 * taking the first then rules the overload out.
 */
function sharedType(asker: FileView, { signature, file }: Overload, type: Known, given: readonly Known[]): Known {
  const { overloads, boxes, nullType } = asker.profile;
  if (given.length < 2 || overloads !== 'inherited' || boxes || type?.kind !== 'typeParameter') return undefined;
  if (type.declared.file !== file || !signature.typeParameters?.includes(type.declared.id)) return undefined;
  const typed = given
    .filter((each) => each?.kind === 'instance' && !isBuiltin(each, nullType))
    .map((each) => ({ ...each!, literal: undefined }));
  return typed.find((wide) => typed.every((each) => passingCost(asker, each, wide) <= Cost.Boxing)) ?? typed[0];
}

/** The caller's own `T`, which came with the receiver, takes nothing but a `T`. */
function isFixed(asker: FileView, { file }: Overload, type: Known): boolean {
  const isCallers = type?.kind === 'typeParameter' && type.declared.file === asker && file !== asker;
  return isCallers && asker.profile.overloads === 'inherited';
}
