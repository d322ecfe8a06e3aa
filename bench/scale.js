// Compares one copy of a repository with ten, each source file made different, without the compiler.
// node bench/scale.js REPOSITORY [SYMBOL_ID]   The default symbol suits typeorm/typeorm.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import {
  CLI,
  connect,
  copyTracked,
  medianTime,
  megabytesIn,
  memoryOfTree,
  scratchFolder,
  trackAll,
} from './support/measure.js';

const [repository, symbol = 'src/query-runner/QueryRunner.ts#QueryRunner.release'] = process.argv.slice(2);
if (repository === undefined) throw new Error('Usage: node bench/scale.js REPOSITORY [SYMBOL_ID]');

const SLASH_COMMENTED = /\.([cm]?[jt]sx?|go|rs|java|cs|cc?|cpp|h|hpp)$/;
const MEMORY_SAMPLE_MS = 500;

function makeCopies(root, count) {
  for (let copy = 0; copy < count; copy++) {
    copyTracked(repository, path.join(root, `copy${copy}`), (file, bytes) => {
      const marker = file.endsWith('.py') ? '#' : SLASH_COMMENTED.test(file) ? '//' : undefined;
      return marker ? Buffer.concat([bytes, Buffer.from(`\n${marker} copy ${copy}\n`)]) : bytes;
    });
  }
  trackAll(root);
}

async function indexCold(root, cache) {
  const start = performance.now();
  const env = { ...process.env, TRIGPOINT_CACHE: cache };
  const child = spawn(process.execPath, [CLI, 'index', '--no-compiler', '--root', root], { env, stdio: 'inherit' });
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, memoryOfTree(child.pid))), MEMORY_SAMPLE_MS);
  const [status] = await once(child, 'exit');
  clearInterval(sampler);
  assert.equal(status, 0);
  return { 'cold index, ms': Math.round(performance.now() - start), 'peak of all processes, MB': peak };
}

async function measure(count) {
  const scratch = scratchFolder();
  const [root, cache] = [path.join(scratch, 'repository'), path.join(scratch, 'cache')];
  makeCopies(root, count);
  const cold = await indexCold(root, cache);
  const server = await connect(root, cache, ['--no-compiler']);
  const ask = async () => assert.match(await server.ask('trace', { symbol: `copy0/${symbol}` }), /\d+ calls? /);
  const first = await medianTime(1, ask);
  const warm = await medianTime(21, ask);
  const serving = memoryOfTree(server.pid);
  await server.close();
  return {
    ...cold,
    'first question, ms': first,
    'warm question, ms': warm,
    'server, MB': serving,
    'on disk, MB': megabytesIn(cache),
  };
}

const [one, ten] = [await measure(1), await measure(10)];
const rows = Object.keys(one).map((name) => [
  name,
  { one: one[name], ten: ten[name], ratio: Number((ten[name] / one[name]).toFixed(1)) },
]);
console.table(Object.fromEntries(rows));
