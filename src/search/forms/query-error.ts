import { distance } from 'fastest-levenshtein';
import { UsageError } from '../../model/errors.js';
import { LineIndex } from '../line-index.js';

const EXCERPT_WIDTH = 50;

/** A query that is malformed for a grammar. */
export class QueryError extends UsageError {
  /** The query may have been meant as a code pattern. */
  mayBeCode = false;

  /** `progress` says how well the grammar fitted: of the errors of several grammars, the highest is shown. */
  constructor(
    message: string,
    readonly progress = 0,
  ) {
    super(message);
  }
}

/** The cause with its position, and a caret under the place. */
export function describeFault(what: string, query: string, offset: number, cause: string): string {
  const lines = new LineIndex(query);
  const { line, col } = lines.positionOf(offset);
  const from = Math.max(0, col - 1 - EXCERPT_WIDTH);
  const excerpt = lines.line(line).slice(from, col + EXCERPT_WIDTH);
  const place = lines.count > 1 ? `line ${line}, column ${col}` : `column ${col}`;
  return `Malformed ${what} at ${place}: ${cause}\n  ${excerpt}\n  ${' '.repeat(col - 1 - from)}^`;
}

/** The known words that are most like a wrong one, and how far off the best is. */
export function nearestWords(word: string, known: Iterable<string>): { words: string[]; distance: number } {
  const plain = (text: string): string => text.toLowerCase().replaceAll('_', '');
  const wanted = plain(word);
  const ranked = [...new Set(known)]
    .map((candidate) => {
      const edits = distance(wanted, plain(candidate));
      // `call` is far from `call_expression` in edits, and near in meaning.
      const contains = plain(candidate).includes(wanted);
      return { candidate, cost: contains ? Math.min(edits, 2 + edits / 100) : edits };
    })
    .sort((a, b) => a.cost - b.cost);
  const least = ranked[0]?.cost ?? word.length;
  const close = ranked.slice(0, 4).filter(({ cost }) => cost <= least + 1);
  return { words: close.map(({ candidate }) => candidate), distance: least };
}
