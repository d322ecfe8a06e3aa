import fs from 'node:fs';
import { extract } from './extract.js';
import { encodeFrame, FrameDecoder, JOB_DESCRIPTOR, RESULT_DESCRIPTOR } from './frames.js';
import type { Frame } from './frames.js';
import type { JobHead, ResultHead } from './parse-job.js';

const CHUNK_BYTES = 65_536;

function send(frame: Frame<ResultHead>): void {
  const bytes = encodeFrame(frame);
  for (let sent = 0; sent < bytes.length;) sent += fs.writeSync(RESULT_DESCRIPTOR, bytes, sent);
}

// Jobs are answered one by one and in order, so the pool knows which file a crash belongs to. An error ends the thread.
send({ head: 'ready', blocks: [] });
const decoder = new FrameDecoder<JobHead>();
for (;;) {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const length = fs.readSync(JOB_DESCRIPTOR, chunk);
  if (length === 0) break;
  for (const { head, blocks } of decoder.push(chunk.subarray(0, length))) {
    const result = await extract({ ...head, bytes: blocks[0]! });
    if ('refusal' in result) send({ head: result, blocks: [] });
    else send({ head: 'facts', blocks: [result.facts.outline, result.facts.bodies, result.facts.text] });
  }
}
