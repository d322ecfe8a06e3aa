/** Ranks files by what full-text search over their bodies, strings, comments and paths makes of a question. */
import type { Graph, Passage } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { baseName, folderOf, withoutEnding } from '../../model/paths.js';
import { bestFirst, sumBy } from '../collections.js';
import { standsForFolder } from '../conventions.js';
import { isSample, categoryOfText } from '../category.js';
import { ASPECT_WORTH } from './question.js';
import type { Question } from './question.js';
import type { Terms } from './terms.js';

export interface FileMatch {
  file: string;
  /** The logarithm of its odds, but for a constant. */
  score: number;
  /** Best first, with scores relative to the best passage of all. */
  passages: Passage[];
}

/** What each signal, from 0 to 1, adds to a file's score: near the weights of a regression on `bench/history.js`. */
const WEIGHTS = { passage: 4.5, identifiers: 3.5, title: 1.5, aside: -1.5 };

const MOST_PASSAGES = 300;
const MOST_FILES = 25;
const MOST_BY_NAME = 10;
/** What it is worth, beside the words, that two stand in a row, and that the code writes one in another way. */
const PAIR_WORTH = 0.3;
const VARIANT_WORTH = 0.4;
/** Configuration, and code that is not the repository's own, have no passages and are found by their names only. */
const NAME_WORTH = 0.6;

/** Best first. */
export function matchingFiles(graph: Graph, question: Question, terms: Terms): FileMatch[] {
  const byFile = groupBy(passagesFor(graph, question), ({ file }) => file);
  const matches = [...byFile].slice(0, MOST_FILES).map(([file, passages]) => {
    const signals = { passage: passages[0]!.score, ...signalsOf(graph, file, question, terms) };
    const names = Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[];
    return { file, passages, score: sumBy(names, (name) => WEIGHTS[name] * signals[name]) };
  });
  return bestFirst(matches, ({ score }) => score);
}

function passagesFor(graph: Graph, { words, pairs, variants, aspects }: Question): Passage[] {
  const written = [...words].flatMap(([stem, word]) => (aspects.has(stem) ? [] : word));
  const summed = new Map<string, Passage>();
  const add = (phrases: readonly string[], worth: number) => {
    for (const passage of graph.searchPassages(phrases, MOST_PASSAGES)) {
      const key = `${passage.startLine} ${passage.file}`;
      summed.set(key, { ...passage, score: worth * passage.score + (summed.get(key)?.score ?? 0) });
    }
  };
  add(written, 1);
  add(
    Array.from(aspects, (stem) => words.get(stem)!),
    ASPECT_WORTH,
  );
  add(pairs, PAIR_WORTH);
  add(variants, VARIANT_WORTH);
  const named = graph
    .searchSymbols(written, { match: 'any', limit: MOST_BY_NAME })
    .map(({ symbol: { file, startLine, endLine }, score }) => ({ file, startLine, endLine, score }));
  return bestFirst([...scaledTo(1, [...summed.values()]), ...scaledTo(NAME_WORTH, named)], ({ score }) => score);
}

function scaledTo(top: number, passages: readonly Passage[]): Passage[] {
  const best = Math.max(...passages.map(({ score }) => score));
  return passages.map((passage) => ({ ...passage, score: (top * passage.score) / best }));
}

function signalsOf(graph: Graph, file: string, { identifiers }: Question, terms: Terms) {
  const isHeld = (identifier: string) => graph.lines(file).some((line) => line.includes(identifier));
  return {
    // What the question writes as code stands in the file, letter for letter.
    identifiers: identifiers.filter(isHeld).length / (identifiers.length || 1),
    // The question says all that the file's name does.
    title: terms.shareOf(titleOf(file)),
    aside: Number(categoryOfText(graph, file) !== 'source' || isSample(file)),
  };
}

/** The name of a file, or of the folder that it stands for. */
export function titleOf(file: string): string {
  return standsForFolder(file) ? baseName(folderOf(file)) : withoutEnding(baseName(file));
}
