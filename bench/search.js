// Compares `search` in a running server with the ast-grep command: results and time.
//   AST_GREP=/path/to/ast-grep node bench/search.js REPOSITORY
// The patterns suit a TypeScript repository such as typeorm/typeorm.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { connectTo } from './support/mcp.js';
import { CLI, median } from './support/measure.js';

const RUNS = 5;
const PATTERNS = [
  '$Q.release()',
  'console.log($$$ARGS)',
  'throw new TypeORMError($$$)',
  'await Promise.all($X)',
  '$A ? $A : $B',
  '$X as any',
  'JSON.stringify($V)',
  'try { $$$ } finally { $$$ }',
  '$LIST.filter($F).map($G)',
  'typeof $X === "function"',
];
const SELECTOR_FOR_EVERY_FILE = 'CallExpression[arguments.length>5]';

if (!process.argv[2]) {
  console.error('Usage: AST_GREP=/path/to/ast-grep node bench/search.js REPOSITORY');
  process.exit(2);
}
const root = path.resolve(process.argv[2]);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'trigpoint-bench-'));
const envWith = (cache) => ({ ...process.env, TRIGPOINT_CACHE: path.join(scratch, cache) });
const OUTPUT = { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 30 };

function trigpoint(cache, ...args) {
  return execFileSync(process.execPath, [CLI, ...args, '--root', root, '--no-compiler'], {
    ...OUTPUT,
    env: envWith(cache),
  });
}

function astGrep(pattern, ...flags) {
  const run = spawnSync(
    process.env.AST_GREP ?? 'ast-grep',
    ['run', '--pattern', pattern, '--json=compact', ...flags],
    OUTPUT,
  );
  if (run.error) throw new Error(`Install @ast-grep/cli, and name its binary in AST_GREP: ${run.error.message}`);
  return JSON.parse(run.stdout);
}

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Takes turns, so that both meet the same load. */
async function sideBySide(ours, theirs, runs) {
  const times = { ours: [], theirs: [] };
  for (let run = 0; run < runs; run++) {
    times.ours.push(await seconds(ours));
    times.theirs.push(await seconds(() => theirs(run)));
  }
  const [first, own, other] = [times.ours[0], median(times.ours), median(times.theirs)];
  return `${own.toFixed(2)} s (first run ${first.toFixed(2)} s) against ${other.toFixed(2)} s: ${(own / other).toFixed(2)} times`;
}

function agrees(pattern) {
  const { items } = JSON.parse(trigpoint('warm', 'search', pattern, '--lang', 'js', '--json'));
  const ours = items.map(({ file, line, col }) => `${file}:${line}:${col}`);
  const theirs = astGrep(pattern, '--no-ignore', 'hidden')
    .filter(({ language }) => ['TypeScript', 'Tsx', 'JavaScript'].includes(language))
    .map(({ file, range, lines }) => {
      // ast-grep counts characters, and Trigpoint UTF-16 units.
      const col = [...lines].slice(0, range.start.column).join('').length + 1;
      return `${file.replaceAll('\\', '/')}:${range.start.line + 1}:${col}`;
    });
  const same = ours.sort().join() === theirs.sort().join();
  console.log(
    `${same ? 'same     ' : 'DIFFERENT'} ${String(ours.length).padStart(5)} ${String(theirs.length).padStart(5)}  ${pattern}`,
  );
  for (const place of ours.filter((one) => !theirs.includes(one)).slice(0, 5)) console.log(`  only here: ${place}`);
  for (const place of theirs.filter((one) => !ours.includes(one)).slice(0, 5)) console.log(`  only there: ${place}`);
  return same;
}

async function compareTimes() {
  const args = [CLI, 'serve', '--root', root, '--no-compiler'];
  const client = await connectTo({ command: process.execPath, args, env: envWith('warm') });
  const search = (query) => client.ask('search', { query });
  try {
    // Another query starts the workers.
    await search('$X.unshift($$$)');
    const [pattern] = PATTERNS;
    console.log(
      `${pattern} beside ast-grep: ${await sideBySide(
        () => search(pattern),
        () => astGrep(pattern),
        RUNS,
      )}`,
    );
    const selector = await sideBySide(
      () => search(SELECTOR_FOR_EVERY_FILE),
      (run) => trigpoint(`cold-${run}`, 'index'),
      3,
    );
    console.log(`${SELECTOR_FOR_EVERY_FILE} beside a cold index --no-compiler: ${selector}`);
  } finally {
    await client.close();
  }
}

try {
  console.log('          ours  ast-grep');
  if (!PATTERNS.map(agrees).every(Boolean)) process.exitCode = 1;
  await compareTimes();
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
