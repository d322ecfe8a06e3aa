import { blankSpans } from '../shared/blank.js';
import type { Span } from '../shared/blank.js';
import { likelyTruthOf, truthOf } from './conditions.js';
import type { Directive, Scan } from './scan.js';

interface Branch extends Span {
  /** `optional` needs a switch and has no other branch, `inactive` gives way in the default configuration. */
  state: 'possible' | 'optional' | 'inactive' | 'disabled';
  /** It or a branch before it is sure to be taken. */
  isSettled: boolean;
}

export interface Preprocessed {
  /** The code without directives, and without the branches that the parser could not read beside the others. */
  code: string;
  /** What stands under `#if 0`. */
  disabled: Span[];
  /** What is compiled only for other platforms, or in place of the default branch. */
  inactive: Span[];
  /** What a switch adds. */
  optional: Span[];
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
  const inState = (wanted: Branch['state']): Branch[] => all.flat().filter(({ state }) => state === wanted);
  const disabled = inState('disabled');
  return {
    code: blankSpans(bare, [...disabled, ...dropped]),
    disabled,
    inactive: inState('inactive'),
    optional: inState('optional'),
  };
}

/** The branches of each `#if`, inner ones first. */
function conditionals(code: string, directives: readonly Directive[]): Branch[][] {
  const open: Branch[][] = [];
  const closed: Branch[][] = [];
  const defined = new Set<string>();
  for (const directive of directives) {
    const { keyword, restStart, end } = directive;
    if (/^(?:define|undef)$/.test(keyword) && open.every((branches) => branches.at(-1)!.state === 'possible'))
      defined[keyword === 'define' ? 'add' : 'delete'](/^\w*/.exec(code.slice(restStart, end))![0]);
    if (keyword.startsWith('if')) open.push([branchAfter(directive, undefined, code, defined)]);
    const previous = open.at(-1)?.at(-1);
    if (!previous || !/^(?:el|endif)/.test(keyword)) continue;
    previous.end = directive.start;
    if (keyword === 'endif') {
      closed.push(open.pop()!);
    } else {
      if (previous.state === 'optional') previous.state = 'inactive';
      open.at(-1)!.push(branchAfter(directive, previous, code, defined));
    }
  }
  return closed;
}

function branchAfter(
  directive: Directive,
  previous: Branch | undefined,
  code: string,
  defined: ReadonlySet<string>,
): Branch {
  const { keyword, restStart, end } = directive;
  const condition = code.slice(restStart, end);
  const truth = !previous?.isSettled && likelyTruthOf(keyword, condition, defined);
  const branch = { start: end, end: code.length, isSettled: truth === true || previous?.isSettled === true };
  if (/^[\s(]*(?:0|false)[\s)]*$/.test(condition)) return { ...branch, state: 'disabled' };
  if (truth !== false) return { ...branch, state: 'possible' };
  return { ...branch, state: previous || truthOf(keyword, condition) === false ? 'inactive' : 'optional' };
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
