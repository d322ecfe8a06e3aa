// Ways to choose among overloads. All pick by the number of arguments first, and then by their types.
import { Flag } from '../../model/facts.js';
import { acceptsCount, givenArguments, keywordOf, parameterFor, takesCount } from '../calls/arguments.js';
import type { FileView } from '../core/file-view.js';
import type { OverloadRules } from '../core/profile.js';
import { preferring } from '../core/values.js';
import type { Arguments, Found, Known, Overload } from '../core/values.js';
import { boundOf } from '../types/declared-values.js';
import { ancestorsOf } from '../types/hierarchy.js';
import { haveSameParameters, openParameters } from '../types/signatures.js';
import { candidatesOf } from './candidates.js';
import type { Weighing } from './candidates.js';
import { Cost } from './cost.js';
import { best, closest, rivalsOf } from './ranking.js';

/** The signatures of one function are tried in the order in which they are written. */
export const signaturesInOrder: OverloadRules = {
  haveBodies: false,
  areInherited: false,
  choose(overloads, args) {
    const callable = overloads.filter((overload) => acceptsCount(overload, args) && !leavesOutRequired(overload, args));
    if (callable.length <= 1) return callable[0] ?? overloads[0];
    const given = givenArguments(args);
    return closest(callable.flatMap((overload) => candidatesOf(args.file, overload, given)))[0]?.overload;
  },
};

/** A named argument that a catch-all gathers counts as an argument, and fills no parameter. */
function leavesOutRequired(overload: Overload, args: Arguments): boolean {
  if (keywordOf(args, args.terms.length - 1) === undefined) return false;
  const filled = args.terms.map((_term, index) => parameterFor(overload, args, index));
  return openParameters(overload).some((each) => !each.optional && !each.variadic && !filled.includes(each));
}

/** The best fit among the overloads of the nearest type or scope that has the name. */
export function bestFit(weighing: Weighing = {}): OverloadRules {
  return {
    haveBodies: true,
    areInherited: false,
    choose(overloads, args) {
      const counted = overloads.filter((overload) => acceptsCount(overload, args));
      const callable = weighing.narrow?.(counted, args) ?? counted;
      if (callable.length <= 1) return callable[0] ?? overloads[0];
      const given = (weighing.given ?? givenArguments)(args);
      const candidates = callable.flatMap((overload) =>
        given ? candidatesOf(args.file, overload, given, weighing) : [],
      );
      const fitting = candidates.filter(({ costs }) => !costs.includes(Cost.Impossible));
      if (fitting.length > 0) {
        const leader = best(fitting, args, weighing);
        return withRivals(leader.overload, rivalsOf(leader, fitting));
      }
      const [likeliest, ...others] =
        candidates.length > 0 ? closest(candidates).map(({ overload }) => overload) : callable;
      return withRivals(
        likeliest!,
        others.filter((other) => !haveSameParameters(likeliest!, other)),
      );
    },
  };
}

function withRivals(overload: Overload, rivals: readonly Overload[]): Overload {
  return rivals.length > 0 ? { ...overload, rivals } : overload;
}

/** The best fit among all accessible overloads of a type and its supertypes. Written type arguments must be complete. */
export function bestInheritedFit(weighing: Weighing = {}): OverloadRules {
  const narrow = (overloads: readonly Overload[], args: Arguments): readonly Overload[] => {
    const { file, typeArguments } = args;
    const count = typeArguments?.length;
    const accessible = overloads.filter((overload) => isAccessible(overload, file));
    const left = count
      ? preferring(accessible, ({ signature }) => signature.typeParameters?.length === count)
      : accessible;
    return weighing.narrow?.(left, args) ?? left;
  };
  const rules = bestFit({ refusesInstances: isCallersParameter, ...weighing, narrow });
  return { ...rules, areInherited: true, meansUnseen: meansUnseenInherited };
}

function isAccessible({ found }: Overload, asker: FileView): boolean {
  const declared = found?.declared;
  if (declared?.data.visibility !== 'private') return true;
  return declared.file === asker || declared.file.isPrelude || (declared.parent?.has(Flag.Partial) ?? false);
}

/** The caller's own `T`, which came with the receiver, takes nothing but a `T`. */
function isCallersParameter(asker: FileView, { file }: Overload, type: Known): boolean {
  return type?.kind === 'typeParameter' && type.declared.file === asker && file !== asker;
}

/** Whether a call fits none of the methods found, on a type that inherits others of which nothing is known. */
function meansUnseenInherited(found: readonly Found[], args: Arguments): boolean {
  const { receiver, declared } = found[0]!;
  const subject = boundOf(receiver);
  if (!declared.isFunction || !subject || takesCount(found, args)) return false;
  if (subject.kind !== 'instance') return declared.has(Flag.Extension);
  const isLent = declared.has(Flag.Extension) && subject.type.file.isPrelude;
  return isLent || ancestorsOf(subject.type).slice(0, -1).some(hasUnseenMembers);
}

/** The prelude leaves members out, except from interfaces as small as `Runnable` and `IDisposable`. */
export function hasUnseenMembers(base: Known): boolean {
  if (base?.kind !== 'instance') return true;
  const { type } = base;
  const isSmall = type.data.kind === 'interface' && type.children('all').filter((each) => each.isFunction).length <= 1;
  return type.file.isPrelude && !isSmall;
}
