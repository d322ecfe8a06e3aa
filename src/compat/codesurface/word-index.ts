import { stemmer } from 'stemmer';
import type { Graph } from '../../model/graph.js';
import { perRevision } from '../../query/collections.js';
import { wordsOf } from '../../query/naming/symbol-names.js';
import { recordsOf, type ApiRecord } from './records.js';

type Scores = Map<ApiRecord, number>;

/** The texts of a record, each with the weight of a word in it. */
function fieldsOf({ symbol, owner, fqn }: ApiRecord): [text: string | undefined, weight: number][] {
  return [
    [symbol.name, 10],
    [owner?.name, 5],
    [symbol.signature, 3],
    [fqn, 1],
    [symbol.doc, 0.5],
  ];
}

/** For each word, the records that hold it. `MergeBoard` is there as `merge`, `board` and `mergeboard`. */
const indexOf = perRevision((graph): { word: string; stem: string; scores: Scores }[] => {
  const index = new Map<string, Scores>();
  for (const record of [...recordsOf(graph).values()].flat()) {
    for (const [text = '', weight] of fieldsOf(record)) {
      const words = wordsOf(text);
      for (const word of new Set([...words, ...wordsOf(text.toLowerCase())])) {
        const scores = index.get(word) ?? index.set(word, new Map()).get(word)!;
        // A word tells more about a short text.
        scores.set(record, (scores.get(record) ?? 0) + weight / Math.sqrt(words.length));
      }
    }
  }
  return Array.from(index, ([word, scores]) => ({ word, stem: stemmer(word), scores }));
});

/** Every record that holds all the words, the last as a prefix, with how well it fits. */
export function recordsWithWords(graph: Graph, words: readonly string[]): Scores {
  const [first, ...others] = words.map((wanted, position) => {
    const wantedStem = stemmer(wanted);
    const found: Scores = new Map();
    for (const { word, stem, scores } of indexOf(graph)) {
      const fit = stem === wantedStem ? 1 : position === words.length - 1 && word.startsWith(wanted) ? 0.5 : 0;
      if (fit === 0) continue;
      for (const [record, score] of scores) found.set(record, Math.max(found.get(record) ?? 0, fit * score));
    }
    return found;
  });
  const inAll = [...(first ?? [])].filter(([record]) => others.every((scores) => scores.has(record)));
  return new Map(
    inAll.map(([record, score]) => [record, others.reduce((sum, scores) => sum + scores.get(record)!, score)]),
  );
}
