import type { ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { API } from 'typescript/async';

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
  private child: ChildProcess | undefined;
  private exited: Promise<unknown> = Promise.resolve();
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
    const child = this.client.process!;
    this.child = child;
    child.stdin?.on('error', () => {});
    this.exited = new Promise((resolve) => child.once('exit', resolve));
    child.once('exit', (code, signal) => void this.stop(`it ended with ${signal ?? `status ${code}`}`));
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
    const watchdog = setTimeout(() => void this.stop('it did not answer'), STEP_LIMIT_MS);
    try {
      return await Promise.race([stopped, work]);
    } finally {
      clearTimeout(watchdog);
      this.waiting.delete(abandon);
    }
  }

  /** Whether the process keeps this one from exiting. */
  hold(held: boolean): void {
    for (const handle of [this.child, this.child?.stdin as Socket | null, this.child?.stdout as Socket | null]) {
      if (held) handle?.ref();
      else handle?.unref();
    }
  }

  /** It holds nothing worth saving, so it is killed, which also works when it hangs. */
  async stop(reason = 'it was closed'): Promise<void> {
    if (this.stopReason === undefined) {
      this.stopReason = reason;
      for (const abandon of this.waiting) abandon(new CheckerStopped(reason));
      this.child?.ref();
      this.child?.kill('SIGKILL');
      await this.client.close().catch(() => {});
    }
    await this.exited;
  }
}
