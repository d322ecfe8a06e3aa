import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { Listing } from '../files/listing.js';
import { readRegularFile, readTextInside, realPathOf } from '../files/read.js';
import { decodeText } from '../files/text.js';
import { Failure, UsageError } from '../model/errors.js';
import { LineIndex } from './line-index.js';

/** The text of an indexed file, whose path is known to stay inside the root. */
export function readIndexedSource(root: string, path: string): string {
  const reading = readRegularFile(join(root, path));
  if (reading && 'bytes' in reading) return decodeText(reading.bytes);
  throw new Failure(reading?.refusal ?? 'it was removed');
}

/** The text of a file inside the root that no rule ignores, as the index would read it. */
export async function readSource(root: string, path: string): Promise<string> {
  const text = readTextInside(root, path);
  if (text === undefined) throw new UsageError(`${path} is not a readable file inside the root`);
  const { files } = await new Listing(root, { includeSubmodules: true }).current();
  const real = realPathOf(join(root, path));
  if (!files.some((file) => join(root, file) === real)) throw new UsageError(`${path} is ignored, so it is not shown.`);
  return text;
}

/** Maps an offset in that text to one in the file as saved, for scripts that cut by it. Only UTF-8 files are mapped. */
export function savedOffsetOf(
  root: string,
  path: string,
  text: string,
  unit: 'utf16' | 'bytes',
): (offset: number) => number {
  const reading = readRegularFile(join(root, path));
  const saved = reading && 'bytes' in reading && isUtf8(reading.bytes) ? reading.bytes.toString('utf8') : text;
  const [lines, savedLines] = [new LineIndex(text), new LineIndex(saved)];
  return (offset) => {
    const { line, col } = lines.positionOf(offset);
    const mark = line === 1 && saved.startsWith('\ufeff') ? 1 : 0;
    const index = savedLines.startOf(line) + mark + col - 1;
    return unit === 'bytes' ? Buffer.byteLength(saved.slice(0, index)) : index;
  };
}
