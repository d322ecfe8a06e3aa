// One copy of typeorm/typeorm against ten, each source file made different: 36,000 files.
import assert from 'node:assert/strict';
import path from 'node:path';
import { copyTracked, medianTime, megabytesIn } from '../support/measure.js';
import { memoryOfTree } from '../support/memory.js';
import { inTurns } from './cost.js';
import { Subject, SYMBOL, SYMBOL_FILE } from './subject.js';

function copiesOf(repository, count) {
  return new Subject(repository, (root) => {
    for (let copy = 0; copy < count; copy++) {
      const mark = Buffer.from(`\n// copy ${copy}\n`);
      const change = (file, bytes) => (/\.[cm]?[jt]sx?$/.test(file) ? Buffer.concat([bytes, mark]) : bytes);
      copyTracked(repository, path.join(root, `copy${copy}`), change);
    }
  });
}

export async function measureScale(repository) {
  const [one, ten] = [copiesOf(repository, 1), copiesOf(repository, 10)];
  const symbol = `copy0/${SYMBOL_FILE}#${SYMBOL}`;
  const cold = await inTurns({
    outline: () => ten.runCold(['outline', `copy0/${SYMBOL_FILE}`], /release/),
    trace: () => ten.runCold(['trace', symbol], /\d+ calls\b.*, exact\b/),
    one: () => one.indexCold('--no-compiler'),
    ten: () => ten.indexCold('--no-compiler'),
  });
  const server = await ten.connect('--no-compiler');
  const ask = async () => assert.match(await server.ask('trace', { symbol }), /\d+ calls\b/);
  await ask();
  const warm = await medianTime(21, ask);
  const serving = memoryOfTree(server.pid);
  await server.close();
  return { ...cold, warm, serving, disk: megabytesIn(ten.cache) };
}
