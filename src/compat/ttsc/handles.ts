import type { Graph } from '../../model/graph.js';
import { isTypeKind, type CodeSymbol, type Edge } from '../../model/symbols.js';
import { uniqueBy } from '../../query/collections.js';
import { membersOf, symbolsById } from '../../query/hierarchy.js';
import { resolveSymbol } from '../../query/naming/resolve-symbol.js';

const MOST_CANDIDATES = 12;
const VALUE_KINDS: ReadonlySet<string> = new Set(['variable', 'constant', 'property', 'field', 'getter']);

/** The one symbol that a handle means, or else those that it may mean. */
interface Meaning {
  symbol?: CodeSymbol;
  candidates: CodeSymbol[];
}

/** The names before the one at a place of use: `app` and `store` for `app.store.save()`. */
export function receiverOf(graph: Graph, { file, line, col }: Edge): string[] {
  const steps = (graph.lines(file)[line - 1] ?? '').slice(0, col - 1).split(/[?!]?\./);
  if (steps.pop() !== '') return [];
  const names: string[] = [];
  for (const step of steps.reverse()) {
    const name = step.split(/[^\p{ID_Continue}$#]/u).at(-1)!;
    if (name !== '') names.unshift(name);
    if (name !== step) break;
  }
  return names;
}

/**
 * What `value.member` is where the code says so. Or else the member of the type that a value of that name is declared
 * with, or of any type if it is declared with none.
 */
function membersOfValue(graph: Graph, value: string, member: string): CodeSymbol[] {
  const isUsedSo = (symbol: CodeSymbol): boolean =>
    graph.edgesTo(symbol).some((edge) => receiverOf(graph, edge).at(-1) === value);
  const used = graph.symbolsNamed(member).filter(isUsedSo);
  if (used.length > 0) return used;
  const values = graph.symbolsNamed(value).filter(({ kind }) => VALUE_KINDS.has(kind));
  const named = values.flatMap((symbol) => graph.edgesFrom(symbol).map(({ to }) => to));
  const types = symbolsById(graph, named)
    .flatMap((symbol) => (symbol.kind === 'constructor' ? symbolsById(graph, [symbol.parent ?? '']) : symbol))
    .filter(({ kind }) => isTypeKind(kind));
  if (values.length > 0 && types.length === 0)
    return graph.symbolsNamed(member).filter(({ parent }) => parent !== undefined);
  const members = types.flatMap((type) => membersOf(graph, type).map(({ symbol }) => symbol));
  return uniqueBy(
    members.filter(({ name }) => name === member),
    ({ id }) => id,
  );
}

/** Version 0.16, which `legacy` stands for, does not know `value.member`. */
export function resolveHandle(graph: Graph, handle: string, legacy: boolean): Meaning {
  const id = handle.trim().replace(/(#.+):[a-z_]+$/, '$1');
  // An id may name a file that the symbol has left.
  for (const reading of new Set([id, id.replace(/^[^#]*\.[a-z]+#/, '')].filter(Boolean))) {
    const outcome = resolveSymbol(graph, reading);
    if (outcome.status === 'found') return { symbol: outcome.symbols[0], candidates: [] };
    if (outcome.status === 'ambiguous') return { candidates: outcome.candidates.slice(0, MOST_CANDIDATES) };
  }
  const [member, value] = id.split(/[?!]?\./).reverse();
  const members = legacy || !member || !value || id.includes('/') ? [] : membersOfValue(graph, value, member);
  return members.length === 1
    ? { symbol: members[0], candidates: [] }
    : { candidates: members.slice(0, MOST_CANDIDATES) };
}
