import { fork, type ChildProcess } from 'node:child_process';

let early: ChildProcess | undefined;

function forkEngine(): ChildProcess {
  return fork(new URL('./engine.worker.js', import.meta.url), { stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
}

/** Lets the first engine load while the server does. It opens nothing before the first question. */
export function launchEarly(): void {
  // After a failure, the next launch meets the same fault and reports it.
  early = forkEngine().on('error', () => {});
}

export function launch(): ChildProcess {
  const child = early?.connected ? early : forkEngine();
  early = undefined;
  return child;
}
