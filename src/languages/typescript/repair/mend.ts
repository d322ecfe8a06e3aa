// The parser gives no tree for a text with a syntax error, so the text is changed until it parses.
import { blank, blankRange } from '../syntax/blank.js';
import { movePositions } from '../syntax/fragments.js';
import { failureOffset, parse } from '../syntax/parse.js';
import type { Grammar, Parsed } from '../syntax/parse.js';
import { missingClosers } from './brackets.js';
import type { Insertion } from './brackets.js';

/** The number of characters that may be parsed in the search for the smallest change. */
const BUDGET = 40_000_000;
const MOST_ROUNDS = 40;

/** A changed text, with the insertions that led to it, each at an offset of the text before it. */
interface Draft {
  text: string;
  insertions: Insertion[];
}

interface Attempt {
  draft: Draft;
  parsed: Parsed;
  /** Where parsing fails now, as an offset of the draft, and as one of the original. */
  failure: number | undefined;
  reach: number;
}

export function mend(text: string, grammar: Grammar): Parsed {
  let spent = 0;
  const attempt = (draft: Draft): Attempt => {
    spent += draft.text.length;
    const parsed = parse(draft.text, grammar);
    const failure = failureOffset(parsed);
    return { draft, parsed, failure, reach: failure === undefined ? Infinity : originalOffset(draft, failure) };
  };
  let current = attempt({ text, insertions: [] });
  for (let round = 0; current.failure !== undefined && round < MOST_ROUNDS && spent < BUDGET; round++) {
    let best = current;
    for (const draft of changes(current.draft, current.failure)) {
      const next = attempt(draft);
      if (next.reach > best.reach) best = next;
      if (best.failure === undefined) break;
    }
    if (best === current) break;
    current = best;
  }
  if (current.failure !== undefined)
    current = attempt({ text: withoutBrokenStatements(text, grammar), insertions: [] });
  const { draft, parsed } = current;
  if (draft.insertions.length > 0) {
    movePositions([parsed.program.body, parsed.comments], (offset) => originalOffset(draft, offset));
  }
  return parsed;
}

function originalOffset({ insertions }: Draft, offset: number): number {
  return insertions.reduceRight(
    (at, insertion) => (at <= insertion.offset ? at : Math.max(insertion.offset, at - insertion.text.length)),
    offset,
  );
}

/** What may mend the failure, with the least loss first. Each is tried as it is, and with its brackets closed. */
function* changes(draft: Draft, failure: number): Generator<Draft> {
  for (const change of localChanges(draft, failure)) {
    if (change !== draft) yield change;
    const closers = missingClosers(change.text);
    if (closers.length > 0) yield closers.reduceRight(insert, change);
  }
}

function* localChanges(draft: Draft, failure: number): Generator<Draft> {
  const { text } = draft;
  const codeEnd = text.slice(0, failure).trimEnd().length;
  const [start, end] = lineAround(text, failure);
  yield draft;
  // An operand, a name or a type that is yet to be typed.
  yield insert(draft, { offset: codeEnd, text: text[codeEnd - 1] === '.' ? 'undefined' : ' undefined' });
  yield insert(draft, { offset: codeEnd, text: ' {}' });
  if (/["'`]/.test(text[failure] ?? '')) yield insert(draft, { offset: end, text: text[failure]! });
  if (text.startsWith('/*', failure)) yield erase(draft, failure, end);
  yield erase(draft, failure, failure + 1);
  const lines = [[start, end] as const];
  for (let count = 0; count < 3 && lines.at(-1)![0] > 0; count++) {
    lines.push(lineAround(text, text.slice(0, lines.at(-1)![0]).trimEnd().length));
  }
  for (const line of lines) yield erase(draft, ...line);
  for (const [from] of lines) yield erase(draft, from, blockEnd(text, from));
  for (let from = outerLine(text, start); from !== undefined; from = outerLine(text, from)) {
    // First without the content of the enclosing block, which keeps a function as a symbol.
    const to = blockEnd(text, from);
    yield erase(draft, lineAround(text, from)[1], lineAround(text, to)[0]);
    if (indentAt(text, from) > 0) yield erase(draft, from, to);
  }
}

function insert({ text, insertions }: Draft, insertion: Insertion): Draft {
  return {
    text: text.slice(0, insertion.offset) + insertion.text + text.slice(insertion.offset),
    insertions: [...insertions, insertion],
  };
}

function erase({ text, insertions }: Draft, start: number, end: number): Draft {
  return { text: blankRange(text, start, Math.max(start, end)), insertions };
}

function lineAround(text: string, offset: number): [start: number, end: number] {
  const end = text.indexOf('\n', offset);
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return [start, end === -1 ? text.length : text[end - 1] === '\r' ? end - 1 : end];
}

function indentAt(text: string, lineStart: number): number {
  let end = lineStart;
  while (text[end] === ' ' || text[end] === '\t') end++;
  return end - lineStart;
}

/** The start of the nearest line above that is indented less. */
function outerLine(text: string, lineStart: number): number | undefined {
  const indent = indentAt(text, lineStart);
  for (let start = lineStart; start > 0 && indent > 0;) {
    [start] = lineAround(text, start - 1);
    const own = indentAt(text, start);
    if (own < indent && /\S/.test(text[start + own] ?? '')) return start;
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

/** The last resort: keeps the top-level statements that parse by themselves. */
function withoutBrokenStatements(text: string, grammar: Grammar): string {
  const pieces = text.split(/^(?=[\w$@]|\/\*)/m);
  return pieces.map((piece) => (failureOffset(parse(piece, grammar)) === undefined ? piece : blank(piece))).join('');
}
