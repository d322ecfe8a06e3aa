/** What implements a symbol, and what it implements. */
import type { Graph, UnresolvedUse } from '../../model/graph.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { partition, uniqueBy } from '../collections.js';
import { ancestorsOf, descendantsOf, isForForeignType, isInheritance } from '../hierarchy.js';
import type { Relative } from '../hierarchy.js';
import { directSubtypesOfOutsideType } from '../naming/outside-symbols.js';
import { comparePlaces, scopeFilter } from '../places.js';
import type { Scope } from '../places.js';
import { categoryOf } from '../category.js';
import type { Category } from '../category.js';

/** The subtypes of a type outside the repository have no `via`, and may have no edge. */
interface Entry extends Partial<Relative> {
  symbol: CodeSymbol;
  depth: number;
  file: string;
  line: number;
  category: Category;
  clause?: string;
}

type Options = Scope & { depth?: number };

export interface Relatives {
  direction: 'implementations' | 'supertypes';
  relatives: Entry[];
  /** Supertypes that lie in dependencies. */
  outside: Edge[];
  /** Clauses such as `extends Base` that may belong here, and whose name could not be resolved. */
  unresolved: UnresolvedUse[];
  outOfScope: number;
}

export function relativesOf(
  graph: Graph,
  symbols: readonly CodeSymbol[],
  direction: Relatives['direction'],
  { depth = Infinity, ...scope }: Options = {},
): Relatives {
  const isUpward = direction === 'supertypes';
  const all = (isUpward ? ancestorsOf : descendantsOf)(graph, symbols).map((relative) => {
    const isClause = isForForeignType(relative.edge, relative.symbol);
    const { file, line } = isClause ? relative.edge : relative.symbol;
    const clause = isClause ? graph.lines(file)[line - 1] : undefined;
    return { ...relative, file, line, clause, category: categoryOf(graph, relative.symbol) };
  });
  const isInScope = scopeFilter(graph, scope);
  const [relatives, leftOut] = partition(all, (relative) => relative.depth <= depth && isInScope(relative));
  const line = [...symbols, ...all.map((relative) => relative.symbol)];
  const outside = isUpward ? line.flatMap((symbol) => graph.hierarchyFrom(symbol)) : [];
  const unresolved = isUpward
    ? line.flatMap(({ id, file }) =>
        graph.file(file) ? graph.unresolvedIn(file).filter((use) => use.from === id) : [],
      )
    : graph.unresolvedNamed(symbols[0]!.name);
  return {
    direction,
    relatives: isUpward ? relatives : relatives.sort(comparePlaces),
    outside: uniqueBy(
      outside.filter((edge) => isInheritance(edge) && edge.package !== undefined),
      (edge) => edge.to,
    ),
    unresolved: unresolved.filter(({ kind }) => kind === 'extends' || kind === 'implements'),
    outOfScope: leftOut.length,
  };
}

/** The implementations of a type that the repository does not declare. */
export function subtypesOfOutsideType(graph: Graph, name: string, { depth = Infinity, ...scope }: Options): Relatives {
  const direct = directSubtypesOfOutsideType(graph, name.split(/::|[.#]/).at(-1)!);
  const all = [
    ...direct.map((symbol) => ({ symbol, depth: 1 })),
    ...descendantsOf(graph, direct).map((subtype) => ({ ...subtype, depth: subtype.depth + 1 })),
  ].map((subtype) => ({
    ...subtype,
    file: subtype.symbol.file,
    line: subtype.symbol.line,
    category: categoryOf(graph, subtype.symbol),
  }));
  const isInScope = scopeFilter(graph, scope);
  const [relatives, leftOut] = partition(all, (subtype) => subtype.depth <= depth && isInScope(subtype));
  relatives.sort(comparePlaces);
  return { direction: 'implementations', relatives, outside: [], unresolved: [], outOfScope: leftOut.length };
}
