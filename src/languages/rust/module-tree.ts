import { posix } from 'node:path';
import type { ModuleHost } from '../../model/language.js';
import { parseChildSpecifier } from './specifiers.js';
import type { ChildModule } from './specifiers.js';

interface Place {
  root: string;
  parent?: string;
  /** Its submodules lie beside it, as those of `mod.rs` do, and not in a folder of its name. */
  ownsFolder: boolean;
}

const FOLDER_OWNERS = ['lib.rs', 'main.rs', 'mod.rs'];

/** Which crate each file belongs to, and which file declares it. A file that several crates share joins the first. */
export class ModuleTree {
  private readonly places = new Map<string, Place>();

  constructor(
    private readonly host: ModuleHost,
    roots: readonly string[],
  ) {
    // One test program may be made of all the files that could each be one.
    const declared = new Set(roots.flatMap((root) => this.childrenOf(root).map(({ path }) => path)));
    const kept = roots.filter((root) => !declared.has(root) || posix.basename(root) === 'lib.rs');
    for (const root of kept) this.places.set(root, { root, ownsFolder: true });
    for (const root of kept) this.addChildren(root);
    // Files that no `mod` item is seen to reach: a macro declares them, or there is no manifest.
    const sources = host.files.filter((path) => path.endsWith('.rs') && host.isSource(path));
    for (const path of sources.sort((a, b) => moduleDepth(a) - moduleDepth(b))) {
      if (!this.places.has(path)) this.adopt(path);
    }
  }

  rootOf(path: string): string {
    return this.places.get(path)?.root ?? path;
  }

  ancestorOf(path: string, levels: number): string | undefined {
    const parent = this.places.get(path)?.parent;
    if (levels === 0) return path;
    return parent === undefined ? undefined : this.ancestorOf(parent, levels - 1);
  }

  childOf(path: string, child: ChildModule): string | undefined {
    const beside = this.places.get(path)?.ownsFolder !== false || (child.isPath && child.folder === '');
    const base = posix.join(beside ? posix.dirname(path) : path.slice(0, -'.rs'.length), child.folder, child.name);
    const candidates = child.isPath ? [base] : [`${base}.rs`, `${base}/mod.rs`];
    return candidates.find((candidate) => this.host.isSource(candidate));
  }

  private childrenOf(parent: string): { path: string; isPath: boolean }[] {
    return this.host.specifiersOf(parent).flatMap((specifier) => {
      const child = parseChildSpecifier(specifier);
      const path = child && this.childOf(parent, child);
      return child && path !== undefined ? [{ path, isPath: child.isPath }] : [];
    });
  }

  private addChildren(parent: string): void {
    for (const { path, isPath } of this.childrenOf(parent)) {
      if (this.places.has(path)) continue;
      const ownsFolder = isPath || posix.basename(path) === 'mod.rs';
      this.places.set(path, { root: this.rootOf(parent), parent, ownsFolder });
      this.addChildren(path);
    }
  }

  private adopt(path: string): void {
    const name = posix.basename(path);
    const folder = posix.dirname(name === 'mod.rs' ? posix.dirname(path) : path);
    const candidates = [...FOLDER_OWNERS.map((owner) => posix.join(folder, owner)), `${folder}.rs`];
    const isRoot = name === 'lib.rs' || name === 'main.rs';
    const parent = isRoot ? undefined : candidates.find((candidate) => this.places.has(candidate));
    if (parent === undefined) this.places.set(path, { root: path, ownsFolder: true });
    else this.places.set(path, { root: this.rootOf(parent), parent, ownsFolder: name === 'mod.rs' });
    this.addChildren(path);
  }
}

/** Sorts a parent before its children. */
function moduleDepth(path: string): number {
  return path.split('/').length - Number(FOLDER_OWNERS.includes(posix.basename(path)));
}
