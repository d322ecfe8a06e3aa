// The full-text index of the names, signatures and docs of symbols. It is filled when a question first needs it.
import type { Graph, SymbolMatch } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { WordRow } from '../../store/symbol-search-table.js';
import type { Run } from '../graph/run.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Slice } from '../scheduler.js';

const LONGEST_TEXT = 1_500;

/** Puts spaces between the humps of names: `parseHTTPResponse` becomes `parse HTTP Response`. */
export function splitHumps(text: string): string {
  return text.replace(/(\p{Ll}|\p{N})(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, '$1$2 ');
}

export function searchSymbols(
  run: Run,
  phrases: string[],
  options: Parameters<Graph['searchSymbols']>[1],
): SymbolMatch[] {
  const { store, sources, cache } = run.snapshot;
  const { files } = store.symbolSearch;
  const isCurrent = (path: string): boolean => files.get(path)?.hash === sources.record(path)?.hash;
  run.requireLinks();
  if (files.all.size !== sources.paths.length || !sources.paths.every(isCurrent)) {
    run.needs.stop(() => (run.needs.symbolSearch = true));
  }
  return store.symbolSearch
    .search(phrases, options)
    .filter(({ path }) => isCurrent(path))
    .map(({ path, index, score }) => ({ symbol: cache.symbolsOf(sources.record(path)!).list[index]!, score }));
}

/** Inside a write transaction. */
export async function fillSymbolSearch({ store, sources, cache }: Snapshot, slice: Slice): Promise<void> {
  const table = store.symbolSearch;
  for (const [path, { hash }] of table.files.all) if (sources.record(path)?.hash !== hash) table.remove(path);
  const missing = sources.records.filter(({ path }) => table.files.get(path) === undefined);
  const first = table.firstFreeNumber();
  for (const [index, record] of missing.entries()) {
    const symbols = record.names.length === 0 ? [] : cache.symbolsOf(record).list;
    table.add(record.path, record.hash, first + index, symbols.map(rowOf));
    await slice.step('parsing', index + 1, missing.length);
    if (slice.isOver()) return;
  }
}

function rowOf({ name, qualifiedName, signature = '', doc = '' }: CodeSymbol, index: number): WordRow {
  return {
    index,
    name: splitHumps(name),
    container: splitHumps(qualifiedName.slice(0, qualifiedName.length - name.length)),
    signature: splitHumps(signature.slice(0, LONGEST_TEXT)),
    doc: splitHumps(doc.slice(0, LONGEST_TEXT)),
  };
}
