import { isBuiltin } from 'node:module';
import type { ModuleHost } from '../../../model/language.js';
import type { ModuleTarget } from '../../../model/links.js';
import { memoize } from '../../../model/memoize.js';
import { folderOf } from '../../../model/paths.js';
import { isNativePackage, PLATFORMS } from '../platforms.js';
import type { BundlerAliases } from './bundler-aliases.js';
import { type Preference, preferenceOf } from './candidates.js';
import { conventionalPlaces, ownerOfVirtualModule } from './conventions.js';
import { importTargets } from './entry-points.js';
import { filesMatching } from './globs.js';
import type { Locator } from './locator.js';
import type { Manifests } from './manifests.js';
import { below, childOf, follow, isInDependency, isRelative, splitPackage } from './paths.js';
import { type Patterns, patternsOf } from './patterns.js';
import type { Projects } from './projects.js';
import { matchPaths, type Tsconfig } from './tsconfig.js';

interface Importer {
  folder: string;
  preference: Preference;
  /** The one that governs it first. */
  configs: readonly Tsconfig[];
  /** Those of export maps that hold for it beside the usual ones. */
  conditions: readonly string[];
  /** What its specifiers were found to name. */
  targets: Map<string, ModuleTarget>;
}

const LOADING_CALL = /\b(require|(?<!typeof )import)\(\s*(["'`])(.*?)\2/g;
const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[\w.-]*$/;

/** The order in which a specifier is tried: as a path, an alias, a package of the repository, a dependency. */
export class Specifiers {
  constructor(
    private readonly host: ModuleHost,
    private readonly manifests: Manifests,
    private readonly projects: Projects,
    private readonly locator: Locator,
    private readonly bundlerAliases: BundlerAliases,
  ) {}

  resolve(written: string, from: string): ModuleTarget {
    const isCommonJs = this.isCommonJs(from);
    const target = this.targetOf(written, this.importerAt(from, isCommonJs));
    if (target.kind !== 'file' || isRelative(written)) return target;
    // Any module may use `require` and `import()`. Its text is read only where that makes a difference.
    const other = this.targetOf(written, this.importerAt(from, !isCommonJs));
    if (other.kind !== 'file' || other.path === target.path) return target;
    const calls = [...(this.host.read(from)?.matchAll(LOADING_CALL) ?? [])];
    return calls.some((call) => call[3] === written && (call[1] === 'import') === isCommonJs) ? other : target;
  }

  private targetOf(written: string, importer: Importer): ModuleTarget {
    let target = importer.targets.get(written);
    if (!target) importer.targets.set(written, (target = this.find(written, importer)));
    return target;
  }

  /** Files that resolve alike share one importer, and so its results. */
  private importerAt(file: string, isRequiring: boolean): Importer {
    return this.importersBy(isRequiring)(file);
  }

  private readonly importersBy = memoize((isRequiring: boolean) =>
    memoize((file: string): Importer => {
      const [folder, preference, configs] = [folderOf(file), preferenceOf(file), this.projects.governing(file)];
      const conditions = [...(configs[0]?.conditions ?? []), ...(isRequiring ? ['require'] : [])];
      const siblings = this.importersIn(`${folder}/${preference} ${conditions.join()}`);
      let importer = siblings.find((other) => other.configs[0] === configs[0]);
      if (!importer) siblings.push((importer = { folder, preference, configs, conditions, targets: new Map() }));
      return importer;
    }),
  );

  private isCommonJs(file: string): boolean {
    if (/\.[cm][jt]s$/.test(file)) return /\.c[jt]s$/.test(file);
    const [config] = this.projects.governing(file);
    return config?.followsNode === true && this.manifests.around(folderOf(file))[0]?.json.type !== 'module';
  }

  private readonly importersIn = memoize((_kind: string): Importer[] => []);

  private find(written: string, importer: Importer): ModuleTarget {
    const patterns = patternsOf(written);
    if (patterns) return this.matching(written, patterns, importer);
    const [specifier = '', query] = written.split('?');
    // Bundlers turn a file into its text or its address when asked to.
    if (query !== undefined && /(^|&)(raw|url|inline)\b/.test(query)) return { kind: 'asset' };
    return isRelative(specifier) ? this.relative(specifier, importer) : this.bare(specifier, importer);
  }

  private matching(specifier: string, patterns: Patterns, { folder, configs }: Importer): ModuleTarget {
    const foldersOf = (start: string): string[] => {
      if (start === '') return [''];
      if (isRelative(start)) return [follow(folder, start) ?? []].flat();
      // Aliases are for files, so they are asked about one in the folder.
      const file = `${start}index`;
      const around = this.manifests.around(folder);
      const places = [
        aliasPlaces(file, configs),
        this.bundlerAliases.placesOf(file, folder),
        conventionalPlaces(file, around),
      ];
      return places.flat().map(folderOf);
    };
    const files = filesMatching(patterns, this.locator.modules(), foldersOf);
    return files.length === 0 ? { kind: 'asset' } : { kind: 'space', key: specifier, name: specifier, files };
  }

  private relative(specifier: string, importer: Importer): ModuleTarget {
    const place = follow(importer.folder, specifier);
    if (place === undefined) return { kind: 'missing' };
    if (isInDependency(place)) return this.dependency(place.split('node_modules/').at(-1)!, importer);
    const namesFolder = /(^|\/)\.{0,2}$/.test(specifier);
    const places = [namesFolder ? `${place}/` : place, ...placesInOtherRoots(place, importer.configs[0])];
    return (
      this.indexed(places, importer) ?? this.virtual(specifier) ?? this.locator.absent(places, importer.preference)
    );
  }

  private bare(specifier: string, importer: Importer): ModuleTarget {
    const { folder, preference, configs } = importer;
    const { name, subpath } = splitPackage(specifier);
    const isDependency = isBuiltin(specifier) || this.manifests.rangeOf(name, folder) !== undefined;
    const aliased = aliasPlaces(specifier, isDependency ? configs.slice(0, 1) : configs);
    const found = this.indexed([...aliased, ...catchAllPlaces(specifier, configs[0])], importer);
    if (found && !(isDependency && found.kind === 'asset')) return found;
    if (isBuiltin(specifier)) return this.builtin(specifier, folder);

    const mapped = specifier.startsWith('#') ? this.subpathImport(specifier, importer) : undefined;
    if (mapped) return mapped;
    const local = this.manifests.local(name, folder);
    if (local) return this.locator.inPackage(local, subpath, preference, importer.conditions);
    if (isDependency) return this.dependency(specifier, importer);

    const conventional = [
      ...this.bundlerAliases.placesOf(specifier, folder),
      ...conventionalPlaces(specifier, this.manifests.around(folder)),
    ];
    const guessed = (aliased.length === 0 && this.indexed(conventional, importer)) || this.virtual(specifier);
    if (guessed) return guessed;
    if (aliased.length > 0 && !this.manifests.isInstalled(name, folder))
      return this.locator.absent(aliased, preference);
    if (PACKAGE_NAME.test(name) || /^[a-z][\w+-]+:/.test(name)) return this.dependency(specifier, importer);
    return this.locator.absent(conventional, preference);
  }

  private readonly isNative = memoize((folder: string): boolean =>
    this.manifests.around(folder).some(({ dependencies }) => [...dependencies.keys()].some(isNativePackage)),
  );

  /** In React Native or with `moduleSuffixes`, a module has a file for each platform: `Button.ios.tsx`. */
  private indexed(places: readonly string[], { folder, preference, configs }: Importer): ModuleTarget | undefined {
    const suffixes = configs[0]?.moduleSuffixes;
    if (this.isNative(folder)) {
      const [path, ...twins] = new Set(
        [...(suffixes ?? []), ...PLATFORMS].flatMap((suffix) => {
          const target = this.locator.indexed(
            places.flatMap((place) => withSuffix(place, suffix)),
            preference,
          );
          return target?.kind === 'file' ? [target.path] : [];
        }),
      );
      if (path !== undefined) return { kind: 'file', path, ...(twins.length > 0 && { twins }) };
    }
    const variants = suffixes && places.flatMap((place) => suffixes.flatMap((suffix) => withSuffix(place, suffix)));
    return this.locator.indexed(variants ?? places, preference);
  }

  private subpathImport(specifier: string, importer: Importer): ModuleTarget | undefined {
    const manifest = this.manifests.around(importer.folder).find(({ json }) => json.imports);
    if (!manifest) return undefined;
    const targets = importTargets(manifest.json, specifier, importer.conditions);
    const places = targets.filter(isRelative).flatMap((target) => follow(manifest.folder, target) ?? []);
    const found = this.locator.indexed(places, importer.preference);
    if (found) return found;
    const other = targets.find((target) => !isRelative(target) && !target.startsWith('#'));
    if (other !== undefined) return this.bare(other, importer);
    return places.length > 0 ? this.locator.absent(places, importer.preference) : undefined;
  }

  private builtin(specifier: string, folder: string): ModuleTarget {
    const name = `node:${specifier.replace(/^node:/, '').split('/')[0]}`;
    return { kind: 'package', name, installed: this.manifests.isInstalled('@types/node', folder) };
  }

  private dependency(specifier: string, { folder }: Importer): ModuleTarget {
    if (/^https?:/.test(specifier)) return { kind: 'package', name: specifier.split('#')[0]!, installed: false };
    const { name } = splitPackage(specifier.replace(/^(npm|jsr):(@?[^@]+)(@[^/]*)?/, '$2'));
    return { kind: 'package', name, installed: PACKAGE_NAME.test(name) && this.manifests.isInstalled(name, folder) };
  }

  private virtual(specifier: string): ModuleTarget | undefined {
    const name = ownerOfVirtualModule(specifier);
    return name === undefined ? undefined : { kind: 'package', name, installed: false };
  }
}

/** What the first configuration that has a pattern for it makes of a specifier. */
function aliasPlaces(specifier: string, configs: readonly Tsconfig[]): string[] {
  for (const config of configs) {
    const match = matchPaths(config, specifier);
    if (match && match.pattern !== '*') return match.places.filter((place) => !isInDependency(place));
  }
  return [];
}

/** `baseUrl` and the pattern `*` fit every specifier, so it means nothing when they lead nowhere. */
function catchAllPlaces(specifier: string, config: Tsconfig | undefined): string[] {
  if (!config) return [];
  const match = matchPaths(config, specifier);
  const underBase = config.baseUrl === undefined ? undefined : follow(config.baseUrl, specifier);
  return [...(match?.pattern === '*' ? match.places : []), ...(underBase === undefined ? [] : [underBase])];
}

function withSuffix(place: string, suffix: string): string[] {
  if (suffix === '') return [place];
  return [
    place.replace(/(?:\.[cm]?jsx?)?$/, (ending) => suffix + ending),
    `${place.replace(/\/$/, '')}/index${suffix}`,
  ];
}

/** `rootDirs` lays several folders over each other. */
function placesInOtherRoots(place: string, config: Tsconfig | undefined): string[] {
  const roots = config?.rootDirs ?? [];
  if (roots.length === 0) return roots;
  const rests = roots.flatMap((root) => below(root, place) ?? []).sort((a, b) => a.length - b.length);
  return rests[0] === undefined ? [] : roots.map((root) => childOf(root, rests[0]!));
}
