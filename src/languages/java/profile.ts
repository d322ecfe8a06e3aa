import type { Profile } from '../../model/profile.js';

/** The numeric types that arithmetic yields, the widest first. */
const PROMOTIONS = [
  ['$double', 'Double'],
  ['$float', 'Float'],
  ['$long', 'Long'],
] as const;

const COMPARISON = /^(==|!=|<|>|<=|>=|&&|\|\|)$/;

export const profile: Profile = {
  moduleOffers: 'declarations',
  bareMembers: 'inherited',
  modulesNest: true,
  rootNames: 'space',
  separateStatics: false,
  separateMethods: true,
  memberOrder: 'depthFirst',
  overloads: 'inherited',
  constructs: 'constructor',
  functionalInterfaces: true,
  protocols: {
    element: [['$element'], ['iterator', 'next']],
    indexed: [['$element']],
  },
  arrayType: '$Array',
  stringType: 'String',
  objectType: 'Object',
  nullType: '$null',
  voidType: '$void',
  conversions: {
    $byte: ['$short', '$int', '$long', '$float', '$double'],
    $short: ['$int', '$long', '$float', '$double'],
    $char: ['$int', '$long', '$float', '$double'],
    $int: ['$long', '$float', '$double'],
    $long: ['$float', '$double'],
    $float: ['$double'],
  },
  boxes: {
    $boolean: 'Boolean',
    $byte: 'Byte',
    $short: 'Short',
    $char: 'Character',
    $int: 'Integer',
    $long: 'Long',
    $float: 'Float',
    $double: 'Double',
  },
  binaryType(operator, left, right) {
    if (COMPARISON.test(operator)) return '$boolean';
    const operands = /^[<>]/.test(operator) ? [left] : [left, right];
    if (operands.includes('String')) return 'String';
    if (operands.includes('$boolean') || operands.includes('Boolean')) return '$boolean';
    if (operands.includes('$double')) return '$double';
    if (operands.includes(undefined)) return undefined;
    return PROMOTIONS.find((names) => names.some((name) => operands.includes(name)))?.[0] ?? '$int';
  },
};
