// Nuxt imports what its conventional folders export into every file.
import { NONE } from '../../../model/terms.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { registryKey } from '../../../resolve/core/keys.js';
import { asSeenFrom, merged } from '../../../resolve/core/meaning.js';
import type { NameSearch } from '../../../resolve/core/profile.js';
import type { OutlinedFile } from '../../../resolve/core/source.js';
import { weakened } from '../../../resolve/core/values.js';
import type { Known } from '../../../resolve/core/values.js';
import { moduleMember } from '../../../resolve/names/modules.js';

const SCRIPT = /(?:^|\/)(?:composables|utils|stores|shared\/types)\/.*\.[cm]?[jt]sx?$/;
const COMPONENT = /(?:^|\/)components\/(.*?)(?:\/index)?(?:\.(?:client|server|global))?\.vue$/;

/** One of these lies in the folder of a project. */
const MARKERS = ['nuxt.config.ts', 'nuxt.config.js', 'nuxt.config.mjs'];

/** What a free name means where Nuxt imports names unasked. Its configuration is not read, so this is inferred. */
export function autoImported({ file: asker, name, wanted }: Pick<NameSearch, 'file' | 'name' | 'wanted'>): Known {
  const offering = asker.repository.filesOffering(registryKey(asker.language, 'autoImport', name), asker.language);
  const project = offering.length > 0 ? projectAround(asker) : undefined;
  if (project === undefined) return undefined;
  const values = offering
    .filter((file) => file.path.startsWith(project))
    .map((file) => {
      const exported = importedNamesOf(file.path, 'default').includes(name) ? 'default' : name;
      return moduleMember({ file, scope: NONE }, exported, wanted);
    });
  return asSeenFrom(asker, weakened(merged(values), 'inferred'));
}

export function autoImportKeys(
  { language, path }: Pick<OutlinedFile, 'path' | 'language'>,
  exported: string,
): number[] {
  return importedNamesOf(path, exported).map((name) => registryKey(language, 'autoImport', name));
}

/** The outermost folder above the file that has a marker, ending in `/`: inner ones are layers of it. */
function projectAround({ path, repository }: FileView): string | undefined {
  const folders = ['', ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
  return folders.find((folder) => MARKERS.some((marker) => repository.probe(folder + marker)));
}

/** The names under which this export of this file would be imported. */
export function importedNamesOf(path: string, exported: string): readonly string[] {
  if (exported !== 'default') return SCRIPT.test(path) ? [exported] : [];
  const component = COMPONENT.exec(path)?.[1];
  return component === undefined ? [] : componentNames(component.split('/').map(wordsOf));
}

function wordsOf(name: string): string[] {
  const words = name.split(/[-_.]|(?<=[a-z\d])(?=[A-Z])/).filter(Boolean);
  return words.map((word) => word[0]!.toUpperCase() + word.slice(1));
}

/** `base/form/FormInput.vue` is `BaseFormInput`: its folders, less the words that its own name repeats. */
function componentNames(parts: string[][]): string[] {
  const own = parts.at(-1)!;
  const folders = parts.slice(0, -1).flat();
  const repeated = folders.findIndex((_word, start) =>
    folders.slice(start).every((word, index) => word === own[index]),
  );
  const name = [...(repeated < 0 ? folders : folders.slice(0, repeated)), ...own].join('');
  return [name, `Lazy${name}`];
}
