import path from 'node:path';
import { digestOf, readText, realPathOf } from '../files/read.js';
import { statusThroughLinks } from '../files/stamp.js';
import { COMPILED_FAMILY } from '../languages/index.js';
import type { Revision } from './revision.js';

/** What package managers rewrite at every install. */
const INSTALL_RECORDS = ['.package-lock.json', '.modules.yaml', '.yarn-state.yml', '.yarn-integrity', '@types'];

/**
 * Tells when installed dependencies change, without walking them: by the package managers' own records, and by the
 * folder, manifest and main declaration file of each package that is imported.
 */
export class DependencyWatch {
  private state: Revision | undefined;
  private imports = '';
  private files: string[] = [];
  private stamp = '';

  constructor(private readonly root: string) {}

  stampOf(state: Revision): string {
    const imports = state === this.state ? this.imports : JSON.stringify(importedPackages(state));
    if (imports !== this.imports || this.measure() !== this.stamp) {
      this.files = this.filesOf(JSON.parse(imports) as [string, string][]);
      this.stamp = this.measure();
    }
    this.state = state;
    this.imports = imports;
    return this.stamp;
  }

  private measure(): string {
    const statuses = this.files.map(statusThroughLinks);
    return digestOf(statuses.map((it) => (it ? `${it.size} ${it.mtimeMs} ${it.ctimeMs} ${it.ino}` : '')).join());
  }

  private filesOf(imports: [home: string, name: string][]): string[] {
    const stores = new Set([path.join(this.root, 'node_modules')]);
    const packages = new Set<string>();
    for (const [home, name] of imports) {
      for (const folder of [name, `@types/${name.replace(/^@(.*)\//, '$1__')}`]) {
        const store = nearestStoreWith(path.join(this.root, home), folder);
        if (store === undefined) continue;
        stores.add(store);
        packages.add(realPathOf(path.join(store, folder)) ?? store);
      }
    }
    const records = [...stores].flatMap((store) => INSTALL_RECORDS.map((name) => path.join(store, name)));
    return [...records, ...[...packages].flatMap(telltaleFiles)];
  }
}

/** Each installed package that is imported, with the folder of the package that imports it. Sorted. */
function importedPackages(state: Revision): [home: string, name: string][] {
  const homes = new Set(state.packages().map(({ folder }) => folder));
  const pairs = new Set<string>();
  for (const { path: file, info, targets } of state.sources.records) {
    if (info.family !== COMPILED_FAMILY) continue;
    let home: string | undefined;
    for (const target of targets) {
      if (target.kind !== 'package' || !target.installed) continue;
      for (home ??= file; home !== '' && !homes.has(home);) home = home.slice(0, Math.max(0, home.lastIndexOf('/')));
      pairs.add(`${home}\0${target.name}`);
    }
  }
  return [...pairs].sort().map((pair) => pair.split('\0') as [string, string]);
}

function nearestStoreWith(folder: string, name: string): string | undefined {
  const store = path.join(folder, 'node_modules');
  if (statusThroughLinks(path.join(store, name))) return store;
  return path.dirname(folder) === folder ? undefined : nearestStoreWith(path.dirname(folder), name);
}

function telltaleFiles(folder: string): string[] {
  const manifest = path.join(folder, 'package.json');
  const types = /"(?:types|typings)"\s*:\s*"([^"]+)"/.exec(readText(manifest) ?? '')?.[1] ?? 'index.d.ts';
  return [folder, manifest, path.join(folder, types)];
}
