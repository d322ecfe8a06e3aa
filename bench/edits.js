// Makes random edits to a copy of a repository, with a question after each. Now and then it prints the memory of all
// processes, or checks that the export equals a fresh index's.
// node --expose-gc bench/edits.js REPOSITORY [--edits 1000] [--check-every 250] [--seed 1] [--symbol NAME] [--no-compiler]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { open } from '../dist/index.js';
import { CLI, copyTracked, scratchFolder, trackAll } from './support/measure.js';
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
const trigpoint = await open({ root, cacheFolder: path.join(scratch, 'cache'), compiler: !values['no-compiler'] });

/** In a process of its own, so that it does not count as memory of the one that follows the edits. */
function freshExport() {
  const cache = fs.mkdtempSync(path.join(scratch, 'fresh'));
  const args = [CLI, 'export', '--root', root, ...(values['no-compiler'] ? ['--no-compiler'] : [])];
  const bytes = execFileSync(process.execPath, args, {
    env: { ...process.env, TRIGPOINT_CACHE: cache },
    maxBuffer: Infinity,
  });
  fs.rmSync(cache, { recursive: true });
  return bytes;
}

async function checkAgainstFresh(log) {
  const chunks = [];
  for await (const chunk of trigpoint.exportStream('jsonl')) chunks.push(chunk);
  const [followed, fresh] = [Buffer.concat(chunks), freshExport()];
  if (followed.equals(fresh)) return;
  const kept = fs.mkdtempSync(path.join(os.tmpdir(), 'trigpoint-drift-'));
  fs.writeFileSync(path.join(kept, 'followed.jsonl'), followed);
  fs.writeFileSync(path.join(kept, 'fresh.jsonl'), fresh);
  fs.writeFileSync(path.join(kept, 'edits.txt'), log.join('\n'));
  assert.fail(`The index has drifted from a fresh one. Both exports and the edits are in ${kept}.`);
}

const editor = new RandomEditor(root, files, Number(values.seed));
const log = [];
await trigpoint.ask('trace', { symbol: values.symbol });
for (let count = 1; count <= Number(values.edits); count++) {
  log.push(editor.edit());
  await trigpoint.ask('trace', { symbol: values.symbol });
  if (count % MEMORY_EVERY === 0) {
    globalThis.gc?.();
    const { heapUsed, rss } = process.memoryUsage();
    const [heap, own] = [heapUsed, rss].map((bytes) => Math.round(bytes / 2 ** 20));
    console.log(
      `${count} edits: heap ${heap} MB, this process ${own} MB, all processes ${memoryOfTree(process.pid)} MB`,
    );
  }
  if (count % Number(values['check-every']) === 0) {
    await checkAgainstFresh(log);
    console.log(`${count} edits: the export equals a fresh one`);
  }
}
await trigpoint.close();
