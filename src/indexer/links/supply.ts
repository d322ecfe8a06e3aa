import type { Store } from '../../store/store.js';
import type { Sources } from '../facts/sources.js';
import type { Pool } from '../pool.js';
import type { Slice } from '../scheduler.js';
import { FileLinker } from './file-linker.js';
import { allEnded } from '../../model/promises.js';

/** Fewer are linked sooner than a helper has opened the index. */
const FEWEST_SHARED_FILES = 400;
const FILES_TO_WARM_UP = 2_500;
const FILES_PER_JOB = 25;
/** While a helper works on one job, the result of the other is stored. */
const JOBS_AT_ONCE = 2;

/** Links files for the store. Results do not depend on order, so many files are shared out among the helpers. */
export class Linker {
  /** The store that the helpers have open. */
  private shared: Store | undefined;

  constructor(private readonly pool: Pool) {}

  /** Inside a write transaction that has changed no facts. Tells how many files it got to. */
  async link(paths: readonly string[], sources: Sources, store: Store, slice: Slice): Promise<number> {
    const before = store.links.all.size;
    const step = (): Promise<void> | undefined => slice.step('resolving', store.links.all.size - before, paths.length);
    const isShared = store.file !== undefined && (paths.length >= FEWEST_SHARED_FILES || this.shared === store);
    const own = isShared ? await this.share(paths, store, slice, step) : paths;
    const linker = new FileLinker(sources, store);
    for (const path of own) {
      const { head, body } = linker.link(path);
      store.links.put(path, head, body);
      await step();
      if (slice.isOver()) break;
    }
    const linked = store.links.all.size - before;
    if (linked === paths.length) this.endSharing();
    return linked;
  }

  /** Gives the files on which a helper failed. This thread meets the same fault, and can tell its cause. */
  private async share(paths: readonly string[], store: Store, slice: Slice, step: () => unknown): Promise<string[]> {
    if (this.shared !== store) this.endSharing();
    this.shared = store;
    const helpers = slice.isIdle ? 1 : this.helpersFor(paths.length);
    const jobs = new JobQueue(paths, helpers);
    const failed: string[] = [];
    const work = async (helper: number): Promise<void> => {
      for (
        let job = jobs.take(helper);
        job;
        job = failed.length > 0 || slice.isOver() ? undefined : jobs.take(helper)
      ) {
        const result = await this.pool.link(helper, { file: store.file!, paths: job });
        if ('refusal' in result) failed.push(...job);
        else job.forEach((_, index) => store.links.putPacked(result[index * 2]!, result[index * 2 + 1]!));
        await step();
      }
    };
    await allEnded(Array.from({ length: helpers * JOBS_AT_ONCE }, (_, index) => work(index % helpers)));
    return failed.length > 0 ? paths.filter((path) => store.links.get(path) === undefined) : [];
  }

  /** While a helper warms up, V8 keeps a second core busy compiling. So only a long job gains from a helper on each. */
  private helpersFor(files: number): number {
    const { cores, size } = this.pool;
    return Math.min(size, Math.max(Math.ceil(cores / 2), Math.floor(files / FILES_TO_WARM_UP)));
  }

  private endSharing(): void {
    if (this.shared) this.pool.release();
    this.shared = undefined;
  }
}

/** Files near each other use the same others, so each helper has a stretch of its own, and then the end of the longest. */
class JobQueue {
  private readonly stretches: string[][];

  constructor(paths: readonly string[], helpers: number) {
    const length = Math.ceil(paths.length / helpers);
    this.stretches = Array.from({ length: helpers }, (_, index) => paths.slice(index * length, (index + 1) * length));
  }

  take(helper: number): string[] | undefined {
    const own = this.stretches[helper]!;
    const longest = this.stretches.reduce((a, b) => (b.length > a.length ? b : a));
    const job = own.length > 0 ? own.splice(0, FILES_PER_JOB) : longest.splice(-FILES_PER_JOB);
    return job.length > 0 ? job : undefined;
  }
}
