import type { SymbolMatch } from '../../model/graph.js';
import type { CodeSymbol, Edge, SymbolKind } from '../../model/symbols.js';
import type { Derived } from '../../frameworks/index.js';
import { grouped, lazy } from '../../model/lazy.js';
import type { Snapshot } from '../graph/snapshot.js';
import { splitHumps } from './full-text.js';

/** Looks things up among the symbols and edges that frameworks add. */
export class Overlay {
  readonly symbolsIn = grouped(() => this.derived.symbols, 'file');
  readonly symbolsNamed = grouped(() => this.derived.symbols, 'name');
  readonly symbolsOfKind: (kind: SymbolKind) => readonly CodeSymbol[] = grouped(() => this.derived.symbols, 'kind');
  readonly edgesTo: (id: string) => readonly Edge[] = grouped(() => this.derived.edges, 'to');
  readonly possibleEdgesTo = grouped(() => this.derived.possibleEdges, 'to');
  readonly edgesFrom = grouped(() => this.derived.edges, 'from');
  readonly edgesIn = grouped(() => this.derived.edges, 'file');
  private readonly symbolsById = grouped(() => this.derived.symbols, 'id');
  private readonly words = lazy(() => this.derived.symbols.map(({ name, doc }) => wordsOf(`${name} ${doc ?? ''}`)));
  private readonly allNames = new WeakMap<Snapshot, readonly string[]>();

  constructor(readonly derived: Derived) {}

  symbol(id: string): CodeSymbol | undefined {
    return this.symbolsById(id)[0];
  }

  /** The names of the code, and after them those that only derived symbols have. */
  namesWith(state: Snapshot): readonly string[] {
    if (!this.allNames.has(state)) {
      const added = new Set(
        this.derived.symbols.map(({ name }) => name).filter((name) => !state.declarers().has(name)),
      );
      this.allNames.set(state, [...state.declarers().keys(), ...added]);
    }
    return this.allNames.get(state)!;
  }

  /** They are few, so a scan does. A symbol that has all the words scores like the best match in the code. */
  searchSymbols(phrases: readonly string[], match: 'all' | 'any', bestScore: number): SymbolMatch[] {
    const wanted = phrases.flatMap(wordsOf);
    return this.derived.symbols.flatMap((symbol, index) => {
      const own = this.words()[index]!;
      const found = wanted.filter((word) => own.some((other) => other.startsWith(word))).length;
      const matches = match === 'all' ? found === wanted.length : found > 0;
      return matches ? [{ symbol, score: (bestScore * found) / (wanted.length + own.length / 10) }] : [];
    });
  }
}

export const NO_OVERLAY = new Overlay({
  symbols: [],
  edges: [],
  possibleEdges: [],
  cutShort: [],
  matchRoutes: () => [],
  unroutedSteps: () => [],
});

function wordsOf(text: string): string[] {
  const words =
    splitHumps(text)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => (word.length > 3 ? word.replace(/s$/, '') : word));
}
