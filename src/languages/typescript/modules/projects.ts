import picomatch from 'picomatch';
import { memoize } from '../../../model/memoize.js';
import { baseName, folderOf } from '../../../model/paths.js';
import { below, childOf } from './paths.js';
import type { Tsconfig, TsconfigLoader } from './tsconfig.js';

const CONFIG_NAME = /^[tj]sconfig(\..+)?\.json$/;
const MAIN_NAMES = ['tsconfig.json', 'jsconfig.json'];

/** Which configuration governs which file. */
export class Projects {
  private readonly namesByFolder = new Map<string, string[]>();

  constructor(
    files: readonly string[],
    private readonly loader: TsconfigLoader,
  ) {
    for (const file of files) {
      if (!file.endsWith('.json') || !CONFIG_NAME.test(baseName(file))) continue;
      this.namesByFolder.set(folderOf(file), [...(this.namesByFolder.get(folderOf(file)) ?? []), baseName(file)]);
    }
  }

  all(): Tsconfig[] {
    return [...this.namesByFolder.keys()].flatMap((folder) => this.inFolder(folder));
  }

  /** The configurations in and above a folder, with those that they refer to, the nearest first. */
  readonly around = memoize((folder: string): readonly Tsconfig[] => {
    const outer = folder === '' ? [] : this.around(folderOf(folder));
    return this.namesByFolder.has(folder) ? [...new Set([...this.inFolder(folder), ...outer])] : outer;
  });

  /**
   * The configurations whose aliases a file can use: the one that includes it, then the others above it. Tests and
   * scripts are often in no project, or in one without aliases, and get theirs from a bundler.
   */
  governing(file: string): readonly Tsconfig[] {
    const candidates = this.around(folderOf(file));
    if (!candidates.some(hasAliases)) return candidates.slice(0, 1);
    const owner = candidates.length > 1 ? candidates.find((config) => this.includes(config)(file)) : undefined;
    const above = candidates.filter((config) => config !== owner && below(config.folder, file) !== undefined);
    return owner ? [owner, ...above] : above;
  }

  private inFolder(folder: string): Tsconfig[] {
    const names = this.namesByFolder.get(folder) ?? [];
    const found = new Set<Tsconfig>();
    const add = (file: string): void => {
      const config = this.loader.load(file);
      if (!config || found.has(config)) return;
      found.add(config);
      config.references.forEach(add);
    };
    for (const name of [...MAIN_NAMES.filter((main) => names.includes(main)), ...names]) add(childOf(folder, name));
    return [...found];
  }

  private readonly includes = memoize((config: Tsconfig): ((file: string) => boolean) => {
    const isIncluded = matcherOf(config.include ?? (config.files ? [] : [config.folder]));
    const isExcluded = matcherOf(config.exclude);
    return (file) => config.files?.includes(file) || (isIncluded(file) && !isExcluded(file));
  });
}

function hasAliases(config: Tsconfig): boolean {
  return config.paths.size > 0 || config.baseUrl !== undefined || config.rootDirs.length > 0 || !!config.moduleSuffixes;
}

/** A tsconfig pattern knows only `*`, `?` and `**`, and takes in all that lies below a folder that it matches. */
function matcherOf(patterns: string[]): (file: string) => boolean {
  const globs = patterns.flatMap((pattern) => {
    const escaped = pattern.replace(/[()[\]{}!+@|]/g, '\\$&');
    return pattern === '' ? ['**'] : [escaped, `${escaped}/**`];
  });
  return picomatch(globs, { dot: true });
}
