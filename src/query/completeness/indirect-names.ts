/** Two common ways to use a symbol that leave no unlinked occurrence of its own name. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { ownerOf } from '../hierarchy.js';
import { lineKey, placeKey } from '../places.js';
import { isCompound } from './likelihood.js';
import { foundIn, unlinked } from './unlinked.js';
import type { Found } from './unlinked.js';

/**
 * A closure that is handed on, as in `return { save }`, arrives as a local or as a member of an object without a name.
 * Neither has a link, so whatever bears its name and means no other symbol may be it.
 */
export function arrivalsOf(graph: Graph, symbol: CodeSymbol): Found[] {
  const { name, flags, parent } = symbol;
  const holder = flags & Flag.Local && parent !== undefined ? graph.symbol(parent) : undefined;
  if (!holder || !graph.edgesTo(symbol).some(({ kind }) => kind === 'reference')) return [];
  const family = graph.file(symbol.file)?.family;
  const declarations = new Set(graph.symbolsNamed(name).map(lineKey));
  return filesThatMayMean(graph, name, holder).flatMap((file) => {
    if (graph.file(file)?.family !== family) return [];
    const linked = new Set(graph.quickEdgesIn(file).map(placeKey));
    const isFree = (found: Found) => !linked.has(placeKey(found)) && !declarations.has(lineKey(found));
    return foundIn(graph, file, name, ({ kind }) => kind === 'accounted' && 'unresolved').filter(isFree);
  });
}

/** Templates and mappers call `getShelfCode` by writing `shelfCode`. */
export function propertyMentionsOf(graph: Graph, accessor: CodeSymbol): Found[] {
  const [, first, rest] = /^(?:get|set|is)([A-Z])(\w+)$/.exec(accessor.name) ?? [];
  const owner = first && accessor.kind === 'method' ? ownerOf(graph, accessor) : undefined;
  if (!owner) return [];
  const property = first!.toLowerCase() + rest;
  const hasField = graph.symbolsIn(accessor.file, []).some(({ name, kind }) => name === property && kind === 'field');
  const files = hasField ? filesThatMayMean(graph, property, owner).filter((file) => !graph.file(file)) : [];
  return unlinked(graph, property, files).filter(({ why }) => why === 'unread');
}

/** A plain word is too common to follow beyond the files that name its holder. */
function filesThatMayMean(graph: Graph, name: string, holder: CodeSymbol): readonly string[] {
  const files = graph.filesWithWord(name);
  const namingHolder = isCompound(name) ? undefined : new Set(graph.filesWithWord(holder.name));
  return namingHolder ? files.filter((file) => namingHolder.has(file)) : files;
}
