import { groupBy } from '../../model/groups.js';
import type { ModuleHost, ModuleRules } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { memoize } from '../../model/memoize.js';
import { baseName, folderOf, foldersAround, isUnder } from '../../model/paths.js';
import { joinPath } from '../shared/paths.js';
import { BUILD_FILE, includeFoldersIn, readProjects } from './projects.js';

/** Headers of the C library and of POSIX that projects often have a namesake of. */
const SYSTEM_HEADER =
  /^(?:(?:sys|linux|net|netinet|arpa|asm)\/.*|(?:assert|ctype|dirent|endian|errno|fcntl|features|float|getopt|glob|inttypes|io|limits|link|locale|malloc|math|memory|poll|process|pthread|regex|sched|semaphore|signal|std\w+|strings?|syslog|threads|time|unistd|utime|wchar|windows)\.h|\w+)$/;

/** Enough to tell that a call is in doubt. `mayBeTakenFor` shows it for the headers beyond them. */
const NEAREST_RIVALS = 8;

/**
 * A specifier is an `#include`'s path, with its angle brackets if it has them. Of the files whose path ends in it, it
 * names one in an include folder that a build file around the includer gives, or else the nearest.
 */
export function createIncludeRules(host: ModuleHost): ModuleRules {
  const byName = groupBy(host.files, baseName);
  const buildFiles = groupBy(
    host.files.filter((path) => BUILD_FILE.test(path)),
    folderOf,
  );
  const includeFolders = memoize((folder: string) =>
    (buildFiles.get(folder) ?? []).flatMap((path) => includeFoldersIn(path, host)),
  );

  /** Those that the nearest build file lets the include reach, or all where none tells. */
  function inIncludeFolders(written: string, namesakes: readonly string[], from: string): readonly string[] {
    for (const folder of namesakes.length > 1 ? foldersAround(from) : []) {
      const reached = includeFolders(folder).map((each) => joinPath(each, written));
      const fitting = namesakes.filter((path) => path !== from && reached.includes(path));
      if (fitting.length > 0) return fitting;
    }
    return namesakes;
  }

  function resolve(specifier: string, from: string): ModuleTarget {
    const isAngled = specifier.startsWith('<');
    const written = (isAngled ? specifier.slice(1, -1) : specifier).replaceAll('\\', '/');
    const namesakes = isAngled && SYSTEM_HEADER.test(written) ? [] : (byName.get(baseName(written)) ?? []);
    const beside = joinPath(folderOf(from), written);
    const isBeside = !isAngled && namesakes.includes(beside);
    const [path, ...rivals] = isBeside ? [beside] : endingIn(written, inIncludeFolders(written, namesakes, from), from);
    if (path !== undefined) {
      if (!host.isSource(path)) return { kind: 'asset' };
      return { kind: 'file', path, ...(rivals.length > 0 && { rivals: rivals.slice(0, NEAREST_RIVALS) }) };
    }
    if (!isAngled && (written.startsWith('.') || !written.includes('/'))) return { kind: 'missing' };
    const name =
      isAngled && SYSTEM_HEADER.test(written) ? 'std' : written.replace(/^\/(?:.*\/)?/, '').replace(/\/.*|\.\w+$/, '');
    return { kind: 'package', name, installed: false };
  }

  return { resolve, packages: () => readProjects(host), notes: () => [] };
}

/** The nearest first. */
function endingIn(written: string, paths: readonly string[], from: string): string[] {
  const ending = `/${written.replace(/^(?:\.\.?\/)+/, '')}`;
  const isInIncludeFolder = (path: string): number => Number(`/${path}`.endsWith(`/include${ending}`));
  return paths
    .filter((path) => path !== from && `/${path}`.endsWith(ending))
    .sort(
      (a, b) =>
        sharedFolderDepth(b, from) - sharedFolderDepth(a, from) ||
        isInIncludeFolder(b) - isInIncludeFolder(a) ||
        a.length - b.length,
    );
}

function sharedFolderDepth(path: string, other: string): number {
  return foldersAround(path).filter((folder) => isUnder(other, folder)).length;
}
