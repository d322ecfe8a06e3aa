import fs from 'node:fs';
import path from 'node:path';
import { readText } from '../files/read.js';
import { findWorkTree } from '../files/work-tree.js';
import { realFolder } from './root.js';

function linkedWorkTrees(commonFolder: string): string[] {
  const register = path.join(commonFolder, 'worktrees');
  if (realFolder(register) === undefined) return [];
  return fs.readdirSync(register).flatMap((name) => {
    const pointer = readText(path.join(register, name, 'gitdir'))?.trim();
    const marker = pointer && path.resolve(register, name, pointer);
    return marker && fs.existsSync(marker) ? [path.dirname(marker)] : [];
  });
}

/**
 * The root itself, and the same folder in every other worktree of its repository. They come from the repository's own
 * register, since any folder can claim to belong to it.
 */
export function sameFolderInWorktrees(root: string): string[] {
  const workTree = findWorkTree(root);
  if (workTree === undefined) return [root];
  const { top, commonFolder } = workTree;
  const main = path.basename(commonFolder) === '.git' ? [path.dirname(commonFolder)] : [];
  const within = path.relative(top, root);
  const others = [...main, ...linkedWorkTrees(commonFolder)].flatMap(
    (tree) => realFolder(path.join(tree, within)) ?? [],
  );
  return [...new Set([root, ...others])];
}
