// The full-text indexes of symbols and of passages. Each is filled when a question first needs it.
import type { FullTextOptions, Passage, SymbolMatch } from '../../model/graph.js';
import type { FullTextHit, FullTextName, FullTextRow } from '../../store/full-text-table.js';
import type { SourceRecord } from '../../store/records.js';
import type { Run } from '../graph/run.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Slice } from '../scheduler.js';

const LONGEST_TEXT = 1_500;
const LONGEST_LINE = 300;
/** Passages overlap by half, so that no two lines near each other are always apart. */
const PASSAGE_STEP = 20;

/** The words as phrases to search for. */
export function phrasesOf(words: readonly string[]): string[] {
  return words.map(splitHumps).filter((phrase) => /[\p{L}\p{N}]/u.test(phrase));
}

export function searchSymbols(run: Run, phrases: string[], options: FullTextOptions): SymbolMatch[] {
  const { sources, cache } = run.snapshot;
  return search(run, 'symbols', phrases, options).map(({ path, index, score }) => ({
    symbol: cache.symbolsOf(sources.record(path)!).list[index]!,
    score,
  }));
}

export function searchPassages(run: Run, phrases: string[], limit: number): Passage[] {
  return search(run, 'passages', phrases, { match: 'any', limit }).map(({ path, index, score }) => ({
    file: path,
    startLine: index * PASSAGE_STEP + 1,
    endLine: (index + 2) * PASSAGE_STEP,
    score,
  }));
}

function search(run: Run, name: FullTextName, phrases: string[], options: FullTextOptions): FullTextHit[] {
  const { store, sources } = run.snapshot;
  const table = store.fullText[name];
  const isCurrent = (path: string): boolean => table.files.get(path)?.hash === sources.record(path)?.hash;
  run.requireLinks();
  if (table.files.all.size !== sources.paths.length || !sources.paths.every(isCurrent)) {
    run.needs.stop(() => (run.needs.fullText = name));
  }
  return table.search(phrases, options).filter(({ path }) => isCurrent(path));
}

/** Inside a write transaction. */
export async function fillFullText(name: FullTextName, snapshot: Snapshot, slice: Slice): Promise<void> {
  const { store, sources } = snapshot;
  const table = store.fullText[name];
  for (const [path, { hash }] of table.files.all) if (sources.record(path)?.hash !== hash) table.remove(path);
  const missing = sources.records.filter(({ path }) => table.files.get(path) === undefined);
  const first = table.firstFreeNumber();
  const rowsOf = name === 'symbols' ? symbolRows : passageRows;
  for (const [index, record] of missing.entries()) {
    table.add(record.path, record.hash, first + index, rowsOf(record, snapshot));
    await slice.step('parsing', index + 1, missing.length);
    if (slice.isOver()) return;
  }
}

function symbolRows(record: SourceRecord, { cache }: Snapshot): FullTextRow[] {
  const symbols = record.names.length === 0 ? [] : cache.symbolsOf(record).list;
  return symbols.map(({ name, qualifiedName, signature = '', doc = '' }) => {
    const container = qualifiedName.slice(0, qualifiedName.length - name.length);
    return [name, container, signature.slice(0, LONGEST_TEXT), doc.slice(0, LONGEST_TEXT)].map(splitHumps);
  });
}

/** Tests, generated files and vendored ones are often the most of a repository, and do not say how it works. */
function passageRows({ path, info }: SourceRecord, { cache }: Snapshot): FullTextRow[] {
  if (info.test || info.generated || info.vendored) return [];
  const title = splitHumps(path.split('/').slice(-2).join(' '));
  const lines = cache.linesOf(path).map((line) => splitHumps(line.slice(0, LONGEST_LINE)));
  return Array.from({ length: Math.max(1, Math.ceil(lines.length / PASSAGE_STEP) - 1) }, (_, index) => [
    title,
    lines.slice(index * PASSAGE_STEP, (index + 2) * PASSAGE_STEP).join('\n'),
  ]);
}

/** Puts spaces between the humps of names: `parseHTTPResponse` becomes `parse HTTP Response`. */
export function splitHumps(text: string): string {
  return text.replace(/(\p{Ll}|\p{N})(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, '$1$2 ');
}
