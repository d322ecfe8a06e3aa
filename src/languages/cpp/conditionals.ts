import { blank } from '../shared/masking.js';
import { truthOf } from './conditions.js';
import type { Directive, Scan, Span } from './scan.js';

interface Branch extends Span {
  /** It is not compiled in the default configuration, or in none. */
  state: 'possible' | 'inactive' | 'disabled';
  /** It or a branch before it is sure to be taken. */
  isSettled: boolean;
}

export interface Preprocessed {
  /** The code without directives, and without the branches that the parser could not read beside the others. */
  code: string;
  /** What stands under `#if 0`. */
  disabled: Span[];
  /** What is compiled only for other platforms. */
  inactive: Span[];
}

/** All branches of an `#if` are kept if each is whole by itself. Otherwise, as with two heads for one body, only one is. */
export function withoutDirectives({ code, directives }: Scan): Preprocessed {
  const bare = blankSpans(code, directives);
  const all = conditionals(code, directives);
  const dropped: Span[] = [];
  for (const branches of all) {
    const live = branches.filter(({ state }) => state !== 'disabled');
    if (live.length < 2 || live.every((branch) => isWhole(remainder(bare, branch, dropped)))) continue;
    const kept = live.find(({ state }) => state === 'possible') ?? live[0];
    dropped.push(...live.filter((branch) => branch !== kept));
  }
  const disabled = all.flat().filter(({ state }) => state === 'disabled');
  const inactive = all.flat().filter(({ state }) => state === 'inactive');
  return { code: blankSpans(bare, [...disabled, ...dropped]), disabled, inactive };
}

export function blankSpans(code: string, spans: readonly Span[]): string {
  let result = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= result.length) continue;
    const from = Math.max(start, result.length);
    result += code.slice(result.length, from) + blank(code.slice(from, end));
  }
  return result + code.slice(result.length);
}

/** The branches of each `#if`, inner ones first. */
function conditionals(code: string, directives: readonly Directive[]): Branch[][] {
  const open: Branch[][] = [];
  const closed: Branch[][] = [];
  for (const directive of directives) {
    const { keyword } = directive;
    if (keyword.startsWith('if')) open.push([branchAfter(directive, undefined, code)]);
    const previous = open.at(-1)?.at(-1);
    if (!previous || !/^(?:el|endif)/.test(keyword)) continue;
    previous.end = directive.start;
    if (keyword === 'endif') closed.push(open.pop()!);
    else open.at(-1)!.push(branchAfter(directive, previous, code));
  }
  return closed;
}

function branchAfter({ keyword, restStart, end }: Directive, previous: Branch | undefined, code: string): Branch {
  const condition = code.slice(restStart, end);
  const truth = !previous?.isSettled && truthOf(keyword, condition);
  const state = /^[\s(]*(?:0|false)[\s)]*$/.test(condition) ? 'disabled' : truth === false ? 'inactive' : 'possible';
  return { start: end, end: code.length, state, isSettled: truth === true || previous?.isSettled === true };
}

function remainder(code: string, { start, end }: Span, dropped: readonly Span[]): string {
  const inner = dropped
    .slice(dropped.findLastIndex((span) => span.start < start) + 1)
    .filter((span) => span.end <= end);
  const shifted = inner.map((span) => ({ start: span.start - start, end: span.end - start }));
  return blankSpans(code.slice(start, end), shifted).trim();
}

function isWhole(branch: string): boolean {
  let depth = 0;
  for (const [bracket] of branch.matchAll(/[(){}]/g)) {
    depth += bracket === '(' || bracket === '{' ? 1 : -1;
    if (depth < 0) return false;
  }
  const lastLine = branch.slice(branch.lastIndexOf('\n') + 1);
  return depth === 0 && !/^(?:else\b|[,:|&])/.test(branch) && /^$|[;},:]$|^\s*[A-Z_]+(?:\s*\(.*\))?$/.test(lastLine);
}
