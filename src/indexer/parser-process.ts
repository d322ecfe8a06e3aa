import { fork } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { helperEnvironment } from '../model/helper-process.js';
import { encodeFrame, FrameDecoder, JOB_DESCRIPTOR, RESULT_DESCRIPTOR } from './frames.js';
import type { Frame } from './frames.js';
import type { JobHead, ParseJob, ParseResult, ResultHead } from './parse-job.js';

const MEMORY_CHECK_MS = 200;

export interface ParserListener {
  onReady(): void;
  onResult(result: ParseResult): void;
  onDeath(cause: string): void;
}

/** A process in which a worker thread parses files, one after another. After `stop`, its listener hears no more. */
export class ParserProcess {
  isReady = false;
  /** The processor time that it had used at the last check, in milliseconds. */
  workTime = 0;
  private readonly child: ChildProcess;
  private readonly jobs: Socket;
  private readonly results: Socket;
  private memoryCheck: NodeJS.Timeout | undefined;
  private cause: string | undefined;

  constructor(private listener: ParserListener | undefined) {
    this.child = fork(new URL('./parse-process.worker.js', import.meta.url), {
      execArgv: [],
      env: helperEnvironment(),
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.child.on('error', (error) => this.listener?.onDeath(error.message));
    this.child.on('message', (message: number | string) => {
      if (typeof message === 'number') this.workTime = message;
      else this.cause ??= message;
    });
    // Unlike `exit`, this comes after the last result.
    this.child.on('close', (code, signal) => this.listener?.onDeath(this.cause ?? signal ?? `exit code ${code}`));
    this.jobs = this.child.stdio[JOB_DESCRIPTOR] as Socket;
    this.results = this.child.stdio[RESULT_DESCRIPTOR] as Socket;
    for (const pipe of [this.jobs, this.results]) pipe.on('error', () => {});
    const decoder = new FrameDecoder<ResultHead>();
    this.results.on('data', (chunk: Buffer) => decoder.push(chunk).forEach((frame) => this.receive(frame)));
  }

  send({ bytes, ...head }: ParseJob): void {
    // Jobs of one turn travel in one write.
    if (!this.jobs.writableCorked) {
      this.jobs.cork();
      process.nextTick(() => this.jobs.uncork());
    }
    this.jobs.write(encodeFrame<JobHead>({ head, blocks: [bytes] }));
  }

  /** Only while it is busy does it keep this process alive. */
  setBusy(isBusy: boolean): void {
    if (isBusy === (this.memoryCheck !== undefined)) return;
    for (const handle of [this.child, this.child.channel, this.jobs, this.results])
      handle?.[isBusy ? 'ref' : 'unref']();
    clearInterval(this.memoryCheck);
    this.memoryCheck = isBusy ? setInterval(() => this.child.send('check', () => {}), MEMORY_CHECK_MS) : undefined;
  }

  stop(): void {
    this.listener = undefined;
    this.setBusy(false);
    this.child.kill('SIGKILL');
    this.jobs.destroy();
  }

  private receive({ head, blocks: [outline, bodies, text] }: Frame<ResultHead>): void {
    if (head === 'ready') {
      this.isReady = true;
      this.listener?.onReady();
    } else if (head === 'facts') {
      this.listener?.onResult({ facts: { outline: outline!, bodies: bodies!, text: text! } });
    } else {
      this.listener?.onResult(head);
    }
  }
}
