import type { FileView } from '../core/file-view.js';
import { builtin } from '../core/library.js';
import { isSame } from '../core/values.js';
import type { Arguments, Known, Overload } from '../core/values.js';
import { boundOf, typeOf } from '../types/declared-values.js';
import { parameterType } from '../types/signatures.js';
import type { Candidate, Weighing } from './candidates.js';
import { Cost, passingCost } from './cost.js';

/** The best of candidates that all fit. Among equals the first wins, as it is the nearest. */
export function best(fitting: readonly Candidate[], args: Arguments, weighing: Weighing): Candidate {
  const tieBreak = ({ overload }: Candidate): number => weighing.tieBreak?.(overload, args) ?? 0;
  const likeliest = surest(fitting);
  return (weighing.firstPhase?.(likeliest) ?? likeliest).reduce((leader, next) =>
    (compare(args.file, next, leader, weighing) || tieBreak(next) - tieBreak(leader)) < 0 ? next : leader,
  );
}

/** The overloads that could still beat the best one, if more were known of the arguments' types. */
export function rivalsOf(leader: Candidate, fitting: readonly Candidate[]): Overload[] {
  return fitting.filter((other) => other.overload !== leader.overload && mayBeat(other, leader)).map((c) => c.overload);
}

function mayBeat(rival: Candidate, leader: Candidate): boolean {
  // Counted from the end, since an extension method's receiver comes first.
  const count = Math.min(rival.costs.length, leader.costs.length);
  const differences = Array.from({ length: count }, (_, index) => index - count)
    .filter((index) => !isSame(rival.wanted.at(index), leader.wanted.at(index)))
    .map((index) => ({ theirs: rival.costs.at(index)!, ours: leader.costs.at(index)! }));
  if (differences.some(({ ours }) => ours >= Cost.Plausible)) return true;
  // The leader is known to fit, so it loses only to one that is as near and no worse for any argument.
  return (
    remoteness(rival) <= remoteness(leader) &&
    differences.some(({ theirs }) => theirs >= Cost.Plausible) &&
    differences.every(({ theirs, ours }) => ours !== Cost.Same && (theirs >= Cost.Plausible || theirs <= ours))
  );
}

/** Where nothing seems to fit, some type was misjudged: those that fail on the fewest arguments are likeliest. */
export function closest(candidates: readonly Candidate[]): Candidate[] {
  const misfits = ({ costs }: Candidate): number => costs.filter((cost) => cost === Cost.Impossible).length;
  return leastBy(candidates, misfits);
}

/** A type's own methods come before extensions, and what is known to fit before what only may. */
function surest(fitting: readonly Candidate[]): readonly Candidate[] {
  const nearest = leastBy(fitting, remoteness);
  const doubt = ({ costs }: Candidate): number =>
    costs.reduce((sum, cost) => sum + Math.floor(cost / Cost.Plausible), 0);
  return leastBy(nearest, doubt);
}

/** The prelude's variadic methods stand for overloads that are not spelled out, so they may not fit at all. */
function remoteness({ overload, isExpanded }: Candidate): number {
  return overload.extended ? 2 : Number(overload.file.isPrelude && isExpanded);
}

/** Negative if `a` is the better: it is for some argument and worse for none, or it is the plainer of two equals. */
function compare(asker: FileView, a: Candidate, b: Candidate, weighing: Weighing): number {
  const verdicts = a.costs.map((_cost, index) => compareArgument(asker, a, b, index, weighing));
  const balance = verdicts.reduce((sum, verdict) => sum + Math.sign(verdict), 0);
  if (balance !== 0) return balance;
  const isGeneric = ({ overload }: Candidate): number => Number(overload.signature.typeParameters !== undefined);
  const omitted = ({ overload, costs }: Candidate): number =>
    Number(overload.signature.parameters.length > costs.length);
  const bareParameters = ({ overload }: Candidate): number =>
    overload.signature.parameters.reduce((sum, { type }) => sum + vagueness(typeOf(overload.file, type)), 0);
  return (
    isGeneric(a) - isGeneric(b) ||
    Number(a.isExpanded) - Number(b.isExpanded) ||
    omitted(a) - omitted(b) ||
    bareParameters(a) - bareParameters(b) ||
    (a.isExpanded ? compareTypes(asker, restType(a), restType(b)) : 0)
  );
}

function compareArgument(
  asker: FileView,
  a: Candidate,
  b: Candidate,
  index: number,
  { erasesGenerics }: Weighing,
): number {
  const [first, second] = [a.wanted[index], b.wanted[index]];
  if (isSame(first, second)) return 0;
  if (first?.kind === 'typeParameter' && second?.kind === 'typeParameter') return compareTypes(asker, first, second);
  const isInferred = (type: Known): boolean => !erasesGenerics && type?.kind === 'typeParameter';
  const cost = ({ costs, wanted }: Candidate): number =>
    isInferred(wanted[index]) && costs[index] === Cost.Generic ? Cost.Same : (costs[index] ?? Cost.Same);
  if (cost(a) === Cost.Same || cost(b) === Cost.Same) return cost(a) - cost(b);
  return compareTypes(asker, first, second) || cost(a) - cost(b);
}

/** Negative if every value of the first type is one of the second, but not the other way round. */
function compareTypes(asker: FileView, first: Known, second: Known): number {
  const root = builtin(asker, asker.profile.types.root ?? '');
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

export function leastBy(candidates: readonly Candidate[], rank: (candidate: Candidate) => number): Candidate[] {
  const least = Math.min(...candidates.map(rank));
  return candidates.filter((candidate) => rank(candidate) === least);
}
