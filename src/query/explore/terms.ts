/** Takes a question apart into the words and names that can be looked for. */
import { stemmer } from 'stemmer';
import { wordsOf } from '../symbol-names.js';

const STOP_WORDS = new Set(
  `a about after all an and any are as at be become becomes been behind being between but by can code codebase could
   did do does done each explain for from get gets got happen happens has have here how i if implemented in into is it
   its me my of on onto or our out repo repository should show so some tell than that the their them then there these
   they this those through to under up us use used uses using via was way we were what when where whether which while who why
   will with work works would you`.split(/\s+/),
);

/** Spellings that programs use for one word. The first of each row stands for all. */
const SPELLINGS = [
  'auth authentication authenticate authenticated authorization',
  'config configuration configure cfg conf',
  'app application',
  'context ctx',
  'request req',
  'response resp res',
  'error err',
  'message msg',
  'init initialize initialise initialization',
  'param parameter',
  'arg argument',
  'database db',
  'directory dir folder',
  'env environment',
  'function func fn',
  'connection conn',
  'command cmd',
  'sync synchronize synchronization',
  'exec execute execution executor',
  'handle handler',
  'parse parser',
  'validate validator validation',
  'verify verification',
  'register registration',
  'build built builder',
  'send sent',
  'write written wrote',
  'find found',
  'choose chosen',
  'bind bound',
  'run ran',
  'make made',
  'throw thrown',
  'catch caught',
];

const canonical = new Map(
  SPELLINGS.flatMap((row) => row.split(' ').map((word, _, [first]) => [stemmer(word), stemmer(first!)] as const)),
);
const stems = new Map<string, string>();
const MOST_CACHED_STEMS = 100_000;
const MOST_TERMS = 16;

function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    if (stems.size > MOST_CACHED_STEMS) stems.clear();
    const plain = stemmer(word);
    stems.set(word, (stem = canonical.get(plain) ?? plain));
  }
  return stem;
}

export function stemsOf(text: string): string[] {
  return wordsOf(text).map(stemOf);
}

export interface Question {
  /** Stem to the word as it was written. */
  terms: Map<string, string>;
  /** The initials of three or four words in a row, to the stems of those words: `sse` for server-sent events. */
  acronyms: Map<string, string[]>;
  /** What looks like code: `Store.save`, `parseBody`, `max_age`, `src/app.ts`, `GET /users`, anything in backticks. */
  mentions: string[];
}

const MENTION = /`([^`]+)`|\b(?:GET|POST|PUT|PATCH|DELETE) \/\S*[\w/]|[\w$#/][\w$#./:-]*[\w$]/g;
const LOOKS_LIKE_CODE = /[a-z][A-Z]|[A-Z]{2}[a-z]{2}|\w[._/#]\w|::|^#|^[A-Z]+ \//;

export function parseQuestion(text: string): Question {
  const mentions = [...text.matchAll(MENTION)].flatMap(
    ([whole, quoted]) => quoted ?? (LOOKS_LIKE_CODE.test(whole) ? whole : []),
  );
  // `ETag` is one word to a reader, and two to the splitter.
  const words = wordsOf(text.replace(/\b([A-Z])([A-Z][a-z]+)\b/g, (whole) => whole.toLowerCase()));
  const meaningful = words.filter((word) => !STOP_WORDS.has(word) && (word.length > 1 || /\P{ASCII}/u.test(word)));
  const kept = meaningful.slice(0, MOST_TERMS);
  const runs = kept.flatMap((_, start) =>
    [3, 4].flatMap((length) => (start + length <= kept.length ? [kept.slice(start, start + length)] : [])),
  );
  const phrases = runs.filter((run) => words.join(' ').includes(run.join(' ')));
  return {
    terms: new Map(kept.map((word) => [stemOf(word), word])),
    acronyms: new Map(phrases.map((run) => [stemOf(run.map((word) => word[0]).join('')), run.map(stemOf)])),
    mentions: mentions.slice(0, MOST_TERMS),
  };
}
