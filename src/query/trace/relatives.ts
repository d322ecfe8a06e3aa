/** What implements a symbol, and what it implements. */
import type { Graph, UnresolvedUse } from '../../model/graph.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { partition, uniqueBy } from '../collections.js';
import { ancestorsOf, descendantsOf, isForForeignType, isInheritance } from '../hierarchy.js';
import type { Relative } from '../hierarchy.js';
import { heirsOfOutsideType } from '../naming/outside-symbols.js';
import { comparePlaces, scopeFilter } from '../places.js';
import type { Scope } from '../places.js';
import { standingOf } from '../standing.js';
import type { Standing } from '../standing.js';

/** The heirs of a type outside the repository have no `via`, and may have no edge. */
interface Entry extends Partial<Relative> {
  symbol: CodeSymbol;
  depth: number;
  file: string;
  line: number;
  standing: Standing;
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
    return { ...relative, file, line, clause, standing: standingOf(graph, relative.symbol) };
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
export function heirsOutside(graph: Graph, name: string, { depth = Infinity, ...scope }: Options): Relatives {
  const direct = heirsOfOutsideType(graph, name.split(/::|[.#]/).at(-1)!);
  const all = [
    ...direct.map((symbol) => ({ symbol, depth: 1 })),
    ...descendantsOf(graph, direct).map((heir) => ({ ...heir, depth: heir.depth + 1 })),
  ].map((heir) => ({
    ...heir,
    file: heir.symbol.file,
    line: heir.symbol.line,
    standing: standingOf(graph, heir.symbol),
  }));
  const isInScope = scopeFilter(graph, scope);
  const [relatives, leftOut] = partition(all, (heir) => heir.depth <= depth && isInScope(heir));
  relatives.sort(comparePlaces);
  return { direction: 'implementations', relatives, outside: [], unresolved: [], outOfScope: leftOut.length };
}
