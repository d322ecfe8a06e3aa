import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isInside, realPathOf } from '../files/read.js';
import type { Launch } from './formats/edit.js';

/** Folders that are on the PATH of one command or one shell only. */
const TEMPORARY_FOLDER = /node_modules[\\/]\.bin|fnm_multishells|[\\/]xfs-\w+$/;
const DOWNLOAD_CACHE = /[\\/](?:_npx|dlx(?:-\w+)?|bunx-[^\\/]+)[\\/]/;

export function findOnPath(program: string): string | undefined {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder) && !TEMPORARY_FOLDER.test(folder))
    .flatMap((folder) => endings.map((ending) => path.join(folder, program + ending)))
    .find((file) => fs.existsSync(file));
}

/** A link to the file, where there is one: it outlives an upgrade, and the file's own path often holds a version. */
function stablePath(file: string, link: string | undefined): string {
  return link !== undefined && realPathOf(link) === realPathOf(file) ? link : file;
}

interface Launcher extends Launch {
  warning?: string;
}

/** How to start this copy of Trigpoint. `project` is the root, when the command goes into that project's files. */
export function findLauncher(project?: string): Launcher {
  const script = fs.realpathSync.native(process.argv[1]!);
  const command = findOnPath('trigpoint');
  // An editor started from the desktop does not have the PATH that a version manager sets up in the home folder.
  const isSystemWide = command !== undefined && realPathOf(command) === script && !isInside(os.homedir(), command);
  if (project !== undefined && isSystemWide) return { command: 'trigpoint', args: [] };

  const asDependency = project && path.join(project, 'node_modules', 'trigpoint', 'dist', 'cli.js');
  return {
    command: stablePath(process.execPath, findOnPath('node')),
    args: [stablePath(script, asDependency)],
    ...(DOWNLOAD_CACHE.test(script) && {
      warning:
        "This copy lies in a package manager's cache, which may be emptied. Install Trigpoint and run init again.",
    }),
  };
}

export function shellCommand({ command, args }: Launch): string {
  const quoted = (word: string): string => (/^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
  return [command, ...args].map(quoted).join(' ');
}
