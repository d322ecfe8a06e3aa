import { NONE } from '../model/terms.js';
import type { FileView } from './file-view.js';
import { registryKey } from './keys.js';
import { merged } from './meaning.js';
import type { Wanted } from './meaning.js';
import { moduleMember } from './modules.js';
import { weakened } from './values.js';
import type { Known } from './values.js';

/** What a free name means where a framework imports names unasked. Its configuration is not read, so this is inferred. */
export function autoImported(asker: FileView, name: string, wanted: Wanted): Known {
  const { autoImports } = asker.profile;
  if (!autoImports) return undefined;
  const offering = asker.repository.filesOffering(registryKey(asker.language, 'autoImport', name), asker.language);
  const project = offering.length > 0 ? projectAround(asker, autoImports.markers) : undefined;
  if (project === undefined) return undefined;
  const values = offering
    .filter((file) => file.path.startsWith(project))
    .map((file) => {
      const exported = autoImports.namesOf(file.path, 'default').includes(name) ? 'default' : name;
      return moduleMember({ file, scope: NONE }, exported, wanted);
    });
  return weakened(merged(values), 'inferred');
}

/** The outermost folder above the file that has a marker, ending in `/`: inner ones are layers of it. */
function projectAround({ path, repository }: FileView, markers: readonly string[]): string | undefined {
  const folders = ['', ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
  return folders.find((folder) => markers.some((marker) => repository.probe(folder + marker)));
}
