import type { ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';

/** A process that uses less of the processor than this is blocked, and not just crowded out. */
const LEAST_WORKING_SHARE = 0.005;

/** A child process: notices its end, holds it to a deadline, and kills it. Every child of Trigpoint's work is one. */
export class Supervised {
  isAlive = true;
  /** Resolves when the system has let go of it. */
  readonly gone: Promise<unknown>;
  /** The processor time that it has used, in milliseconds, for a child that tells. */
  protected workTime = 0;
  /** Why it is about to end, for a child that tells. */
  protected cause: string | undefined;
  private timer: NodeJS.Timeout | undefined;

  /** `onDeath` hears of an end that `stop` did not ask for. */
  constructor(
    readonly child: ChildProcess,
    onDeath: (cause: string) => void,
  ) {
    const died = (cause: string): void => {
      if (!this.isAlive) return;
      this.stop();
      onDeath(cause.split('\n')[0]!);
    };
    for (const pipe of child.stdio ?? []) pipe?.on('error', () => {});
    child.on('error', (error) => died(error.message));
    // Unlike `exit`, this comes after its last output.
    child.on('close', (code, signal) => died(this.cause ?? signal ?? `exit code ${code}`));
    this.gone = new Promise((resolve) => child.once('exit', resolve).once('error', resolve));
  }

  /** Whether it keeps this process from exiting. */
  hold(isHeld: boolean): void {
    const { child } = this;
    const pipes = (child.stdio ?? []) as (Socket | null)[];
    for (const handle of [child, child.channel, ...pipes]) handle?.[isHeld ? 'ref' : 'unref']();
  }

  /** Replaces the deadline. On a busy machine the clock says little, so a child that is crowded out gets longer. */
  allow(milliseconds: number, onLate: () => void, workAtStart = this.workTime): void {
    const workBefore = this.workTime;
    const expire = (): void => {
      if (this.timer !== timer) return;
      const isWorking = this.workTime - workBefore > milliseconds * LEAST_WORKING_SHARE;
      if (isWorking && this.workTime - workAtStart < milliseconds / 2) this.allow(milliseconds, onLate, workAtStart);
      else onLate();
    };
    this.clearDeadline();
    // If it was this thread that stood still, the reply is in the pipe: one turn of the loop delivers it.
    const timer = (this.timer = setTimeout(() => setImmediate(expire), milliseconds).unref());
  }

  clearDeadline(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** No child holds anything worth saving, so it is killed, which also works when it hangs. */
  stop(): void {
    this.isAlive = false;
    this.clearDeadline();
    this.child.kill('SIGKILL');
  }
}
