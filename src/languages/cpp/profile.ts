import { calledThrough } from '../../resolve/calls/callables.js';
import type { FileView } from '../../resolve/core/file-view.js';
import type { Profile } from '../../resolve/core/profile.js';
import type { Known, Value } from '../../resolve/core/values.js';
import { DEREFERENCE, followChain } from '../../resolve/members/containers.js';
import { inGlobs, inImports, inOwnFile, inOwnSpace, inRootSpace } from '../../resolve/names/top-level.js';
import { nominalConversions } from '../../resolve/overloads/conversions.js';
import { defineProfile } from '../../resolve/profile.js';
import { fieldsOf, withStoredFunctions } from './rules/function-pointers.js';
import { callsStandIn, forPlatformOf, includes, narrowToIncluded, platformOfPath } from './rules/includes.js';
import { calleeOf, inClass, lookUp, withFileLocals } from './rules/names.js';
import { copiesImplicitly, overloads, withConvertingConstructors } from './rules/overloads.js';
import { instanceOfTemplate } from './rules/specializations.js';
import { inclusionOffers, orInIncluders } from './rules/tables.js';

const NUMBERS = ['ǂint', 'ǂlong', 'ǂunsigned', 'ǂulong', 'ǂdouble', 'ǂfloat', 'ǂshort', 'ǂbyte', 'ǂchar', 'ǂbool'];

export const profile: Profile = defineProfile({
  names: {
    lookUp: orInIncluders(lookUp),
    inType: inClass,
    atTopLevel: [inOwnFile, inImports, inOwnSpace, inGlobs, inRootSpace],
    roots: 'spaces',
    penalty: platformOfPath,
    visibility: { narrow: narrowToIncluded, sees: includes, builtWith: forPlatformOf },
  },
  types: { array: 'initializer_list', string: 'ǂtext', instanceOf: instanceOfTemplate },
  members: { findDirect: withFileLocals },
  containers: {
    protocols: {
      element: [['begin', DEREFERENCE]],
      indexed: [['operator[]']],
      pointee: [['operator->', DEREFERENCE], ['operator*']],
    },
    positionIn: fieldAt,
  },
  calls: { callee: calleeOf, signaturesOf: calledThrough('operator()') },
  overloads,
  conversions: {
    ...nominalConversions,
    ofInstance: withConvertingConstructors,
    widenings: {
      ...Object.fromEntries(NUMBERS.map((from) => [from, NUMBERS.filter((to) => to !== from)])),
      ǂfloat: ['ǂdouble', ...NUMBERS],
      ǂtext: ['string_view', 'string'],
      string: ['string_view'],
    },
  },
  construction: { target: 'constructor', isImplicit: copiesImplicitly },
  conformance: { offers: inclusionOffers },
  links: { redirect: withStoredFunctions, meansLibrary: (...use) => (callsStandIn(...use) ? 'perhaps' : undefined) },
});

/** A structured binding takes a struct apart into its fields, in their order. */
function fieldAt(asker: FileView, value: Value, index: number): Known {
  const field = fieldsOf(value)[index];
  return field && followChain(asker, value, [field.data.name]);
}
