import { Flag } from '../model/facts.js';
import { acceptsCount, givenArguments, openParameters, parameterAt, parameterType } from './arguments.js';
import type { Argument, Arguments, Given } from './arguments.js';
import { Cost, passingCost } from './assignability.js';
import { boundOf } from './declared-values.js';
import { builtin } from './externals.js';
import type { FileView } from './file-view.js';
import { isSame } from './values.js';
import type { Known, Overload } from './values.js';

/** How one overload would take a call's arguments. */
interface Candidate {
  overload: Overload;
  /** For each argument, an extension method's receiver first: the type that it is passed as, and at what cost. */
  wanted: Known[];
  costs: number[];
  /** Its variadic parameter gathers arguments, and is not handed an array. */
  isExpanded: boolean;
}

/** Picks by the number of arguments, then by their types. Among equals the first wins, as it is the nearest. */
export function chooseOverload(overloads: readonly Overload[], args: Arguments): Overload | undefined {
  const { file } = args;
  const callable = withTypeArguments(overloads, args).filter(
    (overload) => isAccessible(overload, file) && acceptsCount(overload, args),
  );
  if (callable.length <= 1) return callable[0] ?? overloads[0];
  const given = givenArguments(args);
  const candidates = callable.flatMap((overload) => (given ? candidatesOf(file, overload, given) : []));
  const fitting = candidates.filter(({ costs }) => !costs.includes(Cost.Impossible));
  if (fitting.length === 0) return closest(candidates)?.overload ?? callable[0];
  // Signatures without bodies of their own are tried in the order in which they are written.
  if (file.profile.overloads === 'none') return fitting[0]!.overload;
  const rivals = earliestPhase(file, fitting);
  return rivals.reduce((best, next) => (compare(file, next, best) < 0 ? next : best)).overload;
}

/** Written type arguments rule out the overloads that take another number of them. */
function withTypeArguments(
  overloads: readonly Overload[],
  { file, typeArgumentCount }: Arguments,
): readonly Overload[] {
  if (!typeArgumentCount || file.profile.overloads !== 'inherited') return overloads;
  const matching = overloads.filter(({ signature }) => signature.typeParameters?.length === typeArgumentCount);
  return matching.length > 0 ? matching : overloads;
}

function isAccessible({ found }: Overload, asker: FileView): boolean {
  const declared = found?.declared;
  if (declared?.data.visibility !== 'private' || asker.profile.overloads !== 'inherited') return true;
  return declared.file === asker || declared.file.isPrelude || (declared.parent?.has(Flag.Partial) ?? false);
}

/** A variadic overload has a second form, in which it takes an array. */
function candidatesOf(asker: FileView, overload: Overload, { list, mayStartWithReceiver }: Given): Candidate[] {
  const parameters = openParameters(overload);
  const isOnFirst =
    mayStartWithReceiver && list.length > parameters.length && !overload.found?.declared.has(Flag.Static);
  const given: readonly Argument[] = isOnFirst ? list.slice(1) : list;
  const taken = given.map((argument, index) => parameterAt(overload, argument.name, index));
  const required = parameters.filter((parameter) => !parameter.optional && !parameter.variadic);
  const isNominal = asker.profile.overloads !== 'none';
  if (isNominal && (taken.includes(undefined) || required.some((parameter) => !taken.includes(parameter)))) return [];

  const receiver = overload.extended ? [overload.signature.parameters[0]] : [];
  const types = [...(overload.extended ? [overload.extended] : []), ...given.map((argument) => argument.type)];
  const form = (wanted: Known[], isExpanded: boolean): Candidate => {
    const costs = wanted.map((type, index) => passingCost(asker, types[index], type));
    return { overload, wanted, costs, isExpanded };
  };
  const wanted = [...receiver, ...taken].map((parameter) => parameterType(overload, parameter));
  const isVariadic = parameters.some((parameter) => parameter.variadic);
  if (!isVariadic || !isNominal || given.length !== parameters.length || !types.at(-1))
    return [form(wanted, isVariadic)];
  const asArray = builtin(asker, asker.profile.arrayType, [wanted.at(-1)]);
  return [form(wanted, true), form(wanted.with(-1, asArray), false)];
}

/** Where nothing seems to fit, some type was misjudged: the overload that fails on the fewest arguments is likeliest. */
function closest(candidates: readonly Candidate[]): Candidate | undefined {
  const misfits = ({ costs }: Candidate): number => costs.filter((cost) => cost === Cost.Impossible).length;
  return leastBy(candidates, misfits)[0];
}

/** A type's own methods come before extensions, and what is known to fit before what only may. */
function earliestPhase(asker: FileView, fitting: readonly Candidate[]): Candidate[] {
  const nearest = leastBy(fitting, ({ overload }) => Number(overload.extended !== undefined));
  const doubt = ({ costs }: Candidate): number =>
    costs.reduce((sum, cost) => sum + Math.floor(cost / Cost.Plausible), 0);
  if (!asker.profile.boxes) return leastBy(nearest, doubt);
  const needsBoxing = ({ costs }: Candidate): boolean => costs.some((cost) => cost % Cost.Plausible >= Cost.Boxing);
  return leastBy(leastBy(nearest, doubt), (candidate) => (candidate.isExpanded ? 2 : Number(needsBoxing(candidate))));
}

/** Negative if `a` is the better: it is for some argument and worse for none, or it is the plainer of two equals. */
function compare(asker: FileView, a: Candidate, b: Candidate): number {
  const verdicts = a.costs.map((_cost, index) => compareArgument(asker, a, b, index));
  const balance = verdicts.reduce((sum, verdict) => sum + Math.sign(verdict), 0);
  if (balance !== 0) return balance;
  const isGeneric = ({ overload }: Candidate): number => Number(overload.signature.typeParameters !== undefined);
  const omitted = ({ overload, costs }: Candidate): number =>
    Number(overload.signature.parameters.length > costs.length);
  const bareParameters = ({ wanted }: Candidate): number => wanted.reduce((sum, type) => sum + vagueness(type), 0);
  return (
    isGeneric(a) - isGeneric(b) ||
    Number(a.isExpanded) - Number(b.isExpanded) ||
    omitted(a) - omitted(b) ||
    bareParameters(a) - bareParameters(b) ||
    (a.isExpanded ? compareTypes(asker, restType(a), restType(b)) : 0)
  );
}

function compareArgument(asker: FileView, a: Candidate, b: Candidate, index: number): number {
  const [first, second] = [a.wanted[index], b.wanted[index]];
  if (isSame(first, second)) return 0;
  // Java sees a type parameter as its bound. Elsewhere it becomes the argument's own type, which nothing fits better.
  const isInferred = (type: Known): boolean => !asker.profile.boxes && type?.kind === 'typeParameter';
  const cost = ({ costs, wanted }: Candidate): number =>
    isInferred(wanted[index]) && costs[index] === Cost.Generic ? Cost.Same : (costs[index] ?? Cost.Same);
  if (cost(a) === Cost.Same || cost(b) === Cost.Same) return cost(a) - cost(b);
  return compareTypes(asker, first, second) || cost(a) - cost(b);
}

/** Negative if every value of the first type is one of the second, but not the other way round. */
function compareTypes(asker: FileView, first: Known, second: Known): number {
  const root = builtin(asker, asker.profile.objectType ?? '');
  const [a, b] = [boundOf(first) ?? root, boundOf(second) ?? root];
  const fits = (from: Known, to: Known): boolean => passingCost(asker, from, to) < Cost.Boxing;
  return Number(fits(b, a)) - Number(fits(a, b));
}

/** How much of a type is left to type parameters: `T` is vaguer than `List<T>`, and that than `List<string>`. */
function vagueness(type: Known): number {
  if (type?.kind === 'typeParameter') return 1;
  return type?.kind === 'instance'
    ? type.args.reduce((sum, inner) => sum + vagueness(inner), 0) / (type.args.length + 1)
    : 0;
}

function restType({ overload }: Candidate): Known {
  return parameterType(overload, overload.signature.parameters.at(-1));
}

function leastBy(candidates: readonly Candidate[], rank: (candidate: Candidate) => number): Candidate[] {
  const least = Math.min(...candidates.map(rank));
  return candidates.filter((candidate) => rank(candidate) === least);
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
