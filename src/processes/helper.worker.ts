// The main thread of a `Helper`. The work runs in another thread, so this one can end the process whatever that does.
import { Worker } from 'node:worker_threads';
import { tuneProcess } from './tuning.js';

const [name, mostBytes] = [process.argv[2], Number(process.argv[3])];

function end(): void {
  process.kill(process.pid, 'SIGKILL');
}

function giveUp(cause: string): void {
  process.send!(cause, end);
}

tuneProcess();

const resourceLimits = { stackSizeMb: 64, maxYoungGenerationSizeMb: 48 };
new Worker(new URL(`./${name}.worker.js`, import.meta.url), { resourceLimits })
  .on('error', (error: Error) => giveUp(error.message))
  .on('exit', () => giveUp('its thread ended'));

process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send!((user + system) / 1000, () => {});
  if (process.memoryUsage.rss() > mostBytes) giveUp(`it took over ${mostBytes / 2 ** 20} MB`);
});
process.on('disconnect', end);
if (!process.connected) end();
