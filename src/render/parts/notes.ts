import type { SkippedFile } from '../../model/graph.js';
import { uniqueBy } from '../../query/collections.js';
import type { Gaps } from '../../query/completeness/gaps.js';
import { clipToBudget, largestCount } from '../budget.js';
import { clip, count, lines } from '../text.js';

/** With this many tokens, the start of a long note tells more than its count. */
const LEAST_FOR_A_CUT_NOTE = 30;

function describe(files: readonly SkippedFile[], most: number): string {
  // One example of a reason tells as much as several.
  const examples = files.length > most ? uniqueBy(files, ({ reason }) => reason).slice(0, most) : files;
  const named = examples.map(({ path, reason }) => `${path} (${clip(reason, 80)})`);
  return [...named, ...(files.length > named.length ? [`+${files.length - named.length} more`] : [])].join(', ');
}

/** The files that an answer could not take into account. */
export function gapNotes({ skipped, partlyRead }: Gaps, most = 2): string[] {
  return [
    ...(skipped.length > 0 ? [`${count(skipped.length, 'file')} skipped: ${describe(skipped, most)}`] : []),
    ...(partlyRead.length > 0
      ? [`${count(partlyRead.length, 'file')} only partly read: ${describe(partlyRead, most)}`]
      : []),
  ];
}

/** Faults of configuration, for answers in which they may be why something is missing. */
export function faultNotes(faults: readonly string[], most: number): string[] {
  const rest = faults.length - most;
  const shown = faults.slice(0, most).map((fault) => clip(fault, 240));
  return rest > 0 ? [...shown, `${count(rest, 'more fault')} of configuration: see trigpoint stats.`] : shown;
}

/** As many whole notes as fit. A note that is cut says nothing, so the others are counted. */
export function notesWithin(notes: readonly string[], budget: number): string {
  const firstNotes = (shown: number) =>
    lines(
      notes.slice(0, shown).map((note) => `Note: ${note}`),
      shown < notes.length && `+${count(notes.length - shown, 'note')} in a larger budget.`,
    );
  const shown = largestCount(budget, notes.length, firstNotes);
  return shown > 0 || budget < LEAST_FOR_A_CUT_NOTE ? firstNotes(shown) : clipToBudget(firstNotes(1), budget);
}
