import { Flag } from '../model/facts.js';
import type { Forms } from '../model/terms.js';
import { parameterType } from './arguments.js';
import { Cost, passingCost } from './assignability.js';
import type { Candidate } from './candidates.js';
import { boundOf } from './declared-values.js';
import { typeOf } from './evaluate.js';
import { builtin } from './externals.js';
import type { Declared, FileView } from './file-view.js';
import { haveSameParameters } from './overloads.js';
import { isSame } from './values.js';
import type { Known, Overload } from './values.js';

/** The best of candidates that all fit. Among equals the first wins, as it is the nearest. */
export function best(asker: FileView, fitting: readonly Candidate[], forms = ''): Candidate {
  const cost = (candidate: Candidate): number => formsCost(forms, candidate.overload.signature.forms ?? '');
  return earliestPhase(asker, fitting).reduce((leader, next) =>
    (compare(asker, next, leader) || cost(next) - cost(leader)) < 0 ? next : leader,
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

/** For each form, those that it can be passed as, the best first. */
const FITTING_FORMS: Readonly<Record<string, string>> = { c: 'c', m: 'mc', t: 'tc', p: 'p', v: 'mpc', '?': 'cpm' };
const MISFIT = 10;

function formsCost(given: Forms, wanted: Forms): number {
  const places = [...given].map((form, index) => {
    const taken = wanted[index] ?? '?';
    return taken === '?' ? 1 : FITTING_FORMS[form]!.indexOf(taken);
  });
  return places.reduce((sum, place) => sum + (place < 0 ? MISFIT : place), 0);
}

/** Where nothing seems to fit, some type was misjudged: those that fail on the fewest arguments are likeliest. */
export function closest(candidates: readonly Candidate[]): Candidate[] {
  const misfits = ({ costs }: Candidate): number => costs.filter((cost) => cost === Cost.Impossible).length;
  return leastBy(candidates, misfits);
}

/** A type's own methods come before extensions, and what is known to fit before what only may. */
function earliestPhase(asker: FileView, fitting: readonly Candidate[]): readonly Candidate[] {
  const nearest = leastBy(fitting, remoteness);
  const doubt = ({ costs }: Candidate): number =>
    costs.reduce((sum, cost) => sum + Math.floor(cost / Cost.Plausible), 0);
  if (!asker.profile.boxes) return inNearestType(leastBy(nearest, doubt));
  const needsBoxing = ({ costs }: Candidate): boolean => costs.some((cost) => cost % Cost.Plausible >= Cost.Boxing);
  return leastBy(leastBy(nearest, doubt), (candidate) => (candidate.isExpanded ? 2 : Number(needsBoxing(candidate))));
}

/** The prelude's variadic methods stand for overloads that are not spelled out, so they may not fit at all. */
function remoteness({ overload, isExpanded }: Candidate): number {
  return overload.extended ? 2 : Number(overload.file.isPrelude && isExpanded);
}

/** In C#, a method that fits hides those of base types. An override counts where the method was first declared. */
function inNearestType(candidates: readonly Candidate[]): readonly Candidate[] {
  const ownerOf = ({ overload }: Candidate): Declared | undefined =>
    overload.found?.holder?.kind === 'instance' ? overload.found.holder.type : undefined;
  const isOverride = (candidate: Candidate): boolean => candidate.overload.found?.declared.has(Flag.Override) ?? false;
  const original = candidates.find((candidate) => !isOverride(candidate));
  const owner = original && ownerOf(original);
  if (!owner || owner.file.isPrelude || owner.file.profile.overloads !== 'inherited' || owner.data.kind === 'interface')
    return candidates;
  const kept = candidates.filter((candidate) => ownerOf(candidate) === owner);
  const overridesKept = (candidate: Candidate): boolean =>
    isOverride(candidate) && kept.some(({ overload }) => haveSameParameters(overload, candidate.overload));
  return candidates.filter((candidate) => kept.includes(candidate) || overridesKept(candidate));
}

/** Negative if `a` is the better: it is for some argument and worse for none, or it is the plainer of two equals. */
function compare(asker: FileView, a: Candidate, b: Candidate): number {
  const verdicts = a.costs.map((_cost, index) => compareArgument(asker, a, b, index));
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

function compareArgument(asker: FileView, a: Candidate, b: Candidate, index: number): number {
  const [first, second] = [a.wanted[index], b.wanted[index]];
  if (isSame(first, second)) return 0;
  if (first?.kind === 'typeParameter' && second?.kind === 'typeParameter') return compareTypes(asker, first, second);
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
