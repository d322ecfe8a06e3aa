import { Flag } from '../../model/facts.js';
import { groupBy } from '../../model/groups.js';
import { isTypeKind } from '../../model/symbols.js';
import type { Completeness } from '../../query/completeness/verdict.js';
import type { Relatives } from '../../query/trace/relatives.js';
import { doubtOf } from '../parts/completeness.js';
import { byFile, fitListing, framed, inSections } from '../parts/listing.js';
import { labelOf } from '../parts/symbols.js';
import { count, lines, oneLine, someOf } from '../text.js';

export function renderRelatives(
  heading: string,
  result: Relatives,
  completeness: Completeness | undefined,
  budget: number,
  offset?: number,
): string {
  const form = (entries: readonly Entry[]) =>
    inSections(
      entries,
      ({ depth, category, via }) => {
        const way = depth > 1 && via ? ` via ${labelOf(via)}` : '';
        return category === 'test' ? `Tests${way && `,${way}`}:` : depth > 1 ? `Inherited${way}:` : '';
      },
      (inSection) => lines([...groupBy(inSection, ({ file }) => file).values()].map(rowsOfFile)),
    );
  return framed(budget, lines(heading, summaryOf(result, completeness)), (room) =>
    fitListing(
      {
        entries: result.relatives,
        forms: [form],
        offset,
        narrows: true,
        matters: ({ category }) => category !== 'test',
      },
      room,
    ),
  );
}

type Entry = Relatives['relatives'][number];

/** A path that several share is given once. */
function rowsOfFile(inFile: Entry[]): string {
  if (inFile.length === 1) return rowOf(inFile[0]!, ` ${inFile[0]!.file}:`);
  return byFile(inFile, (entries) => entries.map((entry) => rowOf(entry, ' ')));
}

function rowOf({ symbol, edge, clause, line }: Entry, beforeLine: string): string {
  if (clause !== undefined) return `${oneLine(clause.replace(/\{.*/, ''), 120)}${beforeLine}${line}`;
  const isAbstract =
    symbol.kind === 'interface' || symbol.kind === 'trait'
      ? symbol.kind
      : symbol.flags & Flag.Abstract
        ? 'abstract'
        : '';
  const marks = [isAbstract, edge?.confidence === 'inferred' && isTypeKind(symbol.kind) && 'inferred'].filter(Boolean);
  return `${labelOf(symbol)}${beforeLine}${line}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}`;
}

function summaryOf(
  { direction, relatives, outside, unresolved, outOfScope }: Relatives,
  completeness?: Completeness,
): string {
  const noun = direction === 'implementations' ? 'implementation' : 'supertype';
  // The commonest types of a standard library leave no edge.
  const own = direction === 'supertypes' ? ' in the repository' : '';
  const where =
    outOfScope > 0 ? ' in this scope' : outside.length + unresolved.length > 0 ? ' resolved in the repository' : own;
  return lines(
    relatives.length > 0
      ? `${count(relatives.length, noun)}.`
      : (where === '' && completeness && doubtOf(completeness, noun)) || `No ${noun}s${where}.`,
    outOfScope > 0 && `${outOfScope} more out of scope.`,
    outside.length > 0 && `In dependencies: ${outside.map((edge) => `${edge.name} (${edge.package})`).join(', ')}`,
    unresolved.length > 0 &&
      `Unresolved: ${someOf(
        unresolved.map((use) => `${use.name} at ${use.file}:${use.line}`),
        10,
      )}`,
  );
}
