/** PageRank over the symbols of the repository's own code. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol, EdgeKind } from '../../model/symbols.js';
import { isCallableKind } from '../../model/symbols.js';
import { compareText, perRevision, sumBy } from '../collections.js';
import { isImplicitConformance } from './dependencies.js';
import { isSample, categoryOf, categoryOfFile } from '../category.js';
import type { Category } from '../category.js';

const DAMPING = 0.85;
const ROUNDS = 20;

const EDGE_WEIGHTS: Partial<Record<EdgeKind, number>> = {
  call: 1,
  extends: 2,
  implements: 2,
  overrides: 1,
  type: 0.3,
  reference: 0.3,
  write: 0.3,
};
/** A helper that only its own file uses says little about the repository. */
const SAME_FILE_WEIGHT = 0.25;
const OWNER_WEIGHT = 0.5;
const SAMPLE_WEIGHT = 0.2;
const CATEGORY_WEIGHTS: Record<Category, number> = { source: 1, generated: 0.1, vendored: 0.05, test: 0.01 };

interface Ranking {
  /** Best first. Without files, locals, and the contents of test files unless there is nothing else. */
  symbols: readonly CodeSymbol[];
  /** The mean over all ranked symbols is about 1; 0 for one that is not ranked. */
  scoreOf(id: string): number;
  /** The sum over the file's symbols. */
  scoreOfFile(file: string): number;
  /** How many functions a ranked symbol uses. */
  calleeCount(id: string): number;
}

export const rankSymbols = perRevision((graph): Ranking => {
  const all = graph.files().map((file) => file.path);
  const withoutTests = all.filter((file) => categoryOfFile(graph, file) !== 'test');
  const files = withoutTests.length > 0 ? withoutTests : all;
  const nodes = files.flatMap((file) => [graph.symbol(file) ?? [], graph.symbolsIn(file)].flat());
  const indexes = new Map(nodes.map((symbol, index) => [symbol.id, index]));
  const weights = nodes.map(
    (symbol) => CATEGORY_WEIGHTS[categoryOf(graph, symbol)] * (isSample(symbol.file) ? SAMPLE_WEIGHT : 1),
  );
  const starts = nodes.map((symbol, index) => weights[index]! * startWeightOf(graph, symbol));
  const links = linksOf(graph, files, nodes, indexes);
  const scores = pageRank(links, starts).map((score, index) => score * weights[index]! * nodes.length);
  const scoreOf = (id: string) => scores[indexes.get(id) ?? -1] ?? 0;
  const symbols = nodes
    .filter((symbol) => symbol.kind !== 'file' && !(symbol.flags & Flag.Local))
    .sort((a, b) => scoreOf(b.id) - scoreOf(a.id) || compareText(a.id, b.id));
  const fileScores = new Map<string, number>();
  nodes.forEach(({ file }, index) => fileScores.set(file, (fileScores.get(file) ?? 0) + scores[index]!));
  const calleeCounts = links.map(
    (targets) => [...targets.keys()].filter((to) => isCallableKind(nodes[to]!.kind)).length,
  );
  return {
    symbols,
    scoreOf,
    scoreOfFile: (file) => fileScores.get(file) ?? 0,
    calleeCount: (id) => calleeCounts[indexes.get(id) ?? -1] ?? 0,
  };
});

/** A reader starts from what does something, and from what many files use. That counts the tests, which use the API. */
function startWeightOf(graph: Graph, symbol: CodeSymbol): number {
  if (symbol.kind === 'file') return 0.1;
  if (symbol.flags & Flag.Local) return 0.01;
  const isActive = isCallableKind(symbol.kind) || ['class', 'struct', 'trait', 'component'].includes(symbol.kind);
  return (isActive ? 1 : 0.1) * (0.3 + graph.quickUseCount(symbol) ** 0.8);
}

type Links = Map<number, number>[];

function linksOf(
  graph: Graph,
  files: readonly string[],
  nodes: readonly CodeSymbol[],
  indexes: Map<string, number>,
): Links {
  const links: Links = nodes.map(() => new Map());
  // Using a thing many times counts no more than using it once.
  const link = (from: number, to: number, weight: number) => {
    if (from !== to && weight > (links[from]!.get(to) ?? 0)) links[from]!.set(to, weight);
  };
  for (const file of files) {
    for (const edge of graph.quickEdgesIn(file)) {
      const [from, to] = [indexes.get(edge.from), indexes.get(edge.to)];
      // An environment variable is at home in whichever file reads it first, and joins nothing to that file.
      if (from === undefined || to === undefined || nodes[to]!.kind === 'env') continue;
      if (isImplicitConformance(graph, edge)) continue;
      const weight = (EDGE_WEIGHTS[edge.kind] ?? 0) * (nodes[to]!.file === file ? SAME_FILE_WEIGHT : 1);
      link(from, to, edge.kind === 'memberOf' ? OWNER_WEIGHT : weight);
    }
  }
  nodes.forEach((symbol, index) => {
    const parent = indexes.get(symbol.parent ?? '');
    if (parent !== undefined) link(index, parent, OWNER_WEIGHT);
  });
  return links;
}

/** A node whose links weigh less than 1 together passes on only that share, so weak links stay weak. */
function pageRank(links: Links, weights: readonly number[]): Float64Array {
  const totalWeight = sumBy(weights, Number);
  const start = Float64Array.from(weights, (weight) => weight / totalWeight);
  const shares = links.flatMap((targets, from) => {
    const total = Math.max(1, sumBy(targets.values(), Number));
    return Array.from(targets, ([to, weight]) => ({ from, to, share: (DAMPING * weight) / total }));
  });
  let scores = start;
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Float64Array(scores.length);
    let passed = 0;
    for (const { from, to, share } of shares) {
      next[to]! += scores[from]! * share;
      passed += scores[from]! * share;
    }
    scores = next.map((score, index) => score + (1 - passed) * start[index]!);
  }
  return scores;
}
