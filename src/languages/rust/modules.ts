import satisfies from 'semver/functions/satisfies.js';
import type { ModuleHost, ModuleRules, PackageInfo } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { isUnder } from '../../model/paths.js';
import { crateName, readPackages } from './cargo.js';
import type { CargoPackage, Dependency } from './cargo.js';
import { ModuleTree } from './module-tree.js';
import { CRATE_ROOT, parseAncestorSpecifier, parseChildSpecifier } from './specifiers.js';

const STANDARD_CRATES = new Set(['std', 'core', 'alloc', 'proc_macro', 'test']);

/** Finds modules by following `mod` items from each crate's root, and crates by the Cargo manifests. */
export class RustModules implements ModuleRules {
  private readonly problems: string[] = [];
  /** The deepest first, so that the first one around a file is its own. */
  private readonly cargoPackages: CargoPackage[];
  private readonly tree: ModuleTree;

  constructor(host: ModuleHost) {
    this.cargoPackages = readPackages(host, this.problems).sort((a, b) => b.folder.length - a.folder.length);
    this.tree = new ModuleTree(host, [
      ...this.cargoPackages.flatMap(({ library }) => library ?? []),
      ...this.cargoPackages.flatMap(({ binaries, otherRoots }) => [...binaries, ...otherRoots]),
    ]);
  }

  resolve(specifier: string, from: string): ModuleTarget {
    if (specifier === CRATE_ROOT) return fileTarget(this.tree.rootOf(from));
    const child = parseChildSpecifier(specifier);
    if (child) return fileTarget(this.tree.childOf(from, child));
    const levels = parseAncestorSpecifier(specifier);
    return levels === undefined ? this.crate(specifier, from) : fileTarget(this.tree.ancestorOf(from, levels));
  }

  packages(): PackageInfo[] {
    return this.cargoPackages.map(({ name, folder, manifest, dependencies, library, binaries }) => ({
      name,
      folder,
      manifest,
      dependencies: [...new Set([...dependencies.values()].map(({ packageName }) => packageName))],
      entries: library === undefined ? [] : [library],
      executables: binaries,
    }));
  }

  notes(): string[] {
    return this.problems;
  }

  private crate(name: string, from: string): ModuleTarget {
    if (STANDARD_CRATES.has(name)) return { kind: 'package', name: 'std', installed: false };
    const root = this.tree.rootOf(from);
    const own = this.cargoPackages.find(({ folder }) => isUnder(root, folder));
    const dependency = own?.dependencies.get(name);
    const local = dependency ? this.packageFor(dependency) : this.packageByLibraryName(name, own);
    if (local) return fileTarget(local.library);
    // In the 2015 edition, a path in a `use` item starts at the crate's root.
    const topModule = dependency ? undefined : this.tree.childOf(root, { folder: '', name, isPath: false });
    if (topModule !== undefined && this.tree.ancestorOf(topModule, 1) === root) return fileTarget(topModule);
    return { kind: 'package', name: dependency?.packageName ?? name, installed: false };
  }

  /** A version requirement on a member of the repository is usually patched to that member, if the member fits it. */
  private packageFor({ folder, packageName, range }: Dependency): CargoPackage | undefined {
    const fits = ({ version }: CargoPackage): boolean =>
      !range || !version || satisfies(version, range, { includePrerelease: true });
    return this.cargoPackages.find((other) =>
      folder === undefined ? other.name === packageName && fits(other) : other.folder === folder,
    );
  }

  /** A package's own library, or a dependency whose library is not named after it. */
  private packageByLibraryName(name: string, own: CargoPackage | undefined): CargoPackage | undefined {
    if (own?.libraryName === name && own.library !== undefined) return own;
    return this.cargoPackages.find(
      (other) => other.libraryName === name && (own?.dependencies.has(crateName(other.name)) ?? true),
    );
  }
}

function fileTarget(path: string | undefined): ModuleTarget {
  return path === undefined ? { kind: 'missing' } : { kind: 'file', path };
}
