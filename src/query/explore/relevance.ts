/** Scores symbols by how well their names, places, docs and bodies match a question. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol, SymbolKind } from '../../model/symbols.js';
import { bestFirst, perRevision, uniqueBy } from '../collections.js';
import { rankSymbols } from '../rank.js';
import { isSample, standingOf } from '../standing.js';
import { containersOf } from '../symbol-names.js';
import { stemsOf } from './terms.js';
import type { Question } from './terms.js';

export interface Relevant {
  symbol: CodeSymbol;
  score: number;
  /** For each term, how strongly the symbol bears it, from 0 to 1. */
  strengths: Map<string, number>;
}

export interface Relevance {
  /** Best first. */
  candidates: Relevant[];
  /** How telling each term is. */
  weights: Map<string, number>;
}

/** What it is worth that a term occurs in each part of a symbol. */
const FIELD_WEIGHTS = {
  name: 1,
  container: 0.7,
  file: 0.6,
  folder: 0.45,
  summary: 0.5,
  doc: 0.25,
  signature: 0.3,
  body: 0.3,
};

const KIND_WEIGHTS: Partial<Record<SymbolKind, number>> = {
  function: 1,
  method: 1,
  route: 1,
  component: 1,
  macro: 0.8,
  class: 0.8,
  struct: 0.7,
  constructor: 0.6,
  trait: 0.6,
  getter: 0.6,
  interface: 0.5,
  config: 0.25,
};
const OTHER_KIND_WEIGHT = 0.4;
const ACRONYM_SHARE = 0.6;
const MOST_BY_WORDS = 200;
const MOST_READ = 150;
const LONGEST_BODY = 300;

/** Stem to the ranked symbols that have it in their name, container or path. */
const stemIndex = perRevision((graph) => {
  const index = new Map<string, CodeSymbol[]>();
  const named = new Map<string, number>();
  const pathStems = new Map<string, string[]>();
  const { symbols } = rankSymbols(graph);
  for (const symbol of symbols) {
    if (!pathStems.has(symbol.file)) pathStems.set(symbol.file, stemsOf(symbol.file.split('/').slice(-2).join(' ')));
    const own = new Set(stemsOf(symbol.qualifiedName.slice(-80)));
    for (const stem of own) named.set(stem, (named.get(stem) ?? 0) + 1);
    for (const stem of new Set([...own, ...pathStems.get(symbol.file)!])) {
      const bearers = index.get(stem);
      if (bearers) bearers.push(symbol);
      else index.set(stem, [symbol]);
    }
  }
  return { index, named, size: symbols.length };
});

export function relevanceOf(graph: Graph, { terms, acronyms }: Question): Relevance {
  const { index, named, size } = stemIndex(graph);
  const weights = new Map(
    Array.from(terms.keys(), (stem) => [stem, Math.log(1 + size / (4 + (named.get(stem) ?? 0)))]),
  );
  // Where the code uses the acronym, it takes most of the weight of its words.
  for (const [acronym, stems] of acronyms) {
    if (!named.has(acronym) || weights.has(acronym)) continue;
    weights.set(
      acronym,
      stems.reduce((sum, stem) => sum + weights.get(stem)! * ACRONYM_SHARE, 0),
    );
    for (const stem of stems) weights.set(stem, weights.get(stem)! * (1 - ACRONYM_SHARE));
  }
  const rough = new Map<CodeSymbol, number>();
  for (const [stem, weight] of weights) {
    for (const symbol of index.get(stem) ?? []) rough.set(symbol, (rough.get(symbol) ?? 0) + weight);
  }
  const byName = bestFirst(rough.keys(), (symbol) => rough.get(symbol)! * kindWeight(symbol)).slice(
    0,
    3 * MOST_BY_WORDS,
  );
  const byWords =
    terms.size === 0 ? [] : graph.searchWords([...terms.values()], { match: 'any', limit: MOST_BY_WORDS });
  const pool = uniqueBy([...byName, ...byWords.map((hit) => hit.symbol)], ({ id }) => id).filter(
    (symbol) => symbol.kind !== 'file' && symbol.kind !== 'test' && !(symbol.flags & Flag.Local),
  );
  const byHead = bestFirst(
    pool.map((symbol) => score(graph, symbol, weights, false)),
    (one) => one.score,
  );
  const read = byHead.slice(0, MOST_READ).map(({ symbol }) => score(graph, symbol, weights, true));
  return { candidates: bestFirst(read, (one) => one.score).filter((one) => one.score > 0), weights };
}

function kindWeight({ kind, flags }: CodeSymbol): number {
  return (KIND_WEIGHTS[kind] ?? OTHER_KIND_WEIGHT) * (flags & (Flag.Abstract | Flag.Prototype) ? 0.75 : 1);
}

export function score(
  graph: Graph,
  symbol: CodeSymbol,
  weights: ReadonlyMap<string, number>,
  withBody: boolean,
): Relevant {
  const strengths = new Map<string, number>();
  const fields = fieldsOf(graph, symbol, withBody);
  for (const [field, text] of Object.entries(fields) as [keyof typeof FIELD_WEIGHTS, string][]) {
    for (const stem of new Set(stemsOf(text))) {
      // Each further place adds a little to the strongest.
      if (weights.has(stem))
        strengths.set(
          stem,
          1 - (1 - (strengths.get(stem) ?? 0)) * (1 - FIELD_WEIGHTS[field] * (strengths.has(stem) ? 0.4 : 1)),
        );
    }
  }
  const matched = [...strengths].reduce((sum, [stem, strength]) => sum + strength * weights.get(stem)!, 0);
  const nameStems = stemsOf(symbol.name);
  const precision = nameStems.filter((stem) => weights.has(stem)).length / (nameStems.length || 1);
  return { symbol, strengths, score: matched * (0.7 + 0.3 * precision) * priorOf(graph, symbol) };
}

/** In the order of their weights. */
function fieldsOf(graph: Graph, symbol: CodeSymbol, withBody: boolean): Record<keyof typeof FIELD_WEIGHTS, string> {
  const { name, file, doc = '', signature = '', startLine, endLine } = symbol;
  const path = file.replace(/\.\w+$/, '').split('/');
  const summary = doc.split(/\n\s*\n|\.\s/, 1)[0]!;
  const hasBody = withBody && graph.file(file) && kindWeight(symbol) === 1;
  return {
    name,
    container: containersOf(symbol).at(-1) ?? '',
    file: ['index', 'mod', '__init__'].includes(path.at(-1)!) ? (path.at(-2) ?? '') : path.at(-1)!,
    summary,
    folder: path.slice(-4, -1).join(' '),
    signature,
    body: hasBody
      ? graph
          .lines(file)
          .slice(startLine, Math.min(endLine, startLine + LONGEST_BODY))
          .join('\n')
          .slice(0, 20_000)
      : '',
    doc: doc.slice(summary.length, 1000),
  };
}

/** Whatever the question, central code that does some work is likelier to answer it. */
export function priorOf(graph: Graph, symbol: CodeSymbol): number {
  const centrality = 1 + 0.08 * Math.min(3, Math.log1p(rankSymbols(graph).scoreOf(symbol.id)));
  const substance = 0.8 + 0.06 * Math.min(4.5, Math.log(symbol.endLine - symbol.startLine + 1));
  const whose = standingOf(graph, symbol) === 'source' && !isSample(symbol.file) ? 1 : 0.4;
  return kindWeight(symbol) * centrality * substance * whose;
}
