// What a name means in a namespace. Classes and functions may be written in any letter case.
import type { Declaration } from '../../../model/facts.js';
import type { Language } from '../../../model/language.js';
import { NONE } from '../../../model/terms.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { registryKey } from '../../../resolve/core/keys.js';
import { preludeNamed } from '../../../resolve/core/library.js';
import { asSeenFrom } from '../../../resolve/core/meaning.js';
import type { Wanted } from '../../../resolve/core/meaning.js';
import type { NameSearch } from '../../../resolve/core/profile.js';
import type { OutlinedFile } from '../../../resolve/core/source.js';
import { declaredInSpace, spaceOfScope } from '../../../resolve/core/spaces.js';
import { LIBRARY, named } from '../../../resolve/core/values.js';
import type { Known } from '../../../resolve/core/values.js';

/** Stands for the package of a class that has no namespace and is not the repository's. */
const GLOBAL = 'global';

/** That of the file's namespace, else the global one. Only PHP and its libraries can declare what is in neither. */
export function functionOrConstant({ file, name, wanted, from }: NameSearch): Known {
  const space = from === NONE ? '' : spaceOfScope(file, from)!;
  const own = space === '' ? undefined : inNamespace(file, space, name, wanted);
  return own ?? inNamespace(file, '', name, wanted) ?? preludeNamed(file, name, wanted) ?? LIBRARY;
}

export function fullName(asker: FileView, space: string, name: string, wanted: Wanted): Known {
  const known =
    inNamespace(asker, space, name, wanted) ?? (space === '' ? preludeNamed(asker, name, wanted) : undefined);
  if (known || (space === '' && wanted !== 'type')) return known ?? LIBRARY;
  return { kind: 'external', package: space || GLOBAL, path: [name], installed: false };
}

export function anyCaseKey(language: Language, name: string): number {
  return registryKey(language, 'any case', name.toLowerCase());
}

export function anyCaseOffers(file: OutlinedFile, { name, kind, parent }: Declaration): number[] {
  const isOffered = kind !== 'namespace' && kind !== 'constant' && spaceOfScope(file, parent) !== undefined;
  return isOffered ? [anyCaseKey(file.language, name)] : [];
}

function inNamespace(asker: FileView, space: string, name: string, wanted: Wanted): Known {
  const fits = ({ isType, isFunction, data }: Declared): boolean =>
    wanted === 'type' ? isType : wanted === 'value' ? isFunction : data.kind === 'constant';
  const all = asker.repository.shared(`php ${space} ${wanted} ${name}`, () => {
    const exact = declaredInSpace(asker, space, name).filter(fits);
    return named(exact.length > 0 || wanted === 'data' ? exact : inAnyCase(asker, space, name).filter(fits));
  });
  if (all?.kind !== 'named' || all.found.length === 1) return all;
  const loaded = all.found.filter(({ declared }) => declared.file === asker || isAutoloaded(declared, space));
  return asSeenFrom(asker, loaded.length > 0 ? { ...all, found: loaded } : all);
}

function inAnyCase({ repository, language }: FileView, space: string, name: string): Declared[] {
  const isSame = (one: string | undefined, other: string): boolean => one?.toLowerCase() === other.toLowerCase();
  return repository
    .filesOffering(anyCaseKey(language, name), language)
    .flatMap((file) =>
      file
        .allDeclared()
        .filter(({ data }) => isSame(data.name, name) && isSame(spaceOfScope(file, data.parent), space)),
    )
    .map((declared) => declared.touch());
}

/** Of several classes with one full name, the autoloader finds only one. */
function isAutoloaded({ file, data, isType }: Declared, space: string): boolean {
  const specifier = [...space.split('.').filter(Boolean), data.name].join('\\');
  const target = isType ? file.repository.moduleTarget(file, specifier) : undefined;
  return target?.kind === 'file' && target.path === file.path;
}
