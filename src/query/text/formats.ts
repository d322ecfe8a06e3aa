/** From a message as it was printed to the format string that made it. */
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { bestFirst } from '../collections.js';
import { isProse } from '../completeness/occurrences.js';
import { standingOfText } from '../standing.js';
import type { TextLine } from './search.js';

const LITERAL = /"((?:[^"\\]|\\.)*)"|`((?:[^`\\]|\\.)*)`|'((?:[^'\\]|\\.)*)'/g;
/** The value of `key: value` or `key=value`, as catalogues of messages hold them. */
const BARE_VALUE = /^\s*[\w.-]+\s*[:=]\s*([^"'`\s].*)/;
const HOLE = new RegExp(
  [
    String.raw`%(?:\(\w+\)|\d+\$)?[-+#0]*[\d*]*(?:\.[\d*]+)?(?:hh?|ll?|[zj])?[a-zA-Z@]`,
    String.raw`[$#%]?\{+[^{}]*\}+`,
    String.raw`\$\w+`,
    String.raw`\\\([^)]*\)`,
    // Escapes, and the quotes that they stand for, are printed in several ways.
    String.raw`\\[nrt]|[\\"']`,
  ].join('|'),
);
const WORD = /\p{L}{2,}/gu;
const MOST_WORDS = 10;
const LONGEST_LINE = 1000;

/** A format must explain this share of the message's letters, or hold this many of its words. */
const LEAST_SHARE = 0.4;
const ENOUGH_WORDS = 4;
/** Beside the best format, those that explain far less are chance. */
const LEAST_OF_BEST = 0.75;

/** The best first. */
export function formatsOf(graph: Graph, message: string, counts: (file: string) => boolean): TextLine[] {
  const words = bestFirst(new Set(message.match(WORD)), ({ length }) => length).slice(0, MOST_WORDS);
  if (!/\s|\d/.test(message)) return [];
  const needed = words.length > 2 ? 2 : 1;
  const holders = groupBy(
    words.flatMap((word) => graph.filesWithText(word)),
    (file) => file,
  );
  const files = [...holders].flatMap(([file, { length }]) => (length >= needed && counts(file) ? [file] : []));
  const found = files.sort().flatMap((file) =>
    (isProse(file) ? [] : graph.lines(file)).flatMap((source, index) => {
      if (source.length > LONGEST_LINE || words.filter((word) => source.includes(word)).length < needed) return [];
      const score = Math.max(...formatsIn(source).map((parts) => lettersExplained(parts, message)));
      const col = Math.min(...words.map((word) => source.indexOf(word) + 1).filter(Boolean));
      return score > 0 ? [{ file, line: index + 1, col, source, score }] : [];
    }),
  );
  const best = found.reduce((most, { score }) => Math.max(most, score), 0);
  return bestFirst(
    found.filter(({ score }) => score >= best * LEAST_OF_BEST),
    ({ file, score }) => score + (standingOfText(graph, file) === 'source' ? best : 0),
  );
}

/** The fixed parts of each literal of a line, and of all together, since `"user " + id + " left"` is a format too. */
function formatsIn(line: string): string[][] {
  const literals = Array.from(line.matchAll(LITERAL), ([, double, back, single]) => double ?? back ?? single!);
  const each = [...literals, BARE_VALUE.exec(line)?.[1] ?? ''].map((text) => text.split(HOLE));
  return [...each, each.slice(0, -1).flat()];
}

/** How many letters of the message the parts account for; none unless all stand in it, in their order. */
function lettersExplained(parts: readonly string[], message: string): number {
  let end = 0;
  for (const part of parts.map((text) => text.trim())) {
    const start = message.indexOf(part, end);
    if (start === -1) return 0;
    end = start + part.length;
  }
  const fixed = parts.join(' ').match(WORD) ?? [];
  const letters = fixed.join('').length;
  const hasHoles = parts.length > 1;
  const share = letters / (message.match(WORD) ?? []).join('').length;
  const isTelling = share >= LEAST_SHARE ? hasHoles || fixed.length > 1 : fixed.length >= ENOUGH_WORDS;
  return isTelling ? letters : 0;
}
