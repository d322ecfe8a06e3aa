import { groupBy } from '../../model/groups.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { CallPath, CallPaths } from '../../query/trace/call-paths.js';
import type { CallStep } from '../../query/trace/call-steps.js';
import type { Completeness } from '../../query/completeness/verdict.js';
import type { Junction, Touch } from '../../query/trace/junctions.js';
import { mostThatFit } from '../budget.js';
import { labelOf, placeOf } from '../parts/symbols.js';
import { count, lines } from '../text.js';

const PATHS_ON_A_PAGE = 8;
const MOST_JUNCTIONS = 6;

export function renderCallPaths(
  from: CodeSymbol,
  to: CodeSymbol,
  result: CallPaths,
  completeness: Completeness | undefined,
  budget: number,
  offset = 0,
): string {
  const { paths, reversed } = result;
  const [start, end] = [from, to].map((symbol) => (symbol.kind === 'file' ? symbol.file : labelOf(symbol)));
  const ends = `from ${start} to ${end}`;
  const none = `No ${completeness?.complete === false ? 'resolved ' : ''}call path ${ends}`;
  if (paths.length === 0) return renderNoPath(none, start!, end!, result, budget);
  const lengths = paths.map((path) => path.length).sort((a, b) => a - b);
  const [shortest, longest] = [lengths[0]!, lengths.at(-1)!];
  const extent = `${count(paths.length, 'path')} of ${longest > shortest ? `${shortest} to ` : ''}${count(longest, 'hop')}`;
  const isLoose = paths.some((path) => path.some((step) => step.passed || step.place.confidence === 'possible'));
  const head = reversed
    ? `${none}. The other way round, ${extent}:`
    : `${isLoose ? `No sure call path ${ends}; with the marked steps, ` : ''}${extent}:`;
  const rest = paths.slice(offset);
  if (rest.length === 0) return lines(head, `offset=${offset} is past the end.`);
  return mostThatFit(budget, Math.min(rest.length, PATHS_ON_A_PAGE), (shown) =>
    lines(
      head,
      pathTree(rest.slice(0, shown)),
      shown < rest.length &&
        (shown > 0 ? `+${rest.length - shown} more: offset=${offset + shown}` : 'A larger budget shows them.'),
    ),
  );
}

/** Paths as a tree in which they share their first steps. Each row starts with the line, in the row above, of its call. */
export function pathTree(paths: readonly CallPath[]): string {
  const located = new Set<string>();
  const locate = (symbol: CodeSymbol, callerFile?: string) => {
    if (symbol.kind === 'file') return symbol.file;
    if (located.has(symbol.id)) return labelOf(symbol);
    located.add(symbol.id);
    return `${labelOf(symbol)} ${symbol.file === callerFile ? '' : symbol.file}:${symbol.line}`;
  };
  const printed = new Set<CallStep>();
  /** The paths that go on past a depth, grouped by their next step, the last in the source first. */
  const branches = (some: readonly CallPath[], depth: number) =>
    Array.from(
      groupBy(
        some.filter((path) => path.length > depth),
        (path) => path[depth]!,
      ),
      ([step, group]) => ({ step, group, depth: depth + 1 }),
    )
      .sort((a, b) => a.step.place.line - b.step.place.line)
      .reverse();
  // A path may be longer than the call stack is deep.
  const rows = (tree: readonly CallPath[]): string[] => {
    const done: string[] = [];
    const pending = branches(tree, 0);
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { step, group, depth } = next;
      const { file, line } = step.place;
      const row = `${' '.repeat(depth)}${file === step.caller.file ? line : `${file}:${line}`} → ${locate(step.callee, step.caller.file)}${markOf(step)}`;
      printed.add(step);
      const onward = branches(group, depth);
      const isRepeat =
        onward.length > 0 && group.every((path) => path.every((one, index) => index < depth || printed.has(one)));
      done.push(isRepeat ? `${row}, and on as above` : row);
      if (!isRepeat) pending.push(...onward);
    }
    return done;
  };
  const trees = [...groupBy(paths, (path) => path[0]!.caller.id).values()];
  return lines(trees.map((tree) => lines(locate(tree[0]![0]!.caller), rows(tree))));
}

function markOf({ through, passed, place }: CallStep): string {
  const marks = [
    place.hop,
    through && `through ${labelOf(through)}`,
    passed && 'passed as a value',
    place.confidence === 'possible' && 'possible: receiver or argument untyped',
  ];
  return marks.some(Boolean) ? ` (${marks.filter(Boolean).join(', ')})` : '';
}

function renderNoPath(
  none: string,
  start: string,
  end: string,
  { stoppedAt, junctions }: CallPaths,
  budget: number,
): string {
  if (stoppedAt !== undefined) return `${none} within ${count(stoppedAt, 'hop')}. A larger depth searches on.`;
  const row = ({ symbol, fromStart, fromTarget }: Junction) =>
    `${labelOf(symbol)}  ${placeOf(symbol)}: ${describe(fromStart, start)}, ${describe(fromTarget, end)}`;
  return mostThatFit(budget, Math.min(junctions.length, MOST_JUNCTIONS), (shown) =>
    lines(
      `${none}, either way. Calls of callbacks held in variables are not followed.`,
      junctions.length === 0
        ? 'No symbol touches both.'
        : `Both touch ${count(junctions.length, 'symbol')}${shown < junctions.length ? `, ${shown} shown` : ''}:`,
      junctions.slice(0, shown).map(row),
    ),
  );
}

function describe({ kind, outgoing, line }: Touch, end: string): string {
  const [active, passive] =
    kind === 'call' ? ['calls', 'called'] : kind === 'write' ? ['writes', 'written'] : ['uses', 'used'];
  return `${outgoing ? `${passive} by` : active} ${end} at ${line}`;
}
