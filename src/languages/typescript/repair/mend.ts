// A parser gives no tree for a text with a syntax error, so the text is changed until it parses.
import { blank } from '../../shared/blank.js';
import { movePositions } from '../syntax/fragments.js';
import { failureOffset } from '../syntax/parse.js';
import type { Parsed } from '../syntax/parse.js';
import { largeChanges, smallChanges } from './changes.js';
import type { Draft } from './changes.js';

/** The number of characters that may be parsed in the search for the smallest change. */
const BUDGET = 20_000_000;
const MOST_ROUNDS = 30;

/** A small change has mended an error if the parser then gets at least this many characters further. */
const REAL_PROGRESS = 200;

export type Parser = (text: string) => Parsed;

interface Attempt {
  draft: Draft;
  parsed: Parsed;
  /** Where parsing fails now, as an offset of the draft, and as one of the original. */
  failure: number | undefined;
  reach: number;
}

export function mend(text: string, parser: Parser): Parsed {
  let spent = 0;
  const attempt = (draft: Draft): Attempt => {
    spent += draft.text.length;
    const parsed = parser(draft.text);
    const failure = failureOffset(parsed);
    return { draft, parsed, failure, reach: failure === undefined ? Infinity : originalOffset(draft, failure) };
  };
  const furthest = (best: Attempt, drafts: Iterable<Draft>, enough: number): Attempt => {
    for (const draft of drafts) {
      if (best.reach >= enough || spent > BUDGET) break;
      const next = attempt(draft);
      if (next.reach > best.reach) best = next;
    }
    return best;
  };
  let current = attempt({ text, insertions: [] });
  for (let round = 0; current.failure !== undefined && round < MOST_ROUNDS; round++) {
    const small = furthest(current, smallChanges(current.draft, current.failure), Infinity);
    const best = furthest(small, largeChanges(current.draft, current.failure), current.reach + REAL_PROGRESS);
    if (best === current) break;
    current = best;
  }
  if (current.failure !== undefined) current = attempt({ text: withoutBrokenStatements(text, parser), insertions: [] });
  const { draft, parsed } = current;
  if (draft.insertions.length > 0) {
    movePositions([parsed.program.body, parsed.comments], (offset) => originalOffset(draft, offset));
  }
  return parsed;
}

function originalOffset({ insertions }: Draft, offset: number): number {
  return insertions.reduceRight(
    (at, insertion) => (at <= insertion.offset ? at : Math.max(insertion.offset, at - insertion.text.length)),
    offset,
  );
}

/** The last resort: keeps the top-level statements that parse by themselves. */
function withoutBrokenStatements(text: string, parser: Parser): string {
  const pieces = text.split(/^(?=[\w$@]|\/\*)/m);
  return pieces.map((piece) => (failureOffset(parser(piece)) === undefined ? piece : blank(piece))).join('');
}
