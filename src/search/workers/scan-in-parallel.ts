import type { Match, MatchDetail } from '../types.js';
import { MOST_MATCHES, secondsForSearch } from './limits.js';
import { runTask, WORKERS } from './pool.js';
import type { FileResult, Plan, Report, SearchFile } from './protocol.js';
import { Crash } from './search-process.js';

/** Small enough that the workers finish together, large enough that messages cost little. */
const LINES_IN_BATCH = 5000;

interface ScanJob {
  root: string;
  query: string;
  forms: Plan['forms'];
  detail: MatchDetail;
}

export interface Scan {
  results: Map<string, FileResult>;
  /** Why it ended early, and how many files it did not finish. */
  stopped?: { reason: string; filesLeft: number };
}

/** The largest files come first, so that none is left to run alone at the end. */
function batchesOf(files: readonly SearchFile[]): SearchFile[][] {
  const batches: SearchFile[][] = [];
  let lines = Infinity;
  for (const file of files.toSorted((a, b) => b.lines - a.lines)) {
    if (lines >= LINES_IN_BATCH) {
      batches.push([]);
      lines = 0;
    }
    batches.at(-1)!.push(file);
    lines += file.lines;
  }
  return batches;
}

/** Only the matches that `keep` accepts count toward the limit. */
export async function scanInParallel(
  job: ScanJob,
  files: readonly SearchFile[],
  keep: (file: string, match: Match) => boolean,
  signal?: AbortSignal,
): Promise<Scan> {
  const batches = batchesOf(files);
  const results = new Map<string, FileResult>();
  const ending = new AbortController();
  let found = 0;
  let filesLeft = files.length;
  let reason: string | undefined;

  const endEarly = (why: string): void => {
    reason ??= why;
    ending.abort();
  };
  const report: Report = (progress) => {
    if (progress.type !== 'result' || ending.signal.aborted) return;
    const { file, result } = progress;
    const matches = result.matches.filter((match) => keep(file, match));
    results.set(file, { ...result, matches });
    found += matches.length;
    if (found >= MOST_MATCHES) endEarly(`at the limit of ${MOST_MATCHES.toLocaleString('en-US')} matches`);
  };
  const scanBatch = async (batch: SearchFile[]): Promise<void> => {
    try {
      await runTask('scan', { ...job, files: batch }, { signal: ending.signal, report });
      filesLeft -= batch.length;
    } catch (error) {
      if (!(error instanceof Crash) || error.file === undefined) throw error;
      results.set(error.file, { matches: [], problem: { reason: 'the parser crashed', partly: false } });
      const done = batch.findIndex((file) => file.path === error.file) + 1;
      filesLeft -= done;
      batches.push(batch.slice(done));
    }
  };
  const work = async (): Promise<void> => {
    for (let batch = batches.shift(); batch; batch = batches.shift()) await scanBatch(batch);
  };

  const cancel = (): void => ending.abort(signal?.reason);
  const timer = setTimeout(() => endEarly(`after ${secondsForSearch()} s`), secondsForSearch() * 1000);
  signal?.throwIfAborted();
  signal?.addEventListener('abort', cancel);
  try {
    await Promise.all(Array.from({ length: WORKERS }, work));
  } catch (error) {
    ending.abort();
    if (reason === undefined) throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
  return { results, stopped: reason === undefined ? undefined : { reason, filesLeft } };
}
