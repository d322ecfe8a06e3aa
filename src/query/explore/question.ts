/** Takes a question apart into the words and names that can be looked for. */
import { wordsOf } from '../naming/symbol-names.js';
import { isKnownByInitials, isLayer, otherSpellingsOf, STOP_WORDS, stemOf, stemsOf } from './lexicon.js';

export interface Question {
  /** Stem to the word as it was written. */
  words: Map<string, string>;
  /** The stems that count for less than a word: a part of one, such as `GraphQL`, or an aspect. */
  shares: Map<string, number>;
  /** What code may write for several words in a row, to their stems: `threadpool`, or `sse` for server-sent events. */
  contractions: Map<string, string[]>;
  /** Words that stand in a row. */
  pairs: string[];
  /** Other ways to write the words: joined, split, by initials, or in short. */
  variants: string[];
  /** The words that have a capital within a sentence, such as `kafka`. */
  properNames: string[];
  /** The single names within `mentions`. */
  identifiers: string[];
  /** What looks like code: `Store.save`, `parseBody`, `max_age`, `src/app.ts`, `GET /users`, anything in backticks. */
  mentions: string[];
  /** The stems that only list what to tell of the subject, as in "Deleting an order: view, permission, tables". */
  aspects: Set<string>;
}

export const ASPECT_WORTH = 0.3;
const ASPECT_LIST = /^(.{15,}?)[:?.] (?:[^,.]+,){2}[^]*$/;
/** A question that names so many is about none of them. */
const FEWEST_LAYERS_OF_A_TOUR = 3;
const MOST_TERMS = 24;
const SHORTEST_HALF = 3;
const LONGEST_COMPOUND = 16;
const MENTION = /`([^`]+)`|\b(?:GET|POST|PUT|PATCH|DELETE) \/\S*[\w/]|[\w$#/][\w$#./:-]*[\w$]/g;
const LOOKS_LIKE_CODE = /[a-z][A-Z]|[A-Z]{2}[a-z]{2}|\w[._/#]\w|::|^#|^[A-Z]+ \//;

/** In "how does undo work" the word "work" is no term, but in "how is work queued" it is. */
const ASKING_WORK =
  /(?<=\b(?:does|do|how|is|are)\b.*\w )work(?:s|ed)?\b(?=\s*(?:[?.,:]|(?:out|in|with|when|for|and|on|here)\b)|\W*$)/gi;

export function parseQuestion(text: string): Question {
  const mentions = [...text.matchAll(MENTION)]
    .flatMap(([whole, quoted]) => quoted ?? (LOOKS_LIKE_CODE.test(whole) ? whole : []))
    .slice(0, MOST_TERMS);
  // `ETag` is one word to a reader, and two to the splitter.
  const plain = text
    .replace(ASKING_WORK, '')
    .replace(/\bput together\b/gi, 'built')
    .replace(/\b[A-Z][A-Z][a-z]+\b/g, (whole) => whole.toLowerCase());
  const all = wordsOf(plain);
  const isInformative = (word: string) => !STOP_WORDS.has(word) && (word.length > 1 || /\P{ASCII}/u.test(word));
  const runsOf = (length: number) =>
    all.map((_, start) => all.slice(start, start + length)).filter((run) => run.length === length);
  const words = new Map(
    all
      .filter(isInformative)
      .slice(0, MOST_TERMS)
      .map((word) => [stemOf(word), word]),
  );
  const termsIn = (run: string[]) => run.map(stemOf).filter((stem) => words.has(stem));
  const compounds = runsOf(2).map((run) => [stemOf(run.join('')), termsIn(run)] as const);
  const initialsOf = (run: string[]) => [stemOf(run.map((word) => word[0]).join('')), termsIn(run)] as const;
  const acronyms = [...runsOf(3), ...runsOf(4)]
    .filter((run) => run.every(isInformative))
    .map(initialsOf)
    .filter(([acronym]) => acronym.length > 2)
    .concat(runsOf(2).filter(isKnownByInitials).map(initialsOf));
  const split = (plain.match(/[\p{L}\p{N}]+/gu) ?? []).map(stemsOf).filter((parts) => parts.length > 1);
  const shares = new Map(split.flatMap((parts) => parts.map((stem) => [stem, 1 / Math.sqrt(parts.length)] as const)));
  const ofSubject = new Set(stemsOf(ASPECT_LIST.exec(plain)?.[1] ?? plain).concat(mentions.flatMap(stemsOf)));
  const layers = [...words.keys()].filter(isLayer);
  const isTour = layers.length >= FEWEST_LAYERS_OF_A_TOUR && layers.length < words.size;
  const aspects = new Set([...words.keys()].filter((stem) => !ofSubject.has(stem) || (isTour && isLayer(stem))));
  for (const stem of aspects) shares.set(stem, ASPECT_WORTH);
  const contractions = new Map([...compounds, ...acronyms].filter(([, terms]) => terms.length > 1));
  const written = [...words.values()];
  return {
    words,
    shares,
    contractions,
    pairs: runsOf(2).flatMap((run) => (run.every(isInformative) ? run.join(' ') : [])),
    variants: [...contractions.keys(), ...written.flatMap(otherSpellingsOf), ...written.flatMap(halvesOf)],
    properNames: (text.match(/(?<=\w )[A-Z]\w+/g) ?? []).map((name) => name.toLowerCase()),
    identifiers: [...new Set(mentions.join(' ').match(/[\w$]{3,}/g))],
    mentions,
    aspects,
  };
}

/** Each way to write a word as two: the code may have `MemTable` for `memtable`. */
function halvesOf(word: string): string[] {
  return Array.from({ length: Math.min(word.length, LONGEST_COMPOUND) - 2 * SHORTEST_HALF + 1 }, (_, index) => {
    return `${word.slice(0, SHORTEST_HALF + index)} ${word.slice(SHORTEST_HALF + index)}`;
  });
}
