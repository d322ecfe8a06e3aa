import { fork, type ChildProcess } from 'node:child_process';
import { Failure, UsageError } from '../../model/errors.js';
import { helperEnvironment } from '../../model/helper-process.js';
import { secondsForFile, secondsForQuery } from './limits.js';
import type { Reply, Report, Tasks } from './protocol.js';

const SECONDS_TO_START = 60;

/** The process died, and not by the time limit. `file` is the one that it was working on. */
export class Crash extends Failure {
  constructor(
    how: string,
    readonly file?: string,
  ) {
    super(`The search process ended (${how})${file === undefined ? '' : ` while it worked on ${file}`}.`);
  }
}

function runaway(seconds: number, file: string | undefined): Failure {
  return new Failure(
    `The search was stopped after ${seconds} s ${file === undefined ? 'of compiling the query' : `on ${file}`}. ` +
      'The usual cause is a regex that backtracks, such as (a+)+, or several $$$ or wildcards in one list. ' +
      'Simplify the query, or raise the limit with TRIGPOINT_SEARCH_SECONDS.',
  );
}

/** A worker that runs one task at a time. It is a process, because a thread cannot be stopped inside native code. */
export class SearchProcess {
  private readonly child: ChildProcess;
  private onReply?: (reply: Reply) => void;
  private onEnd?: (how: string) => void;
  alive = true;

  constructor() {
    this.child = fork(new URL('./search.worker.js', import.meta.url), {
      execArgv: [],
      env: helperEnvironment(),
      // Standard output may carry the protocol.
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const ended = (how: string): void => {
      this.alive = false;
      this.onEnd?.(how);
    };
    this.child.on('message', (reply) => this.onReply?.(reply as Reply));
    this.child.on('error', (error) => ended(error.message));
    this.child.on('close', (code, signal) => ended(signal ?? `exit code ${code}`));
    // While a task runs, its timer keeps this process alive.
    this.child.unref();
    this.child.channel?.unref();
  }

  run<Kind extends keyof Tasks>(
    kind: Kind,
    input: Tasks[Kind]['input'],
    report?: Report,
  ): Promise<Tasks[Kind]['output']> {
    let timer: NodeJS.Timeout | undefined;
    let file: string | undefined;
    return new Promise<Tasks[Kind]['output']>((resolve, reject) => {
      const allow = (seconds: number): void => {
        clearTimeout(timer);
        // Replies that queued up while this process was busy are read before the immediate runs.
        const armed = setTimeout(() => setImmediate(() => timer === armed && expire(seconds)), seconds * 1000);
        timer = armed;
      };
      const expire = (seconds: number): void => {
        this.stop();
        reject(runaway(seconds, file));
      };
      this.onEnd = (how) => reject(new Crash(how, file));
      this.onReply = (reply) => {
        if (reply.type === 'done') return resolve(reply.output as Tasks[Kind]['output']);
        if (reply.type === 'error') return reject(new (reply.usage ? UsageError : Failure)(reply.message));
        if (reply.type === 'step') {
          file = reply.file;
          allow(file === undefined ? secondsForQuery() : secondsForFile());
        }
        report?.(reply);
      };
      allow(SECONDS_TO_START);
      this.child.send({ kind, input });
    }).finally(() => {
      clearTimeout(timer);
      timer = this.onReply = this.onEnd = undefined;
    });
  }

  stop(): void {
    this.alive = false;
    this.child.kill('SIGKILL');
  }
}
