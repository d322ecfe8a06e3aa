import { fork } from 'node:child_process';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../model/errors.js';
import type { ParseJob, ParseResult } from './parse-job.js';

/** A place where files are parsed, one after another. */
export interface ParseHost {
  send(job: ParseJob): void;
  /** Whether it keeps this process alive. */
  hold(held: boolean): void;
  stop(): void;
}

export interface HostListener {
  onResult(result: ParseResult): void;
  onDeath(cause: string): void;
}

export type StartHost = (listener: HostListener) => ParseHost;

/** A native parser that overflows its stack takes the whole process with it. Only the part in use takes memory. */
const STACK_MB = 256;

export const startThread: StartHost = ({ onResult, onDeath }) => {
  const worker = new Worker(new URL('./parse.worker.js', import.meta.url), {
    execArgv: [],
    resourceLimits: { stackSizeMb: STACK_MB, maxOldGenerationSizeMb: 2_048 },
  });
  worker.on('message', onResult);
  worker.on('error', (error) => onDeath(messageOf(error)));
  worker.on('exit', (code) => onDeath(`exit code ${code}`));
  return {
    send: (job) => worker.postMessage(job),
    hold: (held) => (held ? worker.ref() : worker.unref()),
    stop: () => void worker.terminate(),
  };
};

/** For files large enough to overflow even that stack. */
export const startProcess: StartHost = ({ onResult, onDeath }) => {
  const child = fork(new URL('./parse-apart.worker.js', import.meta.url), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  child.on('message', (message: ParseResult | string) =>
    typeof message === 'string' ? onDeath(message) : onResult(message),
  );
  child.on('error', (error) => onDeath(messageOf(error)));
  child.on('exit', (code, signal) => onDeath(signal ?? `exit code ${code}`));
  return {
    send: (job) => child.send(job),
    hold: (held) => [child, child.channel].forEach((handle) => (held ? handle?.ref() : handle?.unref())),
    stop: () => child.kill('SIGKILL'),
  };
};
