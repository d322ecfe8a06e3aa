/** `django.conf.settings` hands out the variables of the project's settings modules. */
import type { Graph } from '../../../model/graph.js';
import { groupBy } from '../../../model/groups.js';
import { sharedFolders } from '../../../model/paths.js';
import type { Edge } from '../../../model/symbols.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { Settings, SettingUse } from './findings.js';

const SETTINGS_OBJECT = 'django.conf#settings.';

export function settingUsesIn(file: ResolvedFile): SettingUse[] | undefined {
  if (!file.facts.terms.some((term) => (term[0] === 'name' ? term[1] : term[0] === 'member' && term[2]) === 'settings'))
    return undefined;
  const uses = file.sites
    .filter((site) => site.package === 'django.conf' && site.targets[0] === SETTINGS_OBJECT + site.name)
    .map(({ kind, from, name, line, col, flags }) => ({ kind, from: file.symbolAt(from), name, line, col, flags }));
  return uses.length > 0 ? uses : undefined;
}

/** Where several projects have a setting of one name, a use means that of the nearest. */
export function settingEdges(
  uses: ReadonlyMap<string, SettingUse[]>,
  modules: ReadonlyMap<string, Settings>,
  graph: Graph,
): Edge[] {
  const files = new Set([...modules].flatMap(([file, { bases }]) => [file, ...bases]));
  const variables = [...files].flatMap((file) => graph.symbolsIn(file).filter(({ parent }) => parent === undefined));
  const byName = groupBy(variables, ({ name }) => name);
  return [...uses].flatMap(([file, inFile]) =>
    inFile.flatMap((use) => {
      const named = byName.get(use.name) ?? [];
      const nearest = Math.max(...named.map((variable) => sharedFolders(variable.file, file)));
      return named
        .filter((variable) => sharedFolders(variable.file, file) === nearest)
        .map(({ id }): Edge => ({ ...use, file, to: id, confidence: 'inferred' }));
    }),
  );
}
