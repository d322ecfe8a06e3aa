import { digestOf } from '../../files/read.js';
import { endingOfScript, hasNoEnding } from '../../files/shebang.js';
import { decodeText } from '../../files/text.js';
import { dialectOfFile, languageOfDialect } from '../../languages/index.js';
import type { PackedFacts } from '../../store/facts-codec.js';

export interface ParseJob {
  /** The id of a language. */
  language: string;
  dialect: string;
  /** The name of the symbol that the file as a whole declares, such as a component. */
  ownName?: string | undefined;
  /** The file is git-ignored, and counts only because it is imported. */
  isIgnored?: boolean;
  bytes: Uint8Array;
}

export interface Refusal {
  refusal: string;
  /** The cause lies outside the file, which is therefore tried again. */
  passing?: boolean;
}

export type ParseResult = { facts: PackedFacts } | Refusal;

export function jobFor(path: string, bytes: Uint8Array, isIgnored = false): ParseJob | undefined {
  const name = hasNoEnding(path) ? path + (endingOfScript(bytes) ?? '') : path;
  const dialect = dialectOfFile(name, () => decodeText(bytes));
  if (dialect === undefined) return undefined;
  const language = languageOfDialect(dialect);
  return { language: language.id, dialect, ownName: language.ownName?.(path), isIgnored, bytes };
}

/** Jobs with the same hash give the same facts. */
export function hashOfJob({ dialect, ownName, isIgnored, bytes }: ParseJob): string {
  return `${digestOf(bytes)}.${dialect}${isIgnored ? '-ignored' : ''}${ownName === undefined ? '' : `.${ownName}`}`;
}
