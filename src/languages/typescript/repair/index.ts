import { Lines } from '../syntax/lines.js';
import { failureOffset, parse } from '../syntax/parse.js';
import type { Grammar, Parsed } from '../syntax/parse.js';
import { conflictOffset, conflictReadings } from './conflicts.js';
import { mend } from './mend.js';
import type { Parser } from './mend.js';

export interface Reading extends Parsed {
  /** Why the tree may be incomplete. */
  problem?: string;
}

/** Reads as much as can be read of a text that is not valid in its own grammar. */
export async function readBroken(text: string, grammar: Grammar): Promise<Reading> {
  const lines = new Lines(text);
  const parsers = await parsersFor(grammar);
  const conflict = conflictOffset(text);
  const conflictProblem = conflict === undefined ? {} : { problem: `merge conflict at line ${lines.lineAt(conflict)}` };
  let best = { text, parser: parsers[0]!, failure: -1 };
  for (const reading of conflict === undefined ? [text] : conflictReadings(text)) {
    for (const parser of parsers) {
      const parsed = parser(reading);
      const failure = failureOffset(parsed);
      if (failure === undefined) return { ...parsed, ...conflictProblem };
      // The grammar that gets to the latest line is the one that the file is written in.
      if (best.failure < 0 || lines.lineAt(failure) > lines.lineAt(best.failure))
        best = { text: reading, parser, failure };
    }
  }
  const parser = grammar === 'jsx' && /@flow\b/.test(text) ? parsers[1]! : best.parser;
  const line = lines.lineAt(Math.min(best.failure, text.trimEnd().length));
  return { ...mend(best.text, parser), problem: `syntax error at line ${line}`, ...conflictProblem };
}

/** The file's own grammar, then the others that files with its ending are written in. */
async function parsersFor(grammar: Grammar): Promise<Parser[]> {
  const own: Parser = (text) => parse(text, grammar);
  const other: Parser = (text) => parse(text, grammar === 'tsx' ? 'ts' : 'tsx');
  return grammar === 'jsx' ? [own, (await import('./flow.js')).parseFlow, other] : [own, other];
}
