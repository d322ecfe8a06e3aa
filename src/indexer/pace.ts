import { setImmediate as nextTurn } from 'node:timers/promises';
import { Failure } from '../model/errors.js';
import type { AskOptions, Progress } from '../model/project.js';

const PATIENCE_MS = 45_000;
const TURN_MS = 50;

/** The share of a question's patience after which each kind of work is cut short, so that the next has its time. */
const SHARES = { parsing: 0.6, waiting: 0.9, resolving: 0.9 };

/** Somebody who waits for the index. */
export class Waiter {
  private readonly since = performance.now();
  private readonly patience: number;

  constructor(
    readonly options: AskOptions,
    waitsForever = options.complete,
  ) {
    this.patience = waitsForever ? Infinity : Number(process.env.TRIGPOINT_PATIENCE_MS) || PATIENCE_MS;
  }

  /** In milliseconds. */
  timeLeft(): number {
    return this.since + this.patience - performance.now();
  }

  isLate(work: keyof typeof SHARES): boolean {
    return performance.now() - this.since > this.patience * SHARES[work];
  }
}

/** Ties long work to those who wait for it: tells them how far it is, and tells it when they can wait no longer. */
export class Pace {
  readonly waiters = new Set<Waiter>();
  isClosed = false;
  private lastTurn = performance.now();

  isLate(work: keyof typeof SHARES): boolean {
    this.throwIfClosed();
    for (const waiter of this.waiters) if (waiter.isLate(work)) return true;
    return false;
  }

  report(progress: Progress): void {
    for (const { options } of this.waiters) {
      try {
        options.onProgress?.(progress);
      } catch {
        // One caller's display must not undo work that others share.
      }
    }
  }

  /** Call it between small steps. Now and then it gives a promise, to let pings and cancellations through. */
  step(phase: Progress['phase'], done: number, total: number): Promise<void> | undefined {
    const isDue = performance.now() - this.lastTurn >= TURN_MS;
    if (isDue || done === total) this.report({ phase, done, total });
    if (!isDue) return undefined;
    this.lastTurn = performance.now();
    return nextTurn().then(() => {
      this.lastTurn = performance.now();
      this.throwIfClosed();
    });
  }

  throwIfClosed(): void {
    if (this.isClosed) throw new Failure('The project was closed.');
  }
}
