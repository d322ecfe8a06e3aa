// A server's first answer, warm questions and a restart on typeorm/typeorm, beside both peers.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { open } from '../../dist/index.js';
import { medianTime, megabytesIn, scratchFolder, trackedFiles } from '../support/measure.js';
import { costOfFirstAnswer, inTurns } from './cost.js';
import { askExactly, CALLER_FILE, remove, Subject, SYMBOL } from './subject.js';

const WARM_RUNS = 41;

export async function measureServer(repository, { codegraph, ttsc }) {
  const subject = new Subject(repository);
  const [codegraphRoot, ttscRoot] = [codegraph, ttsc].map((peer) => peer.prepare(repository, scratchFolder()));
  const askPeer = (server) => server.callers(SYMBOL);
  codegraph.index(codegraphRoot);
  const cold = await inTurns({
    codegraphAnswer: () => costOfFirstAnswer(() => codegraph.connect(codegraphRoot, ['callers']), askPeer),
    ttscAnswer: () => costOfFirstAnswer(() => ttsc.connect(ttscRoot), askPeer),
    answer: () => {
      remove(subject.cache);
      return costOfFirstAnswer(() => subject.connect(), askExactly);
    },
  });
  await subject.indexCold();
  const disk = { trigpoint: megabytesIn(subject.cache), codegraph: megabytesIn(codegraph.indexFolder(codegraphRoot)) };
  const warm = {
    trigpoint: await warmTime(await subject.connect(), askExactly),
    codegraph: await warmTime(await codegraph.connect(codegraphRoot), askPeer),
    codegraphCallers: await warmTime(await codegraph.connect(codegraphRoot, ['callers']), askPeer),
    ttsc: await warmTime(await ttsc.connect(ttscRoot), askPeer),
  };
  const restart = await inTurns({ answer: () => costOfFirstAnswer(() => subject.connect(), askExactly) });
  const freshness = { ...(await checkTimes(subject)), afterEdit: await timeAfterEdit(subject) };
  return { cold, disk, warm, restart: restart.answer, freshness };
}

async function warmTime(server, ask) {
  await ask(server);
  const milliseconds = await medianTime(WARM_RUNS, () => ask(server));
  await server.close();
  return milliseconds;
}

/** The check before every answer, beside a bare `lstat` of each tracked file and folder. */
async function checkTimes({ root, cache }) {
  const files = trackedFiles(root).map((file) => path.join(root, file));
  const folders = new Set([root]);
  for (const file of files) {
    for (let folder = path.dirname(file); !folders.has(folder); folder = path.dirname(folder)) folders.add(folder);
  }
  const entries = [...files, ...folders];
  const trigpoint = await open({ root, cacheFolder: cache, compiler: false });
  await trigpoint.index();
  const check = await medianTime(WARM_RUNS, () => trigpoint.index());
  await trigpoint.close();
  return { check, sweep: await medianTime(WARM_RUNS, () => entries.forEach((entry) => fs.lstatSync(entry))) };
}

async function timeAfterEdit(subject) {
  const file = path.join(subject.root, CALLER_FILE);
  const moveLinesDown = () => fs.writeFileSync(file, `\n${fs.readFileSync(file, 'utf8')}`);
  const server = await subject.connect();
  const before = await askExactly(server, { path: CALLER_FILE });
  const milliseconds = await medianTime(11, () => askExactly(server), moveLinesDown);
  assert.notEqual(await askExactly(server, { path: CALLER_FILE }), before, 'the edits must show');
  await server.close();
  return milliseconds;
}
