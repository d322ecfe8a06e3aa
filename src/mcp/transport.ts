import { PassThrough } from 'node:stream';
import type { JSONRPCMessage } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

/** Enough for a script that pipes its questions in, and less than a client waits for the exit. */
const LAST_ANSWERS_MS = 1200;

/** Standard input and output. When the input closes, the requests that are still open get a moment to be answered. */
export class Transport extends StdioServerTransport {
  private readonly openRequests = new Set<unknown>();
  private isInputClosed = false;

  /** `onEnd` is told when the connection ends, whether its input closed or its output broke. */
  constructor(private readonly onEnd: () => void) {
    // The library would drop every open request at the end of its input, so it is never shown that end.
    super(process.stdin.pipe(new PassThrough(), { end: false }));
    for (const event of ['end', 'error']) process.stdin.once(event, () => setImmediate(() => this.windDown()));
  }

  override start(): Promise<void> {
    const receive = this.onmessage;
    this.onmessage = (message) => {
      if ('method' in message && 'id' in message) this.openRequests.add(message.id);
      if ('method' in message && message.method === 'notifications/cancelled') this.settle(message.params?.requestId);
      receive?.(message);
    };
    return super.start();
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message);
    if (!('method' in message)) this.settle(message.id);
  }

  override async close(): Promise<void> {
    await super.close();
    this.onEnd();
  }

  private settle(id?: unknown): void {
    this.openRequests.delete(id);
    if (this.isInputClosed && this.openRequests.size === 0) void this.close();
  }

  private windDown(): void {
    this.isInputClosed = true;
    setTimeout(() => void this.close(), LAST_ANSWERS_MS);
    this.settle();
  }
}
