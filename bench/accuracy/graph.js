// Reads the output of `trigpoint export --format jsonl`.
import fs from 'node:fs';

export function readRecords(file) {
  const lines = fs.readFileSync(file, 'utf8').split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** The calls that the export vouches for (not `possible`, target inside the repository), by file. */
export function firmCallsByFile(records) {
  const symbols = new Map(records.filter(({ type }) => type === 'symbol').map((symbol) => [symbol.id, symbol]));
  const byFile = new Map();
  for (const edge of records) {
    if (edge.type !== 'edge' || edge.kind !== 'call' || edge.confidence === 'possible') continue;
    const target = symbols.get(edge.to);
    // A request is also linked to its route, of which no compiler knows.
    if (!target?.file || target.kind === 'route') continue;
    if (!byFile.has(edge.file)) byFile.set(edge.file, []);
    byFile.get(edge.file).push({ ...edge, target });
  }
  return byFile;
}

/**
 * Whether a call's target is the declaration whose name stands at `place`. A symbol may begin at a decorator or an
 * earlier overload.
 */
export function hits({ name, target }, place) {
  if (target.file !== place.file) return false;
  if (target.line === place.line) return true;
  return target.name === name && target.line <= place.line && place.line <= target.endLine;
}
