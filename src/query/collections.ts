import type { Graph } from '../model/graph.js';
import { groupBy } from '../model/groups.js';
import type { CodeSymbol } from '../model/symbols.js';

/** The first item of each key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map((group) => group[0]!);
}

export function partition<Item>(items: Iterable<Item>, test: (item: Item) => boolean): [yes: Item[], no: Item[]] {
  const groups = groupBy(items, test);
  return [groups.get(true) ?? [], groups.get(false) ?? []];
}

/** Highest score first, each score worked out once. Equal scores keep their order. */
export function bestFirst<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item[] {
  return Array.from(items, (item) => ({ item, score: scoreOf(item) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Keeps the result for as long as the files do not change. `compute` must use no read that waits for the compiler. */
export function perRevision<Result>(compute: (graph: Graph) => Result): (graph: Graph) => Result {
  const results = new WeakMap<object, Result>();
  return (graph) => {
    const key = graph.contents;
    if (!results.has(key)) results.set(key, compute(graph));
    return results.get(key)!;
  };
}

export function sumBy<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += valueOf(item);
  return sum;
}

/** How many items have each key, the most frequent first, and then by key. */
export function countBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Record<string, number> {
  const counts = Array.from(groupBy(items, keyOf), ([key, { length }]) => [key, length] as const);
  return Object.fromEntries(counts.sort((a, b) => b[1] - a[1] || compareText(a[0], b[0])));
}

/** The first of each list, then the second of each, so that none crowds out another when the result is cut. */
export function inTurns<Item>(...lists: Item[][]): Item[] {
  const placed = lists.flatMap((list) => list.map((item, position) => ({ item, position })));
  return bestFirst(placed, ({ position }) => -position).map(({ item }) => item);
}

/** Computes each result once, by the id of the symbol. */
export function perSymbol<Result>(compute: (symbol: CodeSymbol) => Result): (symbol: CodeSymbol) => Result {
  const results = new Map<string, Result>();
  return (symbol) => {
    if (!results.has(symbol.id)) results.set(symbol.id, compute(symbol));
    return results.get(symbol.id)!;
  };
}
