import type { Reading } from './repair/index.js';
import { failureOffset, parse } from './syntax/parse.js';
import type { Grammar } from './syntax/parse.js';

/** The syntax tree of a text, or of as much of it as can be read. */
export async function read(text: string, grammar: Grammar): Promise<Reading> {
  const parsed = parse(text, grammar);
  return failureOffset(parsed) === undefined ? parsed : (await import('./repair/index.js')).readBroken(text, grammar);
}
