/** A helper reads requests from one descriptor and writes replies to another, clear of anything a parser prints. */
export const REQUEST_DESCRIPTOR = 3;
export const REPLY_DESCRIPTOR = 4;

/** A message on a pipe: a small JSON head, and blocks of bytes. */
export interface Frame<Head> {
  head: Head;
  blocks: Uint8Array[];
}

/** The length of the rest, then each part behind its length. */
export function encodeFrame<Head>({ head, blocks }: Frame<Head>): Buffer {
  const parts = [Buffer.from(JSON.stringify(head)), ...blocks];
  const frame = Buffer.allocUnsafe(parts.reduce((sum, part) => sum + 4 + part.length, 4));
  let position = frame.writeUInt32LE(frame.length - 4);
  for (const part of parts) {
    position = frame.writeUInt32LE(part.length, position);
    frame.set(part, position);
    position += part.length;
  }
  return frame;
}

/** Puts frames together from the chunks of a stream. */
export class FrameDecoder<Head> {
  private chunks: Buffer[] = [];
  private length = 0;
  private needed = 4;

  /** The frames that this chunk completes. Their blocks are views of the chunks. */
  push(chunk: Buffer): Frame<Head>[] {
    this.chunks.push(chunk);
    this.length += chunk.length;
    if (this.length < this.needed) return [];
    let rest = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    const frames: Frame<Head>[] = [];
    for (;;) {
      this.needed = rest.length < 4 ? 4 : 4 + rest.readUInt32LE();
      if (rest.length < this.needed) break;
      frames.push(decodeFrame(rest.subarray(4, this.needed)));
      rest = rest.subarray(this.needed);
    }
    this.chunks = rest.length === 0 ? [] : [rest];
    this.length = rest.length;
    return frames;
  }
}

function decodeFrame<Head>(bytes: Buffer): Frame<Head> {
  const parts: Buffer[] = [];
  for (let position = 0; position < bytes.length;) {
    const end = position + 4 + bytes.readUInt32LE(position);
    parts.push(bytes.subarray(position + 4, end));
    position = end;
  }
  return { head: JSON.parse(parts[0]!.toString()) as Head, blocks: parts.slice(1) };
}
