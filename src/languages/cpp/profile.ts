import { calledThrough } from '../../resolve/calls/callables.js';
import type { FileView } from '../../resolve/core/file-view.js';
import type { Profile } from '../../resolve/core/profile.js';
import type { Known, Value } from '../../resolve/core/values.js';
import { DEREFERENCE, followChain } from '../../resolve/members/containers.js';
import { inGlobs, inImports, inOwnFile, inOwnSpace, inRootSpace } from '../../resolve/names/top-level.js';
import { defineProfile } from '../../resolve/profile.js';
import { arithmeticType, conversions } from './rules/conversions.js';
import { fieldsOf, withStoredFunctions } from './rules/function-pointers.js';
import {
  callsStandIn,
  inRivalHeaders,
  forPlatformOf,
  includes,
  narrowToIncluded,
  platformOfPath,
} from './rules/includes.js';
import { macroLocalOffers } from './rules/macros.js';
import { calleeOf, inClass, lookUp, withFileLocals } from './rules/names.js';
import { copiesImplicitly, overloads } from './rules/overloads.js';
import { instanceOfTemplate } from './rules/specializations.js';
import { inclusionOffers, orInIncluders } from './rules/tables.js';
import { isDependent, nestedType } from './rules/templates.js';

export const profile: Profile = defineProfile({
  names: {
    lookUp: orInIncluders(lookUp),
    inType: inClass,
    atTopLevel: [inOwnFile, inImports, inOwnSpace, inGlobs, inRootSpace],
    roots: 'spaces',
    penalty: platformOfPath,
    visibility: { narrow: narrowToIncluded, sees: includes, builtWith: forPlatformOf },
  },
  types: {
    array: 'initializer_list',
    string: 'ǂtext',
    instanceOf: instanceOfTemplate,
    nested: nestedType,
    ofBinary: arithmeticType,
  },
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
  conversions,
  construction: { target: 'constructor', isImplicit: copiesImplicitly },
  conformance: { offers: (...declared) => [...inclusionOffers(...declared), ...macroLocalOffers(...declared)] },
  links: {
    // `T::Item` may mean the `Item` of any type.
    redirect: (file, id, kind, meant) =>
      isDependent(meant.value) ? { ...meant, value: undefined } : withStoredFunctions(file, id, kind, meant),
    rivalsOf: inRivalHeaders,
    meansLibrary: (...use) => (callsStandIn(...use) ? 'perhaps' : undefined),
  },
});

/** A structured binding takes a struct apart into its fields, in their order. */
function fieldAt(asker: FileView, value: Value, index: number): Known {
  const field = fieldsOf(value)[index];
  return field && followChain(asker, value, [field.data.name]);
}
