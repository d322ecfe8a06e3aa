import { groupBy } from '../../model/groups.js';
import type { Site } from '../../model/links.js';
import { NONE } from '../../model/terms.js';
import type { FileView } from '../core/file-view.js';

/** A path may hold `#` too, but not right after a file ending. */
const FILE_OF_ID = /^(.*?\.\w+)#/;

/** An import of a space that lists no files leads to the file of the name that it takes, or else to all that are used. */
export function spaceImportSites(file: FileView, sites: readonly Site[]): Site[] {
  const imports = file.facts.imports.flatMap((entry) => {
    const target = entry.form === 'implied' ? undefined : file.repository.moduleTarget(file, entry.specifier);
    return target?.kind === 'space' && target.files.length === 0 ? [{ ...entry, space: target.key }] : [];
  });
  if (imports.length === 0) return [];
  const filesOf = (some: readonly Site[]): string[] => {
    const ids = new Set(some.flatMap((site) => (site.package === undefined ? site.targets : [])));
    const paths = new Set([...ids].flatMap((id) => FILE_OF_ID.exec(id)?.[1] ?? []));
    return [...paths].filter((path) => path !== file.path).sort();
  };
  const used = filesOf(sites);
  const byName = new Set(file.facts.references.flatMap(({ kind, line }) => (kind === 'import' ? [line] : [])));
  const taken = groupBy(
    sites.filter(({ kind }) => kind === 'import'),
    ({ line }) => line,
  );
  return imports.flatMap(({ specifier, line, col, space }): Site[] => {
    const paths = byName.has(line) ? filesOf(taken.get(line) ?? []) : used;
    const targets = paths.filter((path) => file.repository.file(path)?.space === space);
    const place = { name: specifier, line, col, offset: -1, from: NONE, flags: 0 };
    return targets.length === 0 ? [] : [{ ...place, kind: 'import', outcome: 'exact', targets, unsettled: false }];
  });
}
