/** A thread that ends the engine once its parent has died, even while its main thread is stuck in a query. */
import { workerData } from 'node:worker_threads';

const CHECK_MILLISECONDS = 500;

const parent = workerData as number;

function parentIsAlive(): boolean {
  try {
    process.kill(parent, 0);
    // Outside Windows an orphan gets a new parent, even while the old one lingers as a zombie.
    return process.ppid === parent;
  } catch {
    return false;
  }
}

setInterval(() => {
  if (!parentIsAlive()) process.kill(process.pid, 'SIGKILL');
}, CHECK_MILLISECONDS);
