import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { whatIsLost } from '../../files/losses.js';
import { digestOf, readRegularFile } from '../../files/read.js';
import { isBinary, isBinaryData } from '../../files/screen.js';
import { hasNoEnding } from '../../files/shebang.js';
import { decodeText } from '../../files/text.js';
import { languageById, languageOf } from '../../languages/index.js';
import type { TextRecord } from '../../store/records.js';
import { hashOfJob, jobFor } from '../facts/parse-job.js';
import type { ParseJob } from '../facts/parse-job.js';
import { filterOf, NO_WORDS } from './filter.js';

const ENV_FILE = /(^|\/)(\.(env|flaskenv|dev\.vars)([._-][^/]*|rc)?|[^/]+\.env(\.(local|bak|old|orig))?)~?$/i;

export interface Reading {
  record: TextRecord;
  /** For a source file. */
  job?: ParseJob | undefined;
}

/**
 * Reads one file for the level of words. The words of a file that is not `listed` are taken later, from its text without
 * values. A sketch is for a file that is not parsed at once.
 */
export function readFile(
  root: string,
  path: string,
  { isListed, isSketched, known }: { isListed: boolean; isSketched: boolean; known: TextRecord | undefined },
): Reading {
  const reading = readRegularFile(join(root, path));
  if (reading === undefined) return { record: { stamp: null, digest: '', filter: NO_WORDS } };
  const { stamp } = reading;
  if ('refusal' in reading) return { record: { stamp, digest: '', filter: NO_WORDS, ...lossOf(root, path, reading) } };
  const job = jobFor(path, reading.bytes, !isListed);
  // Nothing is stored of a file of secrets, not even a digest that guesses could be tried against.
  if (!job && ENV_FILE.test(path)) return { record: { stamp, digest: '', filter: NO_WORDS } };
  const digest = job ? hashOfJob(job) : digestOf(reading.bytes);
  const language = job?.language;
  if (known?.digest === digest) return { record: { ...known, stamp }, job };
  const utf8 = isListed ? asUtf8(reading.bytes) : undefined;
  const sketcher = isSketched && language ? languageById(language).sketch : undefined;
  const sketch = sketcher?.(utf8 ? decodeText(reading.bytes) : '', path);
  return { record: { stamp, digest, filter: utf8 ? filterOf(utf8) : NO_WORDS, language, sketch }, job };
}

/** Nearly every file is plain ASCII or UTF-8, whose words need no decoding. */
function asUtf8(bytes: Buffer): Buffer | undefined {
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes;
  const text = textOf(bytes);
  return text === undefined ? undefined : Buffer.from(text);
}

/** The text of a file as it is now; nothing for one that holds none. */
export function readText(root: string, path: string): string | undefined {
  const reading = readRegularFile(join(root, path));
  return reading && 'bytes' in reading ? textOf(reading.bytes) : undefined;
}

function textOf(bytes: Buffer): string | undefined {
  const text = isBinaryData(bytes) ? undefined : decodeText(bytes);
  return text === undefined || isBinary(text) ? undefined : text;
}

function lossOf(root: string, path: string, { refusal }: { refusal: string }): Partial<TextRecord> {
  const isSource = (file: string): boolean => languageOf(file) !== undefined;
  const skipped = isSource(path) || hasNoEnding(path) ? whatIsLost(root, path, refusal, isSource) : undefined;
  const mayBeText = /^(larger|could not)/.test(refusal) && !ENV_FILE.test(path);
  return { skipped, unsearched: mayBeText ? refusal : undefined };
}
