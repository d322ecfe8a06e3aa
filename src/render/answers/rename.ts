import { groupBy } from '../../model/groups.js';
import { partition } from '../../query/collections.js';
import { isInCode } from '../../query/completeness/mentions.js';
import { edited } from '../../query/rename/edits.js';
import type { Edit } from '../../query/rename/edits.js';
import type { Rename } from '../../query/rename/rename.js';
import { mostThatFit, roomAfter } from '../budget.js';
import { completenessNotes, renderWithDoubts } from '../parts/completeness.js';
import { countFiles } from '../parts/extent.js';
import { byFile, fitListing } from '../parts/listing.js';
import type { Form } from '../parts/listing.js';
import { mentionRows } from '../parts/mentions.js';
import { lineNumbers, sourceOf } from '../parts/places.js';
import { othersNotes } from '../parts/symbols.js';
import { count, lines, paragraphs, someOf } from '../text.js';

/** `offset` goes on through the edits, and then through what is not linked. */
export function renderRename(rename: Rename, budget: number, offset = 0): string {
  const { edits, conflicts, completeness } = rename;
  if (conflicts.length > 0 && offset === 0) return renderConflicts(rename, budget);
  const head = summaryOf(rename);
  const forms = [withSource, withLines(rename.newName)];
  const list = (room: number) => paragraphs(head, fitListing({ entries: edits, forms, offset }, roomAfter(head, room)));
  return renderWithDoubts(list, completeness, { links: edits.length, offset }, budget);
}

export function renderConflicts({ group, newName, conflicts }: Rename, budget: number): string {
  return mostThatFit(budget, conflicts.length, (shown) =>
    lines(
      `${group[0]!.qualifiedName} cannot become ${newName}:`,
      conflicts.slice(0, shown).map(({ file, line, reason }) => `${file}:${line} ${reason}`),
      shown < conflicts.length && `+${conflicts.length - shown} more.`,
    ),
  );
}

/** What a patch leaves to its reader, code first. */
export function renderLeftOut({ completeness: { possible, mentions } }: Rename, budget: number): string {
  const rows = [...possible.map((place) => ({ ...place, why: 'possible' })), ...partition(mentions, isInCode).flat()];
  if (rows.length === 0) return '';
  return mostThatFit(budget, rows.length, (shown) =>
    lines(
      `Not in the patch, for you to judge: ${count(rows.length, 'place')}.`,
      mentionRows(rows.slice(0, shown)),
      shown < rows.length && `+${rows.length - shown} more: impact with --rename and --json lists them all.`,
    ),
  );
}

export function summaryOf({ group, newName, edits, moves }: Rename): string {
  const declarations = group.length > 1 ? `, with ${count(group.length, 'declaration')}` : '';
  const extent = `${count(edits.length, 'edit')} in ${count(countFiles(edits), 'file')}${declarations}`;
  return lines(
    `${group[0]!.qualifiedName} to ${newName}: ${extent}.`,
    moves.map(({ from, to }) => `${from} moves to ${to}.`),
  );
}

/** Each line as it will read. */
const withSource: Form<Edit> = (edits) =>
  byFile(edits, (inFile) =>
    Array.from(
      groupBy(inFile, ({ line }) => line),
      ([line, inLine]) => `${line}: ${sourceOf({ source: edited(inLine[0]!.source, inLine), col: inLine[0]!.col })}`,
    ),
  );

function withLines(newName: string): Form<Edit> {
  return (edits) =>
    lines(
      Array.from(
        groupBy(edits, ({ file }) => file),
        ([file, inFile]) => {
          const byText = groupBy(inFile, ({ text }) => (text === newName ? '' : ` (${text})`));
          return `${file} ${Array.from(byText, ([mark, same]) => lineNumbers(same) + mark).join('; ')}`;
        },
      ),
    );
}

export function renameNotes({ found, generated, completeness }: Rename): string[] {
  const { calledUnnamed } = completeness;
  return [
    ...othersNotes(found),
    ...(calledUnnamed ? [`Code that is not here may depend on the old name: ${calledUnnamed}.`] : []),
    ...(generated.length > 0 ? [`Generated, so their source needs the new name too: ${someOf(generated, 3)}`] : []),
    ...completenessNotes(completeness),
  ];
}
