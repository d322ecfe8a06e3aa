import type { Profile } from '../../model/profile.js';

const NUMBERS = ['ǂint', 'ǂlong', 'ǂunsigned', 'ǂdouble', 'ǂchar', 'ǂbool'];

export const profile: Profile = {
  moduleOffers: 'declarations',
  bareMembers: 'inherited',
  modulesNest: true,
  rootNames: 'space',
  separateStatics: false,
  memberOrder: 'depthFirst',
  overloads: 'nearest',
  constructs: 'constructor',
  protocols: {
    element: [['begin', 'operator*'], ['begin', 'operator->'], ['begin']],
    indexed: [['operator[]']],
    pointee: [['operator->'], ['operator*']],
  },
  callMember: 'operator()',
  arrayType: 'initializer_list',
  stringType: 'ǂtext',
  conversions: {
    ...Object.fromEntries(NUMBERS.map((from) => [from, NUMBERS.filter((to) => to !== from)])),
    ǂtext: ['string_view', 'string'],
    string: ['string_view'],
  },
};
