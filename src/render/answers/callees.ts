import { Flag } from '../../model/facts.js';
import { groupBy } from '../../model/groups.js';
import { handlerAmong } from '../../model/symbols.js';
import { sumBy } from '../../query/collections.js';
import type { Callee, Callees } from '../../query/trace/callees.js';
import type { Place } from '../../query/places.js';
import { mostThatFit } from '../budget.js';
import { byFile, fitListing, framed, inSections } from '../parts/listing.js';
import type { Form } from '../parts/listing.js';
import { lineNumbers } from '../parts/places.js';
import { labelOf } from '../parts/symbols.js';
import { count, lines, oneLine, someOf } from '../text.js';

const MOST_NAMED_IMPLEMENTATIONS = 3;

export function renderCallees(heading: string, result: Callees, budget: number, offset?: number): string {
  const nearCalls = result.callees.flatMap(({ depth, calls }) => (depth === 1 ? calls : []));
  // Within one function and its overloads, the line tells where a call is.
  const nearCallers = new Set(nearCalls.map(({ from }) => (from.flags & Flag.Local ? undefined : from.qualifiedName)));
  nearCallers.delete(undefined);
  const form: Form<Callee> = (callees) =>
    inSections(
      callees,
      ({ depth }) => (depth > 1 ? `Depth ${depth}:` : ''),
      (inSection) =>
        byFile(inSection, (inFile) =>
          inFile.map(
            (one) =>
              `${one.symbol.line} ${labelOf(one.symbol)} (${callsOf(one, nearCallers.size > 1)}${dispatchOf(one)})`,
          ),
        ),
    );
  return framed(
    budget,
    lines(heading, summaryOf(result)),
    (room) => fitListing({ entries: result.callees, forms: [form], offset, narrows: true }, room),
    (room) => (offset ? '' : footOf(result, room)),
  );
}

function summaryOf({ callees, outside, unresolved, outOfScope }: Callees): string {
  const near = callees.filter((callee) => callee.depth === 1);
  const calls = sumBy(near, (callee) => callee.calls.length);
  const isAllKnown = outside.length + unresolved.length + outOfScope === 0;
  const none = isAllKnown
    ? 'Calls nothing by name but locals and the standard library.'
    : 'No resolved calls into the repository.';
  return [
    calls > 0 ? `${count(calls, 'call')} to ${count(near.length, 'symbol')}.` : none,
    callees.length > near.length && `${callees.length - near.length} more lie deeper.`,
    outOfScope > 0 && `${outOfScope} more out of scope.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function callsOf({ calls, depth }: Callee, namesCallers: boolean): string {
  const hop = calls.find((call) => call.hop)?.hop;
  if (depth === 1 && !namesCallers) return `${hop ? `${hop} ` : ''}at ${whereCalled(calls)}`;
  const callers = [...groupBy(calls, (call) => call.from.id).values()];
  return `${hop ? `${hop} ` : ''}from ${someOf(
    callers.map((group) => `${labelOf(group[0]!.from)} ${whereCalled(group)}`),
    4,
    '; ',
  )}`;
}

/** A route's middleware may be registered in another file than the route. */
function whereCalled(calls: readonly Place[]): string {
  const inOrder = calls.toSorted((a, b) => a.line - b.line);
  const byHome = groupBy(inOrder, ({ file, from }) => (file === from.file ? '' : `${file}:`));
  return Array.from(byHome, ([prefix, group]) => prefix + lineNumbers(group)).join(', ');
}

function dispatchOf({ symbol, implementations }: Callee): string {
  const handler = handlerAmong(symbol.steps);
  if (handler) return `; handled by ${oneLine(handler.label, 100)} ${handler.file}:${handler.line}`;
  if (implementations.length === 0) return '';
  if (implementations.length > MOST_NAMED_IMPLEMENTATIONS) return `; ${implementations.length} implementations`;
  return `; implemented by ${implementations.map(labelOf).join(', ')}`;
}

function namesAndLines(places: readonly Place[]): string[] {
  return Array.from(
    groupBy(places, (place) => place.name),
    ([name, group]) => `${name} ${lineNumbers(group)}`,
  );
}

function footOf({ outside, unresolved, passed }: Callees, budget: number): string {
  const rows: [title: string, parts: string[]][] = [
    ...Array.from(
      groupBy(outside, (call) => call.package),
      ([name, calls]): [string, string[]] => [`Into ${name}`, namesAndLines(calls)],
    ),
    ['Passed as values', passed.map(labelOf)],
    ['Unresolved', namesAndLines(unresolved)],
  ];
  const longest = Math.max(...rows.map(([, parts]) => parts.length));
  const total = sumBy(rows, ([, parts]) => parts.length);
  const summary =
    total > 0 ? `A larger budget lists ${count(total, 'more name')}: in dependencies, passed or unresolved.` : '';
  return mostThatFit(budget, longest, (most) =>
    most === 0
      ? summary
      : lines(rows.map(([title, parts]) => parts.length > 0 && `${title}: ${someOf(parts, most, '; ')}`)),
  );
}
