// What the benchmarks share.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { connectTo } from './mcp.js';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

const scratchFolders = [];
process.on('exit', () => scratchFolders.forEach((folder) => fs.rmSync(folder, { recursive: true, force: true })));

/** A folder that is removed when the process ends. */
export function scratchFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'trigpoint-bench-')));
  scratchFolders.push(folder);
  return folder;
}

export function trackedFiles(repository) {
  const listed = execFileSync('git', ['ls-files', '-z'], { cwd: repository, maxBuffer: Infinity }).toString();
  const isFile = (file) => fs.lstatSync(path.join(repository, file), { throwIfNoEntry: false })?.isFile();
  return listed.split('\0').filter((file) => file !== '' && isFile(file));
}

/** Copies the tracked files, so that a benchmark may edit them. Gives their paths. */
export function copyTracked(repository, target, change = (_file, bytes) => bytes) {
  const files = trackedFiles(repository);
  for (const file of files) {
    fs.mkdirSync(path.dirname(path.join(target, file)), { recursive: true });
    fs.writeFileSync(path.join(target, file), change(file, fs.readFileSync(path.join(repository, file))));
  }
  return files;
}

export function trackAll(folder) {
  execFileSync('git', ['init', '-q'], { cwd: folder });
  execFileSync('git', ['add', '-A', '-f'], { cwd: folder, stdio: 'ignore' });
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}

/** The median time of `runs` calls, in milliseconds. `prepare` is not timed. */
export async function medianTime(runs, work, prepare = () => {}) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    await prepare(run);
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return Math.round(median(times));
}

export function megabytesIn(folder) {
  const sizes = fs.readdirSync(folder, { recursive: true }).map((name) => fs.statSync(path.join(folder, name)).size);
  return Math.round(sizes.reduce((sum, size) => sum + size, 0) / 1e6);
}

/** A real MCP client on a new Trigpoint server. */
export function connect(root, cacheFolder, flags = []) {
  return connectTo(trigpointCommand(['serve', '--root', root, ...flags], cacheFolder));
}

export function trigpointCommand(args, cacheFolder) {
  return { command: process.execPath, args: [CLI, ...args], env: { ...process.env, TRIGPOINT_CACHE: cacheFolder } };
}
