import crypto from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { LIMITS } from './limits.js';
import { stampOf, statusOf } from './stamp.js';
import type { Stamp } from './stamp.js';
import { decodeText } from './text.js';

type Reading = { stamp: Stamp; bytes: Buffer } | { stamp: Stamp; refusal: string };

/** Should the file be swapped after it was looked at, a pipe must not block and a link must not lead elsewhere. */
const OPEN_FLAGS = fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0) | (fs.constants.O_NOFOLLOW ?? 0);

/** Reads a regular file, never through a link at its end. Gives nothing when there is no such file. */
export function readRegularFile(absolute: string): Reading | undefined {
  const status = statusOf(absolute);
  if (status === undefined && absolute.includes('\ufffd')) return { stamp: null, refusal: 'its name is not UTF-8' };
  if (status === undefined || status.isDirectory()) return undefined;
  const stamp = stampOf(status);
  if (status.isSymbolicLink()) return { stamp, refusal: 'a symbolic link' };
  if (!status.isFile()) return { stamp, refusal: 'not a regular file' };
  if (status.size > LIMITS.fileBytes) return { stamp, refusal: `larger than ${LIMITS.fileBytes / 2 ** 20} MB` };
  try {
    return { stamp, bytes: readBytes(absolute, status.size) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    // A change of permissions shows in the stamp; any other cause may pass by itself.
    return { stamp: code === 'EACCES' ? stamp : null, refusal: `could not be read (${code})` };
  }
}

function readBytes(absolute: string, size: number): Buffer {
  const descriptor = fs.openSync(absolute, OPEN_FLAGS);
  try {
    const bytes = Buffer.allocUnsafeSlow(size);
    let filled = 0;
    while (filled < size) {
      const count = fs.readSync(descriptor, bytes, filled, size - filled, filled);
      if (count === 0) return bytes.subarray(0, filled);
      filled += count;
    }
    return bytes;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The text of a regular file anywhere, through links. Not for paths that a repository or a question supplies. */
export function readText(absolute: string): string | undefined {
  const real = realPathOf(absolute);
  const reading = real === undefined ? undefined : readRegularFile(real);
  return reading && 'bytes' in reading ? decodeText(reading.bytes) : undefined;
}

/** The text of a file, unless its path or a link on the way leaves the root. */
export function readTextInside(root: string, relative: string): string | undefined {
  const real = realPathOf(path.resolve(root, relative));
  return real !== undefined && isInside(root, real) ? readText(real) : undefined;
}

export function realPathOf(absolute: string): string | undefined {
  try {
    return fs.realpathSync.native(absolute);
  } catch {
    return undefined;
  }
}

export function isInside(root: string, absolute: string): boolean {
  const relative = path.relative(root, absolute);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

export function digestOf(content: string | Uint8Array): string {
  return crypto.hash('sha256', content, 'hex').slice(0, 32);
}
