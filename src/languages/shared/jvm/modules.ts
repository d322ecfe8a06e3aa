import { OWN_PROJECT } from '../../../model/facts.js';
import { groupBy } from '../../../model/groups.js';
import type { ModuleHost, ModuleRules, PackageInfo } from '../../../model/language.js';
import type { ModuleTarget } from '../../../model/links.js';
import { memoize } from '../../../model/memoize.js';
import { baseName, foldersAround } from '../../../model/paths.js';
import { readBuildFiles } from './build-files.js';

const SOURCE = /\.(?:java|kt)$/;

/** A specifier is the dotted path of an import. A class is looked for in the file of its name, in any source root. */
export function createJvmModuleRules(host: ModuleHost): ModuleRules {
  const packages = filesByPackage(host);
  const notes = new Set<string>();
  let projects: PackageInfo[] | undefined;
  let projectAround: ((path: string) => ModuleTarget) | undefined;
  const readProjects = (): PackageInfo[] => (projects ??= readBuildFiles(host, notes));

  function resolve(specifier: string, from: string): ModuleTarget {
    if (specifier === OWN_PROJECT) return (projectAround ??= projectFinder(readProjects()))(from);
    const parts = specifier.split('.');
    for (let length = parts.length - 1; length > 0; length--) {
      const key = parts.slice(0, length).join('.');
      const files = packages.get(key);
      if (!files) continue;
      if (parts[length] === '*') return { kind: 'space', key, name: key, files: [] };
      const found = files.filter((file) => baseName(file).replace(SOURCE, '') === parts[length]);
      const path = found.sort((a, b) => sharedLength(b, from) - sharedLength(a, from))[0];
      // A Kotlin file may hold any classes and functions of its package.
      const isFree = !path?.endsWith('.java') && files.some((file) => file.endsWith('.kt'));
      const isOwn = path !== undefined || length === parts.length - 1 || /^\p{Lu}/u.test(parts[length]!);
      if (isFree && isOwn) return { kind: 'space', key, name: key, files: [] };
      if (path) return { kind: 'file', path };
    }
    return { kind: 'package', name: packageName(parts), installed: false };
  }

  return { resolve, packages: readProjects, notes: () => [...notes] };
}

/** The project around a file, with those that it depends on, however indirectly. */
function projectFinder(projects: readonly PackageInfo[]): (path: string) => ModuleTarget {
  const byName = groupBy(projects, ({ name }) => name);
  const byFolder = new Map(projects.map((project) => [project.folder, project]));
  const targetOf = memoize((own: PackageInfo): ModuleTarget => {
    const seen = new Set([own]);
    for (const { dependencies } of seen)
      for (const other of dependencies.flatMap((name) => byName.get(name) ?? [])) seen.add(other);
    return { kind: 'folder', path: own.folder, sees: [...seen].map(({ folder }) => folder) };
  });
  return (path) => {
    const [own] = foldersAround(path)
      .flatMap((folder) => byFolder.get(folder) ?? [])
      .sort((a, b) => b.folder.length - a.folder.length);
    return own ? targetOf(own) : { kind: 'folder', path: '' };
  };
}

function filesByPackage(host: ModuleHost): Map<string, string[]> {
  const packages = new Map<string, string[]>();
  for (const file of host.files) {
    const space = SOURCE.test(file) ? host.spaceOf(file) : undefined;
    if (space === undefined) continue;
    const files = packages.get(space);
    if (files) files.push(file);
    else packages.set(space, [file]);
  }
  return packages;
}

/** Of two classes with the same full name, the one nearer to the importer is in its module. */
function sharedLength(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

/** By convention, the package ends before the first capital. */
function packageName(parts: readonly string[]): string {
  const end = parts.findIndex((part) => /^[\p{Lu}*]/u.test(part));
  return (end > 0 ? parts.slice(0, end) : parts).join('.');
}
