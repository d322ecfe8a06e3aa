import { createRequire } from 'node:module';
import picomatch from 'picomatch';
import satisfies from 'semver/functions/satisfies.js';
import validRange from 'semver/ranges/valid.js';
import { addTo } from '../../../model/lazy.js';
import { memoize } from '../../../model/memoize.js';
import { baseName, folderOf } from '../../../model/paths.js';
import { type ConfigHost, type ConfigReader, type JsonObject, objectOf, stringsOf } from './config-reader.js';
import { below, childOf, follow, upwards } from './paths.js';

/** A package.json of the repository. */
export interface Manifest {
  folder: string;
  name: string | undefined;
  json: JsonObject;
  /** Name to version range, of every kind of dependency. */
  dependencies: ReadonlyMap<string, string>;
}

const DEPENDENCY_FIELDS = ['peerDependencies', 'optionalDependencies', 'devDependencies', 'dependencies'];
const SAMPLE_FOLDER = /(^|\/)_*(fixtures?|tests?|e2e|mocks?|examples?|templates?|vendor)_*\//;

/** The repository's own packages, and which of them a package name means. */
export class Manifests {
  private readonly folders: ReadonlySet<string>;
  private byName: Map<string, Manifest[]> | undefined;

  constructor(
    private readonly host: ConfigHost,
    private readonly reader: ConfigReader,
  ) {
    this.folders = new Set(host.files.filter((file) => baseName(file) === 'package.json').map(folderOf));
  }

  all(): Manifest[] {
    return [...this.folders].map(this.load);
  }

  at(folder: string): Manifest | undefined {
    return this.folders.has(folder) ? this.load(folder) : undefined;
  }

  /** The manifests in and above a folder, the nearest first. */
  readonly around = memoize((folder: string): readonly Manifest[] => {
    const outer = folder === '' ? [] : this.around(folderOf(folder));
    const own = this.at(folder);
    return own ? [own, ...outer] : outer;
  });

  /** The version range under which code in a folder depends on a package. */
  rangeOf(name: string, folder: string): string | undefined {
    return this.around(folder)
      .find((manifest) => manifest.dependencies.has(name))
      ?.dependencies.get(name);
  }

  /** The package of the repository that code in a folder gets under this name. */
  local(name: string, folder: string): Manifest | undefined {
    for (const manifest of this.around(folder)) {
      const linked = /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/.exec(manifest.dependencies.get(name) ?? '');
      const target = linked && follow(manifest.folder, linked[1]!);
      if (typeof target === 'string' && this.folders.has(target)) return this.load(target);
    }
    const range = this.rangeOf(name, folder);
    const alias = /^(workspace|npm):(@?[^@]+)@/.exec(range ?? '');
    if (alias?.[1] === 'npm') return undefined;
    const namesakes = this.named(alias?.[2] ?? name);
    return namesakes.length === 0 ? undefined : this.choose(namesakes, folder, range);
  }

  /** Whether a dependency, or its types, can be found from a folder. */
  isInstalled(name: string, folder: string): boolean {
    const types = `@types/${name.replace(/^@(.*)\//, '$1__')}`;
    return this.installFolders(folder).some(
      (installed) => this.host.probe(`${installed}/${name}`) ?? this.host.probe(`${installed}/${types}`),
    );
  }

  /** The `node_modules` folders in reach, the nearest first. */
  readonly installFolders = memoize((folder: string): readonly string[] => {
    const outer = folder === '' ? [] : this.installFolders(folderOf(folder));
    const own = childOf(folder, 'node_modules');
    return (folder === '' || this.folders.has(folder)) && this.host.probe(own) ? [own, ...outer] : outer;
  });

  private choose(namesakes: Manifest[], folder: string, range: string | undefined): Manifest | undefined {
    for (const above of upwards(folder)) {
      if (above !== '' && !this.folders.has(above)) continue;
      const isMember = this.membersOf(above);
      const member = namesakes.find((manifest) => isMember(manifest.folder));
      if (member && (allows(range, member) || this.isForced(member, above))) return member;
      // An example folder is often named after the library that it uses.
      const own = namesakes.find((manifest) => manifest.folder === above);
      if (own && !own.dependencies.has(own.name!)) return own;
    }
    const [other, ...rivals] = namesakes.filter(({ folder: own }) => !SAMPLE_FOLDER.test(`${own}/`));
    if (other === undefined || rivals.length > 0) return undefined;
    if (range === undefined || /^(workspace:|\*$)/.test(range)) return other;
    // Outside any workspace a range asks for the published package, whose source may be a clone beside the importer's.
    return this.isInOtherClone(other, folder) && !isOtherRelease(range, other) ? other : undefined;
  }

  private isInOtherClone({ folder: own }: Manifest, folder: string): boolean {
    const shared = new Set(upwards(folder));
    return [...upwards(own)].some((above) => !shared.has(above) && this.host.probe(childOf(above, '.git')));
  }

  /** The root of a workspace can make every range mean its member. */
  private isForced({ name }: Manifest, root: string): boolean {
    const json = this.at(root)?.json ?? {};
    const tables = [
      json.resolutions,
      json.overrides,
      objectOf(json.pnpm).overrides,
      this.pnpmWorkspace(root).overrides,
    ];
    return tables.some((table) => /^(workspace|link|file|portal):/.test(String(objectOf(table)[name!])));
  }

  private named(name: string): Manifest[] {
    if (!this.byName) {
      this.byName = new Map();
      for (const manifest of this.all()) {
        if (manifest.name) addTo(this.byName, manifest.name, manifest);
      }
    }
    return this.byName.get(name) ?? [];
  }

  private readonly load = memoize((folder: string): Manifest => {
    const json = this.reader.json(childOf(folder, 'package.json')) ?? {};
    const ranges = DEPENDENCY_FIELDS.flatMap((field) => Object.entries(objectOf(json[field])));
    const dependencies = new Map(ranges.map(([name, range]) => [name, stringsOf(range)[0] ?? '']));
    return { folder, name: stringsOf(json.name)[0], json, dependencies };
  });

  /** A test for the packages of the workspace that has its root in a folder. */
  private readonly membersOf = memoize((root: string): ((folder: string) => boolean) => {
    const workspaces = this.at(root)?.json.workspaces;
    const patterns = [
      ...stringsOf(objectOf(workspaces).packages ?? workspaces),
      ...stringsOf(this.reader.json(childOf(root, 'lerna.json'))?.packages),
      ...stringsOf(this.pnpmWorkspace(root).packages),
    ].map((pattern) => pattern.replace(/^(!?)\.\//, '$1').replace(/\/$/, ''));
    const wanted = patterns.filter((pattern) => pattern !== '' && !pattern.startsWith('!'));
    const ignore = patterns.filter((pattern) => /^!./.test(pattern)).map((pattern) => pattern.slice(1));
    const matches = picomatch(wanted, { ignore, dot: true });
    return (folder) => matches(below(root, folder) ?? '');
  });

  private readonly pnpmWorkspace = memoize((root: string): JsonObject => {
    const file = childOf(root, 'pnpm-workspace.yaml');
    const text = this.host.read(file);
    if (text === undefined) return {};
    // Loaded here, because most repositories have no such file and the parser is slow to load.
    const yaml = createRequire(import.meta.url)('yaml') as typeof import('yaml');
    try {
      return objectOf(yaml.parse(text, { logLevel: 'error' }));
    } catch {
      this.reader.notes.add(`${file} is not valid YAML; imports of workspace packages may be unresolved.`);
      return {};
    }
  });
}

/** Where releases are numbered as they are published, the manifest keeps the version 0.0.0. */
function isOtherRelease(range: string, manifest: Manifest): boolean {
  return validRange(range) !== null && !String(manifest.json.version).startsWith('0.0.0') && !allows(range, manifest);
}

/** A package manager fetches what a range asks for if the workspace's own version lies outside it. */
function allows(range: string | undefined, { json: { version } }: Manifest): boolean {
  if (range === undefined) return true;
  if (/^(git|https?:)/.test(range)) return false;
  const versions = validRange(range);
  if (versions === null || versions === '*' || typeof version !== 'string') return true;
  return satisfies(version, versions, { includePrerelease: true });
}
