/** Questions about one text or one query, which need no index. */
import type { QueryForm } from '../model/api.js';
import { readSource } from './source-text.js';
import { UsageError } from '../model/errors.js';
import type { WorkOptions } from '../model/project.js';
import { confinedPath } from '../query/paths.js';
import { chooseLanguage, grammarOf, GRAMMARS } from './grammars.js';
import { LineIndex } from './line-index.js';
import { runTask } from './workers/pool.js';
import type { QueryText, SampleResult, TreeResult } from './workers/protocol.js';

/** The sample's tree, and the matches of the query in it. Without `lang`, the language is guessed. */
export function trySample(
  { query, form, sample, lang }: QueryText & { sample: string; lang?: string },
  options?: WorkOptions,
): Promise<SampleResult> {
  const grammars = lang === undefined ? GRAMMARS : chooseLanguage(lang).grammars;
  return runTask('sample', { query, form, text: sample, grammars }, options);
}

function parseLineRange(written: string, text: string): [first: number, last: number] {
  const [, first, last = first] = /^\s*(\d+)(?:\s*[-:,]\s*(\d+))?\s*$/.exec(written) ?? [];
  const range: [number, number] = [Number(first), Number(last)];
  if (!(range[0] >= 1 && range[0] <= range[1]))
    throw new UsageError(`Lines are given as 12 or 12-30, not "${written}".`);
  const { count } = new LineIndex(text.trimEnd());
  if (range[0] > count) throw new UsageError(`There is no line ${range[0]}: the code ends at line ${count}.`);
  return range;
}

export interface TreeRequest {
  /** `12` or `12-30`. The whole text is parsed, so the lines may lie in the middle of a class. */
  lines?: string;
  lang?: string;
  form?: QueryForm;
}

/** `path` says what kind of file the text is, where `lang` does not. */
export function treeOfText(
  text: string,
  path: string,
  request: TreeRequest,
  options?: WorkOptions,
): Promise<TreeResult> {
  const { form, lang, lines } = request;
  const byEnding = grammarOf(path);
  const allowed = lang === undefined ? undefined : chooseLanguage(lang).grammars;
  const grammar = byEnding && (allowed?.includes(byEnding) ?? true) ? byEnding : allowed?.[0];
  if (!grammar) throw new UsageError(`The ending of ${path} names no language that can be parsed. Give lang.`);
  const range = lines === undefined ? undefined : parseLineRange(lines, text);
  return runTask('tree', { text, path, grammar, form, lines: range }, options);
}

export async function treeOfFile(
  root: string,
  file: string,
  request: TreeRequest,
  options?: WorkOptions,
): Promise<TreeResult> {
  const path = confinedPath(root, file);
  // Only source files: with `lang`, any other file could be read out through its tree.
  if (!grammarOf(path)) throw new UsageError(`${path || file} is not a source file of a language that can be parsed.`);
  return treeOfText(await readSource(root, path), path, request, options);
}

/** Throws a `UsageError` for a malformed query. A selector comes back in plain words. */
export async function checkQuery(query: string, form: QueryForm, lang: string): Promise<string | undefined> {
  await runTask('plan', { query, form, grammars: chooseLanguage(lang).grammars });
  return form === 'selector' ? runTask('explain', { query }) : undefined;
}

/** A selector whose unknown node types match nothing, with a note on each. Throws for any other fault. */
export function lenientSelector(query: string): Promise<{ query: string; notes: string[] }> {
  return runTask('lenient', { query });
}
