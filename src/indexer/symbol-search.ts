import type { CodeSymbol } from '../model/symbols.js';
import type { WordRow } from '../store/symbol-search-table.js';
import type { Pace } from './pace.js';
import type { Revision } from './revision.js';

const LONGEST_TEXT = 1_500;

/** Ends a question that needs the full-text index while that lags behind. The question is run again. */
export class WordsNeeded extends Error {
  override name = 'WordsNeeded';
}

/** Puts spaces between the humps of names: `parseHTTPResponse` becomes `parse HTTP Response`. */
export function splitHumps(text: string): string {
  return text.replace(/(\p{Ll}|\p{N})(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, '$1$2 ');
}

export function wordsAreCurrent({ store, sources }: Revision): boolean {
  const { files } = store.words;
  return (
    files.all.size === sources.records.length && sources.records.every((it) => files.get(it.path)?.hash === it.hash)
  );
}

/** Inside a write transaction. */
export async function catchUpWords({ store, sources, cache }: Revision, pace: Pace): Promise<void> {
  const { words } = store;
  for (const [path, { hash }] of words.files.all) if (sources.record(path)?.hash !== hash) words.remove(path);
  const missing = sources.records.filter(({ path }) => words.files.get(path) === undefined);
  const first = words.firstFreeNumber();
  for (const [index, record] of missing.entries()) {
    const symbols = record.names.length === 0 ? [] : cache.symbolsOf(record).list;
    words.add(record.path, record.hash, first + index, symbols.map(rowOf));
    await pace.step('parsing', index + 1, missing.length);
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
