import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { open } from '../../dist/index.js';
import { CLI, type ScratchRepository } from '../support/repository.js';

export const isWindows = process.platform === 'win32';

/** `greet` has one caller, at `src/app.ts:3`. */
export const GREETER = {
  'src/greet.ts': 'export function greet(name: string) {\n  return name;\n}\n',
  'src/app.ts': "import { greet } from './greet';\nexport function run() {\n  greet('a');\n}\n",
};

export const callsGreet = (from = './greet') => `import { greet } from '${from}';\ngreet('b');\n`;

/** Opens it without the compiler, for as long as the test runs. */
export async function opened(repo: ScratchRepository, options = {}) {
  const trigpoint = await open({ root: repo.root, cacheFolder: repo.cacheFolder, compiler: false, ...options });
  onTestFinished(() => trigpoint.close());
  return trigpoint;
}

export const placesOf = ({ items }) => items.map(({ file, line }) => `${file}:${line}`).sort();

export const callers = async (trigpoint, symbol = 'greet') => placesOf(await trigpoint.ask('trace', { symbol }));

export async function recordsOf(trigpoint) {
  const lines = (await trigpoint.export('jsonl')).split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

export async function indexedFiles(trigpoint) {
  return (await recordsOf(trigpoint)).filter(({ kind }) => kind === 'file').map(({ id }) => id);
}

export async function skippedFiles(trigpoint) {
  return Object.fromEntries((await trigpoint.stats()).skipped.map(({ path, reason }) => [path, reason]));
}

export const TRACE_GREET = [CLI, 'trace', 'greet', '--json', '--no-compiler'];

/** Asks for the callers of `greet` in a process of its own. */
export async function traceApart(repo: ScratchRepository, env = {}) {
  const options = { cwd: repo.root, env: { ...repo.env, ...env } };
  return JSON.parse((await promisify(execFile)(process.execPath, TRACE_GREET, options)).stdout);
}

export function cacheFiles(repo: ScratchRepository) {
  const names = fs.readdirSync(repo.cacheFolder, { recursive: true }) as string[];
  return names.map((name) => path.join(repo.cacheFolder, name));
}

export const indexFile = (repo: ScratchRepository) => cacheFiles(repo).find((file) => file.endsWith('.sqlite'))!;

/** The living processes, as `{ pid, parent, command }`. */
export function processes() {
  const rows = execFileSync('ps', ['-Ao', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent, , ...words]) => ({ pid: Number(pid), parent: Number(parent), command: words.join(' ') }));
}

export const parsersOf = (pid: number) =>
  processes().filter(({ parent, command }) => parent === pid && command.includes('indexing'));
