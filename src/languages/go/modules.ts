import type { ModuleHost, ModuleRules, PackageInfo } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { baseName, folderOf, isUnder } from '../../model/paths.js';
import { joinPath } from '../shared/paths.js';

interface GoModule {
  path: string;
  folder: string;
  requires: string[];
  /** Module path to the folder that a `replace` puts in its place. */
  replacements: Map<string, string>;
}

type GoPackage = Extract<ModuleTarget, { kind: 'space' }>;

/** A folder may hold a package and its external tests, so the space has both folder and name. */
export function packageSpace(folder: string, name: string): string {
  return `${folder}:${name}`;
}

/** Every go.mod of the repository is in reach of every other, which is what a go.work would say. */
export function createGoModuleRules(host: ModuleHost): ModuleRules {
  const modules = host.files
    .filter((file) => baseName(file) === 'go.mod')
    .flatMap((file) => parseGoMod(file, host.read(file) ?? ''));
  const packages = packagesByFolder(host);

  function resolve(specifier: string, from: string): ModuleTarget {
    const own = modules.filter((module) => isUnder(from, module.folder)).sort(byDepth)[0];
    const roots: [path: string, folder: string][] = [
      ...(own ? [...own.replacements, [own.path, own.folder] as [string, string]] : []),
      ...modules.map((module): [string, string] => [module.path, module.folder]),
    ];
    const folders = roots
      .filter(([path]) => isUnder(specifier, path))
      .sort(([a], [b]) => b.length - a.length)
      .map(([path, folder]) => joinPath(folder, specifier.slice(path.length + 1)));
    if (specifier.startsWith('.')) folders.push(joinPath(folderOf(from), specifier));
    folders.push(joinPath(own?.folder ?? '', 'vendor', specifier));
    if (!own) folders.push(...gopathFolders(specifier));
    const found = folders.map((folder) => packages.get(folder)).find(Boolean);
    return found ?? { kind: 'package', name: specifier, installed: false };
  }

  function describe(module: GoModule): PackageInfo {
    const inside = [...packages].filter(([folder]) => isUnder(folder, module.folder));
    const programs = inside.filter(([, found]) => found.name === 'main');
    const top = packages.get(module.folder);
    return {
      name: module.path,
      folder: module.folder,
      manifest: joinPath(module.folder, 'go.mod'),
      dependencies: module.requires,
      entries: top && top.name !== 'main' ? top.files : [],
      executables: programs.map(([, { files }]) => files.find((file) => baseName(file) === 'main.go') ?? files[0]!),
    };
  }

  return { resolve, packages: () => modules.map(describe), notes: () => [] };
}

function byDepth(a: GoModule, b: GoModule): number {
  return b.folder.length - a.folder.length;
}

/** Without a go.mod, `host/owner/repository/sub` can only mean the folder `sub`. */
function gopathFolders(specifier: string): string[] {
  const parts = specifier.split('/');
  return parts[0]!.includes('.') && parts.length > 3 ? [parts.slice(3).join('/')] : [];
}

function parseGoMod(file: string, text: string): GoModule[] {
  const code = text.replace(/\/\/.*/g, '');
  const path = /^\s*module\s+"?([^\s"]+)/m.exec(code)?.[1];
  if (!path) return [];
  const folder = folderOf(file);
  const requires = [...code.matchAll(/^\s*(?:require\s+)?([^\s(]+)\s+v\d\S*\s*$/gm)].map((match) => match[1]!);
  const replaced = code.matchAll(/^\s*(?:replace\s+)?(\S+)(?:\s+v\S+)?\s+=>\s+(\.\S*)/gm);
  const replacements = new Map([...replaced].map((match) => [match[1]!, joinPath(folder, match[2]!)]));
  return [{ path, folder, requires, replacements }];
}

/** The package that importing each folder gives: not its tests, nor a generator script that lies beside it. */
function packagesByFolder(host: ModuleHost): Map<string, GoPackage> {
  const packages = new Map<string, GoPackage>();
  for (const file of host.files) {
    const key = file.endsWith('.go') && !file.endsWith('_test.go') ? host.spaceOf(file) : undefined;
    if (key === undefined) continue;
    const name = key.slice(key.lastIndexOf(':') + 1);
    const known = packages.get(folderOf(file));
    if (known?.key === key) known.files.push(file);
    else if (!known || known.name === 'main') packages.set(folderOf(file), { kind: 'space', key, name, files: [file] });
  }
  return packages;
}
