import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Failure, messageOf } from '../model/errors.js';

const CHUNK_LENGTH = 1 << 18;
const CHUNKS_IN_MEMORY = 64;

/**
 * Holds bytes between a writer that cannot wait (a question runs on one state of the index, without a pause) and a
 * reader that may be slow. What outgrows memory goes to a private temporary file.
 */
export class Spool {
  private chunks: Buffer[] = [];
  private overflow: { folder: string; descriptor: number } | undefined;

  /** Replaces the content. */
  fill(pieces: Iterable<string | Uint8Array>): void {
    this.dispose();
    const pending: Uint8Array[] = [];
    let length = 0;
    for (const piece of pieces) {
      pending.push(typeof piece === 'string' ? Buffer.from(piece) : piece);
      length += piece.length;
      if (length < CHUNK_LENGTH) continue;
      this.store(Buffer.concat(pending.splice(0)));
      length = 0;
    }
    this.store(Buffer.concat(pending));
  }

  async *read(): AsyncGenerator<Uint8Array> {
    yield* this.chunks;
    if (this.overflow === undefined) return;
    for (let position = 0; ;) {
      const chunk = Buffer.allocUnsafe(CHUNK_LENGTH);
      const length = fs.readSync(this.overflow.descriptor, chunk, 0, chunk.length, position);
      if (length === 0) return;
      position += length;
      yield chunk.subarray(0, length);
    }
  }

  dispose(): void {
    this.chunks = [];
    if (this.overflow === undefined) return;
    fs.closeSync(this.overflow.descriptor);
    fs.rmSync(this.overflow.folder, { recursive: true, force: true });
    this.overflow = undefined;
  }

  private store(chunk: Buffer): void {
    if (this.chunks.length < CHUNKS_IN_MEMORY) {
      this.chunks.push(chunk);
      return;
    }
    try {
      this.overflow ??= openOverflow();
      fs.writeFileSync(this.overflow.descriptor, chunk);
    } catch (error) {
      throw new Failure(
        `Cannot buffer the export in ${os.tmpdir()}: ${messageOf(error)}. Set TMPDIR to another folder.`,
      );
    }
  }
}

function openOverflow(): { folder: string; descriptor: number } {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'trigpoint-export-'));
  const descriptor = fs.openSync(path.join(folder, 'spool'), 'w+', 0o600);
  // Where an open file can be deleted, not even a killed process leaves it behind.
  if (process.platform !== 'win32') fs.rmSync(folder, { recursive: true });
  return { folder, descriptor };
}
