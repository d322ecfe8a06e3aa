/** Imports and exports that bind a thing to its own name again. They are no links, and their users are. */
import { Use } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { occurrencesIn } from '../completeness/occurrences.js';
import { ownerOf } from '../hierarchy.js';
import { bindingsOf, importLinesOf } from '../impact/bindings.js';
import { workingVersion } from '../impact/diff.js';
import { placeKey } from '../places.js';
import { isBare } from './positions.js';
import type { Written } from './positions.js';

/** Where an export gives the thing its own name again, as in `export { default as Button }`. */
export function exportedAgain(graph: Graph, group: readonly CodeSymbol[]): Written[] {
  const { name } = group[0]!;
  if (ownerOf(graph, group[0]!)) return [];
  const isOwn = (id: string) => group.some((symbol) => symbol.id === id);
  return graph.filesWithWord(name).flatMap((file) => {
    if (!graph.outlineOf(file)?.aliases.some((alias) => alias.name === name && alias.reach === 'outside')) return [];
    const offers = graph.exportsOf(file).filter((one) => one.name === name && one.symbols.some(isOwn));
    const declaringLines = group.flatMap((symbol) => (symbol.file === file ? [symbol.line] : []));
    const lines = offers.map(({ line }) => line).filter((line) => !declaringLines.includes(line));
    return bindingsAt(graph, group, file, new Set(lines));
  });
}

/** The same for an import whose uses are renamed, as in `const stamp = require('./stamp')`. */
export function importedAgain(graph: Graph, group: readonly CodeSymbol[], written: readonly Written[]): Written[] {
  if (ownerOf(graph, group[0]!)) return [];
  return [...groupBy(written, ({ file }) => file)].flatMap(([file, inFile]) => {
    const version = workingVersion(graph, file);
    if (!version || !inFile.some((place) => isBare(graph, place))) return [];
    return bindingsOf(version).has(group[0]!.name) ? bindingsAt(graph, group, file, importLinesOf(version)) : [];
  });
}

function bindingsAt(graph: Graph, group: readonly CodeSymbol[], file: string, lines: ReadonlySet<number>): Written[] {
  if (lines.size === 0) return [];
  const { name } = group[0]!;
  const ids = new Set(group.map(({ id }) => id));
  const linked = graph.quickEdgesIn(file).filter(({ to, flags }) => !ids.has(to) || flags & Use.Indirect);
  const taken = new Set([...linked, ...graph.unresolvedIn(file)].filter(({ kind }) => kind !== 'write').map(placeKey));
  return occurrencesIn(graph, file, name)
    .filter(({ line, kind }) => lines.has(line) && (kind === 'accounted' || kind === 'unresolved'))
    .map(({ line, col }) => ({ file, line, col }))
    .filter(
      (place) => !taken.has(placeKey(place)) && isBinding(graph.lines(file)[place.line - 1]!, place.col - 1, name),
    );
}

/** Not a step of a module's path, nor the name that `as` replaces. */
function isBinding(text: string, index: number, name: string): boolean {
  const [before, after] = [text.slice(0, index), text.slice(index + name.length)];
  return !/^(?:\.|::|\s+(?:as|import)\b)/.test(after) && !/^\s*(?:from|import)\s+[\w.]+\.$/.test(before);
}
