import os from 'node:os';
import { LIMITS } from '../files/limits.js';
import { COMPILED_FAMILY } from '../languages/index.js';
import { messageOf } from '../model/errors.js';
import type { Frame } from '../processes/frames.js';
import { Helper } from '../processes/helper.js';
import type { ParseJob, ParseResult, Refusal } from './facts/parse-job.js';

const MOST_HELPERS = 4;
/** A further parser must start and warm up, which pays only when this much is waiting for each. */
const BYTES_PER_PARSER = 300_000;
const TIME_TO_START_MS = 60_000;
const TIME_PER_FILE_MS = 20_000;
const TIME_PER_MEGABYTE_MS = 5_000;
const TIME_TO_LINK_MS = 120_000;
const RELEASE_AFTER_MS = 30_000;

/** Files to link. Their facts are in the index at `file`. */
export interface LinkJob {
  file: string;
  paths: readonly string[];
}

/** What travels as JSON, beside blocks of bytes. */
export type Request = { parse: Omit<ParseJob, 'bytes'> } | { link: LinkJob };
export type Reply = 'done' | Refusal;

interface Task {
  request: Frame<Request>;
  bytes: number;
  allowed: number;
  finish(result: Uint8Array[] | Refusal): void;
}

/** Parses and links beside this thread. A helper that crashes or hangs costs the task that it had, and no other. */
export class Pool {
  readonly cores = os.availableParallelism();
  private readonly lanes = Array.from({ length: Math.min(MOST_HELPERS, this.cores) }, () => new Lane());

  get size(): number {
    return this.lanes.length;
  }

  async parse({ bytes, ...job }: ParseJob): Promise<ParseResult> {
    const perFile = Number(process.env.TRIGPOINT_PARSE_TIMEOUT_MS) || TIME_PER_FILE_MS;
    const allowed = perFile + (bytes.length / 2 ** 20) * TIME_PER_MEGABYTE_MS;
    const result = await this.laneFor(job.language).run({ head: { parse: job }, blocks: [bytes] }, allowed);
    return 'refusal' in result ? result : { facts: { outline: result[0]!, bodies: result[1]!, text: result[2]! } };
  }

  /** A head and a body for each file. The caller picks the helper, which knows the files near its last ones already. */
  link(helper: number, job: LinkJob): Promise<Uint8Array[] | Refusal> {
    return this.lanes[helper]!.run({ head: { link: job }, blocks: [] }, TIME_TO_LINK_MS);
  }

  /** Starts a helper for work that is sure to come. */
  warmUp(): void {
    this.lanes[0]!.start();
  }

  /** Ends the helpers that have no task, which frees their memory. */
  release(): void {
    for (const lane of this.lanes) lane.release();
  }

  /** Tasks that wait are refused, for a passing cause. */
  stop(): void {
    for (const lane of this.lanes) lane.abandon('indexing was stopped');
  }

  private laneFor(language: string): Lane {
    const lane = this.lanes.reduce((best, next) => (next.isRunning && next.load < best.load ? next : best));
    if (lane.load < BYTES_PER_PARSER) return lane;
    // Scripts are parsed so fast that storing the results needs a core of its own.
    const freeCores = language === COMPILED_FAMILY ? this.cores - 1 : this.cores;
    return this.lanes.find((other, index) => index < freeCores && !other.isRunning) ?? lane;
  }
}

/** One helper and the tasks that it was sent, which go to a new one when it dies. */
class Lane {
  /** The bytes that wait. */
  load = 0;
  private readonly tasks: Task[] = [];
  private helper: Helper<Request, Reply> | undefined;
  private hasAnswered = false;

  get isRunning(): boolean {
    return this.helper !== undefined;
  }

  run(request: Frame<Request>, allowed: number): Promise<Uint8Array[] | Refusal> {
    return new Promise((finish) => {
      const bytes = request.blocks[0]?.length ?? 0;
      this.tasks.push({ request, bytes, allowed, finish });
      this.load += bytes;
      if (this.helper === undefined) return this.start();
      this.helper.send(request);
      if (this.tasks.length === 1) this.watch();
    });
  }

  start(): void {
    if (this.helper) return;
    const listener = {
      onReady: () => this.watch(),
      onReply: (reply: Frame<Reply>) => this.accept(reply),
      // A task is blamed only for the death of a helper that has done nothing else, so each gets a second chance.
      onDeath: (cause: string) => this.replace(this.hasAnswered ? undefined : `the parser crashed (${cause})`),
    };
    try {
      this.helper = new Helper('indexing', listener, LIMITS.parserBytes);
    } catch (error) {
      return this.abandon(`no parser could be started (${messageOf(error)})`);
    }
    this.hasAnswered = false;
    for (const { request } of this.tasks) this.helper.send(request);
    this.watch();
  }

  release(): void {
    if (this.tasks.length === 0) this.stopHelper();
  }

  abandon(refusal: string): void {
    this.stopHelper();
    while (this.tasks.length > 0) this.finishFirst({ refusal, passing: true });
  }

  private accept({ head, blocks }: Frame<Reply>): void {
    this.hasAnswered = true;
    this.finishFirst(head === 'done' ? blocks : head);
    this.watch();
  }

  private replace(refusal: string | undefined): void {
    if (!this.helper?.isReady) return this.abandon(`no parser could be started: ${refusal}`);
    if (refusal !== undefined) this.finishFirst({ refusal });
    this.stopHelper();
    if (this.tasks.length > 0) this.start();
  }

  private finishFirst(result: Uint8Array[] | Refusal): void {
    const task = this.tasks.shift();
    this.load -= task?.bytes ?? 0;
    task?.finish(result);
  }

  private watch(): void {
    const [helper, task] = [this.helper!, this.tasks[0]];
    helper.hold(task !== undefined);
    if (task === undefined) return helper.allow(RELEASE_AFTER_MS, () => this.release());
    const allowed = helper.isReady ? task.allowed : TIME_TO_START_MS;
    helper.allow(allowed, () => this.replace(`the parser did not finish in ${Math.round(allowed / 1000)} s`));
  }

  private stopHelper(): void {
    this.helper?.stop();
    this.helper = undefined;
  }
}
