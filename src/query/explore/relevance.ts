/** Scores symbols by how well their names, places, docs and bodies match a question. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { bestMatches } from '../best-matches.js';
import { bestFirst, perRevision, uniqueBy } from '../collections.js';
import { standsForFolder } from '../conventions.js';
import { rankSymbols } from '../rank.js';
import { containersOf, wordsOf } from '../symbol-names.js';
import { isMainMethod, stemOf, stemsOf } from './lexicon.js';
import { Passages } from './passages.js';
import { kindWeight, priorOf } from './prior.js';
import type { Question } from './question.js';
import { strongest, Terms } from './terms.js';
import type { Strengths } from './terms.js';

export interface Relevant {
  symbol: CodeSymbol;
  score: number;
  strengths: Strengths;
}

const MOST_BY_NAME = 600;
const MOST_BY_WORDS = 200;
const MOST_FILES_READ = { byHeads: 20, byPassages: 15 };
const BODY_WORTH = 0.6;
const SHORTEST_INNER_WORKER = 20;
const SHORTEST_HALF = 2;
const LONGEST_COMPOUND = 30;
const LONGEST_BODY = 400;
const LONGEST_LINE = 300;

/** Stem to the ranked symbols that have it in their name, container or path. */
const stemIndex = perRevision((graph) => {
  const bearers = new Map<string, CodeSymbol[]>();
  const nameCounts = new Map<string, number>();
  const { symbols } = rankSymbols(graph);
  for (const [file, inFile] of groupBy(symbols, (symbol) => symbol.file)) {
    const ofPath = stemsOf(file.split('/').slice(-2).join(' '));
    for (const symbol of [...inFile, ...graph.symbolsIn(file).filter(isInnerWorker)]) {
      const own = new Set(stemsOf(`${containersOf(symbol).at(-1) ?? ''} ${symbol.name}`));
      for (const stem of own) nameCounts.set(stem, (nameCounts.get(stem) ?? 0) + 1);
      for (const stem of new Set([...own, ...ofPath])) {
        if (!bearers.get(stem)?.push(symbol)) bearers.set(stem, [symbol]);
      }
    }
  }
  return { bearers, nameCounts, size: symbols.length };
});

export function termsOf(graph: Graph, question: Question): Terms {
  const { nameCounts, size } = stemIndex(graph);
  return new Terms(question, nameCounts, size);
}

/** Best first. Names, docs and passages choose the files; in those, every function is read. */
export function relevantSymbols(graph: Graph, question: Question, terms: Terms): Relevant[] {
  const words = [...question.words.values()];
  const byWords = bestMatches(graph, words, 'any', MOST_BY_WORDS, mayBeSubject);
  const pool = uniqueBy(
    [
      ...bestByName(graph, terms),
      ...words.flatMap((word) => splitBearers(graph, word)),
      ...byWords.map((hit) => hit.symbol),
    ],
    ({ id }) => id,
  );
  const byHead = bestFirst(
    pool.filter(mayBeSubject).map((symbol) => relevanceOf(graph, symbol, terms, false)),
    (one) => one.score,
  );
  const headsOf = groupBy(
    byHead.map(({ symbol }) => symbol),
    ({ file }) => file,
  );
  const passages = new Passages(graph, question);
  const files = new Set([
    ...[...headsOf.keys()].slice(0, MOST_FILES_READ.byHeads),
    ...passages.files().slice(0, MOST_FILES_READ.byPassages),
  ]);
  const read = [...files].flatMap((file) => {
    const others = graph.symbolsIn(file).filter((symbol) => hasBody(symbol) || passages.scoreOf(symbol) > 0);
    const symbols = uniqueBy([...(headsOf.get(file) ?? []), ...others].filter(mayBeSubject), ({ id }) => id);
    const inFile = symbols.map((symbol) => relevanceOf(graph, symbol, terms, true));
    // A file that bears the whole question, though in several symbols, is likely to be what it is about.
    const coverage = terms.weigh(strongest(inFile.map((one) => one.strengths))) / terms.totalWeight;
    return inFile.map((one) => ({ ...one, score: one.score * Math.sqrt(coverage) }));
  });
  // Names say what code is for, and its text what it does. Each misleads by itself, so a symbol is scored by both.
  const scored = read.map((one) => ({ ...one, score: one.score * passages.supportFor(one.symbol) }));
  return bestFirst(scored, (one) => one.score).filter((one) => one.score > 0);
}

function mayBeSubject(symbol: CodeSymbol): boolean {
  return symbol.kind !== 'file' && symbol.kind !== 'test' && (!(symbol.flags & Flag.Local) || isInnerWorker(symbol));
}

/** A factory's inner functions are what a class's methods are. */
function isInnerWorker(symbol: CodeSymbol): boolean {
  return (symbol.flags & Flag.Local) !== 0 && hasBody(symbol) && symbol.endLine - symbol.line >= SHORTEST_INNER_WORKER;
}

function hasBody({ kind }: CodeSymbol): boolean {
  return kind === 'function' || kind === 'method' || kind === 'component' || kind === 'route';
}

/** A value that runs over lines, such as a list of options or a schema. */
function isTable({ kind }: CodeSymbol): boolean {
  return kind === 'variable' || kind === 'constant' || kind === 'property' || kind === 'field';
}

function bestByName(graph: Graph, terms: Terms): CodeSymbol[] {
  const borne = new Map<CodeSymbol, Strengths>();
  for (const [stem, symbols] of stemIndex(graph).bearers) {
    const strengths = terms.ofStem(stem);
    if (strengths.size === 0) continue;
    for (const symbol of symbols)
      borne.set(symbol, borne.has(symbol) ? strongest([borne.get(symbol)!, strengths]) : strengths);
  }
  return bestFirst(borne.keys(), (symbol) => terms.weigh(borne.get(symbol)!) * kindWeight(symbol)).slice(
    0,
    MOST_BY_NAME,
  );
}

/** The symbols that write the word as two: `MemTable` for `memtable`. */
function splitBearers(graph: Graph, word: string): CodeSymbol[] {
  if (word.length > LONGEST_COMPOUND) return [];
  const { bearers } = stemIndex(graph);
  const found: CodeSymbol[] = [];
  for (let cut = SHORTEST_HALF; cut <= word.length - SHORTEST_HALF; cut++) {
    const ofEnd = new Set(bearers.get(stemOf(word.slice(cut))));
    const ofBoth = bearers.get(stemOf(word.slice(0, cut)))?.filter((symbol) => ofEnd.has(symbol)) ?? [];
    found.push(...ofBoth.filter(mayBeSubject).slice(0, MOST_BY_WORDS));
  }
  return found;
}

/** What it is called in effect: `LeakTask.run` is the leak task. */
function tellingNameOf(symbol: CodeSymbol): string {
  const owner = symbol.kind === 'method' && isMainMethod(symbol.name) ? containersOf(symbol).at(-1) : undefined;
  return owner === undefined ? symbol.name : `${owner} ${symbol.name}`;
}

export function relevanceOf(graph: Graph, symbol: CodeSymbol, terms: Terms, withBody: boolean): Relevant {
  const fields = headOf(symbol).map(([worth, text]) => ({ worth, borne: terms.ofText(text) }));
  if (withBody && (hasBody(symbol) || isTable(symbol)))
    fields.push({ worth: BODY_WORTH, borne: ofBody(graph, symbol, terms) });
  const strengths: Strengths = new Map();
  for (const term of terms.weights.keys()) {
    const [best = 0, ...others] = fields
      .map(({ worth, borne }) => worth * (borne.get(term) ?? 0))
      .sort((a, b) => b - a);
    // Each further place adds a little to the strongest.
    if (best > 0) strengths.set(term, 1 - others.reduce((lack, one) => lack * (1 - 0.4 * one), 1 - best));
  }
  const nameWords = wordsOf(tellingNameOf(symbol));
  const precision = nameWords.filter((word) => terms.ofText(word).size > 0).length / (nameWords.length || 1);
  const score = terms.weigh(strengths) * (1 - 0.3 * (1 - precision)) * priorOf(graph, symbol);
  return { symbol, strengths, score };
}

/** The parts of a symbol's head, each with what it is worth that a term occurs there. */
function headOf(symbol: CodeSymbol): [worth: number, text: string][] {
  const { file, doc = '', signature = '' } = symbol;
  const path = file.replace(/\.\w+$/, '').split('/');
  const summary = doc.split(/\n\s*\n|\.\s/, 1)[0]!;
  return [
    [1, tellingNameOf(symbol)],
    [0.7, containersOf(symbol).at(-1) ?? ''],
    [0.6, standsForFolder(file) ? (path.at(-2) ?? '') : path.at(-1)!],
    [0.55, summary],
    [0.45, path.slice(-4, -1).join(' ')],
    [0.3, signature],
    [0.25, doc.slice(summary.length, 1000)],
  ];
}

/** A term counts more on several lines, and less in a long body, which holds many words by chance. */
function ofBody(graph: Graph, { file, line, endLine }: CodeSymbol, terms: Terms): Strengths {
  const body = graph.lines(file).slice(line, Math.min(endLine, line + LONGEST_BODY));
  const counts = new Map<string, number>();
  for (const text of body) {
    for (const [term, strength] of terms.ofText(text.slice(0, LONGEST_LINE)))
      counts.set(term, (counts.get(term) ?? 0) + strength ** 2);
  }
  const byChance = 0.6 + body.length / 60;
  return new Map(Array.from(counts, ([term, count]) => [term, count / (count + byChance)]));
}
