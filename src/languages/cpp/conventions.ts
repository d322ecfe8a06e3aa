import type { Conventions } from '../../model/conventions.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { methodsLike } from '../shared/methods.js';
import { configurationTwins, reopenings } from '../shared/parts.js';

export const conventions: Conventions = {
  overriding: 'any',
  callsUnasked: methodsLike(/^(?:~.*|operator\W.*)$/),
  otherParts: (symbol, graph) =>
    symbol.kind === 'namespace' ? reopenings(symbol, graph, () => true) : prototypeTwins(symbol, graph),
};

/** Calls go to one platform's definition, but are calls of all that share its prototype. */
function prototypeTwins(symbol: CodeSymbol, graph: Graph): CodeSymbol[] {
  const parts = new Map([symbol, ...configurationTwins(symbol, graph)].map((part) => [part.id, part]));
  for (const part of parts.values()) {
    const edges = part.flags & Flag.Prototype ? graph.edgesFrom(part) : graph.edgesTo(part);
    const ids = edges.flatMap((edge) => (edge.kind === 'declares' ? [edge.from, edge.to] : []));
    for (const twin of ids.flatMap((id) => graph.symbol(id) ?? [])) parts.set(twin.id, twin);
  }
  return [...parts.values()].slice(1);
}
