import type { FileView } from '../../../resolve/core/file-view.js';
import { builtinName, isBuiltin } from '../../../resolve/core/library.js';
import type { Conversions } from '../../../resolve/core/profile.js';
import type { Instance, Overload, Value } from '../../../resolve/core/values.js';
import { strictConversions } from '../../../resolve/overloads/conversions.js';
import { Cost, DEEPEST_COMPARED, passingCost } from '../../../resolve/overloads/cost.js';
import { declaredMember } from '../../../resolve/types/declared-members.js';
import { overloadsOfFunction } from '../../../resolve/types/declared-values.js';
import { parameterType, resultOfOverload } from '../../../resolve/types/signatures.js';

/** As an argument, `new(…)` counts as a `null` of this text: it has no type of its own, and fits a struct too. */
export const TARGET_TYPED = 'new';

const FRACTIONS = ['Single', 'Double', 'Decimal'];

/** The types that an integer literal fits besides its own widenings. */
const NARROWER_INTEGERS = new Set(['SByte', 'Byte', 'Int16', 'UInt16', 'UInt32', 'UInt64']);

export const conversions: Conversions = {
  ...strictConversions,
  special(asker, actual, expected) {
    // A struct other than a number may have been written as nullable, which its type here does not say.
    const isStruct =
      expected.kind === 'instance' && expected.type.data.kind === 'struct' && !isBuiltin(expected, 'Nullable');
    if (!isStruct || !isBuiltin(actual, asker.profile.types.null)) return undefined;
    if (actual.kind === 'instance' && actual.literal === TARGET_TYPED) return Cost.Step;
    return conversions.widenings?.[builtinName(expected) ?? ''] ? Cost.Impossible : Cost.Unknown;
  },
  ofInstance: convertedCost,
  widenings: {
    SByte: ['Int16', 'Int32', 'Int64', ...FRACTIONS],
    Byte: ['Int16', 'UInt16', 'Int32', 'UInt32', 'Int64', 'UInt64', ...FRACTIONS],
    Int16: ['Int32', 'Int64', ...FRACTIONS],
    UInt16: ['Int32', 'UInt32', 'Int64', 'UInt64', ...FRACTIONS],
    Char: ['UInt16', 'Int32', 'UInt32', 'Int64', 'UInt64', ...FRACTIONS],
    Int32: ['Int64', ...FRACTIONS],
    UInt32: ['Int64', 'UInt64', ...FRACTIONS],
    Int64: FRACTIONS,
    UInt64: FRACTIONS,
    Single: ['Double'],
    DateTime: ['DateTimeOffset'],
    String: ['ReadOnlySpan'],
    Span: ['ReadOnlySpan'],
    __Array: ['ReadOnlySpan', 'Span'],
  },
};

/** Where a value does not fit as it is, a literal may be narrowed, or one of the two types may declare a conversion. */
function convertedCost(asker: FileView, given: Instance, expected: Value, depth: number): number {
  const direct = strictConversions.ofInstance(asker, given, expected, depth);
  if (direct < Cost.Unknown || expected.kind !== 'instance') return direct;
  const isIntegerLiteral = given.literal !== undefined && isBuiltin(given, 'Int32');
  if (isIntegerLiteral && NARROWER_INTEGERS.has(builtinName(expected) ?? '')) return Cost.Step;
  if (depth > 0) return direct;
  const converts = (overload: Overload): boolean =>
    passingCost(asker, given, parameterType(overload, overload.signature.parameters[0]), DEEPEST_COMPARED) <
      Cost.Boxing && passingCost(asker, resultOfOverload(overload), expected, DEEPEST_COMPARED) < Cost.Boxing;
  const declared = [given, expected].flatMap(
    (type) => declaredMember(type, 'operator implicit', 'callable')?.found ?? [],
  );
  return declared.flatMap(overloadsOfFunction).some(converts) ? Cost.Boxing : direct;
}
