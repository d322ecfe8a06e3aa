import type { Hit, Matcher, SyntaxProblem } from '../forms/matcher.js';
import { LineIndex } from '../line-index.js';
import type { Match, MatchDetail, Span } from '../types.js';
import type { FileResult } from '../workers/protocol.js';
import type { Code } from './code.js';

const LONGEST_LINE = 400;
const LEAD_IN = 40;
const LONGEST_CAPTURE = 2000;

function lineAround(text: string, lines: LineIndex, line: number, offset: number): string {
  const start = lines.startOf(line);
  const from = offset - start > 3 * LEAD_IN ? offset - LEAD_IN : start;
  return (from > start ? '…' : '') + text.slice(from, Math.min(lines.startOf(line + 1), from + LONGEST_LINE)).trim();
}

function details(hit: Hit, text: string, lines: LineIndex, detail: MatchDetail): Partial<Match> {
  const { line } = lines.positionOf(hit.start);
  return {
    ...(detail.fullSource && { fullSource: text.slice(hit.start, hit.end), captures: hit.captures }),
    ...(detail.tree && { tree: hit.printTree() }),
    ...(detail.context && {
      before: lines.lines(line - detail.context, line - 1),
      after: lines.lines(line + 1, line + detail.context),
    }),
    ...(detail.names && {
      names: hit.decidingSpans().map(({ start, end }) => [lines.positionOf(start), lines.positionOf(end)]),
    }),
  };
}

function matchOf(hit: Hit, text: string, lines: LineIndex, detail: MatchDetail): Match {
  const { start, end } = hit;
  const { line, col } = lines.positionOf(start);
  const clipped = (capture: string): string =>
    capture.length > LONGEST_CAPTURE ? `${capture.slice(0, LONGEST_CAPTURE)}…` : capture;
  return {
    start,
    end,
    line,
    col,
    endLine: lines.positionOf(Math.max(start, end - 1)).line,
    source: text.slice(start, Math.min(end, lines.startOf(line + 1), start + LONGEST_LINE)).trimEnd(),
    lineText: lineAround(text, lines, line, start),
    captures: Object.fromEntries(Object.entries(hit.captures).map(([name, capture]) => [name, clipped(capture)])),
    ...details(hit, text, lines, detail),
  };
}

export function describeProblem(text: string, { offset }: SyntaxProblem, { originOf }: Code): string {
  return `syntax error at line ${new LineIndex(text).positionOf(Math.min(originOf?.(offset) ?? offset, text.length)).line}`;
}

function moved(hit: Hit, originOf: (offset: number) => number): Hit {
  const inFile = ({ start, end }: Span): Span => ({
    start: originOf(start),
    end: originOf(Math.max(start, end - 1)) + 1,
  });
  const { captures } = hit;
  return {
    ...inFile(hit),
    captures,
    decidingSpans: () => hit.decidingSpans().map(inFile),
    printTree: () => hit.printTree(),
  };
}

/** One match for each stretch, in source order. */
export function collectMatches(matcher: Matcher, code: Code, text: string, detail: MatchDetail): FileResult {
  let lines: LineIndex | undefined;
  const bySpan = new Map<string, Match>();
  const { originOf } = code;
  const onHit = (found: Hit): void => {
    const hit = originOf ? moved(found, originOf) : found;
    const key = `${hit.start}-${hit.end}`;
    if (!bySpan.has(key)) bySpan.set(key, matchOf(hit, text, (lines ??= new LineIndex(text)), detail));
  };
  const problem = code.parts.map((part) => matcher.scan(part, onHit)).find((found) => found !== undefined);
  const reason = problem ? describeProblem(text, problem, code) : code.problem;
  return {
    matches: [...bySpan.values()].sort((a, b) => a.start - b.start || b.end - a.end),
    problem: reason === undefined ? undefined : { reason, partly: code.parts.length > 1 || problem?.partly === true },
  };
}
