import path from 'node:path';
import { runGit } from '../files/git.js';
import { isInside } from '../files/read.js';
import { findWorkTree, type WorkTree } from '../files/work-tree.js';
import type { Target } from './change.js';
import { destinationOf } from './files.js';
import { hookEdit } from './formats/block.js';
import type { Launch } from './formats/edit.js';
import { shellCommand } from './launcher.js';

/** After these, many files may have changed at once. */
const HOOKS = ['post-checkout', 'post-merge', 'post-rewrite'];

async function hooksFolder({ top, commonFolder }: WorkTree): Promise<string> {
  const { stdout } = await runGit(top, ['config', '-z', '--type=path', '--get-all', 'core.hooksPath']);
  // The last value is that with which `runGit` turns hooks off.
  const configured = stdout.toString().split('\0').filter(Boolean).at(-2);
  if (configured === undefined) return path.join(commonFolder, 'hooks');
  // Husky rewrites its own folder, and runs the scripts one level up.
  return path.resolve(top, configured.replace(/(?<=\.husky)[\\/]_$/, ''));
}

/** None outside a git repository. */
export async function hookTargets(root: string, launcher: Launch): Promise<Target[]> {
  const workTree = findWorkTree(root);
  if (workTree === undefined) return [];
  // Git runs hooks at the top of whichever worktree has changed.
  const within = path.relative(workTree.top, root).split(path.sep).join('/') || '.';
  const args = [...launcher.args, 'index', '--no-compiler', '--root', within];
  const edit = hookEdit(`(${shellCommand({ command: launcher.command, args })} </dev/null >/dev/null 2>&1 &)`);
  const folder = await hooksFolder(workTree);
  return HOOKS.map((name) => {
    const file = destinationOf(path.join(folder, name));
    const isOwn = isInside(workTree.top, file) || isInside(workTree.commonFolder, file);
    return { file, reader: 'git', edit, mode: 0o777, refusal: isOwn ? undefined : 'it lies outside this repository' };
  });
}
