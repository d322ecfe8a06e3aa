import type { Profile } from '../../model/profile.js';
import { isComparison } from '../shared/operators.js';

/** The numeric types that arithmetic yields, the widest first. */
const PROMOTIONS = ['Decimal', 'Double', 'Single', 'UInt64', 'Int64', 'UInt32', 'Int32'];
const SMALL_INTEGERS = new Set(['Byte', 'SByte', 'Int16', 'UInt16', 'Char']);
const FRACTIONS = ['Single', 'Double', 'Decimal'];

export const profile: Profile = {
  moduleOffers: 'declarations',
  bareMembers: 'inherited',
  modulesNest: true,
  rootNames: 'space',
  separateStatics: false,
  separateMethods: true,
  separateInterfaces: true,
  memberOrder: 'depthFirst',
  overloads: 'inherited',
  constructs: 'constructor',
  protocols: {
    awaited: [['GetAwaiter', 'GetResult']],
    element: [
      ['GetEnumerator', 'Current'],
      ['GetAsyncEnumerator', 'Current'],
    ],
    indexed: [['this']],
  },
  arrayType: '__Array',
  stringType: 'String',
  objectType: 'Object',
  nullType: '__Null',
  voidType: 'Void',
  conversions: {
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
  literalConversions: { Int32: ['SByte', 'Byte', 'Int16', 'UInt16', 'UInt32', 'UInt64'] },
  deconstructionMember: 'Deconstruct',
  conversionMember: 'operator implicit',
  binaryType(operator, left, right) {
    if (isComparison(operator)) return 'Boolean';
    if (operator === '??') return left === 'Nullable' ? 'right' : 'left';
    if (left === 'String' || right === 'String') return 'String';
    if (operator === '-' && left === right && left?.startsWith('DateTime')) return 'TimeSpan';
    const operands = [left, right].map((type) => (type && SMALL_INTEGERS.has(type) ? 'Int32' : (type ?? '')));
    if (!operands.every((type) => PROMOTIONS.includes(type)) || /^[<>]/.test(operator)) return 'left';
    return PROMOTIONS.find((type) => operands.includes(type));
  },
};
