/** Long enough that a run of edits and questions is not slowed by work that the next edit would undo. */
const QUIET_MS = 2000;

/** Runs work step by step once no question has come for a while, and stops for good when nothing is left. */
export class IdleWork {
  private questions = 0;
  private timer: NodeJS.Timeout | undefined;
  private abort: AbortController | undefined;
  private running: Promise<void> = Promise.resolve();
  private isClosed = false;

  /** `step` tells whether there is more to do. */
  constructor(private readonly step: (signal: AbortSignal) => Promise<boolean>) {}

  /** A question has arrived. Each call is matched by one of `resume`. */
  pause(): void {
    this.questions++;
    clearTimeout(this.timer);
    this.abort?.abort();
  }

  resume(): void {
    this.questions = Math.max(0, this.questions - 1);
    if (this.questions > 0 || this.isClosed) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.start(), QUIET_MS).unref();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.pause();
    await this.running;
  }

  private start(): void {
    const { signal } = (this.abort = new AbortController());
    this.running = this.running
      .then(async () => {
        while (!signal.aborted && (await this.step(signal)));
      })
      // Nobody waits for this work. A question that needs it meets the same fault, and reports it.
      .catch(() => {});
  }
}
