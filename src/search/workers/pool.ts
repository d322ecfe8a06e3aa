import os from 'node:os';
import type { Report, Tasks } from './protocol.js';
import { SearchProcess } from './search-process.js';

/** How many processes one search uses. */
export const WORKERS = Math.min(os.availableParallelism(), 6);

/** One more, so that a runaway search does not hold up the next. */
const MOST_RUNNING = WORKERS + 1;
const IDLE_MILLISECONDS = 120_000;

const idle: SearchProcess[] = [];
const waiting: (() => void)[] = [];
let running = 0;
let idleTimer: NodeJS.Timeout | undefined;

function stopIdle(): void {
  for (const worker of idle.splice(0)) worker.stop();
}

async function takeTurn(): Promise<void> {
  if (running < MOST_RUNNING) running++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
}

function endTurn(): void {
  const next = waiting.shift();
  if (next) next();
  else running--;
  clearTimeout(idleTimer);
  idleTimer = setTimeout(stopIdle, IDLE_MILLISECONDS).unref();
}

function takeWorker(): SearchProcess {
  for (let worker = idle.pop(); worker; worker = idle.pop()) if (worker.alive) return worker;
  return new SearchProcess();
}

/** Runs a task in a worker, which is killed if the signal ends the wait. */
export async function runTask<Kind extends keyof Tasks>(
  kind: Kind,
  input: Tasks[Kind]['input'],
  { signal, report }: { signal?: AbortSignal; report?: Report } = {},
): Promise<Tasks[Kind]['output']> {
  await takeTurn();
  let worker: SearchProcess | undefined;
  const stop = (): void => worker?.stop();
  try {
    signal?.throwIfAborted();
    worker = takeWorker();
    signal?.addEventListener('abort', stop);
    return await worker.run(kind, input, report);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener('abort', stop);
    if (worker?.alive) idle.push(worker);
    endTurn();
  }
}
