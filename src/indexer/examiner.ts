import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FileList } from '../files/listing.js';
import { Failure } from '../model/errors.js';
import type { Graph } from '../model/graph.js';
import type { Asked, WorkOptions } from '../model/project.js';
import { storeFaultOf } from '../store/errors.js';
import type { Store } from '../store/store.js';
import { HeadStart } from './head-start.js';
import type { Waiter } from './pace.js';
import type { Refresher, Round } from './refresher.js';
import type { LinkListener } from './relink.js';
import { Settling } from './settling.js';
import type { SettleOptions, Wanted } from './settling.js';
import { View } from './view.js';
import type { CompilerWork, Sitting } from './view.js';
import { catchUpWords } from './symbol-search.js';

/** The compiler gets this long even when indexing has used up the question's time, and never more than the most. */
const COMPILER_MS = { least: 2_000, most: 25_000 };
/** When everything is settled: how many files are looked through without a pause, and how many go to the compiler at once. */
const FILES_PER_TURN = 200;
const FILES_PER_REQUEST = 3_800;
/** Fewer are linked before the compiler has started. */
const FEWEST_FILES_TO_START_EARLY = 100;

type Outcome<Result> = { result: Result } | { error: unknown };

/** Runs questions: again and again, until the compiler has settled the places that they look at or time is up. */
export class Examiner {
  private readonly settling: Settling | undefined;
  private readonly settledSources = new WeakSet<object>();
  private view: View | undefined;
  private headStart: HeadStart | undefined;

  constructor(
    private readonly root: string,
    private readonly refresher: Refresher,
    usesCompiler: boolean,
  ) {
    this.settling = usesCompiler ? new Settling(refresher) : undefined;
  }

  /** Sets the compiler to work beside the resolver, if somebody waits for everything to be settled. */
  startEarly(store: Store, list: FileList): LinkListener | undefined {
    const settlesAll = [...this.refresher.pace.waiters].some(({ options }) => options.complete);
    if (this.settling === undefined || !settlesAll) return undefined;
    const view = this.viewOf(store);
    const { state, source } = view.preview(list);
    if (source.paths.length < FEWEST_FILES_TO_START_EARLY) return undefined;
    const isDeclared = (name: string): boolean => state.declarers().has(name);
    const headStart = (this.headStart = new HeadStart(this.settling, { source, book: view.book }, isDeclared));
    return (path, sites) => headStart.add(path, sites);
  }

  async answer<Result>(question: (graph: Graph) => Result, round: Round, waiter: Waiter): Promise<Asked<Result>> {
    const { signal, complete } = waiter.options;
    if (complete) await this.finishHeadStart(waiter.options);
    const allowed = Math.min(COMPILER_MS.most, Math.max(COMPILER_MS.least, waiter.timeLeft()));
    const deadline = complete ? Infinity : performance.now() + allowed;
    let compilerNotes: string[] = [];
    for (let isLast = false; ;) {
      signal?.throwIfAborted();
      const { outcome, compiler, notes } = await this.run(question, round, waiter);
      const wanted = compiler?.settled.wanted() ?? (new Map() as Wanted);
      if (wanted.size === 0 || isLast) {
        if ('error' in outcome) throw outcome.error;
        if (wanted.size > 0) notes.push(...(compilerNotes.length > 0 ? compilerNotes : [unfinishedNote(wanted)]));
        return { result: outcome.result, notes };
      }
      const before = compiler!.book.additions;
      compilerNotes = await this.settling!.settle(compiler!, wanted, waiter.options, deadline);
      isLast = performance.now() >= deadline || compiler!.book.additions === before;
    }
  }

  /** Has the compiler settle every place that it can, and tells what went wrong. */
  async settleAll(round: Round, options: SettleOptions): Promise<string[]> {
    if (this.settling === undefined) return [];
    await this.finishHeadStart(options);
    const { compiler } = await this.sit(round, (sitting) => sitting);
    if (compiler === undefined || this.settledSources.has(compiler.source)) return [];
    const { paths } = compiler.source;
    const notes = new Set<string>();
    let wanted: Wanted = new Map();
    for (let start = 0; start < paths.length; start += FILES_PER_TURN) {
      const found = await this.unsettledAmong(paths.slice(start, start + FILES_PER_TURN), round, compiler);
      // After a change, whoever comes next asks about the new state.
      if (found === undefined || options.signal?.aborted) return [...notes];
      for (const [path, sites] of found) wanted.set(path, sites);
      if (wanted.size < FILES_PER_REQUEST && start + FILES_PER_TURN < paths.length) continue;
      for (const note of await this.settling.settle(compiler, wanted, options)) notes.add(note);
      wanted = new Map();
    }
    if (notes.size === 0 && !options.signal?.aborted) this.settledSources.add(compiler.source);
    return [...notes];
  }

  async close(): Promise<void> {
    await this.settling?.settler.close();
  }

  private async finishHeadStart(options: WorkOptions): Promise<void> {
    const { headStart } = this;
    this.headStart = undefined;
    await headStart?.finish(options);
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

  /** Gives nothing if the files are no longer as the compiler was to see them. */
  private async unsettledAmong(paths: string[], round: Round, { source }: CompilerWork): Promise<Wanted | undefined> {
    await nextTurn();
    return this.sit(round, ({ compiler }) => {
      if (compiler?.source !== source) return undefined;
      for (const path of paths) compiler.settled.sitesOf(path, ({ all }) => all);
      return compiler.settled.wanted();
    });
  }

  private viewOf(store: Store): View {
    if (this.view?.store !== store) this.view = new View(this.root, store, this.settling?.settler);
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

function unfinishedNote(wanted: Wanted): string {
  const places = [...wanted.values()].reduce((sum, sites) => sum + sites.length, 0);
  const left = places === 1 ? '1 place, so that is' : `${places} places, so those are`;
  return `The compiler has not yet checked ${left} only inferred or possible. Ask again.`;
}
