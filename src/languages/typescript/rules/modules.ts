import { NONE } from '../../../model/terms.js';
import { evaluate, wholeModule } from '../../../resolve/core/evaluation.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { externalMember } from '../../../resolve/core/library.js';
import type { Wanted } from '../../../resolve/core/meaning.js';
import type { External, Known } from '../../../resolve/core/values.js';
import { memberOf } from '../../../resolve/members/members.js';
import { spaceMember } from '../../../resolve/names/space-members.js';
import { force } from '../../../resolve/types/declared-values.js';

/** A package for which the repository has a `declare module` block: a global, named with the quotes. */
export function describedModule(file: FileView, specifier: string): Known {
  return force(spaceMember(file, '', `"${specifier}"`, 'any'));
}

/** The last resorts: the members of `module.exports`, and a dependency that is re-exported whole. */
export function interopMember(file: FileView, name: string, wanted: Wanted): Known {
  const whole = wholeModule(file);
  if (name === 'default') return whole ?? { kind: 'module', file };
  if (whole) return memberOf(file, whole, name, wanted);
  const dependency = file
    .outwardGlobs(NONE)
    .map((glob) => evaluate(file, glob.target))
    .find((value): value is External => value?.kind === 'external');
  return dependency && externalMember(file, dependency, name, wanted);
}
