// Makes random edits to a copy of a repository, and asks a server after each. Now and then it prints the memory of all
// processes, or checks that the export equals a fresh index's.
// node bench/edits.js REPOSITORY [--edits 1000] [--check-every 250] [--seed 1] [--symbol NAME] [--no-compiler]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { CLI, connect, copyTracked, scratchFolder, trackAll } from './support/measure.js';
import { memoryOfTree } from './support/memory.js';
import { RandomEditor } from './support/random-edits.js';

const EDITABLE = /\.([cm]?[jt]sx?|vue|svelte|py|go|rs|java|kts?|cs|cc?|cpp|h|hpp)$|(^|\/)(package|tsconfig)\.json$/;
const MEMORY_EVERY = 100;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    edits: { type: 'string', default: '1000' },
    'check-every': { type: 'string', default: '250' },
    seed: { type: 'string', default: '1' },
    symbol: { type: 'string', default: 'QueryRunner.release' },
    'no-compiler': { type: 'boolean', default: false },
  },
});
if (positionals.length !== 1) throw new Error('Name the folder of one repository.');

const scratch = scratchFolder();
const root = path.join(scratch, 'repository');
const files = copyTracked(positionals[0], root).filter((file) => EDITABLE.test(file));
trackAll(root);
const cache = path.join(scratch, 'cache');
const flags = values['no-compiler'] ? ['--no-compiler'] : [];

function runOn(cacheFolder, command) {
  const env = { ...process.env, TRIGPOINT_CACHE: cacheFolder };
  return execFileSync(process.execPath, [CLI, command, '--root', root, ...flags], { env, maxBuffer: Infinity });
}

function checkAgainstFresh(log) {
  const empty = fs.mkdtempSync(path.join(scratch, 'fresh'));
  const [followed, fresh] = [runOn(cache, 'export'), runOn(empty, 'export')];
  fs.rmSync(empty, { recursive: true });
  if (followed.equals(fresh)) return;
  const kept = fs.mkdtempSync(path.join(os.tmpdir(), 'trigpoint-drift-'));
  fs.writeFileSync(path.join(kept, 'followed.jsonl'), followed);
  fs.writeFileSync(path.join(kept, 'fresh.jsonl'), fresh);
  fs.writeFileSync(path.join(kept, 'edits.txt'), log.join('\n'));
  assert.fail(`The index has drifted from a fresh one. Both exports and the edits are in ${kept}.`);
}

const editor = new RandomEditor(root, files, Number(values.seed));
const log = [];
runOn(cache, 'index');
const server = await connect(root, cache, flags);
let peak = 0;
for (let count = 1; count <= Number(values.edits); count++) {
  log.push(editor.edit());
  await server.ask('trace', { symbol: values.symbol });
  const memory = memoryOfTree(server.pid);
  peak = Math.max(peak, memory);
  if (count % MEMORY_EVERY === 0) console.log(`${count} edits: all processes ${memory} MB, at most ${peak} MB`);
  if (count % Number(values['check-every']) === 0) {
    checkAgainstFresh(log);
    console.log(`${count} edits: the export equals a fresh one`);
  }
}
await server.close();
