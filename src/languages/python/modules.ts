import type { ModuleHost, ModuleRules, PackageInfo } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { baseName, folderOf, foldersAround, isUnder } from '../../model/paths.js';
import { joinPath } from '../shared/paths.js';
import { projectsOf } from './manifests.js';
import type { PythonProject } from './manifests.js';
import { CONFTESTS, IMPLEMENTATION, STUB } from './specifiers.js';
import { STANDARD_MODULES } from './standard-modules.js';

const ENDINGS = ['/__init__.py', '.py', '/__init__.pyi', '.pyi'];

/** Stands for a stub or `conftest` that does not exist, which is no fault. */
const NOTHING: ModuleTarget = { kind: 'asset' };

export function createPythonModuleRules(host: ModuleHost): ModuleRules {
  return new PythonModules(host);
}

class PythonModules implements ModuleRules {
  private readonly projects: PythonProject[];
  /** Every folder with Python files below it. */
  private readonly folders = new Set<string>();
  /** The name of each outermost package, to the folders that hold one of that name. */
  private readonly packageRoots = new Map<string, string[]>();
  private readonly rootsByFolder = new Map<string, string[]>();

  constructor(private readonly host: ModuleHost) {
    this.projects = projectsOf(host);
    for (const file of host.files.filter((path) => /\.py[iw]?$/.test(path))) {
      if (!this.folders.has(folderOf(file))) for (const folder of foldersAround(file)) this.folders.add(folder);
    }
    for (const folder of this.folders) {
      if (folder === '' || !this.isPackage(folder) || this.isPackage(folderOf(folder))) continue;
      this.packageRoots.set(baseName(folder), [...(this.packageRoots.get(baseName(folder)) ?? []), folderOf(folder)]);
    }
  }

  resolve(specifier: string, from: string): ModuleTarget {
    if (specifier.startsWith('<')) return this.implied(specifier, from);
    const dots = /^\.*/.exec(specifier)![0].length;
    const stem = specifier.slice(dots).replaceAll('.', '/');
    if (dots > 0) {
      const base = foldersAround(from)[dots - 1];
      return (
        (base === undefined ? undefined : (this.fileAt(base, stem) ?? this.folderAt(base, stem))) ?? { kind: 'missing' }
      );
    }
    const [first = ''] = stem.split('/');
    const elsewhere = this.packageRoots.get(first) ?? [];
    const roots = STANDARD_MODULES.has(first)
      ? this.scriptRoots(from, first)
      : [...this.rootsFor(from), ...(elsewhere.length === 1 ? elsewhere : [])];
    const found =
      roots.map((root) => this.fileAt(root, stem)).find(Boolean) ??
      roots.map((root) => this.folderAt(root, stem)).find(Boolean);
    return found ?? { kind: 'package', name: specifier, installed: false };
  }

  packages(): PackageInfo[] {
    return this.projects.map(({ name, folder, manifest, roots, dependencies, scripts }) => {
      const own = [...this.packageRoots].flatMap(([top, places]) =>
        /^(tests?|docs?|examples?)$/.test(top)
          ? []
          : places.filter((place) => roots.includes(place)).map((place) => joinPath(place, top)),
      );
      const programs = scripts
        .map((script) => this.resolve(script, manifest))
        .flatMap((target) => (target.kind === 'file' ? [target.path] : []));
      const existing = (file: string): string[] =>
        own.map((path) => `${path}/${file}`).filter((path) => this.host.isSource(path));
      return {
        name: name || baseName(folder || this.host.root.replaceAll('\\', '/')),
        folder,
        manifest,
        dependencies,
        entries: existing('__init__.py'),
        executables: [...new Set([...programs, ...existing('__main__.py')])],
      };
    });
  }

  notes(): string[] {
    return this.projects.flatMap((project) => project.problem ?? []);
  }

  private implied(specifier: string, from: string): ModuleTarget {
    const candidates =
      specifier === STUB
        ? [`${from}i`]
        : specifier === IMPLEMENTATION
          ? [from.slice(0, -1)]
          : foldersAround(from).map((folder) => joinPath(folder, 'conftest.py'));
    const path = candidates.filter((file) => file !== from && this.host.isSource(file))[
      Math.max(0, CONFTESTS.indexOf(specifier))
    ];
    return path === undefined ? NOTHING : { kind: 'file', path };
  }

  /** The folders around a file that are no packages, nearest first, then those of every project. */
  private rootsFor(from: string): string[] {
    let roots = this.rootsByFolder.get(folderOf(from));
    if (!roots) {
      const isOwn = (project: PythonProject): number => (isUnder(from, project.folder) ? project.folder.length + 1 : 0);
      const [nearest, ...outer] = foldersAround(from).filter((folder) => folder === '' || !this.isPackage(folder));
      const byNearness = this.projects.toSorted((a, b) => isOwn(b) - isOwn(a));
      const rootsOf = (own: boolean): string[] =>
        byNearness.flatMap((project) => (isOwn(project) > 0 === own ? project.roots : []));
      roots = [...new Set([nearest!, ...rootsOf(true), ...outer, 'src', ...rootsOf(false)])];
      this.rootsByFolder.set(folderOf(from), roots);
    }
    return roots;
  }

  /** Only a module beside a script hides one of the standard library. */
  private scriptRoots(from: string, name: string): string[] {
    const folder = folderOf(from);
    const hidden = this.isPackage(folder) ? undefined : this.fileAt(folder, name);
    return hidden && hidden.path !== from ? [folder] : [];
  }

  private isPackage(folder: string): boolean {
    return this.host.isSource(joinPath(folder, '__init__.py')) || this.host.isSource(joinPath(folder, '__init__.pyi'));
  }

  private fileAt(root: string, stem: string): Extract<ModuleTarget, { kind: 'file' }> | undefined {
    const base = [root, stem].filter(Boolean).join('/');
    const endings = stem === '' ? ENDINGS.filter((ending) => ending.startsWith('/')) : ENDINGS;
    const path = endings.map((ending) => (base + ending).replace(/^\//, '')).find((file) => this.host.isSource(file));
    return path === undefined ? undefined : { kind: 'file', path };
  }

  private folderAt(root: string, stem: string): ModuleTarget | undefined {
    const path = [root, stem].filter(Boolean).join('/');
    return this.folders.has(path) ? { kind: 'folder', path } : undefined;
  }
}
