/** Types that the repository builds on and does not declare. */
import type { Graph } from '../model/graph.js';
import { isTypeKind, type CodeSymbol } from '../model/symbols.js';
import { isInheritance, symbolsById } from './hierarchy.js';

/** The types that name a dependency's type in their own `extends` or `implements`. */
export function heirsOfOutsideType(graph: Graph, name: string): CodeSymbol[] {
  const types = graph.files().flatMap(({ path }) => graph.symbolsIn(path).filter(({ kind }) => isTypeKind(kind)));
  const clauses = [
    ...types
      .flatMap((type) => graph.hierarchyFrom(type))
      .filter((edge) => isInheritance(edge) && edge.package !== undefined && edge.name === name),
    ...graph.unresolvedNamed(name).filter(({ kind }) => kind === 'extends' || kind === 'implements'),
  ];
  const heirs = clauses.map(({ from }) => from);
  return symbolsById(graph, heirs);
}
