import { elementsForVariadic } from '../../resolve/calls/arguments.js';
import { expectedParameter } from '../../resolve/calls/callables.js';
import { methodsFirst } from '../../resolve/calls/callees.js';
import type { Profile } from '../../resolve/core/profile.js';
import { directMember } from '../../resolve/members/members.js';
import { accessibleMember } from '../../resolve/names/bare-members.js';
import { inGlobs, inOwnSpace, inRootSpace, ownOrImported } from '../../resolve/names/top-level.js';
import { withExtensions } from '../../resolve/overloads/extensions.js';
import { defineProfile } from '../../resolve/profile.js';
import { conversions } from './rules/conversions.js';
import { overloads } from './rules/overloads.js';
import { withPolyfillsOpen } from './rules/polyfills.js';
import { inRazorScope, withCodeBehind, withQualifiedComponents } from './rules/razor.js';
import { inProjectImports, isExtensionInReach } from './rules/usings.js';
import { isComparison } from '../shared/operators.js';

/** The numeric types that arithmetic yields, the widest first. */
const PROMOTIONS = ['Decimal', 'Double', 'Single', 'UInt64', 'Int64', 'UInt32', 'Int32'];
const SMALL_INTEGERS = new Set(['Byte', 'SByte', 'Int16', 'UInt16', 'Char']);

export const profile: Profile = defineProfile({
  names: {
    inType: accessibleMember,
    atTopLevel: [ownOrImported, inOwnSpace, inGlobs, inProjectImports, inRazorScope, inRootSpace],
    roots: 'spaces',
  },
  modules: { globsTakeSpaces: false },
  types: {
    array: '__Array',
    string: 'String',
    root: 'Object',
    defaultBound: 'Object',
    null: '__Null',
    void: 'Void',
    differByArity: true,
    partsOf: withCodeBehind,
    ofBinary(operator, left, right) {
      if (isComparison(operator)) return 'Boolean';
      if (operator === '??') return left === 'Nullable' ? 'right' : 'left';
      if (left === 'String' || right === 'String') return 'String';
      if (operator === '-' && left === right && left?.startsWith('DateTime')) return 'TimeSpan';
      const operands = [left, right].map((type) => (type && SMALL_INTEGERS.has(type) ? 'Int32' : (type ?? '')));
      if (!operands.every((type) => PROMOTIONS.includes(type)) || /^[<>]/.test(operator)) return 'left';
      return PROMOTIONS.find((type) => operands.includes(type));
    },
  },
  members: {
    find: withQualifiedComponents(withExtensions(isExtensionInReach)),
    // A class does not inherit the members of its interfaces, which it may implement out of sight.
    isInherited: ({ parent, file }, subtype) =>
      parent?.data.kind !== 'interface' || file.isPrelude || subtype.data.kind === 'interface',
  },
  containers: {
    protocols: {
      awaited: [['GetAwaiter', 'GetResult']],
      element: [
        ['GetEnumerator', 'Current'],
        ['GetAsyncEnumerator', 'Current'],
      ],
      indexed: [['this']],
    },
    positionIn(asker, value, index) {
      const method = directMember({ asker, name: 'Deconstruct', wanted: 'callable' }, value, value);
      return method?.kind === 'named' ? expectedParameter(asker, method, index) : undefined;
    },
  },
  library: { genericsWrap: false },
  calls: { callee: methodsFirst, passedType: elementsForVariadic },
  overloads,
  conversions,
  construction: { target: 'constructor' },
  links: { redirect: withPolyfillsOpen },
});
