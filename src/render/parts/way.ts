/** What lies before and behind a route's own steps. */
import { groupBy } from '../../model/groups.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { Origin } from '../../query/way/origins.js';
import type { Access, RequestWay } from '../../query/way/request-way.js';
import type { WayNode } from '../../query/way/walk.js';
import { mostThatFit } from '../budget.js';
import { count, lines, someOf } from '../text.js';
import { plainLabelOf } from './symbols.js';

const MOST_IN_A_BAND = 6;
const MOST_SENDERS = 3;
const MOST_TABLES_IN_A_ROW = 12;

function located(symbol: CodeSymbol, { file, line }: { file: string; line: number } = symbol): string {
  return symbol.kind === 'file' ? `${file}:${line}` : `${plainLabelOf(symbol)} ${file}:${line}`;
}

function isDecorator({ place, previous }: WayNode): boolean {
  return place !== undefined && place.line < previous!.symbol.line;
}

function originRow({ sender, users, pages }: Origin): string {
  const callers = someOf(
    users.map(({ symbol, place }) => located(symbol, place)),
    2,
  );
  const shownAt = someOf(
    pages.map(({ symbol }) => symbol.name),
    1,
  );
  return `${located(sender.symbol, sender.place)}${callers && `, from ${callers}`}${shownAt && `, on ${shownAt}`}`;
}

/** One row for each function and kind of access. */
function tableRows(tables: readonly Access[][]): string[] {
  const rows = groupBy(
    tables.map(([first]) => first!),
    ({ by, how }) => `${how} ${by.symbol.id}`,
  );
  return Array.from(rows.values(), (same) => {
    const { by, how, place } = same[0]!;
    const names = same.map(({ name }) => name);
    return `${someOf(names, MOST_TABLES_IN_A_ROW)}: ${located(by.symbol, place)} ${how === 'names' ? '' : `(${how})`}`;
  });
}

export function renderWay({ origins, callees, later, tables, unresolved, isCut }: RequestWay, budget: number): string {
  const nodeRow = ({ symbol, hop }: WayNode) => `${located(symbol)}${hop ? ` (${hop})` : ''}`;
  return mostThatFit(budget, MOST_IN_A_BAND, (most) => {
    const band = (title: string, rows: readonly string[], limit = most) =>
      rows.length > 0 && `${title}:${rows.length > 1 ? '\n' : ''} ${someOf(rows, limit, '\n ').replace(/ +$/gm, '')}`;
    const called = Array.from(
      groupBy(
        callees.filter((callee) => !later.includes(callee) && !isDecorator(callee)).map(({ symbol }) => symbol),
        ({ file }) => file,
      ),
      ([file, inFile]) => `${file} ${inFile.map((symbol) => `${plainLabelOf(symbol)} ${symbol.line}`).join(', ')}`,
    );
    if (most === 0) return '';
    return lines(
      band('Sent by', origins.map(originRow), Math.min(most, MOST_SENDERS)),
      band('The handler calls', called),
      band('Sets off', later.map(nodeRow)),
      band('Tables, at least', tableRows(tables)),
      unresolved > 0 && `${count(unresolved, 'call')} not followed.`,
      isCut && 'Only the nearer code was followed.',
    );
  });
}
