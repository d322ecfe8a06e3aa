import path from 'node:path';
import { readText, realPathOf } from './read.js';
import { statusThroughLinks } from './stamp.js';

export interface WorkTree {
  top: string;
  gitFolder: string;
  /** The git folder that all worktrees of the repository share. */
  commonFolder: string;
}

/** The git work tree around a folder. It needs no git. */
export function findWorkTree(folder: string): WorkTree | undefined {
  const parent = path.dirname(folder);
  return workTreeAt(folder) ?? (parent === folder ? undefined : findWorkTree(parent));
}

export function workTreeAt(top: string): WorkTree | undefined {
  const marker = path.join(top, '.git');
  const status = statusThroughLinks(marker);
  if (status === undefined) return undefined;
  const pointer = status.isDirectory() ? marker : /^gitdir: *(.+)/.exec(readText(marker) ?? '')?.[1];
  if (pointer === undefined) return undefined;
  const gitFolder = path.resolve(top, pointer.trim());
  const common = path.resolve(gitFolder, readText(path.join(gitFolder, 'commondir'))?.trim() ?? '.');
  return { top, gitFolder, commonFolder: realPathOf(common) ?? common };
}

/** By the place of its git folder, so that a worktree whose repository has gone is still known for one. */
export function isLinkedWorkTree({ gitFolder }: WorkTree): boolean {
  return path.basename(path.dirname(gitFolder)) === 'worktrees';
}
