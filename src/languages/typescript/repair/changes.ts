import { blankSpans } from '../../shared/blank.js';
import { PLACEHOLDER } from '../syntax/nodes.js';
import { missingClosers } from './brackets.js';
import type { Insertion } from './brackets.js';

/** A changed text, with the insertions that led to it, each at an offset of the text before it. */
export interface Draft {
  text: string;
  insertions: Insertion[];
}

/** What may be missing before the failure. */
const CONTINUATIONS = [` ${PLACEHOLDER} `, ' {}', ' {', ' => {', ') {', ') => {', '>'];

/** What may stand in for a broken line that opened a block or a list. */
const OPENERS = ['{', ';(() => {', ';({', ';[', `${PLACEHOLDER}(`, 'static {'];

const LINES_ABOVE = 3;

/** A text that lacks more is not half typed, and each closer costs a copy of it. */
const MOST_CLOSERS = 50;

/** Changes to a line or two around the failure, with the least loss first. */
export function* smallChanges(draft: Draft, failure: number): Generator<Draft> {
  const { text } = draft;
  const codeEnd = text.slice(0, failure).trimEnd().length;
  const lines = [lineAround(text, failure)];
  const [, end] = lines[0]!;
  while (lines.length <= LINES_ABOVE && lines.at(-1)![0] > 0) {
    lines.push(lineAround(text, text.slice(0, lines.at(-1)![0]).trimEnd().length));
  }
  yield* closed(draft);
  for (const continuation of CONTINUATIONS) yield* withClosers(insert(draft, { offset: codeEnd, text: continuation }));
  if (/["'`]/.test(text[failure] ?? '')) yield* withClosers(insert(draft, { offset: end, text: text[failure]! }));
  yield* withClosers(erase(draft, failure, failure + 1));
  for (const line of lines) yield* withClosers(erase(draft, ...line));
  for (const line of [...lines, outerLine(text, lines[0]![0])]) {
    if (!line) continue;
    for (const opener of OPENERS) yield insert(erase(draft, ...line), { offset: line[1], text: opener });
  }
  // An open template ends at the start of the next one, so the failure shows up far from its cause.
  const unpaired = [...text.slice(0, failure).matchAll(/^[^`\n]*`[^`\n]*$/gm)].slice(-LINES_ABOVE);
  for (const { index } of unpaired) yield* withClosers(erase(draft, ...lineAround(text, index)));
}

/** Changes that give up a block, from the innermost outward. */
export function* largeChanges(draft: Draft, failure: number): Generator<Draft> {
  const { text } = draft;
  for (let line: Line | undefined = lineAround(text, failure); line; line = outerLine(text, line[0])) {
    const end = blockEnd(text, line[0]);
    // First without its content only, which keeps a function as a symbol.
    yield* withClosers(erase(draft, line[1], lineAround(text, end)[0]));
    yield* withClosers(erase(draft, line[0], end));
  }
}

function* withClosers(draft: Draft): Generator<Draft> {
  yield draft;
  yield* closed(draft);
}

function* closed(draft: Draft): Generator<Draft> {
  const closers = missingClosers(draft.text);
  if (closers.length > 0 && closers.length <= MOST_CLOSERS) yield closers.reduceRight(insert, draft);
}

function insert({ text, insertions }: Draft, insertion: Insertion): Draft {
  return {
    text: text.slice(0, insertion.offset) + insertion.text + text.slice(insertion.offset),
    insertions: [...insertions, insertion],
  };
}

function erase({ text, insertions }: Draft, start: number, end: number): Draft {
  return { text: blankSpans(text, [{ start, end: Math.max(start, end) }]), insertions };
}

type Line = [start: number, end: number];

function lineAround(text: string, offset: number): Line {
  const end = text.indexOf('\n', offset);
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return [start, end === -1 ? text.length : text[end - 1] === '\r' ? end - 1 : end];
}

function indentAt(text: string, lineStart: number): number {
  let end = lineStart;
  while (text[end] === ' ' || text[end] === '\t') end++;
  return end - lineStart;
}

/** The nearest line above that is indented less. */
function outerLine(text: string, lineStart: number): Line | undefined {
  const indent = indentAt(text, lineStart);
  for (let start = lineStart; start > 0 && indent > 0;) {
    [start] = lineAround(text, start - 1);
    const own = indentAt(text, start);
    if (own < indent && /\S/.test(text[start + own] ?? '')) return lineAround(text, start);
  }
  return undefined;
}

/** The end of the line at `lineStart` with all that is indented under it, and the line that closes it. */
function blockEnd(text: string, lineStart: number): number {
  const next = new RegExp(String.raw`\n[ \t]{0,${indentAt(text, lineStart)}}(?=\S)`, 'g');
  next.lastIndex = lineStart;
  const found = next.exec(text);
  if (!found) return text.length;
  return ')]}'.includes(text[next.lastIndex]!) ? lineAround(text, next.lastIndex)[1] : found.index;
}
