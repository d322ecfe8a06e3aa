import type { ModuleHost, PackageInfo } from '../../../model/language.js';
import { baseName, folderOf } from '../../../model/paths.js';
import { isCode, withoutCodeEnding } from './candidates.js';
import { executableTargets, exportedSubpaths, exportTargets } from './entry-points.js';
import type { Locator } from './locator.js';
import type { Manifest } from './manifests.js';
import { below, childOf, follow } from './paths.js';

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
    name: manifest.name ?? (baseName(folder) || '(root)'),
    folder,
    manifest: childOf(folder, 'package.json'),
    dependencies: [...dependencies.keys()].sort(),
    entries: [...new Set(entries)],
    executables: [...new Set(executables)],
  };
}

/** The sources that an export such as `./utils/*` offers. Files of one folder are offered alike, so one is tried. */
function sourcesOfPattern(manifest: Manifest, pattern: string, host: ModuleHost, locator: Locator): string[] {
  const marker = '\0';
  const target = exportTargets(manifest.json, pattern.replace('*', marker), [])
    .flatMap((written) => follow(manifest.folder, written) ?? [])
    .find((place) => isCode(place) || place.endsWith(marker));
  if (target === undefined) return [];
  const isOffered = (file: string): boolean =>
    tailsOf(below(manifest.folder, file)!).some(
      (tail) => locator.namedSource(target.replaceAll(marker, tail), 'runtime') === file,
    );
  const verdicts = new Map<string, boolean>();
  const offered = host.files.filter((file) => {
    if (below(manifest.folder, file) === undefined || !isCode(file) || !host.isSource(file)) return false;
    if (/(^|\/)(__)?tests?(__)?\/|\.(test|spec)\./.test(file)) return false;
    const group = baseName(file).startsWith('index.') ? file : folderOf(file);
    if (!verdicts.has(group)) verdicts.set(group, isOffered(file));
    return verdicts.get(group);
  });
  return nearestTo(target.split(marker)[0]!, manifest, offered);
}

/** A folder may be named like build output and be none: `types/*`, or `dist/client/*` beside `src/client`. */
function nearestTo(prefix: string, manifest: Manifest, offered: string[]): string[] {
  const innerFolder = below(manifest.folder, prefix)?.match(/\/[^/]+\/$/)?.[0];
  const choices = [
    offered.filter((file) => file.startsWith(prefix)),
    offered.filter((file) => innerFolder !== undefined && file.includes(innerFolder)),
  ];
  return choices.find((files) => files.length > 0) ?? offered;
}

/** What the `*` of a pattern could stand for, if it is to name this file. */
function tailsOf(file: string): string[] {
  const parts = withoutCodeEnding(file).split('/');
  const tails = parts.map((_, start) => parts.slice(start).join('/'));
  return [...new Set([...tails, ...tails.map((tail) => tail.replace(/\/index$/, ''))])];
}
