import { memoize } from '../../../model/memoize.js';
import { folderOf } from '../../../model/paths.js';
import { findFileOrIndex, isDeclarationFile, withoutCodeEnding } from './candidates.js';
import type { Manifests } from './manifests.js';
import { below, childOf } from './paths.js';
import type { Projects } from './projects.js';
import type { Tsconfig } from './tsconfig.js';

const OUTPUT_FOLDER = /^(\.?(dist|build|out|output)([-_.].+)?|lib([-_].+)?|esm?|cjs|umd|types|typings)$/;
const CERTAIN_OUTPUT_FOLDER = /^\.?(dist|out|output)([-_.].+)?$/;
const FORMAT_FOLDER = /^(f?esm?\d*|[cm]js|umd|commonjs|module|types?|typings|dts|node|browser|dev|prod|src|lib)$/;
const FORMAT_SUFFIX = /(\.(esm?|[cm]js|umd|min|module|modern|browser|node|dev|development|prod|production))+$/;
const SOURCE_FOLDERS = ['src', 'source', 'src/lib', 'lib', ''];
const ENTRY_NAMES = ['index', 'main', 'public-api', 'public_api'];

interface Writer {
  config: Tsconfig;
  folder: string;
}

/** Leads from a path in build output, which need not exist, back to its source. */
export class BuildOutput {
  constructor(
    private readonly isSource: (file: string) => boolean,
    private readonly manifests: Manifests,
    private readonly projects: Projects,
  ) {}

  readonly sourceOf = memoize((output: string) => this.byConfiguration(output) ?? this.byConvention(output));

  /** Whether a path lies where a build writes, even if no single source stands behind it, as with a bundle. */
  contains(file: string): boolean {
    if (this.writersOf(file).length > 0) return true;
    const { home, parts } = this.placeInPackage(file);
    return parts.length > 1 && CERTAIN_OUTPUT_FOLDER.test(parts[0]!) && this.inSourceFolders(home, '') !== undefined;
  }

  /** The source of a package's subpath, if the package is laid out as most are. */
  inSourceFolders(home: string, subpath: string): string | undefined {
    const stems = subpath === '' ? ENTRY_NAMES : [withoutCodeEnding(subpath)];
    return this.first(stems.flatMap((stem) => SOURCE_FOLDERS.map((folder) => childOf(home, childOf(folder, stem)))));
  }

  private byConfiguration(output: string): string | undefined {
    for (const { config, folder } of this.writersOf(output)) {
      const stem = withoutCodeEnding(below(folder, output)!) || 'index';
      const source = this.first(sourceFoldersOf(config).map((sources) => childOf(sources, stem)));
      if (source !== undefined) return source;
    }
    return undefined;
  }

  private byConvention(output: string): string | undefined {
    const { home, parts } = this.placeInPackage(output);
    const top = parts.shift() ?? '';
    if (!OUTPUT_FOLDER.test(top)) return undefined;
    // An indexed file in `lib/` or `build/` is more often a source than not.
    if (!CERTAIN_OUTPUT_FOLDER.test(top) && findFileOrIndex(output, 'types', this.isSource)) return undefined;
    do {
      const stem = withoutCodeEnding(parts.join('/'));
      const source = this.inSourceFolders(home, stem) ?? this.inSourceFolders(home, stem.replace(FORMAT_SUFFIX, ''));
      if (source !== undefined) return source;
    } while (FORMAT_FOLDER.test(parts.shift() ?? ''));
    return undefined;
  }

  private placeInPackage(file: string): { home: string; parts: string[] } {
    const around = this.manifests.around(folderOf(file));
    const home = (around.find((manifest) => manifest.name) ?? around[0])?.folder ?? '';
    return { home, parts: below(home, file)!.split('/') };
  }

  /** The configurations that write to or above a path, the deepest output folder first. */
  private writersOf(output: string): Writer[] {
    return this.writersAround(this.projects.around(folderOf(output))).filter(
      ({ folder }) => below(folder, output) !== undefined,
    );
  }

  private readonly writersAround = memoize((configs: readonly Tsconfig[]): Writer[] =>
    configs
      .flatMap((config) => config.outputFolders.map((folder) => ({ config, folder })))
      .filter(({ config, folder }) => !holdsSources(folder, config))
      .sort((a, b) => b.folder.length - a.folder.length),
  );

  private first(stems: string[]): string | undefined {
    const isWritten = (file: string): boolean => this.isSource(file) && !isDeclarationFile(file);
    for (const exists of [isWritten, this.isSource]) {
      for (const stem of stems) {
        const found = findFileOrIndex(stem, 'runtime', exists);
        if (found !== undefined) return found;
      }
    }
    return undefined;
  }
}

/** Some projects emit beside their sources. */
function holdsSources(folder: string, config: Tsconfig): boolean {
  return sourceFoldersOf(config).some((sources) => below(folder, sources) !== undefined);
}

/** Without `rootDir`, the compiler takes the folder that all inputs share, which is most often one of these. */
function sourceFoldersOf(config: Tsconfig): string[] {
  if (config.rootDir !== undefined) return [config.rootDir];
  const included = (config.include ?? []).map((pattern) => pattern.replace(/\/?[^/]*[*?].*$/, ''));
  return [...included, ...(config.files ?? []).map(folderOf), childOf(config.folder, 'src'), config.folder];
}
