// A type may inherit one name from the repository and from a dependency, whose members are not known.
import type { Declared, FileView } from '../core/file-view.js';
import { isUndescribed } from '../core/library.js';
import type { LinkRules } from '../core/profile.js';
import type { Instance, Known } from '../core/values.js';
import { boundOf } from '../types/declared-values.js';

/** The supertypes of `subtype` whose member would be taken before this one, which it inherits from `holder`. */
export type BasesBefore = (subtype: Instance, holder: Instance, member: Declared) => readonly Known[];

/** For `links.meansLibrary`: a use is only possible where such a supertype is searched first. */
export function behindUnseenBase(basesBefore: BasesBefore): LinkRules['meansLibrary'] {
  return (file: FileView, { kind }, target, value) => {
    const found = value?.kind === 'named' ? value.found.find(({ declared }) => declared === target) : undefined;
    const [subtype, holder] = [boundOf(found?.receiver), found?.holder];
    if (kind === 'overrides' || subtype?.kind !== 'instance' || holder?.kind !== 'instance') return undefined;
    const bases = subtype.type === holder.type ? [] : basesBefore(subtype, holder, target);
    return bases.some((base) => isUndescribed(file, base)) ? 'perhaps' : undefined;
  };
}
