import { groupBy } from '../../model/groups.js';
import type { ModuleHost, ModuleRules, PackageInfo } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { baseName, folderOf, sharedFolders } from '../../model/paths.js';
import { joinPath } from '../shared/paths.js';

const MANIFEST = /(?:^|\/)Gemfile$|\.gemspec$/;
const DEPENDENCY = /(?:^[ \t]*gem|\.add_\w*dependency)[ (]+["']([^"']+)/gm;

/** The folders that gems, test runners and Rails put on the load path. */
const LOAD_PATH = /(?:^|\/)(?:lib|test|spec|app\/\w+(?:\/concerns)?)\/$|^$/;

export function createRubyModuleRules(host: ModuleHost): ModuleRules {
  const byName = groupBy(
    host.files.filter((file) => file.endsWith('.rb')),
    baseName,
  );

  function resolve(specifier: string, from: string): ModuleTarget {
    const name = /\.(?:rb|rake)$/.test(specifier) ? specifier : `${specifier}.rb`;
    if (specifier.startsWith('.')) {
      const path = [joinPath(folderOf(from), name), joinPath(name)].find((each) => host.isSource(each));
      return path ? { kind: 'file', path } : { kind: 'missing' };
    }
    const [path] = (byName.get(baseName(name)) ?? [])
      .filter(
        (file) =>
          file !== from && file.endsWith(name) && LOAD_PATH.test(file.slice(0, -name.length)) && host.isSource(file),
      )
      .sort((a, b) => sharedFolders(b, from) - sharedFolders(a, from));
    return path ? { kind: 'file', path } : { kind: 'package', name: specifier.split('/')[0]!, installed: false };
  }

  /** A folder with a gemspec is that gem, whatever its Gemfile says. */
  function packageOf(folder: string, manifests: readonly string[]): PackageInfo {
    const gemspec = manifests.find((manifest) => manifest.endsWith('.gemspec'));
    const name = gemspec
      ? baseName(gemspec).slice(0, -'.gemspec'.length)
      : baseName(folder || host.root.replaceAll('\\', '/'));
    const dependencies = manifests.flatMap((manifest) => [...(host.read(manifest) ?? '').matchAll(DEPENDENCY)]);
    const entries = gemspec
      ? [name, name.replaceAll('-', '/')].map((stem) => joinPath(folder, 'lib', `${stem}.rb`))
      : [];
    return {
      name,
      folder,
      manifest: gemspec ?? manifests[0]!,
      dependencies: [...new Set(dependencies.map((match) => match[1]!))],
      entries: [...new Set(entries)].filter((path) => host.isSource(path)),
      executables: [joinPath(folder, 'config.ru')].filter((path) => host.isSource(path)),
    };
  }

  const manifests = groupBy(
    host.files.filter((file) => MANIFEST.test(file)),
    folderOf,
  );
  const packages = Array.from(manifests, ([folder, files]) => packageOf(folder, files));
  return { resolve, packages: () => packages, notes: () => [] };
}
