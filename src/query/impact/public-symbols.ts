import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { conventionsOf } from '../conventions.js';
import { descendantsOf, ownerOf } from '../hierarchy.js';

/** What packages export from their entries, with the members that are not private; without entries, what files export. */
export function publicFilter(graph: Graph): (symbol: CodeSymbol) => boolean {
  const entries = graph.packages().flatMap((one) => one.entries.filter((entry) => graph.file(entry)));
  const families = new Set(entries.map((entry) => graph.file(entry)!.family));
  const offered = new Set(entries.flatMap((entry) => graph.exportsOf(entry).flatMap((one) => one.symbols)));
  const isOpen = (file: string) =>
    !families.has(graph.file(file)?.family ?? '') ||
    entries.some((entry) => conventionsOf(graph, file).isOpenToUsers?.(file, entry));
  const isOffered = ({ id, file, flags }: CodeSymbol) =>
    offered.has(id) || ((flags & Flag.Exported) !== 0 && isOpen(file));
  const isPublic = (symbol: CodeSymbol): boolean => {
    if (
      symbol.kind === 'file' ||
      symbol.flags & Flag.Local ||
      (symbol.visibility !== undefined && symbol.visibility !== 'public')
    )
      return false;
    const owner = ownerOf(graph, symbol);
    if (!owner || owner.kind === 'namespace') return isOffered(symbol);
    return (
      offered.has(symbol.id) ||
      isPublic(owner) ||
      descendantsOf(graph, [owner]).some((subtype) => offered.has(subtype.symbol.id))
    );
  };
  return isPublic;
}
