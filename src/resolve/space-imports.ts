import type { Site } from '../model/links.js';
import { NONE } from '../model/terms.js';
import type { FileView } from './file-view.js';

/** A path may hold `#` too, but not right after a file ending. */
const FILE_OF_ID = /^(.*?\.\w+)#/;

/** An import of a space that lists no files leads to those of its files that the importer uses. */
export function spaceImportSites(file: FileView, sites: readonly Site[]): Site[] {
  if (file.profile.overloads !== 'inherited') return [];
  const ids = new Set(sites.flatMap((site) => (site.package === undefined ? site.targets : [])));
  const paths = new Set([...ids].flatMap((id) => FILE_OF_ID.exec(id)?.[1] ?? []));
  const used = [...paths].filter((path) => path !== file.path).sort();
  return file.facts.imports.flatMap(({ specifier, line, col, form }): Site[] => {
    const target = file.repository.moduleTarget(file, specifier);
    if (form === 'implied' || target.kind !== 'space' || target.files.length > 0) return [];
    const targets = used.filter((path) => file.repository.file(path)?.space === target.key);
    const place = { name: specifier, line, col, offset: -1, from: NONE, flags: 0 };
    return targets.length === 0 ? [] : [{ ...place, kind: 'import', outcome: 'exact', targets, unsettled: false }];
  });
}
