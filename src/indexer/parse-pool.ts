import os from 'node:os';
import { COMPILED_FAMILY } from '../languages/index.js';
import { messageOf } from '../model/errors.js';
import type { ParseJob, ParseResult } from './parse-job.js';
import { ParserProcess } from './parser-process.js';

const MOST_PARSERS = 4;
/** A further parser must start and warm up, which pays only when this much is waiting for each. */
const BYTES_PER_PARSER = 300_000;
const TIME_TO_START_MS = 60_000;
const TIME_PER_FILE_MS = 20_000;
const TIME_PER_MEGABYTE_MS = 5_000;
/** A parser that uses less of the processor than this is blocked, and not just crowded out. */
const LEAST_WORKING_SHARE = 0.005;
const RELEASE_AFTER_MS = 30_000;

interface Task {
  job: ParseJob;
  finish(result: ParseResult): void;
}

/** Parses files beside this thread. A parser that crashes or hangs costs the file that it was reading, and no other. */
export class ParsePool {
  private readonly lanes = [new Lane()];
  private readonly cores = os.availableParallelism();

  parse(job: ParseJob): Promise<ParseResult> {
    return new Promise((finish) => this.laneFor(job).add({ job, finish }));
  }

  /** Starts a parser for work that is sure to come. */
  warmUp(): void {
    this.lanes[0]!.start();
  }

  /** Lets go of all but one parser, which stays warm for the next edit. */
  shrink(): void {
    for (const lane of this.lanes.slice(1)) lane.release();
  }

  /** Files that wait are refused, for a passing cause. */
  stop(): void {
    for (const lane of this.lanes) lane.abandon('indexing was stopped');
  }

  private laneFor({ language }: ParseJob): Lane {
    const lane = this.lanes.reduce((best, next) => (next.isRunning && next.load < best.load ? next : best));
    if (lane.load < BYTES_PER_PARSER) return lane;
    // Scripts are parsed so fast that storing the results needs a core of its own.
    const freeCores = language === COMPILED_FAMILY ? this.cores - 1 : this.cores;
    if (this.lanes.length < Math.min(MOST_PARSERS, freeCores)) this.lanes.push(new Lane());
    return this.lanes.find((other) => !other.isRunning) ?? lane;
  }
}

/** One parser and the tasks that it was sent, which go to a new one when it dies. */
class Lane {
  /** The bytes that wait. */
  load = 0;
  private readonly tasks: Task[] = [];
  private parser: ParserProcess | undefined;
  private hasAnswered = false;
  private timer: NodeJS.Timeout | undefined;

  get isRunning(): boolean {
    return this.parser !== undefined;
  }

  add(task: Task): void {
    this.tasks.push(task);
    this.load += task.job.bytes.length;
    if (this.parser === undefined) return this.start();
    this.parser.send(task.job);
    if (this.tasks.length === 1) this.watch();
  }

  start(): void {
    if (this.parser) return;
    try {
      this.parser = new ParserProcess({
        onReady: () => this.watch(),
        onResult: (result) => this.accept(result),
        onDeath: (cause) => this.recover(cause.split('\n')[0]!),
      });
    } catch (error) {
      return this.abandon(`no parser could be started (${messageOf(error)})`);
    }
    this.hasAnswered = false;
    this.parser.setBusy(true);
    for (const { job } of this.tasks) this.parser.send(job);
    this.watch();
  }

  release(): void {
    if (this.tasks.length === 0) this.stopParser();
  }

  abandon(refusal: string): void {
    this.stopParser();
    while (this.tasks.length > 0) this.finishFirst({ refusal, passing: true });
  }

  private accept(result: ParseResult): void {
    this.hasAnswered = true;
    this.finishFirst(result);
    this.watch();
  }

  /** A file is blamed only for the death of a parser that has read nothing else, so each gets a second chance. */
  private recover(cause: string): void {
    this.replaceParser(this.hasAnswered ? undefined : `the parser crashed (${cause})`);
  }

  private replaceParser(refusal: string | undefined): void {
    if (!this.parser?.isReady) return this.abandon(`no parser could be started: ${refusal}`);
    if (refusal !== undefined) this.finishFirst({ refusal });
    this.stopParser();
    if (this.tasks.length > 0) this.start();
  }

  private finishFirst(result: ParseResult): void {
    const task = this.tasks.shift();
    this.load -= task?.job.bytes.length ?? 0;
    task?.finish(result);
  }

  private watch(): void {
    const [task] = this.tasks;
    clearTimeout(this.timer);
    this.parser?.setBusy(task !== undefined);
    if (task === undefined) {
      this.timer = setTimeout(() => this.release(), RELEASE_AFTER_MS).unref();
      return;
    }
    const allowed = this.parser?.isReady ? timeAllowedFor(task.job) : TIME_TO_START_MS;
    this.setDeadline(allowed, this.parser?.workTime ?? 0);
  }

  /** On a busy machine the clock says little, so a parser that has had under half its time on a processor goes on. */
  private setDeadline(allowed: number, workAtStart: number): void {
    const workBefore = this.parser?.workTime ?? 0;
    const expire = (): void => {
      if (this.timer !== timer) return;
      const work = this.parser?.workTime ?? 0;
      const isStarved = work - workBefore > allowed * LEAST_WORKING_SHARE && work - workAtStart < allowed / 2;
      if (isStarved) this.setDeadline(allowed, workAtStart);
      else this.replaceParser(`the parser did not finish in ${Math.round(allowed / 1000)} s`);
    };
    // If it was this thread that stood still, the result is in the pipe: one turn of the loop delivers it.
    const timer = (this.timer = setTimeout(() => setImmediate(expire), allowed));
  }

  private stopParser(): void {
    clearTimeout(this.timer);
    this.parser?.stop();
    this.parser = this.timer = undefined;
  }
}

function timeAllowedFor({ bytes }: ParseJob): number {
  const perFile = Number(process.env.TRIGPOINT_PARSE_TIMEOUT_MS) || TIME_PER_FILE_MS;
  return perFile + (bytes.length / 2 ** 20) * TIME_PER_MEGABYTE_MS;
}
