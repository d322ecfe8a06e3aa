import type { Conventions } from '../../model/conventions.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { baseName, folderOf } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { methodsLike } from '../shared/methods.js';
import { configurationTwins, reopenings } from '../shared/parts.js';
import { joinPath } from '../shared/paths.js';

export const conventions: Conventions = {
  overriding: 'any',
  callsUnasked: methodsLike(/^(?:~.*|operator\W.*)$/),
  mayBeTakenFor: areIncludedAlike,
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

/** An include fits both headers and stands beside neither, so the build's include folders pick one. */
function areIncludedAlike(one: CodeSymbol, other: CodeSymbol, graph: Graph): boolean {
  if (baseName(one.file) !== baseName(other.file)) return false;
  const headers = [one.file, other.file];
  return graph.edgesTo(graph.symbol(other.file)!).some(({ file, line }) => {
    const written = /["<](.+?)[">]/.exec(graph.lines(file)[line - 1] ?? '')?.[1] ?? '';
    const isBeside = headers.includes(joinPath(folderOf(file), written));
    return !isBeside && headers.every((header) => `/${header}`.endsWith(`/${written}`));
  });
}
