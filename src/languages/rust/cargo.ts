import { parse } from 'smol-toml';
import type { ModuleHost } from '../../model/language.js';
import { baseName, folderOf, isUnder } from '../../model/paths.js';
import { joinPath } from '../shared/paths.js';

type Table = Record<string, unknown>;

export interface Dependency {
  /** The name that it is published under. */
  packageName: string;
  /** Its folder, where the manifest gives one. */
  folder?: string;
  /** The versions that it asks for, in npm's notation. */
  range?: string;
}

export interface CargoPackage {
  name: string;
  version?: string;
  folder: string;
  manifest: string;
  /** The name by which code reaches its library, and the library's root file. */
  libraryName: string;
  library?: string;
  binaries: string[];
  /** The root files of its tests, examples, benchmarks and build script. */
  otherRoots: string[];
  /** By the name that code uses. */
  dependencies: Map<string, Dependency>;
}

interface Manifest {
  path: string;
  folder: string;
  content: Table;
}

const DEPENDENCY_TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'];
const BINARY_FILE = /^src\/(?:main|bin\/[^/]+|bin\/[^/]+\/main)\.rs$/;
const OTHER_ROOT_FILE = /^(?:build|(?:tests|examples|benches)\/[^/]+(?:\/main)?)\.rs$/;

/** Reads every Cargo.toml of the repository. What cannot be read goes to `notes`. */
export function readPackages(host: ModuleHost, notes: string[]): CargoPackage[] {
  const manifests = host.files
    .filter((path) => baseName(path) === 'Cargo.toml')
    .map((path) => readManifest(host, path, notes));
  const sources = host.files.filter((path) => path.endsWith('.rs') && host.isSource(path));
  const workspaces = manifests.filter(({ content }) => 'workspace' in content);
  workspaces.sort((a, b) => b.folder.length - a.folder.length);
  return manifests
    .filter(({ content }) => 'package' in content)
    .map((manifest) => {
      const workspace = workspaces.find(({ folder }) => isUnder(manifest.path, folder));
      return describePackage(manifest, workspace, sources);
    });
}

export function crateName(packageName: string): string {
  return packageName.replaceAll('-', '_');
}

function readManifest(host: ModuleHost, path: string, notes: string[]): Manifest {
  const folder = folderOf(path);
  try {
    return { path, folder, content: parse(host.read(path) ?? '') };
  } catch (error) {
    const [reason] = (error as Error).message.split('\n');
    notes.push(`${path} cannot be read (${reason}), so its crate is named after its folder.`);
    return { path, folder, content: { package: {} } };
  }
}

function describePackage(manifest: Manifest, workspace: Manifest | undefined, sources: string[]): CargoPackage {
  const { folder, content } = manifest;
  const name = text(table(content.package).name) ?? (baseName(folder) || 'crate');
  const own = sources.filter((path) => isUnder(path, folder));
  const found = (pattern: RegExp, kinds: string[]): string[] => {
    const listed = new Set(kinds.flatMap((kind) => targetPaths(content[kind], folder)));
    const automatic = own.filter((path) => pattern.test(folder === '' ? path : path.slice(folder.length + 1)));
    return [...new Set([...sources.filter((path) => listed.has(path)), ...automatic])];
  };
  const library = joinPath(folder, text(table(content.lib).path) ?? 'src/lib.rs');
  return {
    name,
    version: text(table(content.package).version) ?? text(table(table(workspace?.content.workspace).package).version),
    folder,
    manifest: manifest.path,
    libraryName: text(table(content.lib).name) ?? crateName(name),
    ...(sources.includes(library) && { library }),
    binaries: found(BINARY_FILE, ['bin']),
    otherRoots: found(OTHER_ROOT_FILE, ['test', 'example', 'bench']).filter((path) => !path.endsWith('/mod.rs')),
    dependencies: dependenciesOf(manifest, workspace),
  };
}

function targetPaths(targets: unknown, folder: string): string[] {
  if (!Array.isArray(targets)) return [];
  return targets.flatMap((target) => text(table(target).path) ?? []).map((path) => joinPath(folder, path));
}

function dependenciesOf(manifest: Manifest, workspace: Manifest | undefined): Map<string, Dependency> {
  const sections = [manifest.content, ...Object.values(table(manifest.content.target)).map(table)];
  const entries = sections.flatMap((section) =>
    DEPENDENCY_TABLES.flatMap((key) => Object.entries(table(section[key]))),
  );
  const inherited = table(table(workspace?.content.workspace).dependencies);
  const dependencies = new Map<string, Dependency>();
  for (const [key, value] of entries) {
    const owner = table(value).workspace === true && workspace ? workspace : manifest;
    const written = table(value).workspace === true ? inherited[key] : value;
    const details = table(written);
    const path = text(details.path);
    dependencies.set(crateName(key), {
      packageName: text(details.package) ?? key,
      // To Cargo, a bare version allows what is compatible with it.
      range: (text(written) ?? text(details.version))?.replace(/^\s*(?=\d[^*]*$)/, '^').replaceAll(',', ' '),
      ...(path !== undefined && { folder: joinPath(owner.folder, path) }),
    });
  }
  return dependencies;
}

function table(value: unknown): Table {
  return typeof value === 'object' && value !== null ? (value as Table) : {};
}

function text(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
