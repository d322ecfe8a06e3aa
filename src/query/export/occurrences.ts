import type { Graph } from '../../model/graph.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { indexOfWord } from '../../model/words.js';
import { declaredNames } from '../naming/declared-names.js';
import { ancestorsOf } from '../hierarchy.js';
import type { Position } from '../places.js';

export interface Definition {
  symbol: CodeSymbol;
  /** Where its name is written. An anonymous or generated declaration has no such place. */
  names: Position[];
  /** The types that it extends or implements, or the members that it overrides, however indirectly. */
  implemented: CodeSymbol[];
}

/** What a file declares, and the firm links of the names that are written in it. */
export function occurrencesIn(graph: Graph, path: string): { definitions: Definition[]; references: Edge[] } {
  const lines = graph.lines(path);
  const definitions = [graph.symbol(path)!, ...graph.symbolsIn(path, [])].map((symbol) => ({
    symbol,
    names: declaredNames(graph, symbol),
    implemented: ancestorsOf(graph, [symbol]).map((ancestor) => ancestor.symbol),
  }));
  const isWritten = ({ name, line, col }: Edge): boolean =>
    indexOfWord(lines[line - 1] ?? '', name, col - 1) === col - 1;
  // These stand at a declaration's own name.
  const isUse = ({ kind }: Edge): boolean => kind !== 'overrides' && kind !== 'memberOf';
  return { definitions, references: graph.edgesIn(path).filter((edge) => isUse(edge) && isWritten(edge)) };
}
