/** The declarations that must keep one name. */
import { Flag, Use } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { isInheritance, ownerOf, ownMembersOf, partsOf, symbolsById } from '../hierarchy.js';
import { lineKey, placeKey } from '../places.js';
import { twinsOf } from '../trace/twins.js';

const ACCESSORS: ReadonlySet<string> = new Set(['getter', 'setter']);

/**
 * What they override and what overrides those, other declarations of the same thing, what is named after a type, and
 * whatever else one of their uses means. The given ones come first.
 */
export function groupOf(graph: Graph, symbols: readonly CodeSymbol[]): CodeSymbol[] {
  const { name } = symbols[0]!;
  const namesakes = graph.symbolsNamed(name);
  const meanings = meaningsByPlace(graph, namesakes);
  const embedded = groupBy(
    namesakes.filter(({ flags }) => flags & Flag.Embedded),
    lineKey,
  );
  const group = new Map(symbols.map((symbol) => [symbol.id, symbol]));
  const followed = new Set<string>();
  // The loop also visits what it adds.
  for (const symbol of group.values()) {
    const uses = graph.edgesTo(symbol).filter((use) => !followed.has(placeKey(use)) && followed.add(placeKey(use)));
    const others = [
      ...partsOf(graph, symbol),
      ...twinsOf(graph, symbol),
      ...boundTo(graph, symbol),
      ...uses.flatMap((use) => meanings.get(placeKey(use)) ?? []),
      ...uses.flatMap((use) => embedded.get(lineKey(use)) ?? []),
    ];
    for (const other of others) if (other.name === name || other.name === `~${name}`) group.set(other.id, other);
  }
  return [...group.values()];
}

function boundTo(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  if (isTypeKind(symbol.kind)) {
    return ownMembersOf(graph, symbol).filter(({ kind, name }) => kind === 'constructor' || name.startsWith('~'));
  }
  const owner = ownerOf(graph, symbol);
  if (owner && symbol.kind === 'constructor') return [owner];
  if (owner && symbol.flags & Flag.Embedded) {
    const types = graph.edgesIn(symbol.file).filter(({ line, kind }) => line === symbol.line && kind === 'extends');
    return symbolsById(
      graph,
      types.map(({ to }) => to),
    );
  }
  const overrides = [...graph.hierarchyFrom(symbol), ...graph.hierarchyTo(symbol)].filter(
    (edge) => isInheritance(edge) && !(edge.flags & Use.Indirect),
  );
  const isPair = (other: CodeSymbol) => ACCESSORS.has(other.kind) && !((other.flags ^ symbol.flags) & Flag.Static);
  return [
    ...symbolsById(
      graph,
      overrides.flatMap(({ from, to }) => [from, to]),
    ),
    ...(owner && ACCESSORS.has(symbol.kind) ? ownMembersOf(graph, owner).filter(isPair) : []),
  ];
}

/** A call on a union means a member of each of its types. A shorthand means two things that need not keep one name. */
function meaningsByPlace(graph: Graph, namesakes: readonly CodeSymbol[]): Map<string, CodeSymbol[]> {
  const uses = namesakes
    .flatMap((symbol) => graph.edgesTo(symbol).map((edge) => ({ symbol, edge })))
    .filter(({ symbol, edge }) => edge.name === symbol.name && !(edge.flags & (Use.Indirect | Use.ShorthandValue)));
  const byPlace = groupBy(uses, ({ edge }) => placeKey(edge));
  return new Map(Array.from(byPlace, ([key, atPlace]) => [key, atPlace.map(({ symbol }) => symbol)]));
}
