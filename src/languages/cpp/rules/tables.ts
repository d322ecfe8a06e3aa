// A file that is included in the midst of another, as the rows of a table are, sees the names of that place.
import { INCLUDED } from '../../../model/facts.js';
import type { Declaration } from '../../../model/facts.js';
import { baseName } from '../../../model/paths.js';
import { NONE } from '../../../model/terms.js';
import { evaluate } from '../../../resolve/core/evaluation.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { registryKey } from '../../../resolve/core/keys.js';
import type { NameSearch, NameStep } from '../../../resolve/core/profile.js';
import type { OutlinedFile } from '../../../resolve/core/source.js';
import { combined } from '../../../resolve/core/values.js';
import type { Known, Named } from '../../../resolve/core/values.js';

/** The name of the hidden declaration that stands where such a file is included. */
export function inclusionName(path: string): string {
  return `${INCLUDED} ${baseName(path)}`;
}

export function inclusionOffers({ language }: OutlinedFile, { name }: Declaration): number[] {
  return name.startsWith(INCLUDED) ? [registryKey(language, 'inclusion', name)] : [];
}

/** What a name means to each includer, unless the file has a meaning of its own for it. */
export function orInIncluders(lookUp: NameStep): NameStep {
  return (search: NameSearch): Known => {
    const own = lookUp(search);
    const places = search.file.isPrelude ? [] : inclusionsOf(search.file);
    if (places.length === 0 || (isSure(own) && own.found.some(({ declared }) => declared.file === search.file)))
      return own;
    if (isSure(own) && own.found[0]!.declared.parent?.isType) return own;
    const meanings = places
      .map(({ file, data }) => lookUp({ ...search, file, from: data.parent, term: NONE }))
      .filter(isSure);
    const distinct = [...new Map(meanings.map((value) => [value.found[0]!.declared, value])).values()];
    return distinct.length > 0 ? combined('union', distinct) : own;
  };
}

function isSure(value: Known): value is Named {
  return value?.kind === 'named' && value.link === 'exact' && !value.found[0]!.declared.file.isPrelude;
}

function inclusionsOf(included: FileView): readonly Declared[] {
  const places = included.memoised('inclusions', () => {
    const { repository, language, path } = included;
    const name = inclusionName(path);
    return repository
      .filesOffering(registryKey(language, 'inclusion', name), language)
      .flatMap((file) => file.named(name))
      .filter(({ file, data }) => {
        const target = evaluate(file, data.type ?? NONE);
        return target?.kind === 'module' && target.file === included;
      });
  });
  return places ?? [];
}
