import { elementsForVariadic } from '../../resolve/calls/arguments.js';
import { singleMethodInterfaces } from '../../resolve/calls/callables.js';
import { methodsFirst } from '../../resolve/calls/callees.js';
import type { Profile } from '../../resolve/core/profile.js';
import type { Instance, Known } from '../../resolve/core/values.js';
import { throughStandIns } from '../../resolve/links/stand-ins.js';
import { accessibleMember } from '../../resolve/names/bare-members.js';
import { defineProfile } from '../../resolve/profile.js';
import { classesFirst, isInterfaceOrTrait } from '../../resolve/types/member-order.js';
import { conversions, overloads } from './rules/overloads.js';

/** The numeric types that arithmetic yields, the widest first. */
const PROMOTIONS = [
  ['$double', 'Double'],
  ['$float', 'Float'],
  ['$long', 'Long'],
] as const;

const COMPARISON = /^(==|!=|<|>|<=|>=|&&|\|\|)$/;

export const profile: Profile = defineProfile({
  names: { inType: accessibleMember, roots: 'spaces' },
  modules: { globsTakeSpaces: false },
  types: {
    array: '$Array',
    string: 'String',
    root: 'Object',
    defaultBound: 'Object',
    null: '$null',
    void: '$void',
    ofBinary(operator, left, right) {
      if (COMPARISON.test(operator)) return '$boolean';
      const operands = /^[<>]/.test(operator) ? [left] : [left, right];
      if (operands.includes('String')) return 'String';
      if (operands.includes('$boolean') || operands.includes('Boolean')) return '$boolean';
      if (operands.includes('$double')) return '$double';
      if (operands.includes(undefined)) return undefined;
      return PROMOTIONS.find((names) => names.some((name) => operands.includes(name)))?.[0] ?? '$int';
    },
  },
  members: { order: ownInterfacesFirst },
  containers: {
    protocols: {
      element: [['$element'], ['iterator', 'next']],
      indexed: [['$element']],
    },
  },
  library: { genericsWrap: false },
  calls: { callee: methodsFirst, signaturesOf: singleMethodInterfaces, passedType: elementsForVariadic },
  overloads,
  conversions,
  construction: { target: 'constructor' },
  links: { redirect: throughStandIns },
});

/** Where two unrelated interfaces declare a method, Java leaves the choice open: the repository's own tells more. */
function ownInterfacesFirst(self: Instance): Known[] {
  const isLibrary = (type: Known): number => Number(isInterfaceOrTrait(type) && type.type.file.isPrelude);
  return classesFirst(self).sort((a, b) => isLibrary(a) - isLibrary(b));
}
