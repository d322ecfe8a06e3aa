/** From a message as it was printed to the format string that made it. */
import type { Graph } from '../../../model/graph.js';
import { groupBy } from '../../../model/groups.js';
import { bestFirst } from '../../collections.js';
import { isProse } from '../../completeness/occurrences.js';
import { categoryOfText } from '../../category.js';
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
  if (!/\s|\d/.test(message)) return [];
  const words = bestFirst(new Set(message.match(WORD)), ({ length }) => length).slice(0, MOST_WORDS);
  const needed = words.length > 2 ? 2 : 1;
  const holders = groupBy(
    words.flatMap((word) => graph.filesWithText(word)),
    (file) => file,
  );
  const files = [...holders].flatMap(([file, { length }]) => (length >= needed && counts(file) ? [file] : []));
  const found = files.sort().flatMap((file) =>
    (isProse(file) ? [] : graph.lines(file)).flatMap((source, index) => {
      if (source.length > LONGEST_LINE || words.filter((word) => source.includes(word)).length < needed) return [];
      const score = Math.max(
        ...formatsIn(source).map((parts) => lettersExplained(withinMessage(parts, message), message)),
      );
      const col = Math.min(...words.map((word) => source.indexOf(word) + 1).filter(Boolean));
      return score > 0 ? [{ file, line: index + 1, col, source, score }] : [];
    }),
  );
  const best = found.reduce((most, { score }) => Math.max(most, score), 0);
  return bestFirst(
    found.filter(({ score }) => score >= best * LEAST_OF_BEST),
    ({ file, score }) => score + (categoryOfText(graph, file) === 'source' ? best : 0),
  );
}

/** The fixed parts of each literal of a line, and of all together, since `"user " + id + " left"` is a format too. */
function formatsIn(line: string): string[][] {
  const literals = Array.from(line.matchAll(LITERAL), ([, double, back, single]) => double ?? back ?? single!);
  const each = [...literals, BARE_VALUE.exec(line)?.[1] ?? ''].map((text) => text.split(HOLE));
  return [...each, each.slice(0, -1).flat()];
}

/** A message may be quoted in part: from the start of one fixed part, or to the end of one. */
function withinMessage(parts: readonly string[], message: string): readonly string[] {
  const texts = parts.map((part) => part.trim());
  const first = texts.findIndex((text) => text.includes(' ') && message.startsWith(text));
  const last = texts.findLastIndex((text) => text.includes(' ') && message.endsWith(text));
  return parts.slice(Math.max(0, first), last === -1 ? undefined : last + 1);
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
  const words = message.match(WORD) ?? [];
  // Without a hole, a few words are more often a phrase of the question than a message.
  const hasHole = parts.length > 1 || /^\s|\s$/.test(parts[0] ?? '');
  const leastWords = hasHole ? Math.min(2, words.length - 1) : 3;
  const isMost = letters / words.join('').length >= LEAST_SHARE;
  return fixed.length >= (isMost ? leastWords : ENOUGH_WORDS) ? letters : 0;
}
