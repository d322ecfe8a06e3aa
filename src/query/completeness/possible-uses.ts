/** Places that bear a symbol's name, and could not be resolved. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isHierarchy } from '../../model/links.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { symbolAt } from '../naming/candidates.js';
import { uniqueBy } from '../collections.js';
import { conventionsOf } from '../conventions.js';
import { ownerOf } from '../hierarchy.js';
import { mayBeMeantBy, undecidedCalls } from '../trace/open-uses.js';
import { placeOfEdge } from '../places.js';
import type { Place, Position } from '../places.js';
import { keyOf } from '../naming/symbol-names.js';
import { isDerived } from '../trace/uses.js';
import { possiblyImplementedBy } from './partial-fits.js';

/**
 * A member may be meant by any use of its name on an unknown receiver; anything else by a bare name that is bound
 * nowhere.
 */
export function possibleUses(graph: Graph, symbols: readonly CodeSymbol[]): Place[] {
  const places = uniqueBy(symbols, (symbol) => symbol.name).flatMap((symbol) => {
    if (isDerived(symbol) || symbol.kind === 'file' || symbol.kind === 'test' || symbol.kind === 'constructor')
      return [];
    const isMember = ownerOf(graph, symbol) !== undefined;
    const family = graph.file(symbol.file)?.family;
    const isConfined = symbol.name.startsWith('#') || (!isMember && symbol.flags & Flag.FileLocal);
    const named = graph
      .unresolvedNamed(symbol.name)
      .filter((use) => !use.candidates && mayBeMeantBy(use, symbol))
      .filter((use) => use.outcome === (isMember ? 'open' : 'unbound') || (!isMember && symbol.flags & Flag.Extension));
    const accessed = accessorsOf(graph, symbol).flatMap((name) => graph.unresolvedNamed(name));
    return [
      ...named,
      ...accessed.filter((use) => !use.candidates && use.outcome === 'open' && use.kind === 'call'),
    ].filter((use) => graph.file(use.file)?.family === family && (!isConfined || use.file === symbol.file));
  });
  const elsewhere = symbols.flatMap((symbol) => usesOfNamesakes(graph, symbol));
  const guessed = symbols.flatMap((symbol) => graph.possibleEdgesTo(symbol));
  return [
    ...[...undecidedCalls(graph, symbols), ...places, ...guessed].map((use) => placeOfEdge(graph, use)),
    ...elsewhere
      .filter(({ to }) => !symbols.some(({ id }) => id === to))
      .map((edge) => possibleAt(graph, edge.kind, edge.name, edge)),
  ];
}

/** The uses that are linked to another declaration of the name, and may still reach this one. */
function usesOfNamesakes(graph: Graph, symbol: CodeSymbol): Edge[] {
  const { mayBeTakenFor } = conventionsOf(graph, symbol.file);
  const mistaken = (mayBeTakenFor ? graph.declarationsNamed(symbol.name) : []).filter(
    (other) => other.file !== symbol.file && mayBeTakenFor!(symbol, other, graph),
  );
  return [
    ...mistaken.flatMap((other) => graph.edgesTo(other).filter(({ file }) => file !== other.file)),
    ...possiblyImplementedBy(graph, symbol).flatMap((other) => graph.edgesTo(other)),
  ].filter(({ kind }) => !isHierarchy(kind) && kind !== 'declares');
}

/** The other names of the methods that a compiler adds for a field. They stand at its place. */
function accessorsOf(graph: Graph, symbol: CodeSymbol): string[] {
  if (symbol.kind !== 'field' && symbol.kind !== 'property') return [];
  const declarations = graph.outlineOf(symbol.file)?.declarations ?? [];
  const own = declarations.find(({ key }) => key === keyOf(symbol));
  const added = declarations.filter(
    ({ kind, flags, offset }) => kind === 'method' && flags & Flag.Hidden && offset === own?.offset,
  );
  return [...new Set(added.map(({ name }) => name))].filter((name) => name !== symbol.name);
}

/** A place that no reference stands for. */
export function possibleAt(
  graph: Graph,
  kind: Edge['kind'],
  name: string,
  { file, line, col }: Position,
  from = symbolAt(graph, file, line)?.id ?? file,
): Place {
  return placeOfEdge(graph, { kind, from, name, file, line, col, flags: 0, outcome: 'open' });
}
