import { groupBy } from '../../model/groups.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { CallPath } from '../../query/trace/call-paths.js';
import type { RequestWay } from '../../query/way/request-way.js';
import { bestFirst, uniqueBy } from '../../query/collections.js';
import type { Exploration, Subject } from '../../query/explore/explore.js';
import type { Flow } from '../../query/explore/flow.js';
import { fits, mostThatFit, roomAfter, shareBudget } from '../budget.js';
import { pathTree } from './call-paths.js';
import { byFile } from '../parts/listing.js';
import { docstringDetails, holdsDoc, numberedLines } from '../parts/source.js';
import { stepRows } from '../parts/steps.js';
import {
  headingOf,
  labelOf,
  lineRange,
  placeOf,
  qualifiedSignatureOf,
  rowLabeller,
  signatureOf,
} from '../parts/symbols.js';
import { renderWay } from '../parts/way.js';
import { firstSentence, lines, paragraphs } from '../text.js';

/** Shares of the budget for source: that of all subjects, of the first, and of each other. */
const SOURCE_SHARE = { all: 0.22, first: 0.17, other: 0.09 };
/** A broad question would else be followed by reading the same files whole. */
const BROAD_SOURCE_SHARE = { all: 0.72, first: 0.2, other: 0.15 };
/** The first steps of a route are those of every request. */
const MOST_STEPS = 3;
const HEAD_SHARE = 0.45;
const BROAD_HEAD_SHARE = 0.2;
/** With fewer tokens, an excerpt says no more than its name. */
const LEAST_FOR_SOURCE = 120;
const LEAST_RELEVANCE_FOR_SOURCE = 0.6;
const TOKENS_PER_SUBJECT = 200;
/** How many lines on either side a telling line draws into an excerpt. */
const REACH = 3;

export function renderExploration(exploration: Exploration, budget: number): string {
  const { subjects, reading, way, flow, unmatched, isWeak, isPartial } = exploration;
  if (subjects.length === 0 || isWeak) return renderWeak(exploration, budget);
  const doubts = lines(
    isPartial && 'Nothing matches this question well as a whole. This matches a part of it.',
    unmatched.length > 0 && `No match here for: ${unmatched.join(', ')}.`,
  );
  const headRoom = roomAfter(doubts, Math.ceil(budget * (reading ? BROAD_HEAD_SHARE : HEAD_SHARE)));
  const head = paragraphs(doubts, way ? requestWithin(way, headRoom) : flowWithin(flow, headRoom));
  const shown = withSource(
    (reading ?? subjects).slice(0, isPartial && !reading ? 1 : Math.ceil(budget / TOKENS_PER_SUBJECT)),
    budget,
    reading && !isPartial ? BROAD_SOURCE_SHARE : SOURCE_SHARE,
  );
  const shownIds = new Set(Array.from(shown.keys(), ({ symbol }) => symbol.id));
  const others = uniqueBy(
    [...[...subjects, ...(reading ?? [])].map(({ symbol }) => symbol), ...exploration.related],
    ({ id }) => id,
  ).filter((symbol) => !shownIds.has(symbol.id) && !head.includes(`${labelOf(symbol)} `));
  const foot = mostThatFit(budget * 0.15, others.length + 1, (most) =>
    most > 0 ? footOf(others.slice(0, most), exploration.tests) : '',
  );
  const parts = Array.from(
    shown,
    ([subject, share]) =>
      (room: number) =>
        renderSubject(subject, Math.min(room, share), room),
  );
  return paragraphs(head, shareBudget(roomAfter(paragraphs(head, foot), budget), parts), foot);
}

/** The subjects whose source is shown, with the tokens for each. Short ones leave room for more. */
function withSource(subjects: readonly Subject[], budget: number, share: typeof SOURCE_SHARE): Map<Subject, number> {
  const tokensFor = (part: number) => Math.floor(Math.max(budget, 2000) * part);
  const shares = new Map<Subject, number>();
  let room = tokensFor(share.all);
  for (const subject of subjects.filter(({ relevance }) => relevance >= LEAST_RELEVANCE_FOR_SOURCE)) {
    if (room < LEAST_FOR_SOURCE) break;
    const tokens = Math.min(room, tokensFor(shares.size === 0 ? share.first : share.other));
    shares.set(subject, tokens);
    room = roomAfter(renderSubject(subject, tokens, tokens), room);
  }
  return shares;
}

function requestWithin(way: RequestWay, budget: number): string {
  const steps = lines(`${labelOf(way.route)} ${placeOf(way.route)}`, stepRows(way.steps, MOST_STEPS));
  return fits(steps, budget) ? lines(steps, renderWay(way, roomAfter(steps, budget))) : '';
}

function flowWithin(flow: Flow, budget: number): string {
  const paths = pathsOf(flow);
  return mostThatFit(budget, paths.length, (shown) =>
    shown === 0
      ? ''
      : lines(
          'Flow, by line of the call:',
          pathTree(paths.slice(0, shown)),
          shown < paths.length && `+${paths.length - shown} more`,
        ),
  );
}

function renderWeak({ subjects, related, unmatched }: Exploration, budget: number): string {
  const symbols = [...subjects.map(({ symbol }) => symbol), ...related];
  return mostThatFit(budget, symbols.length, (shown) =>
    lines(
      `Nothing matches this question well.${unmatched.length > 0 ? ` No good match for: ${unmatched.join(', ')}.` : ''}`,
      shown > 0 && 'The nearest, which may be unrelated:',
      rowsOf(symbols.slice(0, shown)),
      'Ask again in the words that the code would use.',
    ),
  );
}

function rowsOf(symbols: readonly CodeSymbol[]): string {
  return byFile(symbols, (inFile) =>
    inFile.map(
      (symbol) =>
        `${lineRange(symbol)} ${symbol.kind === 'file' ? labelOf(symbol) : qualifiedSignatureOf(symbol, 100)}`,
    ),
  );
}

/** Each way from a root to a leaf, with the calls of one function in source order. */
function pathsOf({ steps }: Flow): CallPath[] {
  const from = groupBy(
    steps.toSorted((a, b) => a.place.line - b.place.line),
    ({ caller }) => caller.id,
  );
  const called = new Set(steps.map(({ callee }) => callee.id));
  const onward = (id: string): CallPath[] =>
    from.get(id)?.flatMap((step) => onward(step.callee.id).map((rest) => [step, ...rest])) ?? [[]];
  return [...new Set(steps.map(({ caller }) => caller.id))].filter((id) => !called.has(id)).flatMap(onward);
}

/** `budget` is for its source, and `room` the most that it may take. */
function renderSubject({ symbol, source, lineScores, members }: Subject, budget: number, room: number): string {
  const doc = symbol.doc && firstSentence(symbol.doc, 120);
  const brief = lines(
    headingOf(symbol, 160),
    doc,
    stepRows(symbol.steps ?? [], symbol.kind === 'route' ? MOST_STEPS : undefined),
  );
  if (!fits(brief, room)) return `${labelOf(symbol)} ${placeOf(symbol)}`;
  if (!fits(brief, budget)) return brief;
  if (!source) {
    const rows = members.map(
      (member) => `  ${member.file === symbol.file ? lineRange(member) : placeOf(member)} ${signatureOf(member, 120)}`,
    );
    return mostThatFit(budget, rows.length, (shown) => lines(brief, rows.slice(0, shown)));
  }
  const rows = numberedLines(source);
  const details = docstringDetails(source, symbol);
  const order = linesByInterest(lineScores, symbol.line - source.firstLine).filter((index) => !details.has(index));
  return mostThatFit(budget, order.length, (shown) => {
    if (shown === 0) return brief;
    const kept = new Set(order.slice(0, shown));
    // A gap of one or two lines costs about as much as its mark, and reads worse.
    for (const index of order.slice(0, shown)) {
      const next = [2, 3].find((step) => kept.has(index + step)) ?? 0;
      for (let step = 1; step < next; step++) kept.add(index + step);
    }
    const excerpt = rows.map((row, index) => (kept.has(index) ? row : index === 0 || kept.has(index - 1) ? '…' : ''));
    return lines(
      symbol.kind === 'file' ? symbol.file : `${labelOf(symbol)} ${placeOf(symbol)}`,
      kept.size < rows.filter(Boolean).length && !holdsDoc(symbol, source) && doc,
      excerpt,
    );
  });
}

/** The head first, then the lines in and near the telling ones, so that an excerpt comes in readable runs. */
function linesByInterest(scores: readonly number[], head: number): number[] {
  const interestOf = (index: number) => {
    if (index >= head && index <= head + 2) return Number.MAX_VALUE;
    const around = scores.slice(Math.max(0, index - REACH), index + REACH + 1);
    const first = Math.max(0, index - REACH);
    return around.reduce((sum, score, step) => sum + score / (1 + 2 * Math.abs(first + step - index)), 0);
  };
  return bestFirst(scores.keys(), interestOf);
}

function footOf(others: readonly CodeSymbol[], tests: Exploration['tests']): string {
  const labelOfRow = rowLabeller(others.length);
  const rows = Array.from(
    groupBy(others, ({ file }) => file),
    ([file, inFile]) => `${file} ${inFile.map((symbol) => `${labelOfRow(symbol)} ${symbol.line}`).join(', ')}`,
  );
  const [test] = tests;
  return lines(
    rows.length > 0 && 'Also matching:',
    rows,
    test &&
      `Tests: ${test.file}:${test.line} ${labelOf(test.from)}${tests.length > 1 ? `, +${tests.length - 1} more` : ''}`,
  );
}
