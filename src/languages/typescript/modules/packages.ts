import type { ModuleHost, PackageInfo } from '../../../model/language.js';
import { isCode, withoutCodeEnding } from './candidates.js';
import { executableTargets, exportedSubpaths, exportTargets } from './entry-points.js';
import type { Locator } from './locator.js';
import type { Manifest } from './manifests.js';
import { below, childOf, follow, nameOf } from './paths.js';

/** Describes a package by its sources. A manifest that only sets `type` for a folder is no package. */
export function describePackage(manifest: Manifest, host: ModuleHost, locator: Locator): PackageInfo | undefined {
  const { folder, json, dependencies } = manifest;
  if (manifest.name === undefined && dependencies.size === 0 && folder !== '') return undefined;
  const entries = exportedSubpaths(json).flatMap((subpath) => {
    if (subpath.includes('*')) return sourcesOfPattern(manifest, subpath, host, locator);
    const target = locator.inPackage(manifest, subpath, 'runtime', []);
    return target.kind === 'file' ? [target.path] : [];
  });
  const executables = executableTargets(json).flatMap((target) => {
    const place = follow(folder, target);
    return place === undefined ? [] : (locator.namedSource(place, 'runtime') ?? []);
  });
  return {
    name: manifest.name ?? (nameOf(folder) || '(root)'),
    folder,
    manifest: childOf(folder, 'package.json'),
    dependencies: [...dependencies.keys()].sort(),
    entries: [...new Set(entries)],
    executables: [...new Set(executables)],
  };
}

/** The sources that an export such as `./utils/*` offers: those to which some tail of their own path leads back. */
function sourcesOfPattern(manifest: Manifest, pattern: string, host: ModuleHost, locator: Locator): string[] {
  const marker = '\0';
  const targets = exportTargets(manifest.json, pattern.replace('*', marker), [])
    .flatMap((target) => follow(manifest.folder, target) ?? [])
    .filter((place) => isCode(place) || place.endsWith(marker));
  if (targets.length === 0) return [];
  return host.files.filter((file) => {
    const inside = below(manifest.folder, file);
    if (inside === undefined || !isCode(file) || !host.isSource(file) || /\.(test|spec)\./.test(file)) return false;
    const parts = withoutCodeEnding(inside).split('/');
    const tails = parts.map((_, start) => parts.slice(start).join('/'));
    return [...tails, ...tails.map((tail) => tail.replace(/\/index$/, ''))].some(
      (tail) => locator.namedSource(targets[0]!.replaceAll(marker, tail), 'runtime') === file,
    );
  });
}
