import type { Profile } from '../../resolve/core/profile.js';
import { preferring } from '../../resolve/core/values.js';
import { declaredOverrides } from '../../resolve/links/overrides.js';
import { rootModule } from '../../resolve/names/imports.js';
import { lexically } from '../../resolve/names/scopes.js';
import { bestFit } from '../../resolve/overloads/choice.js';
import { nominalConversions } from '../../resolve/overloads/conversions.js';
import { defineProfile } from '../../resolve/profile.js';
import { handsOnToLibrary, toImplementation } from './rules/calls.js';
import { globTakes } from './rules/globs.js';
import { behindHandle, throughMacros, withMacroValue } from './rules/macros.js';
import {
  applicableMember,
  throughDereferences,
  unwrapThroughDereferences,
  wrappedSignatures,
} from './rules/members.js';

/** The modules of the library that the prelude's type of the same name must not hide, like `std::str`. */
const MODULES_NAMED_AFTER_TYPES = /^(?:str|char|[fiu]\d+|[iu]size)$/;

/** The prelude's types whose namesakes in other crates are something else, like `syn::Path`. */
const STANDARD_ONLY = /^(?:Path(?:Buf)?|(?:Into)?(?:Keys|Values)(?:Mut)?|Chunks|Windows)$/;

/** Members that begin with ǂ exist in the prelude only. */
export const profile: Profile = defineProfile({
  names: {
    lookUp: throughMacros((search) => lexically(search) ?? rootModule(search)),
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
  library: {
    isInPrelude: (owner, name) =>
      STANDARD_ONLY.test(name)
        ? /^(?:std|alloc|indexmap)$/.test(owner.package ?? '')
        : owner.path.length > 0 || !MODULES_NAMED_AFTER_TYPES.test(name),
  },
  calls: { callee: withMacroValue, signaturesOf: wrappedSignatures },
  // One type can implement `From<A>` and `From<B>`: the arguments tell them apart.
  overloads: bestFit({
    narrow: (overloads, { forms }) => preferring(overloads, ({ signature }) => !forms || signature.forms === forms),
  }),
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
    redirect: (file, id, kind, meant) => behindHandle(kind, meant) ?? toImplementation(file, id, kind, meant),
    meansLibrary: (file, { from }, target) => (handsOnToLibrary(target, file, from) ? 'surely' : undefined),
  },
});
