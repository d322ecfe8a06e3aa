import fs from 'node:fs';
import path from 'node:path';
import type { SettleSource } from './source.js';

/** What the manifests of installed packages were found to need, for one state of the dependencies. */
let cache = { state: '', needs: new Map<string, string[]>() };

/**
 * The repository's packages that its installed dependencies import in turn, as a plugin imports its host: name to entry
 * file. Left to itself, the checker would follow such an import to build output.
 */
export function borrowedPackages(
  source: SettleSource,
  dependencies: ReadonlyMap<string, ReadonlySet<string>>,
): Map<string, string> {
  const state = `${source.root}\0${source.dependencyStamp}`;
  if (cache.state !== state) cache = { state, needs: new Map() };
  const needed = new Set<string>();
  for (const [home, specifiers] of dependencies) {
    for (const specifier of specifiers) {
      const name = /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier;
      const key = `${home}\0${name}`;
      if (!cache.needs.has(key)) cache.needs.set(key, needsOf(source.root, home, name));
      for (const other of cache.needs.get(key)!) needed.add(other);
    }
  }
  const borrowed = source.packages().filter(({ name, entries }) => needed.has(name) && entries.length > 0);
  return new Map(borrowed.map(({ name, entries }) => [name, entries[0]!]));
}

function needsOf(root: string, home: string, name: string): string[] {
  const manifest = path.join(root, home, 'node_modules', name, 'package.json');
  try {
    if (fs.statSync(manifest, { throwIfNoEntry: false })?.isFile()) {
      return Object.keys(JSON.parse(fs.readFileSync(manifest, 'utf8')).peerDependencies ?? {});
    }
  } catch {
    // The checker cannot use a package with an unreadable manifest either.
    return [];
  }
  return home === '.' ? [] : needsOf(root, path.posix.dirname(home), name);
}
