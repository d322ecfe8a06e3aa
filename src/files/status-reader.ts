import { Worker } from 'node:worker_threads';
import { statusOf } from './stamp.js';
import type { Metadata } from './stamp.js';
import { newBoard, posted } from './status-board.js';
import type { StatusBoard } from './status-board.js';

/** A thread pays only for many files, in a process that is asked again and again. */
const FEWEST_SHARED_FILES = 2_000;
const SWEEPS_ALONE = 3;

/** Reads the metadata of many files, helped by a second thread. It never waits for that, so it cannot be hung by it. */
export class StatusReader {
  private paths: readonly string[] = [];
  private sweep = 0;
  private board: StatusBoard | undefined;
  private helper: Worker | undefined;

  /** Begins a sweep, on the files of the last one. Nothing that `statusAt` gives is older than this call. */
  begin(): void {
    if (++this.sweep <= SWEEPS_ALONE || this.paths.length < FEWEST_SHARED_FILES) return;
    this.helper ??= startHelper();
    if (this.board === undefined) this.helper.postMessage((this.board = newBoard(this.paths)));
    Atomics.store(this.board.reached, 0, 0);
    this.helper.postMessage(this.sweep);
  }

  /** Names the files, by absolute paths. */
  follow(paths: readonly string[]): void {
    this.paths = paths;
    this.board = undefined;
  }

  /** To be called in rising order. */
  statusAt(index: number): Metadata | undefined {
    const { board } = this;
    if (board) Atomics.store(board.reached, 0, index);
    return (board && posted(board, this.sweep, index)) ?? statusOf(this.paths[index]!);
  }

  async close(): Promise<void> {
    await this.helper?.terminate();
  }
}

function startHelper(): Worker {
  const helper = new Worker(new URL('./status.worker.js', import.meta.url), { execArgv: [] });
  helper.on('error', () => {}).unref();
  return helper;
}
