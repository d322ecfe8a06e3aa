/** Fits a list to a budget in steps, so that its whole extent stays visible. */
import { groupBy } from '../../model/groups.js';
import { firstThatFits, fits, largestCount, roomAfter } from '../budget.js';
import { countFiles, fileRows, folderRows } from './extent.js';
import type { InFile } from './extent.js';
import { count, lines, paragraphs } from '../text.js';

export type Form<Entry> = (entries: readonly Entry[]) => string | undefined;

export interface Listing<Entry extends InFile> {
  entries: readonly Entry[];
  offset?: number;
  /** Ways to list entries one by one, from the fullest to the shortest. The last must not decline. */
  forms: readonly Form<Entry>[];
  /** Shorter ways to name the entries that are not listed, tried before files and folders. */
  summaries?: readonly Form<Entry>[];
  /** If not all fit, the page ends before the first entry that fails this, unless it starts with one. */
  matters?(entry: Entry): boolean;
  /** The most entries on one page. The rest are then only counted. */
  limit?: number;
  /** Whether the tool takes a `path`. */
  narrows?: boolean;
  /** How to get the rest, for a list that `offset` does not page. */
  moreHint?: string;
}

export type Paging = Pick<Listing<InFile>, 'offset' | 'narrows' | 'moreHint'>;

const MOST_FOLDER_ROWS = 8;

export function fitListing<Entry extends InFile>(listing: Listing<Entry>, budget: number): string {
  const { entries: all, offset = 0, forms, limit = Infinity } = listing;
  const entries = all.slice(offset);
  if (entries.length === 0) return all.length > 0 ? `offset=${offset} is past the end: there are ${all.length}.` : '';
  if (entries.length > limit) return countedPage(listing, entries, budget);
  const whole =
    entries.length > budget
      ? undefined
      : firstThatFits(
          budget,
          forms.map((form) => () => form(entries)),
        );
  return whole ?? summarizedPage(listing, entries, budget);
}

function moreHint(listing: Paging, listed: number): string {
  const { offset = 0, narrows } = listing;
  if (listing.moreHint !== undefined) return listing.moreHint;
  const byOffset = listed > 0 ? `offset=${offset + listed} lists them` : 'A larger budget lists them';
  return `${byOffset}${narrows ? '; path narrows' : ''}.`;
}

function countedPage<Entry extends InFile>(listing: Listing<Entry>, entries: readonly Entry[], budget: number): string {
  const page = (form: Form<Entry>, listed: number) => {
    const text = form(entries.slice(0, listed));
    return text === undefined ? text : lines(text, `+${entries.length - listed} more: ${moreHint(listing, listed)}`);
  };
  const shortest = listing.forms.at(-1)!;
  const listed = largestCount(budget, listing.limit!, (some) => page(shortest, some)!);
  return (
    firstThatFits(
      budget,
      listing.forms.map((form) => () => page(form, listed)),
    ) ?? page(shortest, listed)!
  );
}

/** Lists the first entries, and says where the rest are. */
function summarizedPage<Entry extends InFile>(listing: Listing<Entry>, entries: readonly Entry[], budget: number) {
  const { forms, matters = () => true, offset = 0 } = listing;
  const firstLesser = entries.findIndex((entry) => !matters(entry));
  const most = firstLesser > 0 ? firstLesser : entries.length - 1;
  const page = (form: Form<Entry>, summary: Form<Entry>, listed: number) => {
    const rest = entries.slice(listed);
    const text = form(entries.slice(0, listed));
    const inFiles = countFiles(rest) < rest.length ? `, in ${count(countFiles(rest), 'file')}` : '';
    const heading = `${listed > 0 ? `${rest.length} more` : `All ${rest.length}`}${inFiles}:`;
    return text === undefined ? text : paragraphs(text, lines(heading, summary(rest), moreHint(listing, listed)));
  };
  const shortest = forms.at(-1)!;
  const fullest = (summary: Form<Entry>, listed: number) =>
    firstThatFits(
      budget,
      forms.map((form) => () => page(form, summary, listed)),
    ) ?? page(shortest, summary, listed)!;

  // Whoever asks for a later page wants entries, and has seen the extent.
  const named = offset > 0 || entries.length > budget ? [] : [...(listing.summaries ?? []), fileSummary];
  for (const summary of named) {
    if (!fits(page(shortest, summary, 1)!, budget)) continue;
    const listed = Math.max(
      1,
      largestCount(budget, most, (some) => page(shortest, summary, some)!),
    );
    // Naming every test file must not crowd out the lines of the code that matters.
    const isCrowded = firstLesser > 0 && listed < most && countFiles(entries.slice(most)) * 2 > countFiles(entries);
    if (!isCrowded) return fullest(summary, listed);
  }
  const rowCount = Math.max(1, Math.min(offset > 0 ? 3 : MOST_FOLDER_ROWS, Math.floor(budget / 70)));
  const folders: Form<Entry> = (rest) => lines(folderRows(rest, rowCount));
  const room = roomAfter(page(shortest, folders, 0)!, budget);
  let listed = largestCount(room, most, (some) => shortest(entries.slice(0, some))!);
  while (listed > 0 && !fits(page(shortest, folders, listed)!, budget)) listed -= Math.ceil(listed / 20);
  return fullest(folders, listed);
}

function fileSummary(entries: readonly InFile[]): string {
  return lines(fileRows(entries));
}

/** Each file's path, then its rows. A second space before each would cost a token, and so would a line for a lone row. */
export function byFile<Entry extends InFile>(entries: readonly Entry[], rows: (inFile: Entry[]) => string[]): string {
  const groups = groupBy(entries, (entry) => entry.file);
  return lines(
    Array.from(groups, ([file, inFile]) => {
      const own = rows(inFile);
      if (own.length === 1) return `${file}${/^\d+\b/.test(own[0]!) ? ':' : ' '}${own[0]}`;
      return lines(
        file,
        own.map((row) => ` ${row}`),
      );
    }),
  );
}

/** Puts a heading over each group. The empty heading stands for none. */
export function inSections<Entry>(
  entries: readonly Entry[],
  headingOf: (entry: Entry) => string,
  body: (inSection: Entry[]) => string,
): string {
  return paragraphs(Array.from(groupBy(entries, headingOf), ([heading, inSection]) => lines(heading, body(inSection))));
}

/** A list between a head and a foot. The foot may take a quarter of the budget. */
export function framed(budget: number, head: string, list: (room: number) => string, foot?: (room: number) => string) {
  const afterHead = roomAfter(head, budget);
  const footText = foot?.(Math.floor(afterHead / 4)) ?? '';
  return paragraphs(head, list(roomAfter(footText, afterHead)), footText);
}
