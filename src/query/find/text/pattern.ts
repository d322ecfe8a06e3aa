/** A `/pattern/`, run by an engine whose time grows with the text only. */
import { RE2JS } from 're2js';
import { messageOf, UsageError } from '../../../model/errors.js';
import type { LineTest } from './search.js';

/** The engine takes at most one step for each instruction and character, and a line cannot be left half-way. */
const MOST_INSTRUCTIONS = 2000;
const MOST_STEPS_IN_A_LINE = 20_000_000;

export function compilePattern(source: string, flags: string): LineTest {
  const pattern = compile(source, flags);
  const size = pattern.programSize();
  if (size > MOST_INSTRUCTIONS) throw new UsageError('The pattern is too large. Give its repeats smaller counts.');
  return {
    longestLine: Math.floor(MOST_STEPS_IN_A_LINE / size),
    indexIn(line) {
      if (!pattern.test(line)) return -1;
      const matcher = pattern.matcher(line);
      return matcher.find() ? matcher.start() : 0;
    },
  };
}

function compile(source: string, flags: string): RE2JS {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(source), flags.includes('i') ? RE2JS.CASE_INSENSITIVE : 0);
  } catch (error) {
    const reason = messageOf(error).replace(/^error parsing regexp: /, '');
    throw new UsageError(
      `The pattern is not valid: ${reason}. The syntax is RE2's, without look-around or back-references. To search for the text itself, leave out the slashes.`,
    );
  }
}
