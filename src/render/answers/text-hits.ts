import { groupBy } from '../../model/groups.js';
import { partition } from '../../query/collections.js';
import type { Aside, TextHit, TextHits } from '../../query/find/text/search.js';
import { countFiles, fileRows, folderRows } from '../parts/extent.js';
import { byFile, fitListing, framed, inSections } from '../parts/listing.js';
import type { Form } from '../parts/listing.js';
import { lineNumbers, sectionOf, sourceOf } from '../parts/places.js';
import { plainLabelOf } from '../parts/symbols.js';
import { count, lines, paragraphs } from '../text.js';

const INTRODUCTIONS: Record<TextHits['match'], string> = {
  literal: 'The text is on',
  pattern: 'The pattern matches',
  case: 'In another case, the text is on',
  format: 'No line holds that text. It may have been printed by',
  url: 'No line holds that text. Its path fits',
};

const ASIDE_TITLES: Record<Aside, string> = {
  named: 'Files named for it:',
  migration: 'Migrations:',
  translation: 'Translations:',
  prose: 'Docs:',
};
const SHORT_SOURCE = 60;
const MOST_FILES_NAMED = 6;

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
  const withSource = (length?: number) =>
    form((label, inSymbol) => {
      const rows = inSymbol.map((hit) => `${hit.line}: ${sourceOf(hit, length)}`);
      return label === '' || rows.length === 1
        ? rows.map((row) => label + row)
        : [label.trimEnd(), ...rows.map((row) => `  ${row}`)];
    });
  const withLines = form((label, inSymbol) => [label + lineNumbers(inSymbol)]);
  const summary = `${lead}${INTRODUCTIONS[match]} ${count(hits.length, 'line')} in ${count(countFiles(hits), 'file')}.`;
  const forms = [withSource(), folded(withSource()), folded(withSource(SHORT_SOURCE)), withLines, folded(withLines)];
  return framed(budget, summary, (room) =>
    fitListing({ entries: hits, forms, offset, narrows: true, matters: ({ category }) => category !== 'test' }, room),
  );
}

/** The lines of the code keep their room, and the other files are only counted. */
function folded(form: Form<TextHit>): Form<TextHit> {
  const titleOf = ({ category, aside }: TextHit) => sectionOf({ category }) || (aside ? ASIDE_TITLES[aside] : '');
  return (hits) => {
    const [code, others] = partition(hits, (hit) => titleOf(hit) === '');
    if (code.length === 0 || others.length === 0) return form(hits);
    const counted = inSections(others, titleOf, (some) => {
      const isListed = countFiles(some) <= MOST_FILES_NAMED || titleOf(some[0]!) === ASIDE_TITLES.named;
      return lines(isListed ? fileRows(some) : folderRows(some, some[0]!.aside === 'translation' ? 1 : 3));
    });
    return paragraphs(form(code), lines(counted, 'path lists the lines of these.'));
  };
}

/** What a pattern was not tried on. */
export function unsearchedNotes({ filesLeft, linesLeft }: TextHits): string[] {
  return [
    ...(filesLeft > 0 ? [`Stopped for time, with ${count(filesLeft, 'file')} not searched; path narrows.`] : []),
    ...(linesLeft > 0 ? [`${count(linesLeft, 'line')} too long for this pattern, and not searched.`] : []),
  ];
}
