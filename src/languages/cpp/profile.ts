import type { Profile } from '../../model/profile.js';

const NUMBERS = ['ǂint', 'ǂlong', 'ǂunsigned', 'ǂdouble', 'ǂchar', 'ǂbool'];

/** Where a function is defined once for each platform, calls go to the one for Linux. */
const OTHER_PLATFORM =
  /(?:^|[/_.-])(?:win(?:32|64|dows)?|msvc|cygwin|darwin|apple|mac(?:os)?|osx|ios|android|\w*bsd|aix|sunos|solaris|haiku|qnx|hurd|fuchsia|os390|zos|ibmi|wasm|wasi|emscripten|stubs?|mocks?|fakes?|no)[/_.-]/i;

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
  isHeader: (path) => !/\.c(?:c|pp|xx|\+\+)?$/.test(path),
  handicap: (path) => Number(OTHER_PLATFORM.test(path)),
  argumentLookup: true,
  callMember: 'operator()',
  arrayType: 'initializer_list',
  stringType: 'ǂtext',
  conversions: {
    ...Object.fromEntries(NUMBERS.map((from) => [from, NUMBERS.filter((to) => to !== from)])),
    ǂtext: ['string_view', 'string'],
    string: ['string_view'],
  },
};
