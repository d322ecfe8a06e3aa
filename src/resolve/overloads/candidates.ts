import { Flag } from '../../model/facts.js';
import { parameterAt } from '../calls/arguments.js';
import type { Argument, Given } from '../calls/arguments.js';
import { matchTypes } from '../calls/inference.js';
import type { FileView } from '../core/file-view.js';
import { builtin } from '../core/library.js';
import { substitute } from '../core/substitution.js';
import { isSame } from '../core/values.js';
import type { Arguments, Known, Overload, Substitution } from '../core/values.js';
import { openParameters, parameterType } from '../types/signatures.js';
import { Cost, passingCost } from './cost.js';

/** How one overload would take a call's arguments. */
export interface Candidate {
  overload: Overload;
  /** For each argument, an extension method's receiver first: the type that it is passed as, and at what cost. */
  wanted: Known[];
  costs: number[];
  /** Its variadic parameter gathers arguments, and is not handed an array. */
  isExpanded: boolean;
}

/** Where languages differ in how they weigh overloads that have bodies. Each step is optional. */
export interface Weighing {
  /** Rules overloads out before their parameters' types are looked at. */
  narrow?(overloads: readonly Overload[], args: Arguments): readonly Overload[];
  /** The arguments with their types, where a call may not spell them out. */
  given?(args: Arguments): Given | undefined;
  /** What a parameter's type becomes, given all the arguments that are passed as that type. */
  unify?(asker: FileView, overload: Overload, type: Known, given: readonly Known[]): Known;
  /** Whether a parameter of this type takes no instance at all. */
  refusesInstances?(asker: FileView, overload: Overload, type: Known): boolean;
  /** Of those that fit, the ones that the compiler tries before any other. */
  firstPhase?(fitting: readonly Candidate[]): readonly Candidate[];
  /** A type parameter counts as its bound. Otherwise it becomes the argument's own type, which nothing fits better. */
  erasesGenerics?: boolean;
  /** Decides between equals: the lowest wins. */
  tieBreak?(overload: Overload, args: Arguments): number;
}

/** The ways in which an overload could take the arguments. A variadic one has a second, in which it takes an array. */
export function candidatesOf(asker: FileView, overload: Overload, given: Given, weighing: Weighing = {}): Candidate[] {
  const parameters = openParameters(overload);
  const args = withoutReceiver(overload, given);
  const taken = args.map((argument, index) => parameterAt(overload, argument.name, index));
  const { haveBodies } = asker.profile.overloads;
  const lacksArgument = parameters.some((each) => !each.optional && !each.variadic && !taken.includes(each));
  if (haveBodies && (lacksArgument || taken.includes(undefined))) return [];

  const settled = settledByReceiver(asker, overload);
  const declared = taken.map((parameter) => substitute(parameterType(overload, parameter), settled));
  const shared = declared.map((type) => {
    const sharing = args.filter((_argument, index) => isSame(declared[index], type));
    return weighing.unify?.(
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
  const costsOf = (expected: readonly Known[]): number[] =>
    expected.map((type, index) => {
      const isRefused = types[index]?.kind === 'instance' && weighing.refusesInstances?.(asker, overload, type);
      return isRefused ? Cost.Impossible : passingCost(asker, types[index], type);
    });
  const isVariadic = parameters.some((parameter) => parameter.variadic);
  const plain = { overload, wanted, costs: costsOf(wanted), isExpanded: isVariadic };
  if (!isVariadic || !haveBodies || args.length !== parameters.length || !types.at(-1)) return [plain];
  // The parameter may be declared as another collection than an array.
  const element = overload.file.term(parameters.at(-1)!.type);
  const collection = element?.[0] === 'unwrap' ? parameterType(overload, { type: element[1] }) : undefined;
  const withArray = wanted.with(
    -1,
    substitute(collection, settled) ?? builtin(asker, asker.profile.types.array, [wanted.at(-1)]),
  );
  return [plain, { overload, wanted: withArray, costs: costsOf(withArray), isExpanded: false }];
}

function withoutReceiver(overload: Overload, { list, mayStartWithReceiver }: Given): readonly Argument[] {
  const isOnFirst = mayStartWithReceiver && !overload.found?.declared.has(Flag.Static) && !overload.constructs;
  return isOnFirst && list.length > openParameters(overload).length ? list.slice(1) : list;
}

/** The type parameters of an extension method that its receiver decides. */
function settledByReceiver(asker: FileView, overload: Overload): Substitution | undefined {
  const { extended, signature, file } = overload;
  if (!extended || !signature.typeParameters) return undefined;
  const open = signature.typeParameters.map((id) => file.declared(id));
  return {
    types: matchTypes(asker, open, parameterType(overload, signature.parameters[0]), extended),
    receiver: undefined,
  };
}
