import { setTimeout as delay } from 'node:timers/promises';
import { Failure } from '../model/errors.js';
import type { Graph } from '../model/graph.js';
import type { Site } from '../model/links.js';
import type { Asked, WorkOptions } from '../model/project.js';
import { storeFaultOf } from '../store/errors.js';
import type { Store } from '../store/store.js';
import type { Waiter } from './pace.js';
import type { Refresher, Round } from './refresher.js';
import { Settler } from './settle.js';
import { View } from './view.js';
import type { Sitting } from './view.js';
import { catchUpWords } from './words.js';

/** The compiler gets this long even when indexing has used up the question's time, and never more than the most. */
const COMPILER_MS = { least: 2_000, most: 25_000 };
const FILES_PER_TURN = 4_000;

type Outcome<Result> = { result: Result } | { error: unknown };
type Compiler = NonNullable<Sitting['compiler']>;
type SettleOptions = WorkOptions & { background?: boolean };

/** Runs questions: again and again, until the compiler has settled the places that they look at or time is up. */
export class Examiner {
  private readonly settler: Settler | undefined;
  private view: View | undefined;

  constructor(
    private readonly root: string,
    private readonly refresher: Refresher,
    usesCompiler: boolean,
  ) {
    this.settler = usesCompiler ? new Settler() : undefined;
  }

  async answer<Result>(question: (graph: Graph) => Result, round: Round, waiter: Waiter): Promise<Asked<Result>> {
    const { signal, complete } = waiter.options;
    const allowed = Math.min(COMPILER_MS.most, Math.max(COMPILER_MS.least, waiter.timeLeft()));
    const deadline = complete ? Infinity : performance.now() + allowed;
    let compilerNotes: string[] = [];
    for (let isLast = false; ;) {
      signal?.throwIfAborted();
      const { outcome, compiler, notes } = await this.run(question, round, waiter);
      const wanted = compiler?.settled.wanted() ?? new Map<string, Site[]>();
      if (wanted.size === 0 || isLast) {
        if ('error' in outcome) throw outcome.error;
        if (wanted.size > 0) notes.push(...(compilerNotes.length > 0 ? compilerNotes : [unfinishedNote(wanted)]));
        return { result: outcome.result, notes };
      }
      const before = compiler!.book.additions;
      compilerNotes = await this.settleUntil(deadline, compiler!, wanted, waiter.options);
      isLast = performance.now() >= deadline || compiler!.book.additions === before;
    }
  }

  /** Has the compiler settle every place that it can. */
  async settleAll(round: Round, options: SettleOptions): Promise<void> {
    if (this.settler === undefined) return;
    for (let start = 0, total = 1; start < total && !options.signal?.aborted; start += FILES_PER_TURN) {
      const { compiler } = await this.sit(round, (sitting) => {
        const { paths } = sitting.state.sources;
        total = paths.length;
        for (const path of paths.slice(start, start + FILES_PER_TURN))
          sitting.compiler?.settled.sitesOf(path, ({ all }) => all);
        return sitting;
      });
      const wanted = compiler?.settled.wanted();
      if (wanted?.size) await this.settleUntil(Infinity, compiler!, wanted, options);
    }
  }

  async close(): Promise<void> {
    await this.settler?.close();
  }

  private async run<Result>(
    question: (graph: Graph) => Result,
    round: Round,
    waiter: Waiter,
  ): Promise<Sitting & { outcome: Outcome<Result>; notes: string[] }> {
    for (;;) {
      const run = await this.sit(round, (sitting, current) => {
        const outcome = attempt(() => question(sitting.graph));
        return { ...sitting, outcome, notes: notesOf(current, sitting) };
      });
      if (!run.graph.needsWords) return run;
      await this.fillWords(round, waiter);
    }
  }

  private sit<Result>(round: Round, reader: (sitting: Sitting, round: Round) => Result): Promise<Result> {
    return this.refresher.inTurn(async (store) => {
      // A store that was found damaged since the round has been replaced by an empty one.
      const current = store === round.store ? round : await this.refresher.round(store);
      return store.read(() => reader(this.viewOf(store).sit(current), current));
    });
  }

  private async fillWords(round: Round, waiter: Waiter): Promise<void> {
    const { pace } = this.refresher;
    const wrote = await this.refresher.inTurn((store) =>
      store.write(
        () => catchUpWords(this.viewOf(store).sit(round).state, pace),
        () => pace.isClosed || waiter.timeLeft() < 0,
      ),
    );
    if (!wrote) throw new Failure('Another Trigpoint process is still writing the index. Ask again in a moment.');
  }

  private async settleUntil(
    deadline: number,
    { source, book }: Compiler,
    wanted: ReadonlyMap<string, readonly Site[]>,
    { signal, onProgress, background }: SettleOptions,
  ): Promise<string[]> {
    const settler = this.settler!;
    const end = new AbortController();
    const stop = (): void => end.abort();
    signal?.addEventListener('abort', stop, { once: true });
    const received: Parameters<Compiler['book']['add']>[] = [];
    const settling = settler.settle(source, wanted, {
      signal: end.signal,
      onProgress,
      background,
      onAnswers: (path, answers) => received.push([path, settler.stampOf(source, path), answers]),
    });
    const timeUp = Number.isFinite(deadline) ? [delay(deadline - performance.now(), { notes: [] }, end)] : [];
    try {
      return (await Promise.race([settling, ...timeUp])).notes;
    } catch (error) {
      // The next run of the question meets the same fault, where it can be mended.
      if (storeFaultOf(error) === undefined) throw error;
      return [];
    } finally {
      signal?.removeEventListener('abort', stop);
      stop();
      await this.keep(book, received);
    }
  }

  /** The answers are written only if no other process is writing: they serve this one from memory meanwhile. */
  private async keep(book: Compiler['book'], received: Parameters<Compiler['book']['add']>[]): Promise<void> {
    await this.refresher.inTurn(async (store) => {
      if (store !== book.store) return;
      store.read(() => received.forEach((answers) => book.add(...answers)));
      if (book.hasUnsaved)
        await store.write(
          () => book.save(),
          () => true,
        );
    });
  }

  private viewOf(store: Store): View {
    if (this.view?.store !== store) this.view = new View(this.root, store, this.settler);
    return this.view;
  }
}

/** A question that throws may have done so for want of the compiler's answers or of words. */
function attempt<Result>(work: () => Result): Outcome<Result> {
  try {
    return { result: work() };
  } catch (error) {
    if (storeFaultOf(error)) throw error;
    return { error };
  }
}

function notesOf(round: Round, { graph }: Sitting): string[] {
  const pending = round.isComplete ? 0 : graph.status().pending;
  if (pending === 0) return [...round.notes];
  const cause = round.behind > 0 ? 'Another process is still indexing' : 'Indexing is still under way';
  return [`${cause}: ${pending} files are missing from this answer or out of date in it. Ask again.`, ...round.notes];
}

function unfinishedNote(wanted: ReadonlyMap<string, readonly Site[]>): string {
  const places = [...wanted.values()].reduce((sum, sites) => sum + sites.length, 0);
  return `The compiler has not yet checked ${places} places, so those are only inferred or possible. Ask again.`;
}
