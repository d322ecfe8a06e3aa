/** What a symbol calls. */
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { partition, uniqueBy } from '../collections.js';
import { constructorsOf, Dispatch } from './dispatch.js';
import { ownMembersOf, withNested } from '../hierarchy.js';
import { placeOfEdge, scopeFilter } from '../places.js';
import type { Place, Scope } from '../places.js';
import { categoryOf } from '../category.js';
import type { Category } from '../category.js';
import { isDerived } from './uses.js';

export interface Callee {
  symbol: CodeSymbol;
  /** Where it is declared. */
  file: string;
  category: Category;
  depth: number;
  calls: Place[];
  /** The overrides that the calls may run instead. */
  implementations: CodeSymbol[];
}

interface OutsideCall extends Place {
  package: string;
}

export interface Callees {
  /** Nearest first, then in the order of their first calls. */
  callees: Callee[];
  /** Calls into dependencies, by the symbol itself. */
  outside: OutsideCall[];
  /** Calls by the symbol itself that could not be resolved. */
  unresolved: Place[];
  /** Functions that the symbol hands on without calling them. */
  passed: CodeSymbol[];
  outOfScope: number;
}

/** The symbols whose code counts as this one's: those nested in it, and a type's members wherever they stand. */
export function codeOf(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  if (isDerived(symbol)) return [symbol];
  const attached = isTypeKind(symbol.kind) ? ownMembersOf(graph, symbol) : [];
  const inPlace = withNested(graph, symbol);
  const apart = attached.filter((member) => member.parent !== symbol.id);
  return uniqueBy([...inPlace, ...apart.flatMap((member) => withNested(graph, member))], ({ id }) => id);
}

/** Whether the edge runs its target: a call, a use of an accessor, or a route or event naming its handler. */
export function runs(edge: Edge, from: CodeSymbol, target: CodeSymbol): boolean {
  if (edge.kind === 'call') return true;
  if (edge.kind === 'write') return target.kind === 'setter';
  // A statement names the method whose body it is.
  if (from.kind === 'statement') return target.kind !== 'method';
  return edge.kind === 'reference' && (target.kind === 'getter' || target.kind === 'route' || isDerived(from));
}

export function passesFunction(edge: Edge, target: CodeSymbol): boolean {
  return edge.kind === 'reference' && (target.kind === 'function' || target.kind === 'method');
}

export function calleesOf(
  graph: Graph,
  symbols: readonly CodeSymbol[],
  options: Scope & { depth?: number } = {},
): Callees {
  const dispatch = new Dispatch(graph);
  const own = symbols.flatMap((symbol) => codeOf(graph, symbol));
  const followed = new Set(own.map((symbol) => symbol.id));
  const all: Callee[] = [];
  let callers = own;
  for (let depth = 1; depth <= (options.depth ?? 1) && callers.length > 0; depth++) {
    const level = calleesAt(graph, callers, depth, dispatch);
    for (const callee of level) all.push(callee);
    const bodies = level.flatMap((callee) => bodiesOf(graph, callee));
    const next = uniqueBy(bodies, ({ id }) => id).filter(({ id }) => !followed.has(id));
    callers = next.flatMap((body) => codeOf(graph, body)).filter(({ id }) => !followed.has(id) && followed.add(id));
  }
  const [callees, outside] = partition(all, scopeFilter(graph, options));
  return { callees, ...boundaryOf(graph, own), outOfScope: outside.length };
}

function calleesAt(graph: Graph, callers: readonly CodeSymbol[], depth: number, dispatch: Dispatch): Callee[] {
  const calls = callers.flatMap((from) =>
    graph.edgesFrom(from).flatMap((edge) => {
      const symbol = graph.symbol(edge.to);
      return symbol && runs(edge, from, symbol) ? [{ edge, symbol }] : [];
    }),
  );
  return [...groupBy(calls, ({ symbol }) => symbol.id).values()].map((group) => {
    const { symbol } = group[0]!;
    const overrides = isTypeKind(symbol.kind) ? [] : group.flatMap(({ edge }) => dispatch.bodiesBehind(edge, symbol));
    return {
      symbol,
      file: symbol.file,
      category: categoryOf(graph, symbol),
      depth,
      calls: group.map(({ edge }) => placeOfEdge(graph, edge)),
      implementations: uniqueBy(overrides, ({ id }) => id),
    };
  });
}

/** Constructing a type runs its constructors, and none of its methods. Test doubles are not followed from real code. */
function bodiesOf(graph: Graph, { symbol, implementations, calls }: Callee): CodeSymbol[] {
  if (isTypeKind(symbol.kind) && symbol.kind !== 'component') return constructorsOf(graph, symbol);
  const isFromTest = calls.some((call) => call.category === 'test');
  return [symbol, ...implementations.filter((body) => isFromTest || categoryOf(graph, body) !== 'test')];
}

function boundaryOf(graph: Graph, code: readonly CodeSymbol[]): Pick<Callees, 'outside' | 'unresolved' | 'passed'> {
  const ids = new Set(code.map((symbol) => symbol.id));
  const edges = code.flatMap((symbol) => graph.edgesFrom(symbol));
  const outside = edges.flatMap((edge) =>
    edge.kind === 'call' && edge.package !== undefined ? [{ ...placeOfEdge(graph, edge), package: edge.package }] : [],
  );
  const passed = edges.flatMap((edge) => {
    const target = graph.symbol(edge.to);
    return target && passesFunction(edge, target) && !code.some(isDerived) ? [target] : [];
  });
  const unresolved = [...new Set(code.map((symbol) => symbol.file))]
    .flatMap((file) => (graph.file(file) ? graph.unresolvedIn(file) : []))
    .filter((use) => use.kind === 'call' && ids.has(use.from));
  return {
    outside,
    unresolved: unresolved.map((use) => placeOfEdge(graph, use)),
    passed: uniqueBy(passed, ({ id }) => id),
  };
}
