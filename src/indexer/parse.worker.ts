import { parentPort } from 'node:worker_threads';
import { extract } from './extract.js';
import type { ParseJob } from './parse-job.js';

let queue = Promise.resolve();

// Jobs are answered in order, so the pool knows which one a crash belongs to. A rejection ends the thread.
parentPort!.on('message', (job: ParseJob) => {
  queue = queue.then(async () => {
    const result = await extract(job);
    const parts =
      'facts' in result ? Object.values(result.facts).map((part: Uint8Array) => part.buffer as ArrayBuffer) : [];
    parentPort!.postMessage(result, parts);
  });
});
