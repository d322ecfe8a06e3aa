import { posix } from 'node:path';
import { digestOf } from '../files/read.js';
import { dialectOf, languageOf } from '../languages/index.js';
import type { PackedFacts } from '../store/facts-codec.js';

export interface ParseJob {
  /** The id of a language. */
  language: string;
  dialect: string;
  /** The file's name without its ending, for dialects in which that names a symbol. */
  stem?: string;
  bytes: Uint8Array;
}

export type ParseResult =
  | { facts: PackedFacts }
  /** A `passing` cause lies outside the file, which is therefore tried again. */
  | { refusal: string; passing?: boolean };

export function jobFor(path: string, bytes: Uint8Array): ParseJob | undefined {
  const language = languageOf(path);
  const dialect = dialectOf(path);
  if (language === undefined || dialect === undefined) return undefined;
  const job = { language: language.id, dialect, bytes };
  return ['vue', 'svelte'].includes(dialect) ? { ...job, stem: posix.parse(path).name } : job;
}

/** Jobs with the same hash give the same facts. */
export function hashOfJob({ dialect, stem, bytes }: ParseJob): string {
  return `${digestOf(bytes)}.${dialect}${stem === undefined ? '' : `.${stem}`}`;
}
