import fs from 'node:fs';
import path from 'node:path';
import { lines } from '../../render/text.js';
import type { Surface } from './surface.js';

/** For each file, what changes when it is written. */
export type Snapshot = ReadonlyMap<string, string>;

export function snapshotOf({ graph, files }: Surface): Snapshot {
  const stampOf = (file: string): string => {
    const status = fs.statSync(path.join(graph.root, file), { throwIfNoEntry: false });
    return `${status?.size} ${status?.mtimeMs} ${status?.ctimeMs}`;
  };
  return new Map([...files].map((file) => [file, stampOf(file)]));
}

export function describeChanges(surface: Surface, before: Snapshot, now: Snapshot, milliseconds: number): string {
  const records = surface.records({ include_tests: true });
  const parsed = new Set([...now.keys()].filter((file) => now.get(file) !== before.get(file)));
  const added = [...parsed].filter((file) => !before.has(file)).length;
  const removed = [...before.keys()].filter((file) => !now.has(file)).length;
  const time = `${(milliseconds / 1000).toFixed(2)}s`;
  if (parsed.size + removed === 0) {
    return `No changes detected (${now.size} files scanned in ${time}). Index: ${records.length} records`;
  }
  const counts = Object.entries({ added, updated: parsed.size - added, removed }).filter(([, files]) => files > 0);
  return lines(
    `Incremental reindex in ${time}:`,
    counts.map(([change, files]) => `  ${change} ${files} file(s)`),
    `  parsed ${records.filter(({ symbol }) => parsed.has(symbol.file)).length} records from ${parsed.size} file(s)`,
    `  index total: ${records.length} records from ${now.size} files`,
  );
}
