import { DEREFERENCE } from '../../model/profile.js';
import type { Profile } from '../../model/profile.js';
import { platformNumbering } from '../shared/platforms.js';

const NUMBERS = ['ǂint', 'ǂlong', 'ǂunsigned', 'ǂulong', 'ǂdouble', 'ǂfloat', 'ǂshort', 'ǂbyte', 'ǂchar', 'ǂbool'];

/** Words in the paths of code for other platforms than Linux, a group for each platform. */
const OTHER_PLATFORM =
  /(?:^|[/_.-])(?:(win(?:32|64|dows)?|msvc|cygwin)|(darwin|apple|mac(?:os)?|osx|ios)|(android)|(\w*bsd)|(aix|ibmi)|(sunos|solaris)|(os390|zos)|(wasm|wasi|emscripten)|(haiku|qnx|hurd|fuchsia))[/_.-]/i;

/** Zero for Linux and for portable code, and otherwise a small number that is the same for files of one platform. */
const platformOf = platformNumbering(OTHER_PLATFORM);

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
    element: [['begin', DEREFERENCE]],
    indexed: [['operator[]']],
    pointee: [['operator->', DEREFERENCE], ['operator*']],
  },
  isHeader: (path) => !/\.c(?:c|pp|xx|\+\+)?$/.test(path),
  handicap: platformOf,
  argumentLookup: true,
  positionalFields: true,
  callMember: 'operator()',
  arrayType: 'initializer_list',
  stringType: 'ǂtext',
  conversions: {
    ...Object.fromEntries(NUMBERS.map((from) => [from, NUMBERS.filter((to) => to !== from)])),
    ǂfloat: ['ǂdouble', ...NUMBERS],
    ǂtext: ['string_view', 'string'],
    string: ['string_view'],
  },
};
