import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { CompilerScheduler } from '../../compiler/scheduler.js';
import type { SettleSource } from '../../compiler/source.js';
import { stampOf } from '../../compiler/stamps.js';
import type { Site } from '../../model/links.js';
import type { WorkOptions } from '../../model/project.js';
import { storeFaultOf } from '../../store/errors.js';
import type { Run } from '../graph/run.js';
import type { Waiter } from '../scheduler.js';
import type { Index } from '../supply.js';
import type { AnswerCache } from './answers.js';
import type { SettledSites } from './sites.js';

/** When everything is settled: how many files are looked through without a pause, and how many go to the compiler at once. */
const FILES_PER_TURN = 200;
const FILES_PER_REQUEST = 3_800;

type Wanted = Map<string, readonly Site[]>;
type Work = Pick<SettledSites, 'source' | 'answerCache' | 'dependencies'> & { wanted: Wanted };

/** Hands places to the compiler, and keeps its answers. */
export class Compiler {
  private readonly scheduler = new CompilerScheduler();
  private readonly settledSources = new WeakSet<SettleSource>();

  constructor(private readonly index: Index) {}

  /** What was answered by the deadline is kept. The notes say what went wrong. */
  async settle(
    { source, answerCache, wanted, dependencies }: Work,
    { signal, onProgress, background }: WorkOptions & { background?: boolean },
    deadline = Infinity,
  ): Promise<{ notes: string[]; answered: boolean }> {
    const end = new AbortController();
    const stop = (): void => end.abort();
    signal?.addEventListener('abort', stop, { once: true });
    const received: Parameters<AnswerCache['add']>[] = [];
    const settled = this.scheduler.settle(source, wanted, {
      signal: end.signal,
      onProgress,
      background,
      onLoaded: (files) => dependencies.note(files),
      onAnswers: (path, answers) => received.push([path, stampOf(source, path), answers]),
    });
    const timeUp = deadline === Infinity ? [] : [delay(Math.max(0, deadline - performance.now()), { notes: [] }, end)];
    try {
      const { notes } = await Promise.race([settled, ...timeUp]);
      return { notes, answered: received.length > 0 };
    } catch (error) {
      // The next run of the question meets the same fault, where it can be mended.
      if (storeFaultOf(error) === undefined) throw error;
      return { notes: [], answered: received.length > 0 };
    } finally {
      signal?.removeEventListener('abort', stop);
      stop();
      // The answers are written only if no other process is writing: they serve this one from memory meanwhile.
      await this.index.inTurn(async (store) => {
        if (store !== answerCache.store) return;
        store.read(() => received.forEach((answers) => answerCache.add(...answers)));
        if (answerCache.hasUnsaved)
          await store.write(
            () => [answerCache, dependencies].forEach((it) => it.save()),
            () => true,
          );
      });
    }
  }

  /** Lets the compiler load some files while other work goes on. */
  preload(run: Run, paths?: Iterable<string>): void {
    const source = run.view.settledSites(run)?.source;
    if (source) this.scheduler.preload(source, [...(paths ?? source.paths)]);
  }

  /** Has the compiler settle every place that it can, and tells what went wrong. */
  async settleAll({ options, role }: Waiter): Promise<string[]> {
    const first = await this.index.read(({ settled }) => settled, { usesCompiler: true });
    if (first === undefined || this.settledSources.has(first.source)) return [];
    const { source, answerCache, dependencies } = first;
    const notes = new Set<string>();
    let wanted: Wanted = new Map();
    for (let start = 0; start < source.paths.length; start += FILES_PER_TURN) {
      const found = await this.unsettledAmong(source.paths.slice(start, start + FILES_PER_TURN), source);
      // After a change, whoever comes next asks about the new state.
      if (found === undefined || options.signal?.aborted) return [...notes];
      for (const [path, sites] of found) wanted.set(path, sites);
      if (wanted.size < (start + FILES_PER_TURN < source.paths.length ? FILES_PER_REQUEST : 1)) continue;
      const work = { source, answerCache, dependencies, wanted };
      for (const note of (await this.settle(work, { ...options, background: role === 'idle' })).notes) notes.add(note);
      wanted = new Map();
    }
    if (notes.size === 0 && !options.signal?.aborted) this.settledSources.add(source);
    return [...notes];
  }

  close(): Promise<void> {
    return this.scheduler.close();
  }

  /** Gives nothing if the files are no longer as the compiler was to see them. */
  private async unsettledAmong(paths: readonly string[], source: SettleSource): Promise<Wanted | undefined> {
    await nextTurn();
    const scan = ({ settled, snapshot }: Run): Wanted | undefined => {
      if (settled?.source !== source) return undefined;
      for (const path of paths) {
        if (snapshot.store.links.get(path)?.unsettled)
          settled.apply(path, snapshot.cache.sitesOf(path), ({ all }) => all);
      }
      return settled.wanted();
    };
    return this.index.read(scan, { usesCompiler: true });
  }
}
