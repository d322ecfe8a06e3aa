import { readIndexedSource, savedOffsetOf } from '../source-text.js';
import { dialectOf } from '../../languages/index.js';
import { messageOf } from '../../model/errors.js';
import type { FileResult, Report, SearchFile, Tasks } from '../workers/protocol.js';
import { collectMatches } from './collect.js';
import { matcherFor } from './plan.js';
import { codeOf } from './code.js';

type Input = Tasks['scan']['input'];

async function scanFile(file: SearchFile, input: Input, report: Report): Promise<FileResult> {
  const { root, query, forms, detail } = input;
  const form = forms[file.grammar]!;
  const text = file.text ?? readIndexedSource(root, file.path);
  // JSON's escapes hide where the words of a notebook start.
  const isPlain = !file.suspect && dialectOf(file.path) !== 'notebook';
  if (isPlain && !(await matcherFor(query, form, file.grammar)).mayMatch(text)) return { matches: [] };
  const code = await codeOf(file.path, text, file.grammar);
  const matcher = await matcherFor(query, form, code.grammar);
  report({ type: 'step', file: file.path });
  const result = collectMatches(matcher, code, text, detail);
  if (detail.savedOffsets && result.matches.length > 0) {
    const saved = savedOffsetOf(root, file.path, text, detail.savedOffsets);
    for (const match of result.matches) match.savedOffsets = { start: saved(match.start), end: saved(match.end) };
  }
  return result;
}

/** Reports each file that has a match or a problem as soon as it is done, so that a crash loses no other. */
export async function scanFiles(input: Input, report: Report): Promise<void> {
  for (const grammar of new Set(input.files.map((file) => file.grammar))) {
    await matcherFor(input.query, input.forms[grammar]!, grammar);
  }
  for (const file of input.files) {
    const result = await scanFile(file, input, report).catch((error): FileResult => ({
      matches: [],
      problem: { reason: messageOf(error), partly: false },
    }));
    if (result.matches.length > 0 || result.problem) report({ type: 'result', file: file.path, result });
  }
}
