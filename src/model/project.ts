import type { FileFacts } from './facts.js';
import type { Graph } from './graph.js';

export interface ProjectOptions {
  /** Whether TypeScript's checker and its stored answers are used. The default is true. */
  compiler?: boolean;
  /** Patterns in the syntax of `.gitignore`, for files to leave out. */
  exclude?: readonly string[];
  /** Further ignore files to honour, such as `.ignore`. */
  ignoreFiles?: readonly string[];
  includeSubmodules?: boolean;
  /** Where indexes are kept. The default is `TRIGPOINT_CACHE`, or else the user's cache folder. */
  cacheFolder?: string;
  /** Make the whole index while no question is asked. For long-lived processes. */
  idleWork?: boolean;
}

export interface Progress {
  phase: 'scanning' | 'parsing' | 'resolving' | 'checking';
  done: number;
  total: number;
}

export interface WorkOptions {
  /** Ends the wait of this caller, and the work that only it needs. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface AskOptions extends WorkOptions {
  /** Index and settle everything first, with no deadline. */
  complete?: boolean;
}

export interface Asked<Result> {
  result: Result;
  /** What the reader must know about this result: files still pending, a compiler that failed or was too slow. */
  notes: string[];
}

export interface RefreshReport {
  files: number;
  added: number;
  changed: number;
  removed: number;
  /** How many files were parsed, and how many resolved. Facts that were known by content are not parsed. */
  parsed: number;
  resolved: number;
  milliseconds: number;
  /** What went wrong: a compiler that failed, an index kept in memory. */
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
