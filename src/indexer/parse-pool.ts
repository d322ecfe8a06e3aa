import os from 'node:os';
import { startProcess, startThread } from './parse-host.js';
import type { ParseHost, StartHost } from './parse-host.js';
import type { ParseJob, ParseResult } from './parse-job.js';

const MOST_THREADS = 6;
/** A further thread must load and warm up its parser, which pays only when this much is waiting for each. */
const BYTES_PER_THREAD = 400_000;
const LARGEST_IN_THREAD = 256 * 1024;
const TIME_PER_FILE_MS = 20_000;
const TIME_PER_MEGABYTE_MS = 5_000;
const RELEASE_AFTER_MS = 30_000;

interface Task {
  job: ParseJob;
  finish(result: ParseResult): void;
}

/** Parses files in worker threads. A parser that crashes or hangs costs the file that it was reading, and no other. */
export class ParsePool {
  private readonly threads = [new Lane(startThread)];
  private readonly apart = new Lane(startProcess);
  private readonly mostThreads = Math.min(MOST_THREADS, os.availableParallelism() - 1);

  parse(job: ParseJob): Promise<ParseResult> {
    const lane = job.bytes.length > LARGEST_IN_THREAD ? this.apart : this.leastBusy();
    return new Promise((finish) => lane.add({ job, finish }));
  }

  /** Lets go of all but one thread, which stays warm for the next edit. */
  shrink(): void {
    for (const lane of [...this.threads.slice(1), this.apart]) lane.release();
  }

  /** Files that wait are refused, for a passing cause. The pool can be used again. */
  stop(): void {
    for (const lane of [...this.threads, this.apart]) lane.abandon();
  }

  private leastBusy(): Lane {
    const lane = this.threads.reduce((best, next) => (next.isRunning && next.load < best.load ? next : best));
    if (lane.load < BYTES_PER_THREAD) return lane;
    if (this.threads.length < this.mostThreads) this.threads.push(new Lane(startThread));
    return this.threads.find((other) => !other.isRunning) ?? lane;
  }
}

/** One host and the tasks that it was sent, which go to a new host when it dies. */
class Lane {
  /** The bytes that wait. */
  load = 0;
  private readonly tasks: Task[] = [];
  private host: ParseHost | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly start: StartHost) {}

  get isRunning(): boolean {
    return this.host !== undefined;
  }

  add(task: Task): void {
    this.tasks.push(task);
    this.load += task.job.bytes.length;
    if (this.host === undefined) return this.restart();
    this.host.send(task.job);
    if (this.tasks.length === 1) this.watch();
  }

  release(): void {
    if (this.tasks.length === 0) this.stopHost();
  }

  abandon(refusal = 'indexing was stopped'): void {
    this.stopHost();
    while (this.tasks.length > 0) this.finishFirst({ refusal, passing: true });
  }

  private restart(): void {
    this.stopHost();
    if (this.tasks.length === 0) return;
    try {
      const host: ParseHost = this.start({
        onResult: (result) => this.host === host && this.accept(result),
        onDeath: (cause) => this.host === host && this.fail(`the parser crashed (${cause.split('\n')[0]})`),
      });
      this.host = host;
    } catch (error) {
      return this.abandon(`no parser could be started (${String(error)})`);
    }
    for (const { job } of this.tasks) this.host.send(job);
    this.watch();
  }

  private accept(result: ParseResult): void {
    this.finishFirst(result);
    this.watch();
  }

  private fail(refusal: string): void {
    this.finishFirst({ refusal });
    this.restart();
  }

  private finishFirst(result: ParseResult): void {
    const task = this.tasks.shift();
    this.load -= task?.job.bytes.length ?? 0;
    task?.finish(result);
  }

  private watch(): void {
    const [task] = this.tasks;
    clearTimeout(this.timer);
    this.host?.hold(task !== undefined);
    if (task === undefined) {
      this.timer = setTimeout(() => this.release(), RELEASE_AFTER_MS).unref();
      return;
    }
    const perFile = Number(process.env.TRIGPOINT_PARSE_TIMEOUT_MS) || TIME_PER_FILE_MS;
    const allowed = perFile + (task.job.bytes.length / 2 ** 20) * TIME_PER_MEGABYTE_MS;
    const giveUp = (): void => {
      if (this.tasks[0] === task) this.fail(`the parser did not finish in ${Math.ceil(allowed / 1000)} s`);
    };
    // If it was this thread that stood still, the result is in the queue: one turn of the loop delivers it.
    this.timer = setTimeout(() => setImmediate(giveUp), allowed);
  }

  private stopHost(): void {
    clearTimeout(this.timer);
    const { host } = this;
    this.host = undefined;
    host?.hold(false);
    host?.stop();
  }
}
