// What a helper of the pool does. The resolver and the store are loaded only when there is something to link.
import { reply, serve } from '../processes/serve.js';
import { extract } from './facts/extract.js';
import type { Reply, Request } from './pool.js';

await serve<Request>(async ({ head, blocks: [bytes] }) => {
  if ('link' in head) return reply<Reply>('done', (await import('./links/link-job.js')).runLinkJob(head.link));
  const result = await extract({ ...head.parse, bytes: bytes! });
  if ('refusal' in result) reply<Reply>(result);
  else reply<Reply>('done', [result.facts.outline, result.facts.bodies, result.facts.text]);
});
