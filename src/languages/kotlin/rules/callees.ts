import { NONE } from '../../../model/terms.js';
import type { TermId, TermOf } from '../../../model/terms.js';
import { acceptsCount, givenArguments } from '../../../resolve/calls/arguments.js';
import { overloadsOf } from '../../../resolve/calls/callables.js';
import { evaluate } from '../../../resolve/core/evaluation.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { LIBRARY, weakened } from '../../../resolve/core/values.js';
import type { Arguments, Known, Named, Overload, Value } from '../../../resolve/core/values.js';
import { candidatesOf } from '../../../resolve/overloads/candidates.js';
import { Cost } from '../../../resolve/overloads/cost.js';
import { boundOf, force, typeOf } from '../../../resolve/types/declared-values.js';
import { accepting, extensionsInReach, known, levelsAround, levelsOn, topLevels, without } from './levels.js';
import type { Search } from './levels.js';
import { asValue } from './objects.js';

/** What a call means: the nearest level that has a function, a constructor or an `invoke` that takes its arguments. */
export function callee(file: FileView, id: TermId, terms: readonly TermId[]): Known {
  const term = file.term(id);
  if (term?.[0] === 'first') {
    const [local, name] = term[1] as [TermId, TermId];
    const held = invoked(file, typeOf(file, local), { file, terms });
    const isProperty = held?.kind === 'callable' && file.term(local)?.[0] === 'declared';
    return isProperty ? evaluate(file, local) : (held ?? callee(file, name, terms));
  }
  if ((term?.[0] !== 'name' && term?.[0] !== 'member') || term[3] !== 'value') return evaluate(file, id);
  return file.memoised(`callee ${id} ${terms.join()}`, () =>
    term[0] === 'name' ? bareCallee(term, { file, terms }) : memberCallee(term, { file, terms }),
  );
}

function bareCallee([, name, from, , receivers = NONE]: TermOf<'name'>, args: Arguments): Known {
  const { file } = args;
  const search: Search = { file, name, wanted: 'callable', receivers };
  const found = nearestFitting(levelsAround(search, from), args);
  if (found?.kind === 'named') return found;
  // The lambda of a library's function may have a receiver of which nothing is known.
  const lent = nearestFitting(onUnknown(search), args);
  return lent ?? topLevels(file, name).find(({ kind }) => kind === 'external') ?? known(file, found);
}

function memberCallee([, owner, name, , receivers = NONE]: TermOf<'member'>, args: Arguments): Known {
  const { file } = args;
  const search: Search = { file, name, wanted: 'callable', receivers };
  const subject = known(file, typeOf(file, owner));
  const found = nearestFitting(subject ? levelsOn(search, subject) : onUnknown(search), args);
  if (found?.kind !== 'named') {
    const imported = topLevels(file, name)[0];
    return imported?.kind === 'external' && found?.kind !== 'external' ? imported : found;
  }
  const tag = file.term(owner)?.[0];
  const isExact = tag === 'self' || tag === 'super' || subject?.kind === 'static' || subject?.kind === 'space';
  return isExact ? found : weakened(found, 'inferred');
}

/** An extension that is in reach is most likely meant, unless the standard library has one of the same name. */
function onUnknown(search: Search): readonly Known[] {
  const isLibrary = (level: Value): boolean => level.kind !== 'named' || level.found[0]!.declared.file.isPrelude;
  const levels = accepting(search.file, extensionsInReach(search), LIBRARY);
  return topLevels(search.file, search.name).some(isLibrary) ? levels.filter(isLibrary) : levels;
}

/** The types of the arguments are worked out only where there is a choice, or a library may have a better fit. */
function nearestFitting(levels: readonly Known[], args: Arguments): Known {
  const groups: Value[] = [];
  let unseen: Known;
  for (const level of levels) {
    if (level?.kind === 'named') groups.push(...callablesIn(level, args));
    else unseen ??= level;
  }
  const counted = groups.filter((group) => takesCount(group, args));
  if (counted.length === 1 && !unseen) return counted[0];
  return counted.find((group) => fits(group, args)) ?? unseen ?? counted[0];
}

/** Functions and constructors, or else what a value or an object does when it is called. */
function callablesIn(level: Named, args: Arguments): Value[] {
  const functions = without(level, (each) => !each.isFunction);
  const types = without(level, (each) => !each.isType);
  if (functions) return types ? [functions, types] : [functions];
  const held = invoked(args.file, asValue(force(level)), args);
  if (!types) return held?.kind === 'named' ? [held] : held || isReference(args) ? [level] : [];
  if (held?.kind !== 'named') return [types];
  return overloadsOf(args.file, types).some(({ found }) => found) ? [types, held] : [held, types];
}

/** A function that a value holds, or its `invoke`. */
function invoked(file: FileView, held: Known, args: Arguments): Known {
  const value = boundOf(held);
  if (value?.kind === 'callable') return value;
  if (value?.kind !== 'instance' || value.type.file.isPrelude) return undefined;
  const invoke = nearestFitting(levelsOn({ file, name: 'invoke', wanted: 'callable', receivers: NONE }, value), args);
  return invoke?.kind === 'named' ? weakened(invoke, 'inferred') : undefined;
}

/** `::name`, which stands for a call with any arguments. */
function isReference({ file, terms }: Arguments): boolean {
  const first = file.term(terms[0] ?? NONE);
  return first?.[0] === 'spread' && first[1] === NONE;
}

/** Nothing is known of the constructors of a library's class, and an interface is made from a lambda. */
function takesAnything(group: Value, args: Arguments): boolean {
  const declared = group.kind === 'named' ? group.found[0]!.declared : undefined;
  if (isReference(args) || !declared?.isType) return isReference(args);
  if (declared.data.kind === 'interface') return args.terms.length <= 1;
  return declared.file.isPrelude || declared.data.kind === 'type';
}

/** A function type's receiver may be passed as its first argument. */
function isGivenReceiver({ signature }: Overload, { terms }: Arguments): boolean {
  return signature.receiver !== undefined && terms.length === signature.parameters.length + 1;
}

function takesCount(group: Value, args: Arguments): boolean {
  const takes = (overload: Overload): boolean => acceptsCount(overload, args) || isGivenReceiver(overload, args);
  return takesAnything(group, args) || overloadsOf(args.file, group).some(takes);
}

function fits(group: Value, args: Arguments): boolean {
  if (takesAnything(group, args)) return true;
  const given = givenArguments(args);
  return overloadsOf(args.file, group).some(
    (overload) =>
      isGivenReceiver(overload, args) ||
      candidatesOf(args.file, overload, given).some(({ costs }) => !costs.includes(Cost.Impossible)),
  );
}
