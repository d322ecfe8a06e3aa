// The one loop: a question runs on what the index holds and says what it lacked; that is supplied, and it runs again.
import { setTimeout as delay } from 'node:timers/promises';
import type { FileFacts } from '../model/facts.js';
import type { Graph } from '../model/graph.js';
import type { Asked, AskOptions, Project, ProjectOptions, RefreshReport } from '../model/project.js';
import { storeFaultOf } from '../store/errors.js';
import { unpackFacts, unpackOutline } from '../store/facts-codec.js';
import { jobFor } from './facts/parse-job.js';
import { Index } from './supply.js';
import { Scheduler, Waiter } from './scheduler.js';
import { Compiler } from './settled/supply.js';
import { languageById } from '../languages/index.js';
import { familyOf } from '../model/language.js';
import { allEnded } from '../model/promises.js';

/** The compiler gets this long even when indexing has used up the question's time, and never more than the most. */
const COMPILER_MS = { least: 2_000, most: 25_000 };
/** After this many runs the question is following a chain of imports, which is then supplied to its end. */
const RUNS_BEFORE_IMPORTS = 20;
/** Fewer are linked before the compiler has started. */
const FEWEST_FILES_TO_PRELOAD = 100;
/** Longer than another process takes to notice that the index is free. */
const IDLE_PAUSE_MS = 40;

type Outcome<Result> = { result: Result } | { error: unknown };

export class IndexedProject implements Project {
  private readonly scheduler: Scheduler;
  private readonly index: Index;
  private readonly compiler: Compiler | undefined;

  constructor(
    readonly root: string,
    options: ProjectOptions,
  ) {
    this.scheduler = new Scheduler(options.idleWork ? (waiter) => this.fill(waiter) : undefined);
    this.index = new Index(root, options, this.scheduler);
    if (options.compiler ?? true) this.compiler = new Compiler(this.index);
  }

  ask<Result>(question: (graph: Graph) => Result, options: AskOptions = {}): Promise<Asked<Result>> {
    const waiter = new Waiter(options, options.complete ? 'patient' : 'question');
    return this.scheduler.serve(waiter, async () => {
      await this.index.freshen();
      if (options.complete) await this.linkAll(waiter);
      return this.answer(question, waiter);
    });
  }

  refresh(options: AskOptions = {}): Promise<RefreshReport> {
    const start = performance.now();
    const before = { ...this.index.counts };
    const waiter = new Waiter(options, 'patient');
    return this.scheduler.serve(waiter, async () => {
      const notes = await this.fill(waiter);
      const counts = { ...this.index.counts };
      for (const name of Object.keys(counts) as (keyof typeof counts)[]) counts[name] -= before[name];
      const files = await this.index.read(({ snapshot }) => snapshot.sources.records.length);
      return { files, ...counts, notes, milliseconds: Math.round(performance.now() - start) };
    });
  }

  async factsOf(path: string, bytes: Uint8Array): Promise<{ family: string; facts: FileFacts } | undefined> {
    const job = jobFor(path, bytes);
    if (job === undefined) return undefined;
    this.scheduler.throwIfClosed();
    const result = await this.index.pool.parse(job);
    if (!('facts' in result)) return undefined;
    return {
      family: familyOf(languageById(job.language)),
      facts: unpackFacts(unpackOutline(result.facts.outline), result.facts.bodies),
    };
  }

  async close(): Promise<void> {
    await allEnded([this.index.close(), this.compiler?.close()]);
  }

  private async answer<Result>(question: (graph: Graph) => Result, waiter: Waiter): Promise<Asked<Result>> {
    const { index, compiler } = this;
    const settling = { deadline: NaN, isOver: false, notes: [] as string[] };
    let isLast = index.isBehind;
    let spent = 0;
    for (let runs = 1; ; runs++) {
      waiter.options.signal?.throwIfAborted();
      const { run, outcome } = await index.read(
        (current) => ({ run: current, outcome: attempt(() => question(current.start())) }),
        { isLast, spent, usesCompiler: compiler !== undefined },
      );
      spent += run.cost();
      attempt(() => run.settled?.requireImports());
      if (run.needs.misses > 0 && !isLast) {
        // The checker starts while the rest of what it will need is parsed.
        if (run.needs.withImports) compiler?.preload(run, run.settled?.files);
        run.needs.withImports ||= runs > RUNS_BEFORE_IMPORTS;
        await index.supply(run.needs, waiter);
        isLast = waiter.isLate;
        continue;
      }
      const unsettled = run.needs.misses > 0 ? 0 : (run.settled?.unansweredCount ?? 0);
      if (unsettled > 0 && !settling.isOver) {
        settling.deadline ||= compilerDeadline(waiter);
        const { notes, answered } = await compiler!.settle(
          { ...run.settled!, wanted: run.settled!.wanted() },
          waiter.options,
          settling.deadline,
        );
        Object.assign(settling, { notes, isOver: !answered || performance.now() >= settling.deadline });
        continue;
      }
      if ('error' in outcome) throw outcome.error;
      const notes = [...(run.needs.misses > 0 || index.isBehind ? [run.lateNote()] : []), ...index.notes];
      if (unsettled > 0) notes.push(...(settling.notes.length > 0 ? settling.notes : [unsettledNote(unsettled)]));
      return { result: outcome.result, notes };
    }
  }

  /** Makes the whole index, for `index` and in idle time. Tells what went wrong. */
  private async fill(waiter: Waiter): Promise<string[]> {
    const { complete } = waiter.options;
    await this.index.freshen();
    await this.linkAll(waiter, complete && waiter.role !== 'idle' ? this.compiler : undefined);
    return [...this.index.notes, ...((complete && (await this.compiler?.settleAll(waiter))) || [])];
  }

  /** A compiler that is given loads the files while they are linked. */
  private async linkAll(waiter: Waiter, compiler?: Compiler): Promise<void> {
    for (;;) {
      waiter.options.signal?.throwIfAborted();
      const order = await this.index.read((run) => {
        const { unparsed, unlinked } = run.snapshot;
        if (unparsed.size === 0 && unlinked().length >= FEWEST_FILES_TO_PRELOAD) compiler?.preload(run);
        return run.snapshot.remainder();
      });
      if (order === undefined) return;
      await this.index.supply(order, waiter);
      if (waiter.role === 'idle') await delay(IDLE_PAUSE_MS);
    }
  }
}

/** A question that throws may have done so for want of something. */
function attempt<Result>(work: () => Result): Outcome<Result> {
  try {
    return { result: work() };
  } catch (error) {
    if (storeFaultOf(error)) throw error;
    return { error };
  }
}

function compilerDeadline({ deadline }: Waiter): number {
  const now = performance.now();
  return deadline === Infinity
    ? Infinity
    : Math.min(now + COMPILER_MS.most, Math.max(now + COMPILER_MS.least, deadline));
}

function unsettledNote(places: number): string {
  const left = places === 1 ? '1 place, so that is' : `${places} places, so those are`;
  return `The compiler has not yet checked ${left} only inferred or possible. Ask again.`;
}
