import path from 'node:path';
import { digestOf, realPathOf } from '../../files/read.js';
import { statusThroughLinks } from '../../files/stamp.js';
import { COMPILED_FAMILY } from '../../languages/index.js';
import type { Store } from '../../store/store.js';
import type { Sources } from '../facts/sources.js';
import type { Snapshot } from '../graph/snapshot.js';

/** What package managers rewrite at every install. */
const INSTALL_RECORDS = ['.package-lock.json', '.modules.yaml', '.yarn-state.yml', '.yarn-integrity', '@types'];

/**
 * Tells when installed dependencies change, without walking them: by the package managers' own records, by the folder and
 * manifest of each package that is imported, and by every file that the checker has read.
 */
export class DependencyWatch {
  private sources: Sources | undefined;
  private imports = '';
  private watched: string[] = [];
  private installed = '';
  /** Files that the checker has read, as they were then, until they are stored beside its answers. */
  private readonly unsaved = new Map<string, { status: string }>();

  constructor(
    private readonly root: string,
    private readonly store: Store,
  ) {}

  stampOf(snapshot: Snapshot): string {
    const imports = snapshot.sources === this.sources ? this.imports : JSON.stringify(importedPackages(snapshot));
    if (imports !== this.imports || this.measure() !== this.installed) {
      this.watched = this.filesOf(JSON.parse(imports) as [string, string][]);
      this.installed = this.measure();
    }
    this.sources = snapshot.sources;
    this.imports = imports;
    // Only what has changed since it was first read counts, so that reading more leaves the stamp as it is.
    const changed: string[] = [];
    for (const [file, { status }] of new Map([...this.unsaved, ...this.store.dependencies.all])) {
      const now = statusText(file);
      if (now !== status) changed.push(file + now);
    }
    return changed.length === 0 ? this.installed : digestOf(this.installed + changed.sort().join());
  }

  note(files: readonly string[]): void {
    for (const file of files) {
      if (!this.unsaved.has(file) && !this.store.dependencies.get(file))
        this.unsaved.set(file, { status: statusText(file) });
    }
  }

  /** Inside a write transaction. */
  save(): void {
    const { dependencies } = this.store;
    for (const [file, record] of this.unsaved) if (!dependencies.get(file)) dependencies.put(file, record);
    this.unsaved.clear();
  }

  private measure(): string {
    return digestOf(this.watched.map(statusText).join());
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
    return [...records, ...[...packages].flatMap((folder) => [folder, path.join(folder, 'package.json')])];
  }
}

/** Each installed package that is imported, with the folder of the package that imports it. Sorted. */
function importedPackages(state: Snapshot): [home: string, name: string][] {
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

function statusText(file: string): string {
  const status = statusThroughLinks(file);
  return status ? `${status.size} ${status.mtimeMs} ${status.ctimeMs} ${status.ino}` : '';
}
