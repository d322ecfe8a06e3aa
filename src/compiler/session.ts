import type { Site } from '../model/links.js';
import type { Answer } from './answers.js';
import { CheckerProcess } from './checker-process.js';
import { CheckedProgram, SourceChanged } from './program.js';
import { SiteChecker } from './site-checker.js';
import type { SettleSource } from './source.js';

/** One life of the checker's process, with its program. Loading this module loads TypeScript's client. */
export class Session {
  private readonly process: CheckerProcess;
  private readonly program: CheckedProgram;
  private started: Promise<void> | undefined;
  private sites: SiteChecker | undefined;

  constructor(
    root: string,
    /** The process keeps what it has read of the dependencies, so it serves one state of them. */
    readonly dependencyStamp: string,
  ) {
    this.process = new CheckerProcess(root);
    this.program = new CheckedProgram(this.process.api, root);
  }

  get isStopped(): boolean {
    return this.process.isStopped;
  }

  get dependencyFiles(): readonly string[] {
    return this.program.dependencyFiles;
  }

  /** Gets ready for `check` on some files. Gives the path of a file that no longer is as it was indexed, if any. */
  async prepare(source: SettleSource, paths: readonly string[]): Promise<string | undefined> {
    await (this.started ??= this.process.start());
    this.process.hold(true);
    try {
      await this.process.guard(this.program.include(source, paths));
    } catch (error) {
      if (error instanceof SourceChanged) return error.message;
      throw error;
    }
    this.sites = new SiteChecker(source, this.program);
    return undefined;
  }

  /** Gives nothing if the checker refuses the file. Rejects only when the process is gone. */
  async check(path: string, sites: readonly Site[]): Promise<Answer[] | undefined> {
    try {
      return await this.process.guard(this.sites!.check(path, sites));
    } catch {
      await this.process.expectAlive();
      return undefined;
    }
  }

  /** Ends a run of checks. */
  rest(): void {
    this.sites = undefined;
    if (!this.isStopped) this.process.hold(false);
  }

  async stop(): Promise<void> {
    await this.process.stop();
  }
}
