// Routes that are written as a table whose rows hold further tables. A framework says what one row means.
import { idOfCode } from '../values/calls.js';
import { currentReading, takeStep } from '../values/reading.js';
import { flattened, isCode } from '../values/value.js';
import type { Value } from '../values/value.js';

/** Reads a table that a row holds. What it is given beside the table is handed to those rows. */
export type Below<Row, Around> = (table: Value | undefined, around: Around) => Row[];

/** Reads each row of a table and of those inside it. A row that holds itself is read once. */
export function readTable<Row, Around = void>(
  table: Value | undefined,
  around: Around,
  readRow: (row: Value, below: Below<Row, Around>, around: Around) => Row[],
  rowsOf = (list: Value | undefined): Value[] => flattened([list]),
): Row[] {
  const inside = (above: readonly unknown[]): Below<Row, Around> => {
    return (list, outer) =>
      rowsOf(list).flatMap((row) => {
        const own = identityOf(row);
        const isRead = !above.includes(own) && takeStep(currentReading(), above.length);
        return isRead ? readRow(row, inside([...above, own]), outer) : [];
      });
  };
  return inside([])(table, around);
}

/** A value is copied on its way, and these parts of it are not. */
function identityOf(row: Value): unknown {
  if (isCode(row)) return idOfCode(row);
  return row.is === 'dictionary' ? row.pairs : row.is === 'call' ? row.args : row;
}
