import { NONE } from '../../../model/terms.js';
import type { Forms } from '../../../model/terms.js';
import { acceptsCount, argumentType, takesCount } from '../../../resolve/calls/arguments.js';
import { overloadsOf } from '../../../resolve/calls/callables.js';
import { evaluate } from '../../../resolve/core/evaluation.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { preludeNamed } from '../../../resolve/core/library.js';
import type { OverloadRules } from '../../../resolve/core/profile.js';
import { preferring } from '../../../resolve/core/values.js';
import type { Arguments, Found, Instance, Known, Overload, Value } from '../../../resolve/core/values.js';
import { bestFit } from '../../../resolve/overloads/choice.js';
import { nominalConversions } from '../../../resolve/overloads/conversions.js';
import { Cost, DEEPEST_COMPARED, passingCost } from '../../../resolve/overloads/cost.js';
import { parameterType } from '../../../resolve/types/signatures.js';

export const overloads: OverloadRules = {
  ...bestFit({
    // Template arguments that are left out are inferred, so any template may take those that are written.
    narrow: (counted, { typeArgumentCount }) =>
      typeArgumentCount ? preferring(counted, ({ signature }) => signature.typeParameters !== undefined) : counted,
    tieBreak: ({ signature }, args) => formsCost(givenForms(args), signature.forms ?? ''),
  }),
  meansUnseen: meansLibraryFunction,
};

/** For each form, those that it can be passed as, the best first. */
const FITTING_FORMS: Readonly<Record<string, string>> = { c: 'c', m: 'mc', t: 'tc', p: 'p', v: 'mpc', '?': 'cpm' };

const MISFIT = 10;

/** A call's own file cannot tell the form of a variable that is no local. */
function givenForms({ file, terms, forms = '' }: Arguments): Forms {
  return forms.replace(/\?/g, (unknown, place: number) => {
    const value = evaluate(file, terms[place - 1] ?? NONE);
    const kind = value?.kind === 'named' && value.link !== 'indirect' ? value.found[0]!.declared.data.kind : undefined;
    return kind === 'variable' ? 'v' : kind === 'constant' ? 'c' : unknown;
  });
}

function formsCost(given: Forms, wanted: Forms): number {
  const places = [...given].map((form, index) => {
    const taken = wanted[index] ?? '?';
    return taken === '?' ? 1 : FITTING_FORMS[form]!.indexOf(taken);
  });
  return places.reduce((sum, place) => sum + (place < 0 ? MISFIT : place), 0);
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

export function withConvertingConstructors(asker: FileView, given: Instance, expected: Value, depth: number): number {
  const direct = nominalConversions.ofInstance(asker, given, expected, depth);
  const mayConvert = direct >= Cost.Unknown && depth === 0 && expected.kind === 'instance';
  return mayConvert && hasConvertingConstructor(asker, given, expected) ? Cost.Boxing : direct;
}

/** A value of a class is made from any other that one of its constructors takes, unless that is `explicit`. */
function hasConvertingConstructor(asker: FileView, given: Instance, expected: Instance): boolean {
  if (expected.type.file.isPrelude) return false;
  return overloadsOf(asker, { kind: 'static', instance: expected }).some((overload) => {
    const [first, ...rest] = overload.signature.parameters;
    const { data, parent } = overload.found?.declared ?? {};
    // A definition outside the class does not repeat `explicit`.
    const isImplicit = parent?.isType && !/\bexplicit\b/.test(data?.signature ?? '');
    if (!isImplicit || !first || !rest.every(({ optional }) => optional)) return false;
    return passingCost(asker, given, parameterType(overload, first), DEEPEST_COMPARED) < Cost.Boxing;
  });
}
