import type { FileFacts } from '../model/facts.js';
import type { Graph } from '../model/graph.js';
import type { Asked, AskOptions, Project, ProjectOptions, RefreshReport } from '../model/project.js';
import { unpackFacts, unpackOutline } from '../store/facts-codec.js';
import { Examiner } from './examiner.js';
import { Waiter } from './pace.js';
import { jobFor } from './parse-job.js';
import { Refresher } from './refresher.js';
import type { Round } from './refresher.js';
import { IdleWork } from './settle-idle.js';

const COUNTS = ['added', 'changed', 'removed', 'parsed', 'resolved'] as const;

export class IndexedProject implements Project {
  private readonly refresher: Refresher;
  private readonly examiner: Examiner;
  private readonly idleWork: IdleWork | undefined;

  constructor(
    readonly root: string,
    options: ProjectOptions,
  ) {
    this.refresher = new Refresher(root, options, (store, list) => this.examiner.startEarly(store, list));
    this.examiner = new Examiner(root, this.refresher, options.compiler ?? true);
    if (options.idleWork) this.idleWork = new IdleWork((signal) => this.workWhileIdle(signal));
  }

  ask<Result>(question: (graph: Graph) => Result, options: AskOptions = {}): Promise<Asked<Result>> {
    return this.serve(new Waiter(options), async (waiter) => {
      const rounds = await this.roundsFor(waiter);
      return this.examiner.answer(question, rounds.at(-1)!, waiter);
    });
  }

  refresh(options: AskOptions = {}): Promise<RefreshReport> {
    const start = performance.now();
    // Nobody waits for an answer, so there is no reason to stop half-way.
    return this.serve(new Waiter(options, true), async (waiter) => {
      const rounds = await this.roundsFor(waiter);
      const last = rounds.at(-1)!;
      const notes = [...last.notes, ...(options.complete ? await this.examiner.settleAll(last, options) : [])];
      const report = { files: last.files, added: 0, changed: 0, removed: 0, parsed: 0, resolved: 0 };
      for (const { counts } of rounds) for (const name of COUNTS) report[name] += counts[name];
      return { ...report, notes, milliseconds: Math.round(performance.now() - start) };
    });
  }

  async factsOf(path: string, bytes: Uint8Array): Promise<{ family: string; facts: FileFacts } | undefined> {
    const job = jobFor(path, bytes);
    if (job === undefined) return undefined;
    this.refresher.pace.throwIfClosed();
    const result = await this.refresher.pool.parse(job);
    if (!('facts' in result)) return undefined;
    return { family: job.language, facts: unpackFacts(unpackOutline(result.facts.outline), result.facts.bodies) };
  }

  async close(): Promise<void> {
    const closing = [this.idleWork?.close(), this.refresher.close(), this.examiner.close()];
    for (const outcome of await Promise.allSettled(closing)) if (outcome.status === 'rejected') throw outcome.reason;
  }

  private async serve<Result>(waiter: Waiter, work: (waiter: Waiter) => Promise<Result>): Promise<Result> {
    const { signal } = waiter.options;
    signal?.throwIfAborted();
    this.refresher.pace.waiters.add(waiter);
    this.idleWork?.pause();
    try {
      return await untilAborted(work(waiter), signal);
    } finally {
      this.refresher.pace.waiters.delete(waiter);
      this.idleWork?.resume();
    }
  }

  /** A round may be cut short for another's sake. Then more follow, for as long as this waiter has time. */
  private async roundsFor(waiter: Waiter): Promise<Round[]> {
    const rounds = [await this.refresher.nextRound()];
    while (!rounds.at(-1)!.isComplete && !waiter.isLate('parsing')) {
      waiter.options.signal?.throwIfAborted();
      rounds.push(await this.refresher.nextRound());
    }
    return rounds;
  }

  /** Finishes an index that a question could not wait for, and then has the compiler settle all that is left. */
  private async workWhileIdle(signal: AbortSignal): Promise<boolean> {
    const round = await this.refresher.nextRound();
    if (round.isComplete && !signal.aborted) await this.examiner.settleAll(round, { signal, background: true });
    return !round.isComplete;
  }
}

function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  if (signal === undefined) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
