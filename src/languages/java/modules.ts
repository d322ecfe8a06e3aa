import type { ModuleHost, ModuleRules } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { baseName } from '../../model/paths.js';
import { readBuildFiles } from './build-files.js';

/** A specifier is the dotted path of an import. A class is looked for in the file of its name, in any source root. */
export function createJavaModuleRules(host: ModuleHost): ModuleRules {
  const packages = filesByPackage(host);
  const notes = new Set<string>();

  function resolve(specifier: string, from: string): ModuleTarget {
    const parts = specifier.split('.');
    for (let length = parts.length - 1; length > 0; length--) {
      const key = parts.slice(0, length).join('.');
      const files = packages.get(key);
      if (!files) continue;
      if (parts[length] === '*') return { kind: 'space', key, name: key, files: [] };
      const found = files.filter((file) => baseName(file) === `${parts[length]}.java`);
      const path = found.sort((a, b) => sharedLength(b, from) - sharedLength(a, from))[0];
      if (path) return { kind: 'file', path };
    }
    return { kind: 'package', name: packageName(parts), installed: false };
  }

  return { resolve, packages: () => readBuildFiles(host, notes), notes: () => [...notes] };
}

function filesByPackage(host: ModuleHost): Map<string, string[]> {
  const packages = new Map<string, string[]>();
  for (const file of host.files) {
    const space = file.endsWith('.java') ? host.spaceOf(file) : undefined;
    if (space === undefined) continue;
    const files = packages.get(space);
    if (files) files.push(file);
    else packages.set(space, [file]);
  }
  return packages;
}

/** Of two classes with the same full name, the one nearer to the importer is in its module. */
function sharedLength(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

/** By convention, the package ends before the first capital. */
function packageName(parts: readonly string[]): string {
  const end = parts.findIndex((part) => /^[\p{Lu}*]/u.test(part));
  return (end > 0 ? parts.slice(0, end) : parts).join('.');
}
