import { fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { encodeFrame, FrameDecoder, REPLY_DESCRIPTOR, REQUEST_DESCRIPTOR } from './frames.js';
import type { Frame } from './frames.js';
import { Supervised } from './supervised.js';

const CHECK_MS = 200;

interface HelperListener<Reply> {
  onReady?(): void;
  onReply(reply: Frame<Reply>): void;
  onDeath(cause: string): void;
}

/**
 * A Node process in which a module that calls `serve` answers requests, one after another. It is a process because native
 * code that crashes ends a whole process, and cannot be stopped when it hangs. After `stop`, its listener hears no more.
 */
export class Helper<Request, Reply> extends Supervised {
  isReady = false;
  private readonly requests: Socket;
  private check: NodeJS.Timeout | undefined;

  /** `name` is that of a `*.worker.ts` file. The helper ends when it takes more memory than `mostBytes`. */
  constructor(name: string, listener: HelperListener<Reply>, mostBytes = Infinity) {
    const child = fork(fileURLToPath(new URL('./helper.worker.js', import.meta.url)), [name, String(mostBytes)], {
      execArgv: [],
      // It opens no connection, and reading extra certificates would triple its start-up.
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
      // Standard output may carry the protocol.
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe', 'ipc'],
    });
    super(child, (cause) => listener.onDeath(cause));
    child.on('message', (message: number | string) => {
      if (typeof message === 'number') this.workTime = message;
      else this.cause ??= message;
    });
    this.requests = child.stdio[REQUEST_DESCRIPTOR] as Socket;
    const decoder = new FrameDecoder<Reply>();
    child.stdio[REPLY_DESCRIPTOR]!.on('data', (chunk: Buffer) => {
      for (const frame of decoder.push(chunk)) {
        if (!this.isAlive) return;
        // The first frame only says that it has started.
        const isFirst = !this.isReady;
        this.isReady = true;
        if (isFirst) listener.onReady?.();
        else listener.onReply(frame);
      }
    });
  }

  send(request: Frame<Request>): void {
    // Requests of one turn travel in one write.
    if (!this.requests.writableCorked) {
      this.requests.cork();
      process.nextTick(() => this.requests.uncork());
    }
    this.requests.write(encodeFrame(request));
  }

  /** While it is held it is asked for its use of time and memory, so that no timer runs when there is no work. */
  override hold(isHeld: boolean): void {
    if (isHeld && this.check !== undefined) return;
    super.hold(isHeld);
    clearInterval(this.check);
    this.check = isHeld ? setInterval(() => this.child.send('check', () => {}), CHECK_MS) : undefined;
  }

  override stop(): void {
    this.hold(false);
    super.stop();
    this.requests.destroy();
  }
}
