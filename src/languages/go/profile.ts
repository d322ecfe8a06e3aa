import type { Protocol } from '../../model/terms.js';
import { argumentType } from '../../resolve/calls/arguments.js';
import { expectedParameter } from '../../resolve/calls/callables.js';
import type { Declared, FileView } from '../../resolve/core/file-view.js';
import { packagesLike } from '../../resolve/core/library.js';
import { nearestFirst } from '../../resolve/core/meaning.js';
import type { Profile } from '../../resolve/core/profile.js';
import type { Instance, Known, Value } from '../../resolve/core/values.js';
import { behindUnseenBase } from '../../resolve/links/unseen-bases.js';
import { byProtocol } from '../../resolve/members/containers.js';
import { withoutLending } from '../../resolve/members/members.js';
import { inGlobs, inOwnSpace, inRootSpace, ownOrImported } from '../../resolve/names/top-level.js';
import { defineProfile } from '../../resolve/profile.js';
import { blocksOf } from '../../resolve/types/blocks.js';
import { blockSubject } from '../../resolve/types/declared-values.js';
import { ancestorsOf, basesOf, isSameType } from '../../resolve/types/hierarchy.js';
import { shallowestFirst } from '../../resolve/types/member-order.js';
import { inUnnamedImports } from './rules/imports.js';
import { conformance } from './rules/interfaces.js';
import { libraryMethods } from './library-methods.js';
import { excludeEachOther, platformOf } from './platforms.js';

export const profile: Profile = defineProfile({
  names: {
    atTopLevel: [ownOrImported, inUnnamedImports, inOwnSpace, inGlobs, inRootSpace],
    penalty: platformOf,
    areBuiltApart: excludeEachOther,
  },
  types: { array: 'ǂslice', string: 'string', impliedBound: boundOfReceiver },
  members: {
    // A method may have a twin in the file for each platform.
    find: (search, subject) => nearestFirst(withoutLending(search, subject), search.asker),
    order: shallowestFirst,
    isInherited,
  },
  containers: {
    protocols: {
      element: [['ǂelement']],
      indexed: [['ǂelement']],
      key: [['ǂkey']],
    },
    unwrap: withRangeFunctions,
  },
  library: { isInPrelude: packagesLike(/^(iter|slices|maps|cmp|sync|sync\/atomic)$/), methods: libraryMethods },
  calls: {
    passedType(args, index) {
      // `f(g())` hands on all of `g`'s results.
      const type = argumentType(args, index);
      return type?.kind === 'tuple' ? type.items[0] : type;
    },
  },
  conformance,
  links: { meansLibrary: behindUnseenBase(shallowerFields) },
});

/** What is embedded less deeply than the holder. Only an exported name can come from another package. */
function shallowerFields(subtype: Instance, holder: Instance, { data }: Declared): Known[] {
  const passed = new Map<unknown, Known>();
  let level = data.visibility === 'internal' ? [] : basesOf(subtype);
  while (level.length > 0 && !level.some((base) => isSameType(base, holder))) {
    const fresh = level.filter((base) => !passed.has(base?.kind === 'instance' ? base.type : base));
    for (const base of fresh) passed.set(base?.kind === 'instance' ? base.type : base, base);
    level = fresh.flatMap((base) => (base?.kind === 'instance' ? basesOf(base) : []));
  }
  return [...passed.values()];
}

/** The type parameters that a method's receiver names have the bounds that its type gives them. */
function boundOfReceiver(parameter: Declared): Known {
  const { parent } = parameter;
  const subject = parent?.data.kind === 'block' ? blockSubject(parent) : undefined;
  if (!parent || subject?.kind !== 'instance') return undefined;
  const declared = subject.type.children('typeParameters')[parent.children('typeParameters').indexOf(parameter)];
  return declared && { kind: 'typeParameter', declared };
}

/** `type Celsius Degrees` has the fields of `Degrees`, and none of the methods declared for it. */
function isInherited({ parent }: Declared, subtype: Declared): boolean {
  if (subtype.data.kind !== 'type' || parent?.data.kind !== 'block') return true;
  const [underlying] = ancestorsOf(subtype);
  return underlying?.kind !== 'instance' || !blocksOf(underlying.type).includes(parent);
}

/** A loop may range over a function, which hands each key and element to the function that it is given. */
function withRangeFunctions(asker: FileView, value: Value, protocol: Protocol, wrappers: number): Known {
  if (value.kind !== 'callable' || (protocol !== 'key' && protocol !== 'element'))
    return byProtocol(asker, value, protocol, wrappers);
  return expectedParameter(asker, expectedParameter(asker, value, 0), protocol === 'key' ? 0 : 1);
}
