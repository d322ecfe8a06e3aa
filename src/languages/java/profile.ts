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
  conversions: {
    $boolean: ['Boolean'],
    $byte: ['$short', '$int', '$long', '$float', '$double', 'Byte'],
    $short: ['$int', '$long', '$float', '$double', 'Short'],
    $char: ['$int', '$long', '$float', '$double', 'Character'],
    $int: ['$long', '$float', '$double', 'Integer'],
    $long: ['$float', '$double', 'Long'],
    $float: ['$double', 'Float'],
    $double: ['Double'],
    Boolean: ['$boolean'],
    Byte: ['$byte', '$short', '$int', '$long', '$float', '$double'],
    Short: ['$short', '$int', '$long', '$float', '$double'],
    Character: ['$char', '$int', '$long', '$float', '$double'],
    Integer: ['$int', '$long', '$float', '$double'],
    Long: ['$long', '$float', '$double'],
    Float: ['$float', '$double'],
    Double: ['$double'],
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
