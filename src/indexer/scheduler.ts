import { setImmediate as nextTurn } from 'node:timers/promises';
import { Failure } from '../model/errors.js';
import type { AskOptions, Progress } from '../model/project.js';

const PATIENCE_MS = 45_000;
/** How long work may keep this thread, and how long the index, while others wait for them. */
const STEP_MS = 50;
const SLICE_MS = 1_000;
/** Long enough that a run of edits and questions is not slowed by work that the next edit would undo. */
const QUIET_MS = 2_000;

/** Somebody who waits for the index. */
export class Waiter {
  /** When a question is answered from what there is, on the clock of `performance.now`. */
  readonly deadline: number;

  constructor(
    readonly options: AskOptions,
    readonly role: 'question' | 'patient' | 'idle',
  ) {
    const patience = role === 'question' ? Number(process.env.TRIGPOINT_PATIENCE_MS) || PATIENCE_MS : Infinity;
    this.deadline = performance.now() + patience;
  }

  get isLate(): boolean {
    return performance.now() > this.deadline;
  }

  get hasLeft(): boolean {
    return this.isLate || this.options.signal?.aborted === true;
  }
}

/** A stretch of work in one transaction. When it is over, the work commits what it has. */
export interface Slice {
  /** Nobody waits for it, so it takes little in hand at a time. */
  readonly isIdle: boolean;
  isOver(): boolean;
  /** Whether to stop waiting for another process that is writing. */
  givesUp(): boolean;
  /** Call it between small steps. Now and then it gives a promise, to let other events through. */
  step(phase: Progress['phase'], done: number, total: number): Promise<void> | undefined;
}

/** Decides who works on the index: one at a time, and idle work only when no question has come for a while. */
export class Scheduler {
  private readonly waiters = new Set<Waiter>();
  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;
  private isClosed = false;
  private lastStep = performance.now();
  private idleTimer: NodeJS.Timeout | undefined;
  private idle = { stop: new AbortController(), done: Promise.resolve() };

  constructor(private readonly idleWork?: (waiter: Waiter) => Promise<unknown>) {}

  /** Runs `work` for a waiter. An abort ends the wait at once, and the work at its next step. */
  async serve<Result>(waiter: Waiter, work: () => Promise<Result>): Promise<Result> {
    const { signal } = waiter.options;
    signal?.throwIfAborted();
    this.stopIdleWork();
    this.waiters.add(waiter);
    try {
      return await untilAborted(work(), signal);
    } finally {
      this.waiters.delete(waiter);
      if (this.waiters.size === 0 && this.idleWork && !this.isClosed) {
        this.idleTimer = setTimeout(() => this.startIdleWork(), QUIET_MS).unref();
      }
    }
  }

  /** Runs `work` when no other is running. */
  inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    this.queued++;
    const result = this.queue.then(() => {
      this.queued--;
      this.throwIfClosed();
      return work();
    });
    this.queue = result.catch(() => {});
    return result;
  }

  /** For one waiter's work, which gives way to others; without one, for work that all of them need. */
  slice(waiter?: Waiter): Slice {
    const start = performance.now();
    const isIdle = waiter?.role === 'idle';
    const givesUp = (): boolean => {
      this.throwIfClosed();
      return waiter ? waiter.hasLeft : [...this.waiters].some(({ isLate }) => isLate);
    };
    const givesWay = (): boolean => waiter !== undefined && (isIdle || this.queued > 0);
    return {
      isIdle,
      givesUp,
      isOver: () => givesUp() || (givesWay() && performance.now() - start > SLICE_MS),
      step: (phase, done, total) => this.step({ phase, done, total }),
    };
  }

  throwIfClosed(): void {
    if (this.isClosed) throw new Failure('The project was closed.');
  }

  /** Work under way ends at its next step. Resolves when it has. */
  async close(): Promise<void> {
    this.isClosed = true;
    this.stopIdleWork();
    await Promise.all([this.idle.done, this.queue]);
  }

  private step(progress: Progress): Promise<void> | undefined {
    const isDue = performance.now() - this.lastStep >= STEP_MS;
    if (isDue || progress.done === progress.total) this.report(progress);
    if (!isDue) return undefined;
    this.lastStep = performance.now();
    return nextTurn().then(() => {
      this.lastStep = performance.now();
      this.throwIfClosed();
    });
  }

  private report(progress: Progress): void {
    for (const { options } of this.waiters) {
      try {
        options.onProgress?.(progress);
      } catch {
        // One caller's display must not undo work that others share.
      }
    }
  }

  private startIdleWork(): void {
    const stop = new AbortController();
    const work = async (): Promise<void> => {
      if (!stop.signal.aborted) await this.idleWork!(new Waiter({ signal: stop.signal, complete: true }, 'idle'));
    };
    // Nobody waits for this work. A question that needs it meets the same fault, and reports it.
    this.idle = { stop, done: this.idle.done.then(work).catch(() => {}) };
  }

  private stopIdleWork(): void {
    clearTimeout(this.idleTimer);
    this.idle.stop.abort();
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
