/** Ends a search process whose parent has died while its main thread is stuck in a query. */
import { workerData } from 'node:worker_threads';

const CHECK_MILLISECONDS = 500;

const { busy, parent } = workerData as { busy: Int32Array; parent: number };

function parentIsAlive(): boolean {
  try {
    process.kill(parent, 0);
    // Outside Windows an orphan gets a new parent, even while the old one lingers as a zombie.
    return process.ppid === parent;
  } catch {
    return false;
  }
}

for (;;) {
  Atomics.wait(busy, 0, 0);
  Atomics.wait(busy, 0, 1, CHECK_MILLISECONDS);
  if (!parentIsAlive()) process.kill(process.pid, 'SIGKILL');
}
