import { overloadsOf } from '../../../resolve/calls/callables.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { builtinName } from '../../../resolve/core/library.js';
import type { Conversions } from '../../../resolve/core/profile.js';
import { pointersOf } from '../../../resolve/core/values.js';
import type { Instance, Known, Value } from '../../../resolve/core/values.js';
import { nominalConversions } from '../../../resolve/overloads/conversions.js';
import { Cost, DEEPEST_COMPARED, passingCost } from '../../../resolve/overloads/cost.js';
import { ancestorsOf } from '../../../resolve/types/hierarchy.js';
import { parameterType } from '../../../resolve/types/signatures.js';

const NUMBERS = 'int long unsigned ulong llong ullong double float short ushort byte char bool'
  .split(' ')
  .map((name) => `ǂ${name}`);

/** A standard conversion that loses the type, and so comes after any step to a base class. */
const ERASING = Cost.Generic - 2;

/** A library's class may have a constructor for anything, and those of the repository that fit come first. */
const INTO_LIBRARY = Cost.Boxing * 2;

export const conversions: Conversions = {
  ...nominalConversions,
  special: pointerCost,
  ofInstance(asker, given, expected, depth) {
    if (
      given.type.data.kind === 'enum' &&
      isNumber(expected) &&
      !/\benum (?:class|struct)\b/.test(given.type.data.signature ?? '')
    )
      return (NUMBERS.indexOf(builtinName(expected)!) + 1) * Cost.Step;
    const direct = nominalConversions.ofInstance(asker, given, expected, depth);
    if (direct < Cost.Unknown || depth > 0) return direct;
    if (expected.kind === 'instance') return hasConvertingConstructor(asker, given, expected) ? Cost.Boxing : direct;
    const isDescribed = !isNumber(given) && ancestorsOf(given.type).every((base) => base?.kind === 'instance');
    return isDescribed && !given.pointers && expected.kind === 'external' ? INTO_LIBRARY : direct;
  },
  widenings: {
    ...Object.fromEntries(NUMBERS.map((from) => [from, NUMBERS.filter((to) => to !== from)])),
    ǂfloat: ['ǂdouble', ...NUMBERS],
    string: ['string_view'],
  },
};

/** What pointers, `nullptr` and C strings convert to. */
function pointerCost(_asker: FileView, actual: Value, expected: Value, depth: number): number | undefined {
  const wanted = builtinName(expected);
  if (builtinName(actual) === 'ǂnull') {
    if (isPointer(expected) || expected.kind === 'callable') return Cost.Step;
    return isNumber(expected) ? Cost.Impossible : expected.kind === 'instance' ? Cost.Boxing : undefined;
  }
  if (expected.kind === 'typeParameter' && depth === 0) {
    if (expected.pointers && actual.kind === 'instance' && !isPointer(actual) && !isNumber(actual))
      return Cost.Impossible;
    if (expected.path) return expected.pointers && isPointer(actual) ? Cost.Generic : Cost.Unknown;
  }
  if (!isPointer(actual) || (depth > 0 && depth < DEEPEST_COMPARED)) return undefined;
  if (isText(actual) && isText(expected)) return Cost.Same;
  if (isText(actual) && depth === 0 && /^string(?:_view)?$/.test(wanted ?? ''))
    return Cost.Boxing - Number(wanted !== 'string');
  if (wanted === 'ǂvoid') return ERASING;
  if (expected.kind === 'callable') return Cost.Impossible;
  return isNumber(expected) ? (wanted === 'ǂbool' ? ERASING + Cost.Step : Cost.Impossible) : undefined;
}

/** For `ofBinary`: arithmetic on a whole number and a fraction gives a fraction. */
export function arithmeticType(_operator: string, left = '', right = ''): 'right' | undefined {
  return NUMBERS.includes(left) && (right === 'ǂdouble' || (right === 'ǂfloat' && left !== 'ǂdouble'))
    ? 'right'
    : undefined;
}

export function isPointer(value: Known): boolean {
  return pointersOf(value) > 0 || builtinName(value) === 'ǂtext';
}

function isText(value: Value): boolean {
  return builtinName(value) === (pointersOf(value) === 0 ? 'ǂtext' : 'ǂchar');
}

function isNumber(value: Value): boolean {
  return pointersOf(value) === 0 && NUMBERS.includes(builtinName(value) ?? '');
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
