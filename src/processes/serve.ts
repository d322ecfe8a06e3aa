import fs from 'node:fs';
import { encodeFrame, FrameDecoder, REPLY_DESCRIPTOR, REQUEST_DESCRIPTOR } from './frames.js';
import type { Frame } from './frames.js';

const CHUNK_BYTES = 65_536;

/** Sends at once, so that the parent knows how far the work had come if it then hangs or crashes. */
export function reply<Reply>(head: Reply, blocks: Uint8Array[] = []): void {
  const bytes = encodeFrame({ head, blocks });
  for (let sent = 0; sent < bytes.length;) sent += fs.writeSync(REPLY_DESCRIPTOR, bytes, sent);
}

/** Inside a `Helper`: handles the requests one by one and in order. An error ends the process. */
export async function serve<Request>(handle: (request: Frame<Request>) => Promise<void>): Promise<void> {
  reply('ready');
  const decoder = new FrameDecoder<Request>();
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = fs.readSync(REQUEST_DESCRIPTOR, chunk);
    if (length === 0) return;
    for (const request of decoder.push(chunk.subarray(0, length))) await handle(request);
  }
}
