/** The terms of a question: how informative each is, and which words of the code match it. */
import type { Graph } from '../../model/graph.js';
import { memoize } from '../../model/memoize.js';
import { perRevision, sumBy } from '../collections.js';
import { rankSymbols } from '../map/rank.js';
import { containersOf, wordsOf } from '../naming/symbol-names.js';
import { isCommonVerb, synonymsOf, stemOf, stemsOf } from './lexicon.js';
import type { Question } from './question.js';

/** For each term, how strongly something matches it, from 0 to 1. */
export type Strengths = Map<string, number>;

/** How strongly a word matches a term that it does not spell. */
const CONTRACTED = 0.9;
const SAME_ROOT = 0.65;
const SYNONYM = 0.5;
const COMMON_VERB_WEIGHT = 0.5;
/** No term counts as rarer than this, so that a stray word cannot outweigh the subject. */
const LEAST_SHARE_OF_NAMES = 0.003;
const SHORTEST_PREFIX = 4;
const IDENTIFIER = /[\p{L}\p{N}]+/gu;
const NOTHING: Strengths = new Map();

/** How many of the ranked symbols have each stem in their name, or in their container's. */
const countNames = perRevision((graph) => {
  const nameCounts = new Map<string, number>();
  const { symbols } = rankSymbols(graph);
  for (const symbol of symbols) {
    for (const stem of new Set(stemsOf(`${containersOf(symbol).at(-1) ?? ''} ${symbol.name}`)))
      nameCounts.set(stem, (nameCounts.get(stem) ?? 0) + 1);
  }
  return { nameCounts, symbolCount: symbols.length || 1 };
});

export class Terms {
  /** How informative each term is. */
  readonly weights = new Map<string, number>();
  readonly totalWeight: number;
  private readonly synonyms: Map<string, Set<string>>;

  constructor(
    graph: Graph,
    private readonly question: Question,
  ) {
    const { nameCounts, symbolCount } = countNames(graph);
    this.synonyms = new Map(Array.from(question.words.keys(), (term) => [term, synonymsOf(term)]));
    const frequencies = new Map<string, number>();
    for (const [stem, count] of nameCounts) {
      for (const [term, strength] of this.ofStem(stem))
        frequencies.set(term, (frequencies.get(term) ?? 0) + count * strength ** 3);
    }
    for (const term of question.words.keys()) {
      const rarity = Math.log(
        1 + symbolCount / (4 + LEAST_SHARE_OF_NAMES * symbolCount + (frequencies.get(term) ?? 0)),
      );
      this.weights.set(term, rarity * (question.shares.get(term) ?? 1) * (isCommonVerb(term) ? COMMON_VERB_WEIGHT : 1));
    }
    this.totalWeight = sumBy(this.weights.values(), Number);
  }

  private ofStem(stem: string): Strengths {
    const strengths: Strengths = new Map();
    for (const [term, synonyms] of this.synonyms) {
      if (term === stem) strengths.set(term, 1);
      else if (this.question.contractions.get(stem)?.includes(term)) strengths.set(term, CONTRACTED);
      else if (sharesRoot(term, stem)) strengths.set(term, SAME_ROOT);
      else if (synonyms.has(stem)) strengths.set(term, SYNONYM);
    }
    return strengths.size > 0 ? strengths : NOTHING;
  }

  /** The strongest match of each term by any word of the text. */
  ofText(text: string): Strengths {
    return strongest((text.match(IDENTIFIER) ?? []).map((identifier) => this.ofWord(identifier)));
  }

  /** The weight of the terms, each as far as it is matched. */
  weigh(strengths: Strengths): number {
    let sum = 0;
    for (const [term, strength] of strengths) sum += strength * this.weights.get(term)!;
    return sum;
  }

  /** The share of the question that is matched. Common verbs are left out, since any code may match or lack them. */
  coverageOf(strengths: Strengths): number {
    const telling = [...this.weights].filter(([term]) => !isCommonVerb(term));
    const counted = telling.length > 0 ? telling : [...this.weights];
    const total = sumBy(counted, ([, weight]) => weight);
    return sumBy(counted, ([term, weight]) => ((strengths.get(term) ?? 0) * weight) / total);
  }

  weighText(text: string): number {
    return this.weigh(this.ofText(text));
  }

  /** Whether a name starts with what the question says is done, or with a synonym: `checkAccess` for "enforced". */
  namesAction(name: string): boolean {
    return [...this.ofWord(wordsOf(name)[0] ?? '').keys()].some(isCommonVerb);
  }

  /** The share of a name's words that the question has, from 0 to 1. */
  shareOf(name: string): number {
    const words = wordsOf(name);
    return sumBy(words, (word) => Math.max(0, ...this.ofWord(word).values())) / (words.length || 1);
  }

  private readonly ofWord = memoize((identifier: string): Strengths => {
    const words = wordsOf(identifier);
    // What is one word in the question may be two in the code: `MemTable`.
    const joined = words.slice(1).map((word, index) => stemOf(words[index] + word));
    const stems = [...words.map(stemOf), ...joined.filter((stem) => this.synonyms.has(stem))];
    return strongest(stems.map((stem) => this.ofStem(stem)));
  });
}

export function strongest(all: Iterable<Strengths>): Strengths {
  let result = NOTHING;
  for (const strengths of all) {
    for (const [term, strength] of strengths) {
      if (result === NOTHING) result = new Map();
      if (strength > (result.get(term) ?? 0)) result.set(term, strength);
    }
  }
  return result;
}

/** `redir` and `redirect`, `health` and `unhealthy`, `command` and `subcommand`. */
function sharesRoot(term: string, stem: string): boolean {
  const root = term.replace(/^(?:un|sub|mis)(?=.{5})/, '');
  if (Math.min(root.length, stem.length) < SHORTEST_PREFIX) return false;
  return root.startsWith(stem) || (root.length > SHORTEST_PREFIX && (stem.startsWith(root) || stem.endsWith(root)));
}
