// A native parser that overflows its stack or runs out of memory takes its whole process with it, and one that hangs
// cannot be stopped. So the parsing thread has a process of its own, in which this thread only keeps watch.
import v8 from 'node:v8';
import { Worker } from 'node:worker_threads';
import { LIMITS } from '../files/limits.js';

function end(): void {
  process.kill(process.pid, 'SIGKILL');
}

function giveUp(cause: string): void {
  process.send!(cause, end);
}

// A walk of a syntax tree calls hundreds of small functions: inlining them costs more than a run of seconds regains.
v8.setFlagsFromString('--no-turbo-inlining');

const resourceLimits = { stackSizeMb: 64, maxYoungGenerationSizeMb: 48 };
new Worker(new URL('./parse.worker.js', import.meta.url), { resourceLimits })
  .on('error', (error: Error) => giveUp(error.message))
  .on('exit', () => giveUp('its thread ended'));

// The parent asks now and then while there is work, so that no timer runs when there is none.
process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send!((user + system) / 1000, () => {});
  if (process.memoryUsage.rss() > LIMITS.parserBytes) giveUp(`it took over ${LIMITS.parserBytes / 2 ** 20} MB`);
});
process.on('disconnect', end);
if (!process.connected) end();
