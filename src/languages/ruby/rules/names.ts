import { NONE } from '../../../model/terms.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { preludeNamed } from '../../../resolve/core/library.js';
import type { NameSearch } from '../../../resolve/core/profile.js';
import { firstKnown } from '../../../resolve/core/values.js';
import type { Known } from '../../../resolve/core/values.js';
import { isInHead } from '../../../resolve/names/bare-members.js';
import { instanceLine } from './ancestors.js';
import { constantIn, globalsNamed, nestingOf, pathOf } from './constants.js';

/** In the modules that are open around it, then in the ancestors of the innermost, then at the top level. */
export function lookUpConstant({ file, name, from, term }: NameSearch): Known {
  if (file.isPrelude || globalsNamed(file, name).length === 0) return ofLibrary(file, '', name);
  const nesting = nestingOf(from === NONE ? undefined : file.declared(from));
  const [innermost] = nesting;
  // What is being defined by this very name cannot be its meaning: `class Error < Error`.
  const defined = file.childrenNamed(from, name).some((each) => isInHead(each, term));
  const lexical = firstKnown(nesting.slice(defined ? 1 : 0), (scope) => constantIn(file, pathOf(scope), name));
  const mayInherit = !lexical && !defined && innermost && !isInHead(innermost, term);
  return (
    lexical ??
    (mayInherit ? inheritedConstant(file, innermost, name) : undefined) ??
    constantIn(file, '', name) ??
    preludeNamed(file, name, 'type')
  );
}

/** `Owner::Name`. A module of the repository may be one that a dependency has too. */
export function constantOf(asker: FileView, owner: Declared | string, name: string): Known {
  const path = typeof owner === 'string' ? owner : pathOf(owner);
  if (globalsNamed(asker, name).length === 0) return ofLibrary(asker, path, name);
  return (
    constantIn(asker, path, name) ?? (typeof owner === 'string' ? undefined : inheritedConstant(asker, owner, name))
  );
}

function inheritedConstant(asker: FileView, type: Declared, name: string): Known {
  return firstKnown(instanceLine(type), (ancestor) =>
    ancestor?.kind === 'instance' ? constantIn(asker, pathOf(ancestor.type), name) : undefined,
  );
}

/** Only for a name that the repository declares nowhere. Any other may be reached in a way that is not followed. */
function ofLibrary(asker: FileView, owner: string, name: string): Known {
  const external = { kind: 'external', package: undefined, installed: false } as const;
  if (owner !== '') return { ...external, path: [...owner.split('.'), name], opaque: true };
  return preludeNamed(asker, name, 'type') ?? { ...external, path: [name] };
}
