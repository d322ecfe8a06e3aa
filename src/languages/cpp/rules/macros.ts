// What a name may mean through a macro, where it means nothing by itself.
import { Flag } from '../../../model/facts.js';
import type { Declaration } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import { registryKey } from '../../../resolve/core/keys.js';
import type { NameSearch } from '../../../resolve/core/profile.js';
import type { OutlinedFile } from '../../../resolve/core/source.js';
import { isSame, named } from '../../../resolve/core/values.js';
import type { Known } from '../../../resolve/core/values.js';
import { inScopes } from '../../../resolve/names/scopes.js';
import { typeOf } from '../../../resolve/types/declared-values.js';
import { includes } from './includes.js';

/** `#define LIB_CHAR char` */
export function macroAsType(search: NameSearch): Known {
  const value = search.wanted === 'type' ? inScopes({ ...search, wanted: 'any' }) : undefined;
  if (value?.kind !== 'named') return undefined;
  return named(value.found.flatMap(({ declared }) => (declared.data.kind === 'macro' ? declared : [])));
}

export function macroLocalOffers({ language, facts }: OutlinedFile, { name, kind, parent }: Declaration): number[] {
  const isOne = kind === 'variable' && facts.declarations[parent]?.kind === 'macro';
  return isOne ? [registryKey(language, 'macro local', name)] : [];
}

/** The type of a variable or parameter that macros declare for the code after them, if all that the file sees agree. */
export function macroLocal({ file, name, wanted, from }: NameSearch): Known {
  if (wanted === 'type' || from === NONE || file.isPrelude) return undefined;
  const [first, ...others] = file.repository
    .filesOffering(registryKey(file.language, 'macro local', name), file.language)
    .filter((home) => includes(file, home))
    .flatMap((home) => home.named(name))
    .filter((local) => local.has(Flag.Local) && local.parent?.data.kind === 'macro')
    .map((local) => typeOf(local.file, local.data.type ?? NONE));
  return first?.kind === 'instance' && others.every((other) => isSame(first, other)) ? first : undefined;
}
