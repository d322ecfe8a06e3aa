import type { Progress, ProjectOptions, RefreshReport, WorkOptions } from './api.js';
import type { FileFacts } from './facts.js';
import type { Graph } from './graph.js';

export type { Progress, ProjectOptions, RefreshReport, WorkOptions };

export interface AskOptions extends WorkOptions {
  /** Index and settle everything first, with no deadline. */
  complete?: boolean;
}

export interface Asked<Result> {
  result: Result;
  /** What the reader must know about this result: files still pending, a compiler that failed or was too slow. */
  notes: string[];
}

/** An open repository, whose index follows its files. */
export interface Project {
  /** The real, absolute path. */
  readonly root: string;
  /** Runs the question on one consistent and current state of the index, again and again until it lacks nothing. */
  ask<Result>(question: (graph: Graph) => Result, options?: AskOptions): Promise<Asked<Result>>;
  /** Makes the whole index. */
  refresh(options?: AskOptions): Promise<RefreshReport>;
  /** The facts of a file of another revision, and the id of its language. */
  factsOf(path: string, bytes: Uint8Array): Promise<{ family: string; facts: FileFacts } | undefined>;
  close(): Promise<void>;
}
