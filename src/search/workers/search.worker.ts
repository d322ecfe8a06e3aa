/** What a search process does. */
import { messageOf, UsageError } from '../../model/errors.js';
import { reply, serve } from '../../processes/serve.js';
import { planQuery } from '../tasks/plan.js';
import { printSourceTree, trySample } from '../tasks/sample.js';
import { scanFiles } from '../tasks/scan.js';
import type { Reply, Request } from './protocol.js';

const send = reply<Reply>;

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

await serve<Request>(async ({ head: request }) => {
  try {
    send({ type: 'done', output: await perform(request) });
  } catch (error) {
    send({ type: 'error', usage: error instanceof UsageError, message: messageOf(error) });
  }
});
