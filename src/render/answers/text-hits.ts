import { groupBy } from '../../model/groups.js';
import type { TextHit, TextHits } from '../../query/find/text/search.js';
import { countFiles } from '../parts/extent.js';
import { byFile, fitListing, framed, inSections } from '../parts/listing.js';
import type { Form } from '../parts/listing.js';
import { lineNumbers, sectionOf, sourceOf } from '../parts/places.js';
import { plainLabelOf } from '../parts/symbols.js';
import { count } from '../text.js';

const INTRODUCTIONS: Record<TextHits['match'], string> = {
  literal: 'The text is on',
  pattern: 'The pattern matches',
  case: 'In another case, the text is on',
  format: 'No line holds that text. It may have been printed by',
  url: 'No line holds that text. Its path fits',
};

/** `lead` goes before the summary. */
export function renderTextHits(lead: string, { match, hits }: TextHits, budget: number, offset?: number): string {
  const form =
    (rows: (label: string, inSymbol: TextHit[]) => string[]): Form<TextHit> =>
    (some) =>
      inSections(
        some,
        ({ category }) => sectionOf({ category }),
        (inSection) =>
          byFile(inSection, (inFile) =>
            Array.from(
              groupBy(inFile, ({ symbol }) => symbol),
              ([symbol, inSymbol]) => rows(symbol ? `${plainLabelOf(symbol)} ` : '', inSymbol),
            ).flat(),
          ),
      );
  const withSource = form((label, inSymbol) => {
    const rows = inSymbol.map((hit) => `${hit.line}: ${sourceOf(hit)}`);
    return label === '' || rows.length === 1
      ? rows.map((row) => label + row)
      : [label.trimEnd(), ...rows.map((row) => `  ${row}`)];
  });
  const withLines = form((label, inSymbol) => [label + lineNumbers(inSymbol)]);
  const summary = `${lead}${INTRODUCTIONS[match]} ${count(hits.length, 'line')} in ${count(countFiles(hits), 'file')}.`;
  const forms = [withSource, withLines];
  return framed(budget, summary, (room) =>
    fitListing({ entries: hits, forms, offset, narrows: true, matters: ({ category }) => category !== 'test' }, room),
  );
}

/** What a pattern was not tried on. */
export function unsearchedNotes({ filesLeft, linesLeft }: TextHits): string[] {
  return [
    ...(filesLeft > 0 ? [`Stopped for time, with ${count(filesLeft, 'file')} not searched; path narrows.`] : []),
    ...(linesLeft > 0 ? [`${count(linesLeft, 'line')} too long for this pattern, and not searched.`] : []),
  ];
}
