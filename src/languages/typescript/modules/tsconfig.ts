import { memoize } from '../../../model/memoize.js';
import { folderOf } from '../../../model/paths.js';
import { type ConfigHost, ConfigReader, isObject, type JsonObject, objectOf, stringsOf } from './config-reader.js';
import { exportTargets } from './entry-points.js';
import { Manifests } from './manifests.js';
import { childOf, follow, isRelative, splitPackage } from './paths.js';

/** What a tsconfig.json or jsconfig.json says about modules, with `extends` applied. Paths start at the root. */
export interface Tsconfig {
  folder: string;
  baseUrl: string | undefined;
  /** Pattern to substitutions. */
  paths: ReadonlyMap<string, string[]>;
  rootDir: string | undefined;
  rootDirs: string[];
  /** `outDir` and `declarationDir`. */
  outputFolders: string[];
  conditions: string[];
  /** As in Node, the `type` of its package says whether a file is CommonJS. */
  followsNode: boolean;
  moduleSuffixes: string[] | undefined;
  files: string[] | undefined;
  include: string[] | undefined;
  exclude: string[];
  references: string[];
}

/** A value, and the folder of the file that set it. */
interface Setting {
  value: unknown;
  folder: string;
}

/** SvelteKit and Nuxt write these at build time. Their aliases are known without them. */
const GENERATED_CONFIG = /(^|\/)\.(svelte-kit|nuxt)\//;
const CONFIG_DIR = '${configDir}';

/** Reads single configuration files. */
export class TsconfigLoader {
  constructor(
    private readonly reader: ConfigReader,
    private readonly manifests: Manifests,
  ) {}

  static over(host: ConfigHost): TsconfigLoader {
    const reader = new ConfigReader(host);
    return new TsconfigLoader(reader, new Manifests(host, reader));
  }

  readonly load = memoize((file: string): Tsconfig | undefined => {
    const json = this.reader.json(file);
    if (!json) return undefined;
    const folder = folderOf(file);
    const settings = this.settingsOf(file);
    const places = (name: string): string[] | undefined => {
      const setting = settings.get(name);
      return setting && placesOf(setting, folder);
    };
    const suffixes = stringsOf(settings.get('moduleSuffixes')?.value);
    const baseUrl = places('baseUrl')?.[0];
    return {
      folder,
      baseUrl,
      paths: pathsOf(settings.get('paths'), baseUrl, folder),
      rootDir: places('rootDir')?.[0],
      rootDirs: places('rootDirs') ?? [],
      outputFolders: [...(places('outDir') ?? []), ...(places('declarationDir') ?? [])],
      conditions: stringsOf(settings.get('customConditions')?.value),
      followsNode: /^node/i.test(String(settings.get('module')?.value)),
      moduleSuffixes: suffixes.length > 0 ? suffixes : undefined,
      files: places('files'),
      include: places('include'),
      exclude: places('exclude') ?? [],
      references: referencesOf(json, folder),
    };
  });

  /** A file and all that it extends, in the order in which they apply: itself last. */
  chainOf(file: string, subtypes: readonly string[] = []): string[] {
    const bases = stringsOf(this.reader.json(file)?.extends).flatMap((written) => {
      const base = this.findBase(written, folderOf(file));
      if (base === undefined) {
        if (!GENERATED_CONFIG.test(written)) this.reader.notes.add(`${file} extends ${written}, which was not found.`);
        return [];
      }
      if (base !== file && !subtypes.includes(base)) return this.chainOf(base, [...subtypes, file]);
      this.reader.notes.add(`${file} extends ${written}, which leads back to it.`);
      return [];
    });
    return [...bases, file];
  }

  private settingsOf(file: string): Map<string, Setting> {
    const settings = new Map<string, Setting>();
    for (const link of this.chainOf(file)) {
      const { compilerOptions, files, include, exclude } = this.reader.json(link) ?? {};
      for (const [name, value] of Object.entries({ ...objectOf(compilerOptions), files, include, exclude })) {
        if (value === null) settings.delete(name);
        else if (value !== undefined) settings.set(name, { value, folder: folderOf(link) });
      }
    }
    return settings;
  }

  private findBase(written: string, folder: string): string | undefined {
    const places = isRelative(written) ? [follow(folder, written)] : this.placesInPackages(written, folder);
    return places
      .flatMap((place) => (place === undefined ? [] : [place, `${place}.json`, childOf(place, 'tsconfig.json')]))
      .find((candidate) => candidate.endsWith('.json') && this.reader.json(candidate));
  }

  private placesInPackages(written: string, folder: string): (string | undefined)[] {
    const { name, subpath } = splitPackage(written);
    const local = this.manifests.local(name, folder);
    const homes = local ? [local.folder] : this.manifests.installFolders(folder).map((place) => follow(place, name));
    return homes.flatMap((home) => {
      if (home === undefined) return [];
      const json = this.reader.json(childOf(home, 'package.json')) ?? {};
      const targets = [...exportTargets(json, subpath, []), ...(subpath ? [] : stringsOf(json.tsconfig)), subpath];
      return targets.map((target) => follow(home, target));
    });
  }
}

function placesOf({ value, folder }: Setting, configFolder: string): string[] {
  return stringsOf(value)
    .map((written) =>
      written.startsWith(CONFIG_DIR)
        ? follow(configFolder, `.${written.slice(CONFIG_DIR.length)}`)
        : follow(folder, written),
    )
    .filter((place) => place !== undefined);
}

function pathsOf(setting: Setting | undefined, baseUrl: string | undefined, configFolder: string): Tsconfig['paths'] {
  if (!setting) return new Map();
  const folder = baseUrl ?? setting.folder;
  const patterns = Object.entries(objectOf(setting.value));
  return new Map(patterns.map(([pattern, value]) => [pattern, placesOf({ value, folder }, configFolder)]));
}

function referencesOf(json: JsonObject, folder: string): string[] {
  const written = [json.references].flat().flatMap((reference) => (isObject(reference) ? reference.path : []));
  return placesOf({ value: written, folder }, folder).map((place) =>
    place.endsWith('.json') ? place : childOf(place, 'tsconfig.json'),
  );
}

/** The places that `paths` gives for a specifier: those of the exact pattern, or of the one with the longest prefix. */
export function matchPaths(config: Tsconfig, specifier: string): { pattern: string; places: string[] } | undefined {
  const exact = config.paths.get(specifier);
  if (exact) return { pattern: specifier, places: exact };
  let best: { pattern: string; prefix: string; suffix: string } | undefined;
  for (const pattern of config.paths.keys()) {
    const [prefix = '', suffix] = pattern.split('*');
    if (suffix === undefined || specifier.length < prefix.length + suffix.length) continue;
    if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) continue;
    if (!best || prefix.length > best.prefix.length) best = { pattern, prefix, suffix };
  }
  if (!best) return undefined;
  const star = specifier.slice(best.prefix.length, specifier.length - best.suffix.length);
  const places = config.paths.get(best.pattern)!.map((place) => follow('', place.split('*').join(star)));
  return { pattern: best.pattern, places: places.filter((place) => place !== undefined) };
}
