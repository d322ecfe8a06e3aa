import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPathOf } from './read.js';
import { endingOfScript, hasNoEnding, LONGEST_FIRST_LINE } from './shebang.js';
import { statusOf } from './stamp.js';

/** Why a file that was refused must be listed as skipped; nothing if no code is lost with it. */
export function whatIsLost(
  root: string,
  file: string,
  refusal: string,
  isSource: (path: string) => boolean,
): string | undefined {
  const absolute = path.join(root, file);
  const real = realPathOf(absolute);
  const target = real === undefined ? undefined : statusOf(real);
  if (real !== undefined && !isInside(root, real)) {
    return target?.isDirectory() ? 'a link to a folder outside the root' : refusal;
  }
  if (target?.isDirectory()) return undefined;
  if (real === undefined || !target?.isFile()) return hasNoEnding(file) ? undefined : refusal;
  // What a link leads to inside the root is indexed where it is.
  if (real !== absolute && (isSource(real) || (hasNoEnding(path.basename(real)) && hasNoEnding(file))))
    return undefined;
  return !hasNoEnding(file) || mayBeScript(real) ? refusal : undefined;
}

function mayBeScript(absolute: string): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(absolute, 'r');
    const head = Buffer.alloc(LONGEST_FIRST_LINE);
    return endingOfScript(head.subarray(0, fs.readSync(descriptor, head))) !== undefined;
  } catch {
    return true;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
