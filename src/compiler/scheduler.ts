import type { Answer } from './answers.js';
import type { Session } from './session.js';
import type { SettleSource } from './source.js';
import { stampOf } from './stamps.js';
import { messageOf } from '../model/errors.js';
import type { Site } from '../model/links.js';
import type { WorkOptions } from '../model/project.js';

export interface SettleOptions extends WorkOptions {
  /** Works in small steps, so that a question has little to wait for once `signal` fires. */
  background?: boolean;
  /** Is told the files of dependencies that the answers may rest on, by absolute paths. */
  onLoaded(files: readonly string[]): void;
  onAnswers(path: string, answers: Answer[]): void;
}

/** The work of one call of `settle`. */
interface Job {
  source: SettleSource;
  options: SettleOptions;
  total: number;
  remaining: Map<string, readonly Site[]>;
  /** The files that the checker is working on, or was when it died. */
  inHand: Set<string>;
  refused: string[];
}

const FILES_AT_ONCE = { question: 50, background: 10 };
/** While the checker works on one batch, the answers to the other are read. */
const BATCHES_AT_ONCE = 2;
const FILES_IN_PROGRAM = 4000;
const MAX_DEATHS = 3;
const RETRY_AFTER_MS = 5000;
const RELEASE_AFTER_MS = 30_000;
const CONSEQUENCE = 'some TypeScript and JavaScript uses are only inferred or possible';

/** Has TypeScript's checker settle sites. It starts the process when needed, again if it dies, and ends it when idle. */
export class CompilerScheduler {
  private session: Session | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private releaseTimer: NodeJS.Timeout | undefined;
  private outage: { note: string; until: number } | undefined;
  /** The files that the checker fails on, with the stamp that they had. */
  private readonly refused = new Map<string, string>();
  private isClosed = false;

  /** Sites that get no answer stay unsettled, and a note says why. An abort ends the work without one. */
  settle(
    source: SettleSource,
    wanted: ReadonlyMap<string, readonly Site[]>,
    options: SettleOptions,
  ): Promise<{ notes: string[] }> {
    const job = { source, options, total: wanted.size, remaining: new Map(wanted), inHand: new Set<string>() };
    const done = this.queue.then(async () => ({ notes: await this.run({ ...job, refused: [] }) }));
    this.queue = done.catch(() => {});
    return done;
  }

  /** Starts loading as many files as one program takes. */
  preload(source: SettleSource, paths: readonly string[]): void {
    const load = async (): Promise<void> => {
      clearTimeout(this.releaseTimer);
      await (await this.sessionFor(source)).prepare(source, paths.slice(0, FILES_IN_PROGRAM));
      this.rest();
    };
    // The request that follows meets the same fault, and reports it.
    this.queue = this.queue.then(load).catch(() => this.release());
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.release();
  }

  private async run(job: Job): Promise<string[]> {
    for (const path of job.remaining.keys()) {
      if (this.refused.has(path) && this.refused.get(path) === stampOf(job.source, path)) this.refuse(job, path);
    }
    if (job.remaining.size > 0 && this.outage && performance.now() < this.outage.until) return [this.outage.note];
    clearTimeout(this.releaseTimer);
    try {
      return [...(await this.workThroughDeaths(job)), ...refusalNotes(job.refused)];
    } finally {
      this.rest();
    }
  }

  private rest(): void {
    this.session?.rest();
    const delay = Number(process.env.TRIGPOINT_COMPILER_IDLE_MS) || RELEASE_AFTER_MS;
    if (this.session) this.releaseTimer = setTimeout(() => void this.release(), delay).unref();
  }

  private async workThroughDeaths(job: Job): Promise<string[]> {
    for (let deaths = 1; ; deaths++) {
      try {
        return await this.work(job, deaths > 1);
      } catch (error) {
        if (error instanceof DeliveryFailed) throw error.cause;
        await this.release();
        const [culprit] = job.inHand;
        if (deaths > 1 && job.inHand.size === 1 && !this.isClosed) this.refuse(job, culprit!);
        if (deaths < MAX_DEATHS) continue;
        const note = `The compiler failed (${firstLine(error)}) and will be restarted; without it, ${CONSEQUENCE}.`;
        this.outage = { note, until: performance.now() + RETRY_AFTER_MS };
        return [note];
      }
    }
  }

  /** After a death, the files that were in hand go one by one, to find out whether one of them is the cause. */
  private async work(job: Job, isRetry: boolean): Promise<string[]> {
    let suspects = isRetry ? [...job.inHand].filter((path) => job.remaining.has(path)) : [];
    job.inHand = new Set();
    while (job.remaining.size > 0 && !this.isOver(job)) {
      const paths = [...new Set([...suspects, ...job.remaining.keys()])].slice(0, FILES_IN_PROGRAM);
      const session = await this.sessionFor(job.source);
      const changed = await session.prepare(job.source, paths);
      if (changed !== undefined)
        return [`${changed} changed while this answer was made, so ${CONSEQUENCE}. Ask again.`];
      job.options.onLoaded(session.dependencyFiles);
      await this.checkInBatches(session, job, suspects, 1);
      suspects = [];
      const rest = paths.filter((path) => job.remaining.has(path));
      const size = job.options.background ? FILES_AT_ONCE.background : FILES_AT_ONCE.question;
      await Promise.all(Array.from({ length: BATCHES_AT_ONCE }, () => this.checkInBatches(session, job, rest, size)));
    }
    return [];
  }

  /** Takes paths off a list that other calls may share. */
  private async checkInBatches(session: Session, job: Job, paths: string[], size: number): Promise<void> {
    while (paths.length > 0 && !this.isOver(job)) {
      await Promise.all(paths.splice(0, size).map((path) => this.checkFile(session, job, path)));
      deliver(() =>
        job.options.onProgress?.({ phase: 'checking', done: job.total - job.remaining.size, total: job.total }),
      );
    }
  }

  private async checkFile(session: Session, job: Job, path: string): Promise<void> {
    job.inHand.add(path);
    const answers = await session.check(path, job.remaining.get(path)!);
    job.inHand.delete(path);
    job.remaining.delete(path);
    if (answers) deliver(() => job.options.onAnswers(path, answers));
    else this.refuse(job, path);
  }

  private refuse(job: Job, path: string): void {
    this.refused.set(path, stampOf(job.source, path));
    job.remaining.delete(path);
    job.refused.push(path);
  }

  private isOver(job: Job): boolean {
    return this.isClosed || job.options.signal?.aborted === true;
  }

  private async sessionFor({ root, dependencyStamp }: SettleSource): Promise<Session> {
    if (this.session && !this.session.isStopped && this.session.dependencyStamp === dependencyStamp)
      return this.session;
    await this.release();
    const { Session } = await import('./session.js');
    if (this.isClosed) throw new Error('it was closed');
    return (this.session = new Session(root, dependencyStamp));
  }

  private async release(): Promise<void> {
    clearTimeout(this.releaseTimer);
    const { session } = this;
    this.session = undefined;
    await session?.stop();
  }
}

/** A fault of the caller's callback, which a restart would not mend. */
class DeliveryFailed extends Error {}

function deliver(callback: () => void): void {
  try {
    callback();
  } catch (cause) {
    throw new DeliveryFailed('', { cause });
  }
}

function refusalNotes(paths: string[]): string[] {
  if (paths.length === 0) return [];
  const others = paths.length > 1 ? ` and ${paths.length - 1} more files` : '';
  return [`The compiler failed on ${paths.sort()[0]}${others}; there, some uses are only inferred or possible.`];
}

function firstLine(error: unknown): string {
  return messageOf(error).split('\n')[0]!.slice(0, 120);
}
