import { Failure, UsageError } from '../../model/errors.js';
import { Helper } from '../../processes/helper.js';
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

/** A helper that runs one task at a time. */
export class SearchProcess {
  private onReply: ((reply: Reply) => void) | undefined;
  private onEnd: ((how: string) => void) | undefined;
  private readonly helper = new Helper<{ kind: keyof Tasks; input: unknown }, Reply>('search', {
    onReply: ({ head }) => this.onReply?.(head),
    onDeath: (how) => this.onEnd?.(how),
  });

  get alive(): boolean {
    return this.helper.isAlive;
  }

  run<Kind extends keyof Tasks>(
    kind: Kind,
    input: Tasks[Kind]['input'],
    report?: Report,
  ): Promise<Tasks[Kind]['output']> {
    const { helper } = this;
    let file: string | undefined;
    return new Promise<Tasks[Kind]['output']>((resolve, reject) => {
      const allow = (seconds: number): void =>
        helper.allow(seconds * 1000, () => {
          helper.stop();
          reject(runaway(seconds, file));
        });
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
      helper.hold(true);
      allow(SECONDS_TO_START);
      helper.send({ head: { kind, input }, blocks: [] });
    }).finally(() => {
      helper.clearDeadline();
      helper.hold(false);
      this.onReply = this.onEnd = undefined;
    });
  }

  stop(): void {
    this.helper.stop();
    this.onEnd?.('it was stopped');
  }
}
