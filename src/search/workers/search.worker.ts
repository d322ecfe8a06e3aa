/** The main module of a search process. */
import { Worker } from 'node:worker_threads';
import { messageOf, UsageError } from '../../model/errors.js';
import { planQuery } from '../tasks/plan.js';
import { printSourceTree, trySample } from '../tasks/sample.js';
import { scanFiles } from '../tasks/scan.js';
import type { Reply, Request } from './protocol.js';

function send(reply: Reply): void {
  process.send!(reply);
}

async function perform({ kind, input }: Request): Promise<unknown> {
  send({ type: 'step' });
  switch (kind) {
    case 'plan':
      return planQuery(input, input.grammars);
    case 'scan':
      return scanFiles(input, send);
    case 'sample':
      return trySample(input, send);
    case 'tree':
      return printSourceTree(input);
    case 'lenient':
      return (await import('../selector/parse.js')).withoutUnknownTypes(input.query);
    case 'explain':
      return (await import('../selector/explain.js')).explainSelector(input.query);
  }
}

async function serve(request: Request): Promise<void> {
  try {
    send({ type: 'done', output: await perform(request) });
  } catch (error) {
    send({ type: 'error', usage: error instanceof UsageError, message: messageOf(error) });
  }
}

new Worker(new URL('./watchdog.worker.js', import.meta.url), { workerData: process.ppid });
process.on('message', (request) => void serve(request as Request));
process.on('disconnect', () => process.exit());
