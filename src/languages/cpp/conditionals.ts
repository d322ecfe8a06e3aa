import { blank } from '../shared/masking.js';
import type { Directive, Scan, Span } from './scan.js';

interface Branch extends Span {
  condition: string;
}

export interface Preprocessed {
  /** The code without directives, and without the branches that the parser could not read beside the others. */
  code: string;
  /** What stands under `#if 0`. */
  disabled: Span[];
}

const NEVER = /^(?:el)?if\s*\(?\s*(?:0|false)\s*\)?\s*$/;
const UNLIKELY = /^(?:ifdef|if\s+defined)[\s(]*(?:_WIN32|_WIN64|WIN32|_MSC_VER)[\s)]*$/;

/** All branches of an `#if` are kept if each is whole by itself. Otherwise, as with two heads for one body, only one is. */
export function withoutDirectives({ code, directives }: Scan): Preprocessed {
  const bare = blankSpans(code, directives);
  const disabled: Span[] = [];
  const dropped: Span[] = [];
  for (const branches of conditionals(code, directives)) {
    disabled.push(...branches.filter(({ condition }) => NEVER.test(condition)));
    const live = branches.filter(({ condition }) => !NEVER.test(condition));
    if (live.length < 2 || live.every((branch) => isWhole(remainder(bare, branch, dropped)))) continue;
    const kept = live.find(({ condition }) => !UNLIKELY.test(condition)) ?? live[0];
    dropped.push(...live.filter((branch) => branch !== kept));
  }
  return { code: blankSpans(bare, [...disabled, ...dropped]), disabled };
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
  for (const { keyword, start, restStart, end } of directives) {
    const branch = { condition: `${keyword} ${code.slice(restStart, end)}`, start: end, end: code.length };
    if (keyword.startsWith('if')) open.push([branch]);
    if (open.length === 0 || !/^(?:el|endif)/.test(keyword)) continue;
    open.at(-1)!.at(-1)!.end = start;
    if (keyword === 'endif') closed.push(open.pop()!);
    else open.at(-1)!.push(branch);
  }
  return closed;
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
