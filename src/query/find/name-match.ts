import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { escapeRegExp } from '../../model/words.js';
import { perRevision } from '../collections.js';
import { typoDistance } from '../naming/nearest.js';
import { wordsOf } from '../naming/symbol-names.js';

/** The ways in which a query can match, best first. */
export const MATCHES = ['exact', 'case', 'prefix', 'humps', 'part', 'typo', 'words'] as const;

export type Match = (typeof MATCHES)[number];

/** Every name in lower case without separators, so that `user_id` finds `userId`. */
const foldedNames = perRevision((graph) => graph.names().map(fold));

function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, '');
}

/** The simple names that a query matches, each with how. `*` stands for any characters. */
export function matchNames(graph: Graph, query: string): Map<string, Match> {
  const names = graph.names();
  const match = query.includes('*') ? wildcardMatcher(query) : nameMatcher(query);
  const matches = new Map<string, Match>();
  foldedNames(graph).forEach((folded, index) => {
    const how = match(names[index]!, folded);
    if (how) matches.set(names[index]!, how);
  });
  return matches;
}

/** The declarations whose names hold the query, in any case and spelling. Files without it need not be parsed for them. */
export function symbolsHolding(graph: Graph, query: string): { symbols: CodeSymbol[]; match: Match }[] {
  const letters = Array.from(fold(query) || query, escapeRegExp);
  const match = nameMatcher(query);
  const byName = groupBy(graph.symbolsLike(new RegExp(letters.join('[\\s_-]*'), 'i')), ({ name }) => name);
  return [...byName].flatMap(([name, symbols]) => {
    const how = match(name, fold(name));
    return how ? { symbols, match: how } : [];
  });
}

type Matcher = (name: string, folded: string) => Match | undefined;

function wildcardMatcher(query: string): Matcher {
  const [first = '', ...others] = fold(query).split('*');
  return (_, folded) => {
    let position = folded.startsWith(first) ? first.length : -1;
    for (const part of others) {
      const found = position < 0 ? -1 : folded.indexOf(part, position);
      position = found < 0 ? -1 : found + part.length;
    }
    return position >= 0 && folded.endsWith(others.at(-1)!) ? 'prefix' : undefined;
  };
}

function nameMatcher(query: string): Matcher {
  const wanted = fold(query) || query;
  const tolerance = wanted.length < 4 ? 0 : wanted.length < 8 ? 1 : 2;
  return (name, folded) => {
    if (folded === wanted || name === query) return name === query ? 'exact' : 'case';
    if (folded.startsWith(wanted)) return 'prefix';
    if (wanted.length > 2 && folded.includes(wanted)) return 'part';
    if (folded[0] === wanted[0] && isSubsequence(wanted, folded) && matchesHumps(wanted, name)) return 'humps';
    const isNear = tolerance > 0 && Math.abs(folded.length - wanted.length) <= tolerance;
    return isNear && typoDistance(wanted, folded) <= tolerance ? 'typo' : undefined;
  };
}

function isSubsequence(wanted: string, text: string): boolean {
  let found = 0;
  for (let index = 0; index < text.length; index++) if (text[index] === wanted[found]) found++;
  return found === wanted.length;
}

/** Whether the query is made of the beginnings of the name's words, in order: `SQB` and `selQueBu` for `SelectQueryBuilder`. */
function matchesHumps(wanted: string, name: string): boolean {
  const words = wordsOf(name);
  // A test's title has so many words that any letters can be found in it.
  if (name.includes(' ')) return false;
  let reached = new Set([0]);
  words.forEach((word, index) => {
    const next = new Set(index === 0 ? [] : reached);
    for (const start of reached) {
      for (let length = 1; length <= word.length && word[length - 1] === wanted[start + length - 1]; length++) {
        next.add(start + length);
      }
    }
    reached = next;
  });
  return reached.has(wanted.length);
}
