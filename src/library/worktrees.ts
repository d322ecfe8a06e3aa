import fs from 'node:fs';
import path from 'node:path';
import { enclosingWorkTree, realFolder } from './root.js';

/** Follows one of git's small files that hold a path. */
function readPointer(file: string): string | undefined {
  try {
    const text = fs.readFileSync(file, 'utf8');
    return path.resolve(path.dirname(file), text.replace(/^gitdir:/, '').trim());
  } catch {
    return undefined;
  }
}

/** The folder that all worktrees of a repository share. */
function commonGitFolder(workTree: string): string {
  const dotGit = path.join(workTree, '.git');
  const own = readPointer(dotGit) ?? dotGit;
  return readPointer(path.join(own, 'commondir')) ?? own;
}

function linkedWorkTrees(common: string): string[] {
  const register = path.join(common, 'worktrees');
  if (realFolder(register) === undefined) return [];
  return fs.readdirSync(register).flatMap((name) => {
    const dotGit = readPointer(path.join(register, name, 'gitdir'));
    return dotGit !== undefined && fs.existsSync(dotGit) ? [path.dirname(dotGit)] : [];
  });
}

/**
 * The root itself, and the same folder in every other worktree of its repository. They come from the repository's own
 * register, since any folder can claim to belong to it.
 */
export function counterpartsOf(root: string): string[] {
  const workTree = enclosingWorkTree(root);
  if (workTree === undefined) return [root];
  const common = commonGitFolder(workTree);
  const main = path.basename(common) === '.git' ? [path.dirname(common)] : [];
  const within = path.relative(workTree, root);
  const others = [...main, ...linkedWorkTrees(common)].flatMap((tree) => realFolder(path.join(tree, within)) ?? []);
  return [...new Set([root, ...others])];
}
