import { setTimeout as delay } from 'node:timers/promises';
import type { Site } from '../model/links.js';
import type { WorkOptions } from '../model/project.js';
import { storeFaultOf } from '../store/errors.js';
import type { AnswerBook } from './answer-book.js';
import type { Refresher } from './refresher.js';
import { Settler } from './settle.js';
import type { CompilerWork } from './view.js';

/** The places that the compiler is to settle, by file. */
export type Wanted = Map<string, readonly Site[]>;

export type SettleOptions = WorkOptions & { background?: boolean };

type Received = Parameters<AnswerBook['add']>;

/** Hands places to the compiler, and keeps its answers. */
export class Settling {
  readonly settler = new Settler();

  constructor(private readonly refresher: Refresher) {}

  /** What was answered by the deadline is kept. The notes say what went wrong. */
  async settle(
    { source, book }: Pick<CompilerWork, 'source' | 'book'>,
    wanted: Wanted,
    { signal, onProgress, background }: SettleOptions,
    deadline = Infinity,
  ): Promise<string[]> {
    if (wanted.size === 0) return [];
    const end = new AbortController();
    const stop = (): void => end.abort();
    signal?.addEventListener('abort', stop, { once: true });
    const received: Received[] = [];
    const settled = this.settler.settle(source, wanted, {
      signal: end.signal,
      onProgress,
      background,
      onAnswers: (path, answers) => received.push([path, this.settler.stampOf(source, path), answers]),
    });
    const timeUp = Number.isFinite(deadline)
      ? [delay(Math.max(0, deadline - performance.now()), { notes: [] }, end)]
      : [];
    try {
      return (await Promise.race([settled, ...timeUp])).notes;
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
  private async keep(book: AnswerBook, received: readonly Received[]): Promise<void> {
    const neverWaits = (): boolean => true;
    await this.refresher.inTurn(async (store) => {
      if (store !== book.store) return;
      store.read(() => received.forEach((answers) => book.add(...answers)));
      if (book.hasUnsaved) await store.write(() => book.save(), neverWaits);
    });
  }
}
