import type { ChildProcess } from 'node:child_process';
import { API } from 'typescript/async';
import { Supervised } from '../processes/supervised.js';

/** The process is gone, so every request to it fails. */
class CheckerStopped extends Error {
  override name = 'CheckerStopped';
}

/**
 * The API does not tell when its process dies, and leaves requests hanging, so its private client is used. The version
 * of `typescript` is pinned for this.
 */
interface Client {
  process?: ChildProcess;
  connect(): Promise<void>;
  close(): Promise<void>;
}

/** Only there to end a process that hangs: loading the largest repositories takes a fraction of this. */
const STEP_LIMIT_MS = 180_000;

/** TypeScript's native process. It is never allowed to run a project's code, and never opens a tsconfig. */
export class CheckerProcess {
  readonly api: API;
  private readonly client: Client;
  private child: Supervised | undefined;
  private stopReason: string | undefined;
  private readonly waiting = new Set<(error: Error) => void>();

  constructor(root: string) {
    this.api = new API({ cwd: root });
    this.client = (this.api as unknown as { client: Client }).client;
  }

  get isStopped(): boolean {
    return this.stopReason !== undefined;
  }

  async start(): Promise<void> {
    await this.client.connect();
    this.child = new Supervised(this.client.process!, (cause) => void this.stop(`it ended with ${cause}`));
    await this.expectAlive();
  }

  /** A request can fail on a broken pipe before the exit is noticed. This tells such a failure from a refusal. */
  async expectAlive(): Promise<void> {
    try {
      await this.guard(this.api.parseConfigFileTextToJson('/tsconfig.json', '{}'));
    } catch {
      await this.stop('it stopped answering');
      throw new CheckerStopped(this.stopReason);
    }
  }

  /** Waits for work that involves the process, for as long as the process lives and answers. */
  async guard<Result>(work: Promise<Result>): Promise<Result> {
    let abandon!: (error: Error) => void;
    const stopped = new Promise<never>((_, reject) => this.waiting.add((abandon = reject)));
    if (this.stopReason !== undefined) abandon(new CheckerStopped(this.stopReason));
    this.child?.allow(STEP_LIMIT_MS, () => void this.stop('it did not answer'));
    try {
      return await Promise.race([stopped, work]);
    } finally {
      this.waiting.delete(abandon);
      if (this.waiting.size === 0) this.child?.clearDeadline();
    }
  }

  /** Whether the process keeps this one from exiting. */
  hold(held: boolean): void {
    this.child?.hold(held);
  }

  async stop(reason = 'it was closed'): Promise<void> {
    if (this.stopReason === undefined) {
      this.stopReason = reason;
      for (const abandon of this.waiting) abandon(new CheckerStopped(reason));
      this.child?.hold(true);
      this.child?.stop();
      await this.client.close().catch(() => {});
    }
    await this.child?.gone;
  }
}
