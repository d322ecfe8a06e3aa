import type { Profile } from '../../model/profile.js';

/** Members that begin with ǂ exist in the prelude only. */
export const profile: Profile = {
  moduleOffers: 'declarations',
  bareMembers: 'never',
  modulesNest: false,
  rootNames: 'module',
  separateStatics: false,
  separateMethods: true,
  memberOrder: 'depthFirst',
  // One type can implement `From<A>` and `From<B>`: the arguments tell them apart.
  overloads: 'nearest',
  constructs: 'type',
  protocols: {
    awaited: [['ǂoutput']],
    element: [['ǂitem'], ['into_iter', 'ǂitem'], ['iter', 'ǂitem']],
    indexed: [['index']],
    unwrapped: [['ǂvalue']],
    failure: [['ǂerror']],
    pointee: [['ǂpointee'], ['deref']],
  },
  autoDereference: [['deref']],
  isBelowModule: (path, module) =>
    path.startsWith(module.replace(/(?<=^|\/)(?:mod|lib|main)\.rs$/, '').replace(/\.rs$/, '/')),
  arrayType: 'Slice',
  stringType: 'String',
  objectType: 'ǂObject',
  conversions: { ǂInteger: ['usize', 'i32', 'u32', 'u64', 'i64', 'u8', 'u16', 'i8', 'i16', 'isize', 'u128', 'i128'] },
};
