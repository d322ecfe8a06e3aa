import { argumentType } from './calls/arguments.js';
import { declaredSignatures } from './calls/callables.js';
import { evaluate } from './core/evaluation.js';
import type { Profile, TypeRules } from './core/profile.js';
import { declaredOverrides } from './links/overrides.js';
import { byProtocol } from './members/containers.js';
import { memberByKind, withoutLending } from './members/members.js';
import { lexically } from './names/scopes.js';
import { inGlobs, inOwnSpace, inRootSpace, ownOrImported } from './names/top-level.js';
import { signaturesInOrder } from './overloads/choice.js';
import { structuralConversions } from './overloads/conversions.js';
import { instanceByArity } from './types/declared-values.js';
import { classesFirst } from './types/member-order.js';
import { partialParts } from './types/parts.js';

/** The strategies in which a language differs from the defaults. */
type OwnProfile = { [Part in keyof Profile]?: Partial<Profile[Part]> } & { types: Pick<TypeRules, 'array' | 'string'> };

/** The defaults suit a dynamic language: one function for each name, and members that need a receiver. */
export function defineProfile(own: OwnProfile): Profile {
  return {
    names: { lookUp: lexically, atTopLevel: [ownOrImported, inOwnSpace, inGlobs, inRootSpace], ...own.names },
    modules: { explicitExports: false, globsTakeSpaces: true, ...own.modules },
    types: { partsOf: partialParts, instanceOf: instanceByArity, ...own.types },
    members: { find: withoutLending, findDirect: memberByKind, order: classesFirst, ...own.members },
    containers: { protocols: {}, unwrap: byProtocol, ...own.containers },
    library: { isInPrelude: () => true, genericsWrap: true, ...own.library },
    calls: { callee: evaluate, signaturesOf: declaredSignatures, passedType: argumentType, ...own.calls },
    overloads: { ...signaturesInOrder, ...own.overloads },
    conversions: { ...structuralConversions, ...own.conversions },
    construction: { target: 'type', ...own.construction },
    conformance: { relationsOf: declaredOverrides, ...own.conformance },
    links: { hasCompiler: false, ...own.links },
  };
}
