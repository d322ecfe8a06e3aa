// Times questions to a server through a real MCP client: cold, warm, after an edit, and after a restart.
// node bench/freshness.js REPOSITORY [SYMBOL FILE]   The defaults suit typeorm/typeorm. FILE is edited in a copy.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { connect, copyTracked, medianTime, megabytesIn, scratchFolder, trackAll } from './support/measure.js';

const [repository, symbol = 'QueryRunner.release', file = 'src/entity-manager/EntityManager.ts'] =
  process.argv.slice(2);
if (repository === undefined) throw new Error('Usage: node bench/freshness.js REPOSITORY [SYMBOL FILE]');

const scratch = scratchFolder();
const [root, cache] = [path.join(scratch, 'repository'), path.join(scratch, 'cache')];
copyTracked(repository, root);
trackAll(root);

let server;
const start = async () => (server = await connect(root, cache));
const stop = () => server?.close();

async function ask(args = {}) {
  const text = await server.ask('trace', { symbol, ...args });
  assert.doesNotMatch(text, /Ask again|compiler failed/, 'the answer must be complete');
  return text;
}

async function forget() {
  await stop();
  fs.rmSync(cache, { recursive: true, force: true });
}

/** Moves every line of the file down by one. */
function edit() {
  fs.writeFileSync(path.join(root, file), `\n${fs.readFileSync(path.join(root, file), 'utf8')}`);
}

const figures = {};
figures['cold start to the first exact answer, ms'] = await medianTime(3, () => start().then(() => ask()), forget);
figures['warm question, ms'] = await medianTime(41, () => ask());

const before = await ask({ path: file });
figures['exact answer after a one-file edit, ms'] = await medianTime(11, () => ask(), edit);
assert.notEqual(await ask({ path: file }), before, `${file} must call ${symbol}, and its edits must show`);

figures['restart to the first exact answer, ms'] = await medianTime(5, () => start().then(() => ask()), stop);
await stop();
figures['index on disk, MB'] = megabytesIn(cache);
console.table(figures);
