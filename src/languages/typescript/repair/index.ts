import { Lines } from '../../../model/lines.js';
import { failureOffset, parse } from '../syntax/parse.js';
import type { Grammar, Parsed } from '../syntax/parse.js';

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
  const failures: number[] = [];
  for (const parser of parsers) {
    const parsed = parser(text);
    const failure = failureOffset(parsed);
    if (failure === undefined) return parsed;
    failures.push(lines.lineAt(Math.min(failure, text.trimEnd().length)));
  }
  // The grammar that gets to the latest line is the one that the file is written in.
  const chosen = grammar === 'jsx' && /@flow\b/.test(text) ? 1 : failures.indexOf(Math.max(...failures));
  return { ...mend(text, parsers[chosen]!), problem: `syntax error at line ${failures[chosen]}` };
}

/** The file's own grammar, then the others that files with its ending are written in. */
async function parsersFor(grammar: Grammar): Promise<Parser[]> {
  const own: Parser = (text) => parse(text, grammar);
  const other: Parser = (text) => parse(text, grammar === 'tsx' ? 'ts' : 'tsx');
  return grammar === 'jsx' ? [own, (await import('./flow.js')).parseFlow, other] : [own, other];
}
