import type { QueryForm } from '../../model/api.js';
import type { Grammar } from '../grammars.js';
import type { Match, MatchDetail } from '../types.js';

export interface SearchFile {
  path: string;
  grammar: Grammar;
  /** For sizing batches. */
  lines: number;
  /** The index could not read all of it. It is parsed whatever words it holds, so that the answer can say so. */
  suspect: boolean;
  /** What to search in place of the file on disk. */
  text?: string | undefined;
}

/** How a query is read in each grammar that it suits, and why it does not suit the others. */
export interface Plan {
  forms: Partial<Record<Grammar, QueryForm>>;
  refused: { grammar: Grammar; message: string; missingPack: boolean }[];
  /** The error to give if nothing matches, for a query that parses cleanly in no grammar. */
  doubt?: string;
}

export interface FileResult {
  matches: Match[];
  problem?: { reason: string; partly: boolean };
}

export interface TreeResult {
  grammar: Grammar;
  form: QueryForm;
  tree: string;
  /** Why the tree is incomplete. */
  problem?: string;
}

export interface SampleResult extends TreeResult {
  /** Absent without a query, or with a malformed one. */
  matches?: Match[];
  queryFault?: string;
}

export interface QueryText {
  query: string;
  form?: QueryForm;
}

/** For each kind of task, what the worker is given and what it gives back. */
export interface Tasks {
  plan: { input: QueryText & { grammars: readonly Grammar[] }; output: Plan };
  scan: {
    input: { root: string; query: string; forms: Plan['forms']; files: SearchFile[]; detail: MatchDetail };
    output: void;
  };
  /** `grammars` are those that the text may be written in, the likeliest first. */
  sample: { input: QueryText & { text: string; grammars: readonly Grammar[] }; output: SampleResult };
  tree: {
    input: { text: string; path?: string; grammar: Grammar; form?: QueryForm; lines?: [first: number, last: number] };
    output: TreeResult;
  };
  lenient: { input: { query: string }; output: { query: string; notes: string[] } };
  explain: { input: { query: string }; output: string };
}

export type Request = { [Kind in keyof Tasks]: { kind: Kind; input: Tasks[Kind]['input'] } }[keyof Tasks];

/** Work that falls under the time limit has begun: on a file or sample, or else on the query itself. */
type Progress = { type: 'step'; file?: string } | { type: 'result'; file: string; result: FileResult };

export type Reply = Progress | { type: 'done'; output: unknown } | { type: 'error'; usage: boolean; message: string };

export type Report = (progress: Progress) => void;
