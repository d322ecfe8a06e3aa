import type { ModuleHost, ModuleRules } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { groupBy } from '../../model/groups.js';
import { baseName, folderOf, sharedFolders } from '../../model/paths.js';
import { joinPath } from '../shared/paths.js';
import { autoloadedPaths, readManifests } from './composer.js';

/** A specifier is the full name of a `use`, or else the path of a `require`, which starts with a dot. */
export function createPhpModuleRules(host: ModuleHost): ModuleRules {
  const notes = new Set<string>();
  const manifests = readManifests(host, notes);
  const sources = host.files.filter((file) => file.endsWith('.php') && host.isSource(file));
  const spaces = groupBy(sources, (file) => host.spaceOf(file));
  const byName = groupBy(sources, (file) => `${host.spaceOf(file)} ${baseName(file)}`);

  function resolve(specifier: string, from: string): ModuleTarget {
    if (specifier.startsWith('.')) return included(specifier, from);
    const parts = specifier.split('\\');
    const key = parts.slice(0, -1).join('.');
    const autoloaded = manifests
      .flatMap((manifest) => autoloadedPaths(manifest, specifier))
      .filter((each) => host.isSource(each));
    const files = autoloaded.length > 0 ? autoloaded : (byName.get(`${key} ${parts.at(-1)}.php`) ?? []);
    const [path] = files.toSorted((a, b) => sharedFolders(b, from) - sharedFolders(a, from));
    if (path) return { kind: 'file', path };
    // A function, a whole namespace, or a class in a file of another name.
    const space = [parts.join('.'), key].find((each) => spaces.has(each));
    if (space !== undefined) return { kind: 'space', key: space, name: space, files: [] };
    return { kind: 'package', name: key || specifier, installed: false };
  }

  /** A bare path may also start at the folder of the script that runs, which is mostly the root. */
  function included(specifier: string, from: string): ModuleTarget {
    const path = [joinPath(folderOf(from), specifier), joinPath(specifier)].find((each) => host.isSource(each));
    if (path) return { kind: 'file', path };
    return specifier.endsWith('.php') && !specifier.includes('/vendor/') ? { kind: 'missing' } : { kind: 'asset' };
  }

  return { resolve, packages: () => manifests.map(({ info }) => info), notes: () => [...notes] };
}
