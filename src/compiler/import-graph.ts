import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { ModuleTarget } from '../model/links.js';
import { borrowedPackages } from './borrowed-packages.js';
import type { SettleSource } from './source.js';

const graphs = new WeakMap<SettleSource, ImportGraph>();

/** The imports of one state, as the checker is told them. */
export class ImportGraph {
  /** Files that every program needs. */
  readonly globals: readonly string[];
  /** Each package's folder, with the installed dependencies that its files import. */
  readonly dependencies = new Map<string, Set<string>>();
  /** The name and entry file of each of the repository's packages that those dependencies import. */
  readonly borrowed: ReadonlyMap<string, string>;
  /** Those entry files, also where the source does not have them yet. */
  readonly borrowedEntries: readonly string[];
  /** The checker takes one target for a specifier in a folder, so the first file in a folder decides. */
  private readonly tables = new Map<string, Map<string, ModuleTarget>>();
  private readonly paths: ReadonlySet<string>;

  static of(source: SettleSource): ImportGraph {
    let graph = graphs.get(source);
    if (!graph) graphs.set(source, (graph = new ImportGraph(source)));
    return graph;
  }

  private constructor(private readonly source: SettleSource) {
    this.paths = new Set(source.paths);
    const homes = new Set(source.packages().map(({ folder }) => folder || '.'));
    for (const path of source.paths) {
      const table = this.tableOf(path);
      for (const [specifier, target] of source.modulesOf(path)) {
        if (table.has(specifier)) continue;
        table.set(specifier, target);
        if (isInstalled(target) && !specifier.startsWith('.')) this.addDependency(path, specifier, homes);
      }
    }
    const borrowed = borrowedPackages(source, this.dependencies);
    this.borrowedEntries = [...borrowed.values()];
    this.borrowed = new Map([...borrowed].filter(([, path]) => this.has(path)));
    this.globals = [...source.paths.filter((path) => source.isGlobal(path)), ...this.borrowed.values()];
  }

  has(path: string): boolean {
    return this.paths.has(path);
  }

  importsOf(path: string): [specifier: string, target: ModuleTarget][] {
    const table = this.tableOf(path);
    return Array.from(this.source.modulesOf(path).keys(), (specifier) => [specifier, table.get(specifier)!]);
  }

  importedFiles(path: string): string[] {
    const files: string[] = [];
    for (const [, target] of this.importsOf(path)) {
      if (target.kind === 'file' && this.paths.has(target.path)) files.push(target.path);
    }
    return files;
  }

  /** Some files and all that they import, however indirectly. */
  closureOf(roots: Iterable<string>): Set<string> {
    const closure = new Set(roots);
    for (const path of closure) {
      for (const imported of this.importedFiles(path)) closure.add(imported);
    }
    return closure;
  }

  private tableOf(path: string): Map<string, ModuleTarget> {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    let table = this.tables.get(folder);
    if (!table) this.tables.set(folder, (table = new Map()));
    return table;
  }

  private addDependency(importer: string, specifier: string, homes: ReadonlySet<string>): void {
    let home = posix.dirname(importer);
    while (home !== '.' && !homes.has(home)) home = posix.dirname(home);
    const known = this.dependencies.get(home) ?? new Set();
    this.dependencies.set(home, known.add(isBuiltin(specifier) ? 'node:' : specifier));
  }
}

export function isInstalled(target: ModuleTarget): boolean {
  return target.kind === 'package' && target.installed;
}
