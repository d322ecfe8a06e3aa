import type { Graph, SymbolMatch } from '../model/graph.js';
import type { CodeSymbol } from '../model/symbols.js';

const WIDENING = 8;

/** The symbols that fit some words best, among the wanted ones. The search widens while others crowd those out. */
export function bestMatches(
  graph: Graph,
  words: readonly string[],
  match: 'all' | 'any',
  most: number,
  isWanted: (symbol: CodeSymbol) => boolean,
): SymbolMatch[] {
  for (let limit = 2 * most, before = 0; ; limit *= WIDENING) {
    const found = graph.searchSymbols(words, { match, limit });
    const wanted = found.filter(({ symbol }) => isWanted(symbol));
    if (wanted.length >= most || found.length === before) return wanted.slice(0, most);
    before = found.length;
  }
}
