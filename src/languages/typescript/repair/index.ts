import { Lines } from '../syntax/lines.js';
import { failureOffset, parse } from '../syntax/parse.js';
import type { Grammar, Parsed } from '../syntax/parse.js';
import { conflictOffset, conflictReadings } from './conflicts.js';
import { mend } from './mend.js';

export interface Reading extends Parsed {
  /** Why the tree may be incomplete. */
  problem?: string;
}

/** Reads as much as can be read of a text that the parser gave up on at `failure`. */
export async function readBroken(text: string, grammar: Grammar, failure: number): Promise<Reading> {
  const lines = new Lines(text);
  const conflict = conflictOffset(text);
  const readings = conflict === undefined ? [text] : conflictReadings(text);
  const conflictProblem = conflict === undefined ? {} : { problem: `merge conflict at line ${lines.lineAt(conflict)}` };
  for (const reading of readings) {
    const parsed = await readWhole(reading, grammar);
    if (parsed) return { ...parsed, ...conflictProblem };
  }
  // TSX can read most of Flow, and more of a half-typed file is lost if its annotations count as errors.
  const wider = grammar === 'jsx' && (failureOffset(parse(text, 'tsx')) ?? 0) > failure ? 'tsx' : grammar;
  const line = lines.lineAt(failureOffset(parse(text, wider)) ?? failure);
  return { ...mend(readings[1] ?? text, wider), problem: `syntax error at line ${line}`, ...conflictProblem };
}

/** Tries the grammars that files with this ending are also written in. */
async function readWhole(text: string, grammar: Grammar): Promise<Parsed | undefined> {
  const own = parse(text, grammar);
  if (failureOffset(own) === undefined) return own;
  const flow = grammar === 'jsx' ? (await import('./flow.js')).parseFlow(text) : undefined;
  if (flow) return flow;
  const other = parse(text, grammar === 'tsx' ? 'ts' : 'tsx');
  return failureOffset(other) === undefined ? other : undefined;
}
