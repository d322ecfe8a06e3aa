import type { Profile } from '../../model/profile.js';
import { nuxtAutoImports } from './nuxt.js';

export const profile: Profile = {
  moduleOffers: 'aliases',
  bareMembers: 'never',
  modulesNest: true,
  rootNames: 'none',
  separateStatics: true,
  memberOrder: 'depthFirst',
  overloads: 'none',
  constructs: 'type',
  protocols: {
    awaited: [['__awaited']],
    element: [['__element']],
    indexed: [['__indexed']],
  },
  arrayType: 'Array',
  stringType: 'String',
  objectType: 'Object',
  hasCompiler: true,
  autoImports: nuxtAutoImports,
  anyMember: '__member',
  globHides: (name) => name === 'default',
  binaryType: (_operator, left, right) => (left === 'String' || right === 'String' ? 'String' : left),
};
