import { groupBy } from '../model/groups.js';
import type { CodeSymbol } from '../model/symbols.js';
import type { CallPath } from '../query/call-paths.js';
import { bestFirst } from '../query/collections.js';
import type { Exploration, Subject } from '../query/explore/explore.js';
import type { Flow } from '../query/explore/flow.js';
import { firstThatFits, fits, mostThatFit, roomAfter, shareBudget } from './budget.js';
import { pathTree } from './call-paths.js';
import { byFile } from './listing.js';
import { docstringDetails, holdsDoc, numberedLines } from './source.js';
import { stepRows } from './steps.js';
import { headingOf, plainLabelOf, labelOf, lineRange, placeOf, qualifiedSignatureOf, signatureOf } from './symbols.js';
import { firstSentence, lines, paragraphs } from './text.js';

/** Shares of the budget for the source of the first subjects; the others get their signature. */
const SOURCE_SHARES = [0.22, 0.12, 0.09, 0.07];
const LEAST_RELEVANCE_FOR_SOURCE = 0.6;
const TOKENS_PER_SUBJECT = 200;
const MOST_TESTS = 2;
/** How many lines on either side a telling line draws into an excerpt. */
const REACH = 3;

export function renderExploration(exploration: Exploration, budget: number): string {
  const { flow, unmatched, isWeak, isPartial } = exploration;
  if (exploration.subjects.length === 0 || isWeak) return renderWeak(exploration, budget);
  const subjects = exploration.subjects.slice(0, Math.ceil(budget / TOKENS_PER_SUBJECT));
  const left = exploration.subjects.length - subjects.length;
  const about = lines(
    isPartial && 'Nothing matches this question well as a whole. This matches a part of it.',
    `About: ${subjects.map(({ symbol }) => nameOf(symbol)).join(', ')}${left > 0 ? `, and ${left} more in a larger budget` : ''}.`,
    unmatched.length > 0 && `None of them matches: ${unmatched.join(', ')}.`,
  );
  const head = paragraphs(about, flowWithin(flow, roomAfter(about, Math.ceil(budget * 0.45))));
  const foot =
    firstThatFits(
      budget * 0.15,
      [MOST_TESTS, 1, 0].map((tests) => () => footOf(exploration, tests)),
    ) ?? '';
  const parts = subjects.map((subject, index) => {
    const share = subject.relevance >= LEAST_RELEVANCE_FOR_SOURCE ? (SOURCE_SHARES[index] ?? 0) : 0;
    return (room: number) => renderSubject(subject, Math.min(room, Math.floor(Math.max(budget, 2000) * share)), room);
  });
  return paragraphs(head, shareBudget(roomAfter(paragraphs(head, foot), budget), parts), foot);
}

function flowWithin(flow: Flow, budget: number): string {
  const paths = pathsOf(flow);
  return mostThatFit(budget, paths.length, (shown) =>
    shown === 0
      ? ''
      : lines(
          'Flow (line of the call → callee):',
          pathTree(paths.slice(0, shown)),
          shown < paths.length && `+${paths.length - shown} more`,
        ),
  );
}

function nameOf(symbol: CodeSymbol): string {
  return symbol.kind === 'file' ? symbol.file : labelOf(symbol);
}

function renderWeak({ subjects, related, unmatched }: Exploration, budget: number): string {
  const symbols = [...subjects.map(({ symbol }) => symbol), ...related];
  return mostThatFit(budget, symbols.length, (shown) =>
    lines(
      `Nothing matches this question well.${unmatched.length > 0 ? ` No good match for: ${unmatched.join(', ')}.` : ''}`,
      shown > 0 && 'The nearest, which may be unrelated:',
      rowsOf(symbols.slice(0, shown)),
      'Ask again in the words that the code would use, or start from overview.',
    ),
  );
}

function rowsOf(symbols: readonly CodeSymbol[]): string {
  return byFile(symbols, (inFile) =>
    inFile.map((symbol) => `${lineRange(symbol)} ${qualifiedSignatureOf(symbol, 100)}`),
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
  const doc = symbol.doc && firstSentence(symbol.doc, 200);
  const brief = lines(headingOf(symbol, 160), doc, stepRows(symbol.steps ?? []));
  if (!fits(brief, room)) return `${nameOf(symbol)}  ${placeOf(symbol)}`;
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
    const extent = kept.size < rows.length ? ` (${kept.size} of ${rows.length} lines)` : '';
    return lines(`${labelOf(symbol)}  ${placeOf(symbol)}${extent}`, !holdsDoc(symbol, source) && doc, excerpt);
  });
}

/** The head first, then the lines in and near the telling ones, so that an excerpt comes in readable runs. */
function linesByInterest(scores: readonly number[], head: number): number[] {
  const warmth = (index: number) => {
    if (index >= head && index <= head + 2) return Number.MAX_VALUE;
    const around = scores.slice(Math.max(0, index - REACH), index + REACH + 1);
    const first = Math.max(0, index - REACH);
    return around.reduce((sum, score, step) => sum + score / (1 + 2 * Math.abs(first + step - index)), 0);
  };
  return bestFirst(scores.keys(), warmth);
}

function footOf({ subjects, tests, related }: Exploration, mostTests: number): string {
  const testRows = byFile(tests.slice(0, mostTests), (inFile) =>
    inFile.map(({ from, line }) => `${line} ${labelOf(from)}`),
  );
  return paragraphs(
    testRows !== '' &&
      lines(tests.length > mostTests ? `Tests (${mostTests} of ${tests.length}):` : 'Tests:', testRows),
    lines(
      related.length > 0 &&
        `Also matching: ${Array.from(
          groupBy(related, ({ file }) => file),
          ([file, inFile]) => `${file} ${inFile.map((symbol) => `${plainLabelOf(symbol)} ${symbol.line}`).join(', ')}`,
        ).join('; ')}`,
      `Next: show${tests.length === 0 ? ', impact' : ''} or trace ${nameOf(subjects[0]!.symbol)}.`,
    ),
  );
}
