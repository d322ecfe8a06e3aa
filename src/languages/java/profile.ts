import { Flag } from '../../model/facts.js';
import { elementsForVariadic } from '../../resolve/calls/arguments.js';
import { singleMethodInterfaces } from '../../resolve/calls/callables.js';
import { methodsFirst } from '../../resolve/calls/callees.js';
import type { Declared } from '../../resolve/core/file-view.js';
import type { Profile } from '../../resolve/core/profile.js';
import type { Instance, Known } from '../../resolve/core/values.js';
import { throughStandIns } from '../../resolve/links/stand-ins.js';
import { behindUnseenBase } from '../../resolve/links/unseen-bases.js';
import { accessibleMember } from '../../resolve/names/bare-members.js';
import { defineProfile } from '../../resolve/profile.js';
import { ancestorsOf, basesOf } from '../../resolve/types/hierarchy.js';
import { classesFirst, isInterfaceOrTrait } from '../../resolve/types/member-order.js';
import { JVM_TYPES } from '../shared/jvm/types.js';
import { conversions, overloads } from './rules/overloads.js';

/** The numeric types that arithmetic yields, the widest first. */
const PROMOTIONS = [
  ['$double', 'Double'],
  ['$float', 'Float'],
  ['$long', 'Long'],
] as const;

const COMPARISON = /^(==|!=|<|>|<=|>=|&&|\|\|)$/;
/** The `extends` of a class, and not that of a type parameter. */
const NAMES_SUPERCLASS = /\bclass\b.*\bextends\b[^>]*(<|$)/;

export const profile: Profile = defineProfile({
  names: { inType: accessibleMember, roots: 'spaces' },
  modules: { globsTakeSpaces: false },
  types: {
    ...JVM_TYPES,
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
  links: { redirect: throughStandIns, meansLibrary: behindUnseenBase(classesOverDefaults) },
});

/** A superclass's method wins over an interface's default. A call of an abstract one is right, whichever body runs. */
function classesOverDefaults(subtype: Instance, holder: Instance, member: Declared): Known[] {
  if (!isInterfaceOrTrait(holder) || !member.isFunction || member.has(Flag.Abstract)) return [];
  return [subtype, ...ancestorsOf(subtype.type)].flatMap((each) =>
    each?.kind === 'instance' && NAMES_SUPERCLASS.test(each.type.data.signature ?? '') ? basesOf(each).slice(0, 1) : [],
  );
}

/** Where two unrelated interfaces declare a method, a call is one of both, and the repository's own tells more. */
function ownInterfacesFirst(self: Instance): Known[] {
  const isLibrary = (type: Known): number => Number(isInterfaceOrTrait(type) && type.type.file.isPrelude);
  return classesFirst(self).sort((a, b) => isLibrary(a) - isLibrary(b));
}
