// Steps of which a language makes its `atTopLevel`.
import { NONE } from '../../model/terms.js';
import { fitting, isFallback } from '../core/meaning.js';
import type { NameSearch } from '../core/profile.js';
import { named } from '../core/values.js';
import type { Known } from '../core/values.js';
import { throughAliases, throughGlobs } from './imports.js';
import { fileLocal, spaceMember } from './space-members.js';

/** The file's own declarations. In a space, only those that other files do not see. */
export function inOwnFile({ file, name, wanted }: NameSearch): Known {
  if (file.space !== undefined) return fileLocal(file, file.space, name, wanted);
  return named(fitting(file.childrenNamed(NONE, name), wanted));
}

export function inImports(search: NameSearch): Known {
  return throughAliases(search, NONE);
}

/** An import comes after the file's own declarations, unless those are only a fallback for it. */
export function ownOrImported(search: NameSearch): Known {
  const own = inOwnFile(search);
  return own && !isFallback(own) ? own : (inImports(search) ?? own);
}

export function inOwnSpace({ file, name, wanted }: NameSearch): Known {
  return file.space === undefined ? undefined : spaceMember(file, file.space, name, wanted);
}

export function inGlobs(search: NameSearch): Known {
  return throughGlobs(search, NONE);
}

export function inRootSpace({ file, name, wanted }: NameSearch): Known {
  return spaceMember(file, '', name, wanted);
}
