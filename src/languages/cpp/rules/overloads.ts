import { Flag } from '../../../model/facts.js';
import { acceptsCount, argumentType, takesCount } from '../../../resolve/calls/arguments.js';
import { preludeNamed } from '../../../resolve/core/library.js';
import type { OverloadRules } from '../../../resolve/core/profile.js';
import { isSame, pointersOf } from '../../../resolve/core/values.js';
import type { Arguments, Found, Known, Overload } from '../../../resolve/core/values.js';
import { bestFit } from '../../../resolve/overloads/choice.js';
import { parameterType } from '../../../resolve/types/signatures.js';
import { formsCost } from './forms.js';
import { viableTemplates } from './templates.js';

const byTypes = bestFit({
  narrow: viableTemplates,
  // Of twins in the branches of an `#if`, the default configuration's is meant.
  tieBreak: (overload, args) => formsCost(overload, args) + (overload.found?.declared.has(Flag.Inactive) ? 0.25 : 0),
});

export const overloads: OverloadRules = {
  ...byTypes,
  choose(all, args) {
    const chosen = byTypes.choose(all, args);
    if (!chosen?.rivals) return chosen;
    const rivals = chosen.rivals.filter((rival) => !differOnlyInForms(chosen, rival));
    return { ...chosen, rivals: rivals.length > 0 ? rivals : undefined };
  },
  meansUnseen: meansLibraryFunction,
};

/** `f(T&)` and `f(const T&)` each have a `T` of their own, and no argument's type would decide between them. */
function differOnlyInForms(one: Overload, other: Overload): boolean {
  const [these, those] = [one.signature, other.signature];
  if (these.forms === those.forms || these.parameters.length !== those.parameters.length) return false;
  return these.parameters.every((parameter, index) => {
    const [a, b] = [parameterType(one, parameter), parameterType(other, those.parameters[index])];
    return (
      isSame(a, b) || (a?.kind === 'typeParameter' && b?.kind === 'typeParameter' && pointersOf(a) === pointersOf(b))
    );
  });
}

/** A macro may put `::` before the name of a C function that a method also has. */
function meansLibraryFunction(found: readonly Found[], args: Arguments): boolean {
  const { declared } = found[0]!;
  if (!declared.isFunction || declared.file.isPrelude || !preludeNamed(args.file, declared.data.name, 'value'))
    return false;
  return found.some((each) => each.declared.parent?.isType) && !takesCount(found, args);
}

/** Whether a construction copies its argument, with a constructor that the class does not spell out. */
export function copiesImplicitly(chosen: Overload, args: Arguments): boolean {
  const { constructs, signature } = chosen;
  if (args.terms.length !== 1 || constructs?.kind !== 'instance') return false;
  const isOwnType = (type: Known): boolean =>
    type?.kind === 'instance' && type.type === constructs.type && !type.pointers;
  if (!isOwnType(argumentType(args, 0))) return false;
  const wanted = parameterType(chosen, signature.parameters[0]);
  return !acceptsCount(chosen, args) || (wanted?.kind === 'instance' && wanted.type !== constructs.type);
}
