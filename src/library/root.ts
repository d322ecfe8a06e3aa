import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { realPathOf } from '../files/read.js';
import { statusOf } from '../files/stamp.js';
import { findWorkTree } from '../files/work-tree.js';
import { UsageError } from '../model/errors.js';

const MANIFEST_NAMES = new Set([
  'package.json',
  'tsconfig.json',
  'jsconfig.json',
  'deno.json',
  'pyproject.toml',
  'setup.py',
  'requirements.txt',
  'go.mod',
  'go.work',
  'Cargo.toml',
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
  'settings.gradle',
  'settings.gradle.kts',
  'CMakeLists.txt',
  'meson.build',
  'compile_commands.json',
]);
const MANIFEST_ENDING = /\.(?:sln|slnx|csproj)$/;

/** The real path of a folder, or undefined if it is none. */
export function realFolder(folder: string): string | undefined {
  const real = realPathOf(folder);
  return real !== undefined && statusOf(real)?.isDirectory() ? real : undefined;
}

/** The real path of a folder that the user named in `origin`. No shell expands `~` in an agent's configuration. */
export function namedFolder(folder: string, origin: string, base = '.'): string {
  const absolute = path.resolve(base, /^~(?:$|[\\/])/.test(folder) ? os.homedir() + folder.slice(1) : folder);
  const real = realFolder(absolute);
  if (real !== undefined) return real;
  const fault = fs.existsSync(absolute) ? 'is not a folder' : 'does not exist';
  throw new UsageError(`${origin}: ${absolute} ${fault}. Name the folder of a project.`);
}

/** Whether indexing this real path would mean indexing all that the user has. */
export function isTooWide(folder: string): boolean {
  return folder === path.parse(folder).root || folder === realFolder(os.homedir());
}

function refuseTooWide(folder: string): string {
  if (!isTooWide(folder)) return folder;
  throw new UsageError(
    `${folder} is not a project, and is only indexed when named. Run in a project's folder, or name one with --root DIR or TRIGPOINT_ROOT.`,
  );
}

function nearestFolder(start: string, matches: (folder: string) => boolean): string | undefined {
  for (let folder = start; ; folder = path.dirname(folder)) {
    if (matches(folder)) return folder;
    if (folder === path.dirname(folder)) return undefined;
  }
}

function hasManifest(folder: string): boolean {
  try {
    return fs.readdirSync(folder).some((name) => MANIFEST_NAMES.has(name) || MANIFEST_ENDING.test(name));
  } catch {
    return false;
  }
}

/** The root that the user named or that the surroundings show; undefined when there is no sign of a project. */
export function discoverRoot(named?: string): string | undefined {
  if (named !== undefined) return namedFolder(named, 'Root');
  const { TRIGPOINT_ROOT, CLAUDE_PROJECT_DIR } = process.env;
  if (TRIGPOINT_ROOT) return namedFolder(TRIGPOINT_ROOT, 'TRIGPOINT_ROOT');

  const here = realFolder('.');
  const guesses = [
    () => CLAUDE_PROJECT_DIR && namedFolder(CLAUDE_PROJECT_DIR, 'CLAUDE_PROJECT_DIR'),
    () => here && findWorkTree(here)?.top,
    () => here && nearestFolder(here, hasManifest),
  ];
  for (const guess of guesses) {
    const folder = guess();
    // Many people keep their dotfiles in a repository at home.
    if (folder && !isTooWide(folder)) return folder;
  }
  return undefined;
}

/** The last resort. */
export function currentFolderAsRoot(): string {
  return refuseTooWide(namedFolder('.', 'Current folder'));
}
