/** Places in the code, in each of their forms. */
import { groupBy } from '../../model/groups.js';
import { isImport } from '../../model/links.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { partition, uniqueBy } from '../../query/collections.js';
import type { Place } from '../../query/places.js';
import { isDerived } from '../../query/trace/uses.js';
import { mostThatFit } from '../budget.js';
import { countFiles, fileRows } from './extent.js';
import { byFile, inSections } from './listing.js';
import type { Form, Listing } from './listing.js';
import { plainLabelOf, rowLabeller } from './symbols.js';
import { count, lines, oneLine, paragraphs, someOf } from '../text.js';

const LONGEST_SOURCE = 140;
/** A change of signature is planned from the arguments. */
const LONGEST_CALL = 240;

type Ranked = Place & { depth?: number; triggers?: CodeSymbol[] };

function userOf({ from, triggers = [from] }: Ranked, labelOf: (symbol: CodeSymbol) => string): string {
  // An event's bare name would read as a function's.
  const label = (user: CodeSymbol) => (user.kind === 'event' && isDerived(user) ? 'event ' : '') + labelOf(user);
  return someOf(triggers.map(label), 4);
}

/** The statement would only repeat the name. */
function importRow(places: readonly Place[]): string {
  return `${places[0]!.kind === 'import' ? 'import' : 're-export'} ${lineNumbers(places)}`;
}

/** A long line is cut so that the name in question stays in view. */
export function sourceOf(
  { source = '', col, kind }: { source?: string; col: number; kind?: string },
  length = kind === 'call' ? LONGEST_CALL : LONGEST_SOURCE,
): string {
  const indent = source.search(/\S|$/);
  const start = source.trim().length > length && col - indent > length / 2 ? col - Math.floor(length / 3) : 0;
  return `${start > 0 ? '…' : ''}${oneLine(source.slice(start), length)}`;
}

export function lineNumbers(places: readonly { line: number }[]): string {
  return [...new Set(places.map((place) => place.line))].join(', ');
}

export function sectionOf({ category, depth = 1 }: Pick<Ranked, 'category' | 'depth'>): string {
  const whose = { source: '', generated: 'Generated', vendored: 'Vendored', test: 'Tests' }[category];
  if (depth > 1) return whose ? `${whose}, depth ${depth}:` : `Depth ${depth}:`;
  return whose && `${whose}:`;
}

/** The steps of a list of places. `markOf` says what is special about one, if anything. */
export function placeListing<Entry extends Ranked>(
  entries: readonly Entry[],
  markOf: (place: Entry) => string,
): Listing<Entry> {
  const bracketed = (place: Entry) => markOf(place) && ` (${markOf(place)})`;
  const byUser = (inFile: Entry[]) => [
    ...groupBy(
      inFile,
      (place) => `${place.from.id} ${place.triggers?.length} ${isImport(place)} ${markOf(place)}`,
    ).values(),
  ];
  // Users whose lines read the same share a row, or in the next file say so.
  const withOwnSource = (places: Entry[]) => {
    const labelOf = rowLabeller(places.length);
    let above: string | undefined;
    const unlessRepeated = (source: string) => (source === above ? '(the same)' : (above = source));
    return byFile(places, (inFile) => {
      const groups = byUser(inFile).map((group) => {
        const alike = groupBy(
          uniqueBy(group, ({ line }) => line),
          (place) => sourceOf(place),
        );
        return { group, alike: [...alike] };
      });
      const label = ([first]: Entry[]) => userOf(first!, labelOf) + bracketed(first!);
      const rows = groupBy(groups, (one) => (one.alike.length > 1 || isImport(one.group[0]!) ? one : one.alike[0]![0]));
      return [...rows.values()].flatMap((same) => {
        const { group, alike } = same[0]!;
        if (isImport(group[0]!)) return [importRow(group)];
        const users = same
          .map((one) => `${label(one.group)}${alike.length > 1 ? '' : ` ${lineNumbers(one.group)}`}`)
          .join('; ');
        if (alike.length === 1) return [`${users}: ${unlessRepeated(alike[0]![0])}`];
        return [users, ...alike.map(([source, some]) => ` ${lineNumbers(some)}: ${unlessRepeated(source)}`)];
      });
    });
  };
  const withUsers = (places: Entry[]) => {
    const labelOf = rowLabeller(places.length);
    return byFile(places, (inFile) =>
      byUser(inFile).map((group) =>
        isImport(group[0]!)
          ? importRow(group)
          : `${userOf(group[0]!, labelOf)} ${lineNumbers(group)}${bracketed(group[0]!)}`,
      ),
    );
  };
  const withSource = (places: Entry[]) => {
    const sources = new Set(places.filter((place) => !isImport(place)).map((place) => sourceOf(place)));
    const isAllAlike = sources.size === 1 && countFiles(places.filter((place) => !isImport(place))) > 2;
    return isAllAlike ? lines(`Each reads: ${[...sources][0]}`, withUsers(places)) : withOwnSource(places);
  };
  const withLines = (places: Entry[]) =>
    lines(
      Array.from(
        groupBy(places, (place) => place.file),
        ([file, inFile]) => {
          const marked = Array.from(groupBy(inFile, bracketed), ([mark, group]) => lineNumbers(group) + mark);
          return `${file} ${marked.join('; ')}`;
        },
      ),
    );
  type Style = (places: Entry[]) => string;
  const form =
    (own: Style, tests: Style): Form<Entry> =>
    (places) => {
      const styleOf = (place: Entry) => (place.category === 'test' ? tests : own);
      if (places.some((place) => styleOf(place) === withSource && place.source === undefined)) return undefined;
      return inSections(places, sectionOf, (inSection) => styleOf(inSection[0]!)(inSection));
    };
  return {
    entries,
    forms: [
      form(withSource, withSource),
      form(withSource, withLines),
      form(withUsers, withUsers),
      form(withUsers, withLines),
    ],
    summaries: [functionSummary],
    matters: (place) => place.category !== 'test',
    narrows: true,
  };
}

function functionSummary(places: readonly Place[]): string {
  const [own, tests] = partition(places, (one) => one.category !== 'test');
  const names = (inFile: Place[]) => [...new Set(inFile.map((place) => plainLabelOf(place.from)))].join(', ');
  return paragraphs(
    lines(
      Array.from(
        groupBy(own, (place) => place.file),
        ([file, inFile]) => `${file}: ${names(inFile)}`,
      ),
      fileRows(tests),
    ),
  );
}

/** A few places on one line, as many as fit: `Possible: a.ts:3, 9; b.ts:4; +7 more in 2 files`. `offset` is that of the first. */
export function placesInline(
  title: string,
  places: readonly { file: string; line: number }[],
  budget: number,
  most = 20,
  offset?: number,
): string {
  if (places.length === 0) return '';
  return mostThatFit(budget, Math.min(places.length, most), (shown) => {
    const groups = groupBy(places.slice(0, shown), (place) => place.file);
    const rest = places.slice(shown);
    const parts = Array.from(groups, ([file, inFile]) => `${file}:${lineNumbers(inFile)}`);
    if (rest.length > 0)
      parts.push(`${shown > 0 ? `+${rest.length} more` : rest.length} in ${count(countFiles(rest), 'file')}`);
    const moreHint = rest.length > 0 && offset !== undefined ? ` (offset=${offset + shown})` : '';
    return `${title}: ${parts.join('; ')}${moreHint}`;
  });
}
