import type { Profile } from '../../model/profile.js';
import { libraryMethods } from './library-methods.js';
import { platformOf } from './platforms.js';

export const profile: Profile = {
  moduleOffers: 'declarations',
  bareMembers: 'never',
  modulesNest: true,
  rootNames: 'none',
  separateStatics: false,
  memberOrder: 'shallowest',
  libraryMethods,
  overloads: 'none',
  constructs: 'type',
  structuralInterfaces: true,
  handicap: platformOf,
  protocols: {
    element: [['ǂelement']],
    indexed: [['ǂelement']],
    key: [['ǂkey']],
  },
  preludeCovers: (name) => /^(iter|slices|maps|cmp|sync|sync\/atomic)$/.test(name),
  arrayType: 'ǂslice',
  stringType: 'string',
};
