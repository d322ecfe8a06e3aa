/** Scores symbols by how well their names, places, docs and bodies match a question. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isCallableKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { bestFirst } from '../collections.js';
import { containersOf } from '../naming/symbol-names.js';
import { matchingFiles, titleOf } from './files.js';
import type { FileMatch } from './files.js';
import { isMainMethod } from './lexicon.js';
import { bodyOf, priorOf } from './prior.js';
import type { Question } from './question.js';
import type { Strengths, Terms } from './terms.js';

export interface ScoredSymbol {
  symbol: CodeSymbol;
  score: number;
  strengths: Strengths;
}

const MOST_FILES_READ = 10;
/** What a file's score gains if it holds the symbol that fits best. */
const SYMBOL_WEIGHT = 4;
/** Below 1, it flattens the scores, so that the next files get into the answer too. */
const SHARPNESS = 0.25;
const ACTION_WORTH = 0.25;
const BODY_WORTH = 0.6;
const SHORTEST_INNER_FUNCTION = 20;
const LONGEST_LINE = 300;

/** Best first. The text chooses the files; in those, every function is read. */
export function relevantSymbols(graph: Graph, question: Question, terms: Terms): ScoredSymbol[] {
  const files = matchingFiles(graph, question, terms)
    .slice(0, MOST_FILES_READ)
    .map((match) => ({ ...match, symbols: symbolsIn(graph, match, terms) }))
    .filter(({ symbols }) => symbols.length > 0);
  const best = Math.max(...files.map(({ symbols }) => symbols[0]!.score));
  const scored = files.flatMap(({ score, symbols }) => {
    const bestHere = symbols[0]!.score;
    const ofFile = Math.exp(SHARPNESS * (score + (SYMBOL_WEIGHT * bestHere) / best));
    return symbols.map((one) => ({ ...one, score: (ofFile * one.score) / bestHere }));
  });
  return bestFirst(scored, ({ score }) => score);
}

/** Best first. Where no declaration matches the question, the file stands for itself. */
function symbolsIn(graph: Graph, { file, passages }: FileMatch, terms: Terms): ScoredSymbol[] {
  const scored = graph
    .symbolsIn(file)
    .filter(mayBeSubject)
    .map((symbol) => {
      const own = relevanceOf(graph, symbol, terms, true);
      const around = passages.find(
        ({ startLine, endLine }) => startLine <= symbol.endLine && symbol.startLine <= endLine,
      );
      return { ...own, score: own.score * (1 + (around?.score ?? 0)) };
    })
    .filter(({ score }) => score > 0);
  if (scored.length > 0) return bestFirst(scored, ({ score }) => score);
  const whole = graph.symbol(file);
  return whole ? [{ ...relevanceOf(graph, whole, terms, true), score: Number.EPSILON }] : [];
}

function mayBeSubject(symbol: CodeSymbol): boolean {
  return symbol.kind !== 'test' && (!(symbol.flags & Flag.Local) || isLongInnerFunction(symbol));
}

/** A factory's inner functions are what a class's methods are. */
function isLongInnerFunction(symbol: CodeSymbol): boolean {
  return (
    (symbol.flags & Flag.Local) !== 0 && hasBody(symbol) && symbol.endLine - symbol.line >= SHORTEST_INNER_FUNCTION
  );
}

function hasBody({ kind }: CodeSymbol): boolean {
  return isCallableKind(kind) || kind === 'component' || kind === 'route' || kind === 'file';
}

/** A value that runs over lines, such as a list of options or a schema. */
function isTable({ kind }: CodeSymbol): boolean {
  return kind === 'variable' || kind === 'constant' || kind === 'property' || kind === 'field';
}

/** What it is called in effect: `LeakTask.run` is the leak task. */
function effectiveNameOf(symbol: CodeSymbol): string {
  if (symbol.kind === 'file') return titleOf(symbol.file);
  const owner = symbol.kind === 'method' && isMainMethod(symbol.name) ? containersOf(symbol).at(-1) : undefined;
  return owner === undefined ? symbol.name : `${owner} ${symbol.name}`;
}

export function relevanceOf(graph: Graph, symbol: CodeSymbol, terms: Terms, withBody: boolean): ScoredSymbol {
  const fields = headOf(symbol).map(([worth, text]) => ({ worth, matched: terms.ofText(text) }));
  if (withBody && (hasBody(symbol) || isTable(symbol)))
    fields.push({ worth: BODY_WORTH, matched: ofBody(graph, symbol, terms) });
  const strengths: Strengths = new Map();
  for (const term of terms.weights.keys()) {
    const [best = 0, ...others] = fields
      .map(({ worth, matched }) => worth * (matched.get(term) ?? 0))
      .sort((a, b) => b - a);
    // Each further place adds a little to the strongest.
    if (best > 0) strengths.set(term, 1 - others.reduce((lack, one) => lack * (1 - 0.4 * one), 1 - best));
  }
  const nameFit =
    0.7 + 0.3 * terms.shareOf(effectiveNameOf(symbol)) + ACTION_WORTH * Number(terms.namesAction(symbol.name));
  const score = terms.weigh(strengths) * nameFit * priorOf(graph, symbol);
  return { symbol, strengths, score };
}

/** The parts of a symbol's head, each with what it is worth that a term occurs there. */
function headOf(symbol: CodeSymbol): [worth: number, text: string][] {
  const { file, doc = '', signature = '' } = symbol;
  const summary = doc.split(/\n\s*\n|\.\s/, 1)[0]!;
  return [
    [1, effectiveNameOf(symbol)],
    [0.7, containersOf(symbol).at(-1) ?? ''],
    [0.6, titleOf(file)],
    [0.55, summary],
    [0.45, file.split('/').slice(-4, -1).join(' ')],
    [0.3, signature],
    [0.25, doc.slice(summary.length, 1000)],
  ];
}

/** A term counts more on several lines, and less in a long body, which holds many words by chance. */
function ofBody(graph: Graph, symbol: CodeSymbol, terms: Terms): Strengths {
  const body = bodyOf(graph, symbol);
  const counts = new Map<string, number>();
  for (const text of body) {
    for (const [term, strength] of terms.ofText(text.slice(0, LONGEST_LINE)))
      counts.set(term, (counts.get(term) ?? 0) + strength ** 2);
  }
  const byChance = 0.6 + body.length / 60;
  return new Map(Array.from(counts, ([term, count]) => [term, count / (count + byChance)]));
}
