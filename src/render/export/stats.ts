import type { Stats } from '../../model/api.js';
import type { SkippedFile } from '../../model/graph.js';
import { sumBy } from '../../query/collections.js';

function breakdown(total: number, parts: Record<string, number>): string {
  const listed = Object.entries(parts).map(([name, count]) => `${name} ${count}`);
  return listed.length > 0 ? `${total} (${listed.join(', ')})` : String(total);
}

function fileList(title: string, files: readonly SkippedFile[]): string[] {
  return [`${title}: ${files.length}`, ...files.map(({ path, reason }) => `  ${path}: ${reason}`)];
}

export function statsText(stats: Stats): string {
  const { open, unbound } = stats.unresolvedCalls;
  const unparsed = sumBy(Object.values(stats.unparsedByLanguage), Number);
  return [
    `Root: ${stats.root}`,
    `Index: ${stats.location ?? 'in memory only'}`,
    `Files: ${breakdown(stats.files, stats.filesByLanguage)}`,
    ...(unparsed > 0 ? [`Not parsed, only searched as text: ${breakdown(unparsed, stats.unparsedByLanguage)}`] : []),
    `Lines: ${stats.lines}`,
    `Symbols: ${breakdown(stats.symbols, stats.symbolsByKind)}`,
    `Edges: ${breakdown(stats.edges, stats.edgesByConfidence)}`,
    `Unresolved calls: ${open} on a receiver of unknown type, ${unbound} of an undeclared name`,
    ...fileList('Skipped files', stats.skipped),
    ...(stats.partlyRead.length > 0 ? fileList('Partly read files', stats.partlyRead) : []),
    ...stats.notes.map((note) => `Note: ${note}`),
  ].join('\n');
}
