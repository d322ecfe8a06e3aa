import { methodsFirst } from '../../resolve/calls/callees.js';
import type { Profile } from '../../resolve/core/profile.js';
import { declaredOverrides } from '../../resolve/links/overrides.js';
import { rootModule } from '../../resolve/names/imports.js';
import { lexically } from '../../resolve/names/scopes.js';
import { bestFit } from '../../resolve/overloads/choice.js';
import { nominalConversions } from '../../resolve/overloads/conversions.js';
import { defineProfile } from '../../resolve/profile.js';
import { handsOnToLibrary, toImplementation } from './rules/calls.js';
import { globTakes } from './rules/globs.js';
import {
  applicableMember,
  throughDereferences,
  unwrapThroughDereferences,
  wrappedSignatures,
} from './rules/members.js';

/** The modules of the library that the prelude's type of the same name must not hide, like `std::str`. */
const MODULES_NAMED_AFTER_TYPES = /^(?:str|char|[fiu]\d+|[iu]size)$/;

/** Members that begin with ǂ exist in the prelude only. */
export const profile: Profile = defineProfile({
  names: {
    lookUp: (search) => lexically(search) ?? rootModule(search),
    isSealed: ({ data }) => data.kind === 'module',
    roots: 'modules',
  },
  modules: { globTakes },
  types: { array: 'Slice', string: 'String', root: 'ǂObject', defaultBound: 'ǂObject' },
  members: { find: throughDereferences, findDirect: applicableMember },
  containers: {
    protocols: {
      awaited: [['ǂoutput']],
      element: [['ǂitem'], ['into_iter', 'ǂitem'], ['iter', 'ǂitem']],
      indexed: [['index']],
      unwrapped: [['ǂvalue']],
      failure: [['ǂerror']],
      pointee: [['ǂpointee'], ['deref']],
    },
    unwrap: unwrapThroughDereferences,
  },
  library: { isInPrelude: ({ path }, name) => path.length > 0 || !MODULES_NAMED_AFTER_TYPES.test(name) },
  calls: { callee: methodsFirst, signaturesOf: wrappedSignatures },
  // One type can implement `From<A>` and `From<B>`: the arguments tell them apart.
  overloads: bestFit(),
  conversions: {
    ...nominalConversions,
    widenings: { ǂInteger: ['usize', 'i32', 'u32', 'u64', 'i64', 'u8', 'u16', 'i8', 'i16', 'isize', 'u128', 'i128'] },
  },
  conformance: {
    // A block without a trait overrides nothing.
    relationsOf: (declared) =>
      declared.parent?.data.kind === 'block' && !declared.parent.data.bases ? [] : declaredOverrides(declared),
  },
  links: {
    redirect: toImplementation,
    meansLibrary: (file, { from }, target) => (handsOnToLibrary(target, file, from) ? 'surely' : undefined),
  },
});
