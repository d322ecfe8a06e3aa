import path from 'node:path';
import { realPathOf } from '../files/read.js';
import { statusThroughLinks } from '../files/stamp.js';
import { UsageError } from '../model/errors.js';
import type { Project, ProjectOptions } from '../model/project.js';
import { cacheFolderOf, removeRoots } from '../store/cache-folder.js';
import type { RemovedIndex } from '../store/cache-folder.js';

export { cacheFolderOf };

export interface CleanOptions extends Pick<ProjectOptions, 'cacheFolder'> {
  /** Remove the index of this root too. */
  root?: string;
  /** Remove every index. */
  all?: boolean;
}

export interface CleanReport {
  cacheFolder: string;
  removed: RemovedIndex[];
  bytes: number;
}

/** No work is done before the first question. */
export async function openProject(root: string, options: ProjectOptions = {}): Promise<Project> {
  const real = realPathOf(path.resolve(root));
  if (real === undefined) throw new UsageError(`The root ${root} does not exist.`);
  if (!statusThroughLinks(real)?.isDirectory()) throw new UsageError(`The root ${root} is not a folder.`);
  const { IndexedProject } = await import('./project.js');
  return new IndexedProject(real, options);
}

/** Removes the indexes of roots that have vanished or were not opened for a month, and those that are asked for. */
export function cleanCache(options: CleanOptions = {}): CleanReport {
  const cacheFolder = cacheFolderOf(options);
  const named = options.root && (realPathOf(path.resolve(options.root)) ?? path.resolve(options.root));
  const removed = removeRoots(
    cacheFolder,
    (root, isAbandoned) => isAbandoned || options.all === true || root === named,
  );
  return { cacheFolder, removed, bytes: removed.reduce((sum, { bytes }) => sum + bytes, 0) };
}
