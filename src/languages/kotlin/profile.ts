import { argumentType } from '../../resolve/calls/arguments.js';
import { singleMethodInterfaces } from '../../resolve/calls/callables.js';
import type { Profile } from '../../resolve/core/profile.js';
import { accessibleMember } from '../../resolve/names/bare-members.js';
import { inGlobs, inImports, inOwnFile, inOwnSpace, inRootSpace } from '../../resolve/names/top-level.js';
import { bestInheritedFit } from '../../resolve/overloads/choice.js';
import { defineProfile } from '../../resolve/profile.js';
import { JVM_TYPES } from '../shared/jvm/types.js';
import { callee } from './rules/callees.js';
import { component, elementOf } from './rules/containers.js';
import { conversions } from './rules/conversions.js';
import { meansLibrary, redirect } from './rules/links.js';
import { asValue } from './rules/objects.js';
import { findMember, lookUp } from './rules/properties.js';

/** The numeric types that arithmetic yields, the widest first. */
const PROMOTIONS = ['Double', 'Float', 'Long'];

export const profile: Profile = defineProfile({
  names: {
    lookUp,
    inType: accessibleMember,
    atTopLevel: [inImports, inOwnFile, inOwnSpace, inGlobs, inRootSpace],
    roots: 'spaces',
  },
  modules: { globsTakeSpaces: false },
  types: {
    ...JVM_TYPES,
    iterable: 'Elements',
    ofBinary: (_operator, left, right) =>
      (left === 'Integer' || PROMOTIONS.includes(left ?? '')
        ? PROMOTIONS.find((type) => type === left || type === right)
        : undefined) ?? 'left',
  },
  members: { find: findMember },
  containers: {
    protocols: { element: [['$element'], ['iterator', 'next'], ['entrySet', 'iterator', 'next'], ['next']] },
    unwrap: elementOf,
    positionIn: component,
  },
  library: { genericsWrap: false },
  calls: {
    callee,
    signaturesOf: singleMethodInterfaces,
    passedType: (args, index) => asValue(argumentType(args, index)),
  },
  overloads: {
    ...bestInheritedFit({ erasesGenerics: true, tieBreak: ({ signature }) => signature.parameters.length }),
    meansUnseen: undefined,
  },
  conversions,
  construction: { target: 'constructor' },
  links: { redirect, meansLibrary },
});
