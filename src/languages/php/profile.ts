import { calledThrough } from '../../resolve/calls/callables.js';
import type { Profile } from '../../resolve/core/profile.js';
import { defineProfile } from '../../resolve/profile.js';
import { unwrap } from './rules/containers.js';
import { libraryResult } from './rules/library.js';
import { redirect } from './rules/links.js';
import { find, findDirect, relationsOf, traitsFirst } from './rules/members.js';
import { anyCaseKey, anyCaseOffers, functionOrConstant } from './rules/names.js';

export const profile: Profile = defineProfile({
  names: { lookUp: functionOrConstant, offers: ({ language }, name) => [anyCaseKey(language, name)] },
  types: { array: 'ǂarray', string: 'ǂstring', iterable: 'ǂarray' },
  members: { find, findDirect, order: traitsFirst },
  containers: { unwrap },
  library: { isInPrelude: () => false, resultOf: libraryResult, genericsWrap: false },
  calls: { signaturesOf: calledThrough('__invoke') },
  links: { redirect },
  conformance: { relationsOf, offers: anyCaseOffers },
});
