// Where a container finds controllers by itself, an application is a project with the projects that it is built from.
import path from 'node:path';
import { groupBy } from '../../../model/groups.js';
import type { RepositoryState } from '../../framework.js';

export interface Project {
  folder: string;
  /** The file that starts it, or else any of its files. */
  file: string;
  /** Those of the given files that it is built from. */
  files: string[];
  /** The text of its build files, and of those in the folders around it. */
  build: string;
}

/** Sorts files into applications. A library that none of them is seen to use counts as one more. Tests are left out. */
export function projectsOf(
  files: readonly string[],
  isStart: (file: string) => boolean,
  buildFile: RegExp,
  repository: RepositoryState,
): Project[] {
  if (files.length === 0) return [];
  const builds = groupBy(
    repository.files.filter((file) => buildFile.test(file)),
    parentOf,
  );
  const buildIn = (folder: string): string =>
    (builds.get(folder) ?? []).map((file) => repository.read(file)).join('\n');
  const homesOf = (file: string): string[] => foldersAround(file).filter((folder) => builds.has(folder));
  const byFolder = groupBy(
    files.filter((file) => !repository.graph.file(file)?.test),
    (file) => homesOf(file)[0] ?? '',
  );
  const started = [...byFolder.keys()].filter((folder) => byFolder.get(folder)!.some(isStart));
  const libraries = [...builds.keys()].filter((folder) => folder !== '' && !started.includes(folder));
  const byName = groupBy(libraries, (folder) => nameOf(folder, buildIn(folder)));
  const usedBy = (folder: string): string[] => {
    const used = new Set([folder]);
    // Iterating a Set also visits the entries that are added on the way.
    for (const each of used) {
      const named = (buildIn(each).match(/[\w.-]+/g) ?? []).flatMap((word) => byName.get(word) ?? []);
      // A module names its parent too, which lists all the others.
      for (const library of named) if (!each.startsWith(`${library}/`)) used.add(library);
    }
    return [...used];
  };
  const applications = started.map(usedBy);
  const taken = new Set(applications.flat());
  const others = [...byFolder.keys()].filter((folder) => !taken.has(folder)).map((folder) => [folder]);
  return [...applications, ...others].map((folders) => {
    const own = byFolder.get(folders[0]!)!;
    const file = own.find(isStart) ?? own[0]!;
    const all = folders.flatMap((folder) => byFolder.get(folder) ?? []);
    return { folder: folders[0]!, file, files: all, build: homesOf(file).map(buildIn).join('\n') };
  });
}

/** What other build files call a project: its Maven artifact, or else its folder. */
function nameOf(folder: string, build: string): string {
  const head = build.replace(/<parent>.*?<\/parent>/s, '').split(/<(?:dependencies|build)>/)[0]!;
  return /<artifactId>\s*([\w.-]+)/.exec(head)?.[1] ?? path.posix.basename(folder);
}

function parentOf(file: string): string {
  return file.slice(0, Math.max(file.lastIndexOf('/'), 0));
}

/** From the innermost to the root. */
function foldersAround(file: string): string[] {
  return file === '' ? [] : [parentOf(file), ...foldersAround(parentOf(file))];
}
