import { readTextInside } from '../files/read.js';
import { UsageError } from '../model/errors.js';

/** The text of a file as the index reads it. */
export function readSource(root: string, path: string): string {
  const text = readTextInside(root, path);
  if (text === undefined) throw new UsageError(`${path} is not a readable file inside the root`);
  return text;
}
