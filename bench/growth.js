// Does ten times the code cost about ten times the work? Runs one command on each shape of code at N and at 10 N, with a
// cold cache, and exits 1 if the CPU seconds of any grow more than twelvefold. Needs GNU time and timeout.
// Usage: node bench/growth.js [SHAPE...]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { SHAPES } from './growth/shapes.js';

const trigpoint = [process.execPath, fileURLToPath(new URL('../dist/cli.js', import.meta.url))];
const MOST_GROWTH = 12;
const TIMEOUT_SECONDS = 180;

/** The CPU seconds of one run. TypeScript's checker is left out, since its growth is not ours to mend. */
function measure(command, content) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'growth-'));
  const [root, cache, report] = ['repo', 'cache', 'time'].map((name) => path.join(scratch, name));
  try {
    for (const [file, text] of Object.entries(content)) {
      fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
      fs.writeFileSync(path.join(root, file), text);
    }
    const timed = [
      'timeout',
      '-k',
      '5',
      `${TIMEOUT_SECONDS}`,
      ...trigpoint,
      ...command,
      '--no-compiler',
      '--root',
      root,
    ];
    // A question must not be answered early, from half an index.
    const env = { ...process.env, TRIGPOINT_CACHE: cache, TRIGPOINT_PATIENCE_MS: `${2000 * TIMEOUT_SECONDS}` };
    const { error, status, stderr } = spawnSync('time', ['-q', '-o', report, '-f', '%U %S', ...timed], {
      env,
      encoding: 'utf8',
    });
    if (error) throw error;
    const [user, system] = fs.readFileSync(report, 'utf8').split(' ').map(Number);
    const fault =
      status === 124 || status === 137
        ? `stopped after ${TIMEOUT_SECONDS} s`
        : `exit ${status}: ${stderr.split('\n')[0]}`;
    return { seconds: user + system, fault: status === 0 ? undefined : fault };
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHAPES);
const unknown = names.find((name) => !Object.hasOwn(SHAPES, name));
if (unknown !== undefined) {
  console.error(`There is no shape ${unknown}. Shapes: ${Object.keys(SHAPES).join(', ')}`);
  process.exit(2);
}

const printRow = (name, cells, note = '') =>
  console.log(`${name.padEnd(20)}${cells.map((cell) => `${cell}`.padStart(10)).join('')}  ${note}`.trimEnd());
printRow('shape', ['N', 's at N', 's at 10N', 'ratio']);
const failed = names.filter((name) => {
  const [n, command, generate] = SHAPES[name];
  const [small, large] = [n, 10 * n].map((size) => measure(command, generate(size)));
  const ratio = large.seconds / small.seconds;
  const fault = small.fault ?? large.fault;
  printRow(name, [n, small.seconds.toFixed(2), large.seconds.toFixed(2), ratio.toFixed(1)], fault);
  return fault !== undefined || ratio > MOST_GROWTH;
});
console.log(
  `${names.length - failed.length} of ${names.length} shapes grow at most ${MOST_GROWTH}-fold${failed.length > 0 ? `; not: ${failed.join(', ')}` : ''}`,
);
process.exit(failed.length > 0 ? 1 : 0);
