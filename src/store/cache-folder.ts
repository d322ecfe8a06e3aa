import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { digestOf, readText } from '../files/read.js';
import { statusOf, statusThroughLinks } from '../files/stamp.js';
import { findWorkTree } from '../files/work-tree.js';
import type { ProjectOptions } from '../model/project.js';

const DAY_MS = 24 * 3_600_000;
const UNUSED_LIFETIME_MS = 30 * DAY_MS;
/** Of one root: other versions and other options. */
const MOST_INDEXES = 4;
const MOST_LENDERS = 4;

/** Each root has a folder with its indexes and this file, whose time says when it was last opened. */
const ABOUT = 'trigpoint-root.json';
const ROOT_FOLDER_NAME = /-[0-9a-f]{16}$/;

interface About {
  root: string;
  /** The git folder that its worktrees share. */
  repository?: string;
}

export interface RemovedIndex {
  root: string;
  bytes: number;
}

export function cacheFolderOf(options: Pick<ProjectOptions, 'cacheFolder'>): string {
  return path.resolve(options.cacheFolder || process.env.TRIGPOINT_CACHE || path.join(userCacheFolder(), 'trigpoint'));
}

function userCacheFolder(): string {
  if (process.platform === 'win32') return process.env.LOCALAPPDATA || path.join(os.homedir(), 'AppData', 'Local');
  const usual = process.platform === 'darwin' ? path.join('Library', 'Caches') : '.cache';
  return process.env.XDG_CACHE_HOME || path.join(os.homedir(), usual);
}

/** Versions and options that give different indexes get different files, so that they never undo each other's work. */
export function indexFileOf(root: string, options: ProjectOptions): string {
  const name = path.basename(root).replace(/[^\w-]+/g, '_');
  const choice = JSON.stringify([options.exclude ?? [], options.ignoreFiles ?? [], options.includeSubmodules ?? false]);
  const folder = `${name.slice(0, 40)}-${digestOf(root).slice(0, 16)}`;
  return path.join(cacheFolderOf(options), folder, `${INDEX_STAMP}-${digestOf(choice).slice(0, 8)}.sqlite`);
}

/** Makes the index file and its folder, for their owner only. SQLite gives its log the same permissions. */
export function createIndexFile(file: string, root: string): void {
  const folder = path.dirname(file);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const about: About = { root, repository: findWorkTree(root)?.commonFolder };
  const aboutFile = path.join(folder, ABOUT);
  if (readText(aboutFile) === JSON.stringify(about)) fs.utimesSync(aboutFile, new Date(), new Date());
  else fs.writeFileSync(aboutFile, JSON.stringify(about), { mode: 0o600 });
  // Closing a file drops every lock that this process holds on it, so one that exists is left unopened.
  if (statusOf(file) === undefined) fs.closeSync(fs.openSync(file, 'a', 0o600));
}

/** The log goes first: a new index must never meet the log of the old one. */
export function removeIndexFile(file: string): void {
  for (const ending of ['-wal', '-shm', '-journal', '']) fs.rmSync(file + ending, { force: true, recursive: true });
}

/** The indexes that this version made of the same repository, most recent first. */
export function siblingIndexFiles(file: string): string[] {
  const own = path.dirname(file);
  const repository = aboutOf(own)?.repository;
  const related = rootFolders(path.dirname(own)).filter(
    (folder) => folder === own || (repository !== undefined && aboutOf(folder)?.repository === repository),
  );
  const files = related.flatMap(indexFilesIn).filter((it) => it !== file && path.basename(it).startsWith(INDEX_STAMP));
  return newestFirst(files).slice(0, MOST_LENDERS);
}

/**
 * Drops the indexes of roots that have vanished or were not opened for a month, and outdated ones of this root. That
 * includes those last written before `excludedAt`, which may hold what was excluded then.
 */
export function pruneCache(fileInUse: string, excludedAt: number): void {
  const own = path.dirname(fileInUse);
  const others = newestFirst(indexFilesIn(own).filter((file) => file !== fileInUse));
  others.forEach((file, index) => {
    const isOtherVersion = !path.basename(file).startsWith(INDEX_STAMP);
    const lifetime = Math.min(isOtherVersion ? DAY_MS : UNUSED_LIFETIME_MS, Date.now() - excludedAt);
    if (index + 1 >= MOST_INDEXES || ageOf(file) > lifetime) removeIndexFile(file);
  });
  removeRoots(path.dirname(own), (_, isAbandoned) => isAbandoned);
}

/** Removes the folders of the chosen roots, and nothing that Trigpoint did not make. */
export function removeRoots(cache: string, chooses: (root: string, isAbandoned: boolean) => boolean): RemovedIndex[] {
  return rootFolders(cache).flatMap((folder) => {
    const root = aboutOf(folder)?.root;
    const hasVanished = root !== undefined && statusThroughLinks(root) === undefined;
    if (!chooses(root ?? folder, hasVanished || ageOf(path.join(folder, ABOUT)) > UNUSED_LIFETIME_MS)) return [];
    const bytes = entriesOf(folder).reduce((sum, file) => sum + (statusOf(file)?.size ?? 0), 0);
    indexFilesIn(folder).forEach(removeIndexFile);
    fs.rmSync(folder, { recursive: true, force: true });
    return [{ root: root ?? folder, bytes }];
  });
}

function rootFolders(cache: string): string[] {
  return entriesOf(cache).filter((folder) => ROOT_FOLDER_NAME.test(folder) && statusOf(path.join(folder, ABOUT)));
}

function indexFilesIn(folder: string): string[] {
  return entriesOf(folder).filter((file) => file.endsWith('.sqlite'));
}

function entriesOf(folder: string): string[] {
  try {
    return fs.readdirSync(folder).map((name) => path.join(folder, name));
  } catch {
    return [];
  }
}

function aboutOf(folder: string): About | undefined {
  try {
    const about = JSON.parse(readText(path.join(folder, ABOUT)) ?? '') as About;
    return typeof about.root === 'string' ? about : undefined;
  } catch {
    return undefined;
  }
}

function newestFirst(files: string[]): string[] {
  return files.toSorted((a, b) => ageOf(a) - ageOf(b));
}

function ageOf(file: string): number {
  const written = Math.max(statusOf(file)?.mtimeMs ?? 0, statusOf(`${file}-wal`)?.mtimeMs ?? 0);
  return Date.now() - written;
}
