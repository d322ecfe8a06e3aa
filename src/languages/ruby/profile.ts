import type { Profile } from '../../resolve/core/profile.js';
import { defineProfile } from '../../resolve/profile.js';
import { order } from './rules/ancestors.js';
import { globalKey, isGlobal, partsOf } from './rules/constants.js';
import { findDirect } from './rules/members.js';
import { lookUpConstant } from './rules/names.js';
import { relationsOf } from './rules/overrides.js';

export const profile: Profile = defineProfile({
  names: { lookUp: lookUpConstant, offers: ({ language }, name) => [globalKey(language, name)] },
  types: {
    array: 'Array',
    string: 'String',
    root: 'Object',
    partsOf,
    ofBinary: (_operator, left) => (left === undefined ? undefined : 'left'),
  },
  members: { findDirect, order },
  containers: { protocols: { element: [['first']], indexed: [['[]']] } },
  library: { isInPrelude: () => false, genericsWrap: false },
  conformance: {
    relationsOf,
    offers: ({ language }, declaration) => (isGlobal(declaration) ? [globalKey(language, declaration.name)] : []),
  },
});
