import { NONE } from '../../model/terms.js';
import type { Declared } from '../core/file-view.js';
import { preludeNamed } from '../core/library.js';
import { asSeenFrom, fitting } from '../core/meaning.js';
import type { NameSearch } from '../core/profile.js';
import { spacesAround } from '../core/spaces.js';
import { firstKnown, named } from '../core/values.js';
import type { Known } from '../core/values.js';
import { startsImport, throughAliases, throughGlobs } from './imports.js';
import { fileLocal, inSpaces, spaceMember } from './space-members.js';

/** From the innermost scope outward, and then in the prelude. */
export function lexically(search: NameSearch): Known {
  return asSeenFrom(search.file, inScopes(search) ?? inPrelude(search));
}

export function inPrelude({ file, name, wanted }: NameSearch): Known {
  return preludeNamed(file, name, wanted);
}

export function inScopes(search: NameSearch): Known {
  const { file, name, wanted, from, term } = search;
  let scope = from === NONE ? undefined : file.declared(from);
  for (; scope && scope.data.space === undefined; scope = scope.parent) {
    const value = inScope(search, scope);
    if (value || file.profile.names.isSealed?.(scope)) return value;
  }
  // Every function and type of a file asks its namespaces and imports for the same few names.
  if (file.facts.globs.length === 0 || startsImport(file, term)) return inOuterScopes(search, scope);
  return file.repository.memo.getIn(file.outerNames(scope)(wanted), name, () => inOuterScopes(search, scope));
}

function inOuterScopes(search: NameSearch, innermost: Declared | undefined): Known {
  const { file, name, wanted } = search;
  const { isSealed, atTopLevel } = file.profile.names;
  for (let scope = innermost; scope; scope = scope.parent) {
    const value = inScope(search, scope);
    if (value || isSealed?.(scope)) return value;
  }
  if (file.isPrelude) return named(fitting(file.topLevelNamed(name), wanted)) ?? throughAliases(search, NONE);
  return firstKnown(atTopLevel, (step) => step(search));
}

function inScope(search: NameSearch, scope: Declared): Known {
  const { file, name, wanted } = search;
  if (scope.data.space !== undefined) return file.isPrelude ? undefined : inNamespace(search, scope, scope.data.space);
  const children = fitting(scope.childrenNamed(name), wanted);
  const isTypeLike = scope.isType || scope.data.kind === 'block';
  const own = isTypeLike
    ? (named(children.filter((child) => child.data.kind === 'typeParameter')) ??
      file.profile.names.inType?.(search, scope))
    : named(children);
  return own ?? throughAliases(search, scope.id) ?? throughGlobs(search, scope.id);
}

/** `namespace A.B` puts both `A.B` and `A` in reach, and its own imports between the two. */
function inNamespace(search: NameSearch, scope: Declared, space: string): Known {
  const { file, name, wanted } = search;
  const outer = scope.parent?.data.space ?? '';
  const between = spacesAround(space).filter((key) => key !== space && key.length > outer.length);
  return (
    fileLocal(file, space, name, wanted) ??
    spaceMember(file, space, name, wanted) ??
    throughAliases(search, scope.id) ??
    throughGlobs(search, scope.id) ??
    inSpaces(file, between, name, wanted)
  );
}
