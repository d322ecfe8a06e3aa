import type { ModuleHost, PackageInfo } from '../../model/language.js';
import { baseName, folderOf } from '../../model/paths.js';
import { joinPath } from '../shared/paths.js';

export interface Manifest {
  info: PackageInfo;
  /** Each maps the classes whose names start with `prefix` to a folder. PSR-0 keeps the prefix in the path. */
  roots: { prefix: string; folder: string; keepsPrefix: boolean }[];
}

export function readManifests(host: ModuleHost, notes: Set<string>): Manifest[] {
  return host.files.flatMap((path) => {
    if (baseName(path) !== 'composer.json') return [];
    try {
      return [manifestOf(path, tableOf(JSON.parse(host.read(path) ?? '')), host)];
    } catch {
      notes.add(`${path} is not valid JSON, so its autoloading rules are not used.`);
      return [];
    }
  });
}

/** Where Composer's autoloader looks for a class. */
export function autoloadedPaths({ roots }: Manifest, name: string): string[] {
  return roots.flatMap(({ prefix, folder, keepsPrefix }) => {
    if (!name.startsWith(prefix)) return [];
    const rest = keepsPrefix ? name.replace(/_(?=[^\\]*$)/g, '/') : name.slice(prefix.length);
    return [joinPath(folder, `${rest.replaceAll('\\', '/')}.php`)];
  });
}

function manifestOf(manifest: string, json: Record<string, unknown>, host: ModuleHost): Manifest {
  const folder = folderOf(manifest);
  const pathsIn = (value: unknown): string[] =>
    [value].flat().flatMap((path) => (typeof path === 'string' ? [joinPath(folder, path)] : []));
  const roots = [json.autoload, json['autoload-dev']].flatMap((rules) =>
    ['psr-4', 'psr-0'].flatMap((standard) =>
      Object.entries(tableOf(tableOf(rules)[standard])).flatMap(([prefix, folders]) =>
        pathsIn(folders).map((each) => ({ prefix, folder: each, keepsPrefix: standard === 'psr-0' })),
      ),
    ),
  );
  const required = Object.keys({ ...tableOf(json.require), ...tableOf(json['require-dev']) });
  const info = {
    name: typeof json.name === 'string' ? json.name : baseName(folder || host.root),
    folder,
    manifest,
    // The others are PHP itself and its extensions.
    dependencies: required.filter((name) => name.includes('/')),
    entries: pathsIn(tableOf(json.autoload).files).filter((each) => host.isSource(each)),
    executables: [...pathsIn(json.bin), ...pathsIn(['public/index.php', 'index.php'])].filter((each) =>
      host.isSource(each),
    ),
  };
  return { info, roots };
}

function tableOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}
