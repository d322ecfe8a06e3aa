import fs from 'node:fs';
import path from 'node:path';
import { Failure } from '../model/errors.js';
import type { SkippedFile } from '../model/graph.js';
import type { ProjectOptions } from '../model/project.js';
import { IgnoreRules } from './ignore-rules.js';
import { LIMITS } from './limits.js';
import { digestOf, realPathOf } from './read.js';
import { stampHolds, stampOf, statusOf } from './stamp.js';
import type { Stamp } from './stamp.js';
import { Tracking } from './tracking.js';
import { WatchedFiles } from './watch.js';
import { isLinkedWorkTree, workTreeAt } from './work-tree.js';

export type ListingOptions = Pick<ProjectOptions, 'exclude' | 'ignoreFiles' | 'includeSubmodules'> & {
  /** An absolute path that is never entered: the index's own folder may lie inside the root. */
  hiddenFolder?: string;
};

/** The files that count. It is the same object for as long as they are the same. */
export interface FileList {
  /** Sorted. */
  files: readonly string[];
  digest: string;
  /** What is missing from the list for another reason than a rule. The path of a folder ends in `/`. */
  skipped: SkippedFile[];
  /** The folders below the root that are git work trees and were entered, outer ones first. */
  workTrees: string[];
  /** Whether the user's own rules leave out a path, which need not exist. */
  excludes(file: string): boolean;
  /** The files and folders that only git's rules leave out. The path of a folder ends in `/`. */
  gitIgnored(): readonly string[];
}

/** Git's rules spare tracked files; the user's own exclusions spare nothing. */
interface Rules {
  git: IgnoreRules;
  own: IgnoreRules;
  /** The innermost work tree, which may be a clone or submodule below the root. */
  tree: { tracking: Tracking; folder: string };
}

interface Folder {
  /** Empty for the root, else ending in `/`. */
  path: string;
  absolute: string;
  inherited: Rules;
  rules: Rules;
  stamp: Stamp;
  ignoreFiles?: WatchedFiles;
  ignoreTexts: string;
  files: string[];
  children: Folder[];
  /** What git tracks here and a sparse checkout leaves out. */
  absent: string[];
  gitIgnored: string[];
  problem?: string;
  isWorkTree?: boolean;
}

const NEVER_ENTERED = new Set(['.git', '.hg', '.svn', '.jj', 'node_modules']);

/** Walks the root once, and after that reads only the folders whose metadata has changed. */
export class Listing {
  /** By folder: of the root, and of each work tree below it that was entered. */
  private readonly trackings = new Map<string, Tracking>();
  /** The work trees that a walk met, and of which git is still to be asked. */
  private readonly unasked = new Set<string>();
  private top: Folder | undefined;
  private list: FileList | undefined;
  private hasChanged = false;
  private filesRead = 0;

  constructor(
    private readonly root: string,
    private readonly options: ListingOptions,
  ) {}

  async current(): Promise<FileList> {
    for (const folder of new Set(['', ...this.trackings.keys()])) {
      if (!this.trackings.get(folder)?.isCurrent()) this.unasked.add(folder);
    }
    let top: Folder;
    do {
      await this.askGit();
      top = this.walk();
    } while (this.unasked.size > 0);
    if (this.hasChanged || !this.list) {
      const list = {
        ...gather(top),
        excludes: (file: string) => this.excludes(file),
        gitIgnored: () => gitIgnoredIn(this.top),
      };
      if (list.digest !== this.list?.digest) this.list = list;
      this.hasChanged = false;
    }
    return this.list;
  }

  private async askGit(): Promise<void> {
    const asked = Array.from(this.unasked, async (folder) => {
      const tracking = await Tracking.read(path.resolve(this.root, folder));
      if (tracking.digest !== this.trackings.get(folder)?.digest) this.top = undefined;
      this.trackings.set(folder, tracking);
      this.unasked.delete(folder);
    });
    await Promise.all(asked);
  }

  private walk(): Folder {
    const tracking = this.trackings.get('')!;
    const own = new IgnoreRules().with(this.options.exclude?.join('\n'));
    const top = this.top ?? this.newFolder('', { git: tracking.rules, own, tree: { tracking, folder: '' } });
    // Should the walk fail, the next one starts afresh.
    this.top = undefined;
    this.filesRead = 0;
    this.visit(top, 0);
    if (top.problem) throw new Failure(`The root ${this.root} ${top.problem}.`);
    return (this.top = top);
  }

  /** Whether a file that git ignores may count because it is imported. */
  admits(file: string): boolean {
    const parts = file.split('/');
    if (!this.top || parts.some((part) => part === '..' || NEVER_ENTERED.has(part))) return false;
    const absolute = path.join(this.root, file);
    return !this.excludes(file) && realPathOf(absolute) === absolute;
  }

  private excludes(file: string): boolean {
    let folder = this.top;
    for (let next = folder; next; next = next.children.find((it) => file.startsWith(it.path))) folder = next;
    return folder?.rules.own.ignores(file) ?? false;
  }

  private newFolder(relative: string, inherited: Rules): Folder {
    const absolute = path.resolve(this.root, relative);
    return {
      path: relative,
      absolute,
      inherited,
      rules: inherited,
      stamp: null,
      ignoreTexts: '',
      files: [],
      children: [],
      absent: [],
      gitIgnored: [],
    };
  }

  private visit(folder: Folder, depth: number): void {
    const status = statusOf(folder.absolute);
    if (!stampHolds(folder.stamp, status) || folder.ignoreFiles?.haveChanged()) {
      folder.stamp = status ? stampOf(status) : null;
      this.read(folder, this.entriesOf(folder, depth));
    }
    for (const child of folder.children) this.visit(child, depth + 1);
  }

  private entriesOf(folder: Folder, depth: number): fs.Dirent[] {
    if (folder.absolute === this.options.hiddenFolder) return [];
    folder.problem = depth > LIMITS.folderDepth ? `is more than ${LIMITS.folderDepth} folders deep` : undefined;
    try {
      const entries = folder.problem ? [] : fs.readdirSync(folder.absolute, { withFileTypes: true });
      if (depth > 0 && entries.some(({ name }) => name === '.git')) return this.inRepository(folder, entries);
      const isEmptySubmodule = entries.length === 0 && isSubmodule(folder);
      if (isEmptySubmodule) folder.problem = 'a submodule that is not checked out';
      return entries;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'EACCES') folder.stamp = null;
      if (code !== 'ENOENT' || depth === 0) folder.problem = `could not be read (${code})`;
      return [];
    }
  }

  /** A root without git may be a folder of clones, and those are what its user wants to ask about. */
  private inRepository(folder: Folder, entries: fs.Dirent[]): fs.Dirent[] {
    const nested = workTreeAt(folder.absolute);
    if (nested === undefined) return entries;
    if (isLinkedWorkTree(nested)) return [];
    const outer = folder.inherited.tree;
    if (outer.tracking.tracked.has(folder.path.slice(outer.folder.length))) return entries;
    if (!this.options.includeSubmodules && this.trackings.get('')!.isRepository) {
      folder.problem = `a ${isSubmodule(folder) ? 'submodule' : 'nested clone'}; --include-submodules reads it`;
      return [];
    }
    const tracking = this.trackings.get(folder.path);
    if (tracking) folder.rules = { ...folder.rules, tree: { tracking, folder: folder.path } };
    else this.unasked.add(folder.path);
    return tracking ? entries : [];
  }

  private read(folder: Folder, entries: fs.Dirent[]): void {
    this.readRules(folder, entries);
    const known = new Map(folder.children.map((child) => [child.path, child]));
    folder.isWorkTree = folder.path !== '' && entries.some(({ name }) => name === '.git');
    folder.files = [];
    folder.children = [];
    folder.gitIgnored = [];
    for (const entry of entries) {
      const isFolder = entry.isDirectory();
      const relative = folder.path + entry.name + (isFolder ? '/' : '');
      if (NEVER_ENTERED.has(entry.name) || folder.rules.own.ignores(relative)) continue;
      if (this.gitIgnores(relative, folder.rules)) folder.gitIgnored.push(relative);
      else if (isFolder) folder.children.push(known.get(relative) ?? this.newFolder(relative, folder.rules));
      else folder.files.push(relative);
    }
    folder.absent = this.absentFrom(folder, entries);
    this.hasChanged = true;
    this.filesRead += folder.files.length;
    if (this.filesRead > LIMITS.files) {
      throw new Failure(`${this.root} holds more than ${LIMITS.files} files. Narrow it with --root or --exclude.`);
    }
  }

  private absentFrom(folder: Folder, entries: fs.Dirent[]): string[] {
    const { tracking, folder: top } = folder.rules.tree;
    const sparse = tracking.sparse.get(folder.path.slice(top.length));
    if (sparse === undefined) return [];
    const present = new Set(entries.map(({ name }) => name));
    return Array.from(sparse, (place) => top + place).filter(
      (place) => !present.has(path.posix.basename(place)) && !folder.rules.own.ignores(place),
    );
  }

  private gitIgnores(relative: string, rules: Rules): boolean {
    const { tracking, folder } = rules.tree;
    const inTree = relative.slice(folder.length);
    if (tracking.tracked.has(inTree) || tracking.submodules.has(inTree)) return false;
    return (
      rules.git.ignores(this.trackings.get('')!.prefix + relative) || (folder !== '' && tracking.rules.ignores(inTree))
    );
  }

  private readRules(folder: Folder, entries: fs.Dirent[]): void {
    const names = ['.gitignore', '.trigpointignore', ...(this.options.ignoreFiles ?? [])];
    folder.ignoreFiles = undefined;
    const texts = names.map((name) => {
      if (!entries.some((entry) => entry.name === name)) return undefined;
      folder.ignoreFiles ??= new WatchedFiles(this.root);
      return folder.ignoreFiles.read(folder.path + name);
    });
    const ignoreTexts = folder.ignoreFiles ? JSON.stringify(texts) : '';
    if (ignoreTexts === folder.ignoreTexts) return;
    const [gitText, ...ownTexts] = texts;
    folder.ignoreTexts = ignoreTexts;
    folder.children = [];
    folder.rules = {
      tree: folder.rules.tree,
      git: folder.inherited.git.with(gitText, this.trackings.get('')!.prefix + folder.path),
      own: folder.inherited.own.with(ownTexts.join('\n'), folder.path),
    };
  }
}

function isSubmodule({ path: place, inherited: { tree } }: Folder): boolean {
  return tree.tracking.submodules.has(place.slice(tree.folder.length));
}

function gitIgnoredIn(folder: Folder | undefined): string[] {
  return folder ? [...folder.gitIgnored, ...folder.children.flatMap(gitIgnoredIn)] : [];
}

function gather(top: Folder): Omit<FileList, 'excludes' | 'gitIgnored'> {
  const workTrees: string[] = [];
  const files: string[] = [];
  const skipped: SkippedFile[] = [];
  const add = (folder: Folder): void => {
    if (folder.problem) skipped.push({ path: folder.path, reason: folder.problem });
    if (folder.isWorkTree) workTrees.push(folder.path.slice(0, -1));
    for (const place of folder.absent) skipped.push({ path: place, reason: 'outside the sparse checkout' });
    for (const file of folder.files) files.push(file);
    folder.children.forEach(add);
  };
  add(top);
  files.sort();
  workTrees.sort();
  return { files, skipped, workTrees, digest: digestOf(files.join('\0') + JSON.stringify([skipped, workTrees])) };
}
