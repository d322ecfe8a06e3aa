// Ways to find the other declarations of one thing, for `Conventions.otherParts`.
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';

/** Declarations of the same qualified name, in any file, where all of them are open to additions. */
export function reopenings(symbol: CodeSymbol, graph: Graph, isOpen: (part: CodeSymbol) => boolean): CodeSymbol[] {
  return isOpen(symbol)
    ? graph.symbolsNamed(symbol.name).filter((other) => isAlike(symbol, other) && isOpen(other))
    : [];
}

/** What one file declares more than once, under `#if` or `#[cfg]`. */
export function configurationTwins(symbol: CodeSymbol, graph: Graph): CodeSymbol[] {
  const plainId = ({ id }: CodeSymbol): string => id.replace(/~\d+/g, '');
  return graph
    .symbolsIn(symbol.file, [])
    .filter((other) => isAlike(symbol, other) && plainId(other) === plainId(symbol));
}

function isAlike(symbol: CodeSymbol, other: CodeSymbol): boolean {
  return other.id !== symbol.id && other.kind === symbol.kind && other.qualifiedName === symbol.qualifiedName;
}
