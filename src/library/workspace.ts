import path from 'node:path';
import type { Projects } from '../compat/tool-set.js';
import { isInside } from '../files/read.js';
import { findWorkTree } from '../files/work-tree.js';
import { UsageError } from '../model/errors.js';
import type { Project, ProjectOptions } from '../model/project.js';
import { allEnded } from '../model/promises.js';
import { currentFolderAsRoot, discoverRoot, isTooWide, namedFolder } from './root.js';
import { sameFolderInWorktrees } from './worktrees.js';

const MAX_OPEN_PROJECTS = 4;

export interface WorkspaceOptions extends ProjectOptions {
  root?: string;
  /** Folders under which any project may be asked about. */
  allow?: readonly string[];
}

/** The projects of one process. Nothing is loaded or opened before the first is asked for. */
export class Workspace implements Projects {
  /** By root, the least recently used first. */
  private readonly opened = new Map<string, Promise<Project>>();
  private readonly allowed: string[];
  private readonly projectOptions: ProjectOptions;
  private currentRoot: string | undefined;
  private runningCalls = 0;

  constructor({ root, allow = [], ...projectOptions }: WorkspaceOptions) {
    this.currentRoot = discoverRoot(root);
    this.allowed = allow.map((folder) => namedFolder(folder, '--allow'));
    this.projectOptions = projectOptions;
  }

  /** Loads the code that the first question will need, for a process that has nothing else to do yet. */
  static async preload(): Promise<void> {
    await import('../indexer/project.js');
  }

  get hasRoot(): boolean {
    return this.currentRoot !== undefined;
  }

  get root(): string {
    return (this.currentRoot ??= currentFolderAsRoot());
  }

  /** Takes this real path as the root, unless there is one already. */
  fallBackOn(root: string): void {
    this.currentRoot ??= root;
  }

  async current(): Promise<Project> {
    return this.open(this.root);
  }

  async permitted(folder: string): Promise<Project> {
    const wanted = this.projectFolder(folder);
    const trees = this.currentRoot === undefined ? [] : sameFolderInWorktrees(this.currentRoot);
    const tree = trees.filter((each) => isInside(each, wanted)).sort((a, b) => b.length - a.length)[0];
    // Answers from a part of a tree would miss callers, so a subfolder stands for the repository that it lies in.
    const boundary = tree ?? this.allowed.find((outer) => isInside(outer, wanted));
    if (boundary !== undefined) {
      const repository = findWorkTree(wanted)?.top;
      const isUsable = repository !== undefined && isInside(boundary, repository) && !isTooWide(repository);
      return this.open(isUsable ? repository : (tree ?? wanted));
    }
    const choices = [...trees, ...this.allowed.map((outer) => `a project under ${outer}`)];
    const offer = choices.length > 0 ? `Use one of: ${choices.join(', ')}. ` : '';
    throw new UsageError(`root: ${wanted} is not served. ${offer}To serve more, start the server with --allow DIR.`);
  }

  async at(folder: string): Promise<Project> {
    return this.open(this.projectFolder(folder));
  }

  async switchTo(folder: string): Promise<Project> {
    this.currentRoot = this.projectFolder(folder);
    return this.current();
  }

  /** Runs one call. Projects beyond the limit are closed only between calls, so none is closed while in use. */
  async during<Result>(call: () => Promise<Result>): Promise<Result> {
    this.runningCalls++;
    try {
      return await call();
    } finally {
      if (--this.runningCalls === 0) await this.closeSurplus();
    }
  }

  close(): Promise<void> {
    return this.closeAll([...this.opened.keys()]);
  }

  private projectFolder(folder: string): string {
    const real = namedFolder(folder, 'root', path.isAbsolute(folder) ? undefined : this.currentRoot);
    if (real === this.currentRoot || !isTooWide(real)) return real;
    throw new UsageError(`root: ${real} is too wide to index. Name the folder of one project.`);
  }

  private open(root: string): Promise<Project> {
    const project = this.opened.get(root) ?? this.openAnew(root);
    this.opened.delete(root);
    this.opened.set(root, project);
    return project;
  }

  private async openAnew(root: string): Promise<Project> {
    try {
      const { openProject } = await import('../indexer/index.js');
      return await openProject(root, this.projectOptions);
    } catch (error) {
      this.opened.delete(root);
      throw error;
    }
  }

  private closeSurplus(): Promise<void> {
    const others = [...this.opened.keys()].filter((root) => root !== this.currentRoot);
    return this.closeAll(others.slice(0, Math.max(0, this.opened.size - MAX_OPEN_PROJECTS)));
  }

  private async closeAll(roots: readonly string[]): Promise<void> {
    const closings = roots.map(async (root) => {
      const opening = this.opened.get(root);
      this.opened.delete(root);
      // Whoever asked for a project that failed to open has been told.
      const project = await opening?.catch(() => undefined);
      await project?.close();
    });
    await allEnded(closings);
  }
}
