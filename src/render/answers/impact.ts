import { groupBy } from '../../model/groups.js';
import { partition } from '../../query/collections.js';
import type { Completeness } from '../../query/completeness/verdict.js';
import type { Change } from '../../query/impact/changes.js';
import type { Impact } from '../../query/impact/impact.js';
import type { Reached } from '../../query/impact/reach.js';
import type { Use } from '../../query/trace/uses.js';
import { mostThatFit, roomAfter, shareBudget } from '../budget.js';
import { completenessNotes, renderWithDoubts } from '../parts/completeness.js';
import { fileRows, folderRows } from '../parts/extent.js';
import { renderTests } from './impact-tests.js';
import { byFile, fitListing } from '../parts/listing.js';
import type { Form, Listing } from '../parts/listing.js';
import { placeListing } from '../parts/places.js';
import { briefHeading, labelOf, rowLabeller } from '../parts/symbols.js';
import { count, lines, oneLine, paragraphs, someOf } from '../text.js';

type Section = (room: number) => string;

/** Far-reaching changes reach nearly everything, and a longer list of that tells nothing more. */
const TOKENS_PER_SECOND_STEP = 40;
const TOKENS_PER_INDIRECT = 100;
const TOKENS_PER_EXPORT = 500;
const TOKENS_PER_ROUTE = 80;
const MOST_TEST_SUPPORT = 5;
/** With fewer tokens, a section would be no more than its heading. */
const LEAST_SECTION = 35;

/** `offset` goes on through the tests, and then through what is not linked. */
export function renderImpact(impact: Impact, budget: number, offset = 0): string {
  if (impact.changes.length === 0) return noChanges(impact);
  const links = Math.max(impact.tests.length, 1);
  return renderWithDoubts((room) => renderLinks(impact, room, offset), impact.completeness, { links, offset }, budget);
}

function renderLinks(impact: Impact, budget: number, offset: number): string {
  if (offset > 0) return renderTests(impact, budget, budget, offset);
  const head = paragraphs(changesSection(impact.changes, Math.floor(budget / 4)), summaryOf(impact));
  const direct = placeListing(impact.direct, markOf);
  const sections = [
    listSection(
      'Dangling uses of what is gone or no longer fits:',
      placeListing(impact.dangling, () => ''),
    ),
    listSection('Direct:', direct, 'trace with direction=references lists them.'),
    indirectSection(impact.affected, budget),
    namesSection('Routes', impact.routes, Math.max(3, Math.floor(budget / TOKENS_PER_ROUTE))),
    namesSection('Public exports', impact.exports, Math.max(3, Math.floor(budget / TOKENS_PER_EXPORT))),
    impact.tests.length > 0 && ((room: number) => renderTests(impact, budget, room)),
    testSupportSection(impact.testSupport),
  ].filter((section) => section !== false);
  const room = roomAfter(head, budget);
  const kept = sections.slice(0, Math.floor(room / LEAST_SECTION));
  const foot = kept.length < sections.length ? 'A larger budget lists the rest.' : '';
  return paragraphs(head, shareBudget(roomAfter(foot, room), kept), foot);
}

function markOf({ kind, relation, named, hop }: Use): string {
  if (hop) return hop;
  if (relation === 'through') return `through ${labelOf(named)}`;
  return kind === 'overrides' || kind === 'extends' || kind === 'implements' ? kind : '';
}

function noChanges({ otherFiles, cosmeticFiles, completeness, unread }: Impact): string {
  if (!completeness.complete || unread.length > 0) return 'No declaration changed in the files that could be read.';
  if (otherFiles.length + cosmeticFiles.length === 0) return 'No changes.';
  return 'No declaration changed.';
}

function changesSection(changes: readonly Change[], budget: number): string {
  if (changes.length <= 3 && changes.every(({ status }) => status === 'named')) {
    const things = groupBy(
      changes.map(({ symbol }) => symbol!),
      ({ qualifiedName }) => qualifiedName,
    );
    return lines([...things.values()].map((thing) => briefHeading(thing, (4 * budget) / things.size)));
  }
  const form: Form<Change> = (some) => byFile(some, (inFile) => inFile.map(describeChange));
  const heading = `${count(changes.length, 'changed declaration')}:`;
  const moreHint = 'A larger budget lists them.';
  return lines(heading, fitListing({ entries: changes, forms: [form], moreHint }, roomAfter(heading, budget)));
}

function labelOfChange({ status, key, kind, name }: Change): string {
  if (kind === 'file') return status === 'changed' ? '(top level)' : '(file)';
  return kind === 'test' ? JSON.stringify(oneLine(name, 80)) : key;
}

function describeChange(change: Change): string {
  const { status, line, symbol, file, successor } = change;
  const label = labelOfChange(change);
  if (successor) {
    const place = successor.file === file ? ` ${successor.line}` : ` ${successor.file}:${successor.line}`;
    if (status === 'renamed') return `${label} renamed to ${successor.key}${place}`;
    return successor.file === file ? `${successor.key}${place} (signature)` : `${label} moved to${place}`;
  }
  if (status === 'deleted') return `${label} deleted${change.kind === 'file' ? '' : ` (was at ${line})`}`;
  const marks = [(status === 'added' || status === 'signature') && status, !symbol && 'no longer there'].filter(
    Boolean,
  );
  return `${label} ${line}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}`;
}

function summaryOf(impact: Impact): string {
  const { changes, affected, exports, routes, tests, testFileCount, completeness, isExhaustive } = impact;
  const direct = affected.filter(({ distance }) => distance === 1).length;
  const sure = tests.filter((test) => !test.possible).length;
  const reach =
    affected.length === 0
      ? withoutUsers(completeness)
      : `Affects ${count(direct, 'symbol')} directly and ${affected.length - direct} indirectly`;
  const surface = [
    exports.length > 0 && count(exports.length, 'public export'),
    routes.length > 0 && count(routes.length, 'route'),
  ].filter(Boolean);
  const possibly = tests.length > sure ? `, and possibly ${tests.length - sure} more` : '';
  // Whether what is gone was public can no longer be told.
  const isAnyGone = changes.some(({ status, successor }) => status === 'deleted' || successor);
  return [
    `${reach}.`,
    surface.length > 0
      ? `Reaches ${surface.join(' and ')}.`
      : isExhaustive && !isAnyGone && 'Reaches no public export or route.',
    tests.length === 0
      ? isExhaustive
        ? 'No test reaches it.'
        : 'No link leads to a test.'
      : `${sure} of ${count(Math.max(testFileCount, tests.length), 'test file')} to run${possibly}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function withoutUsers({ complete, calledUnnamed }: Completeness): string {
  if (complete) return 'No other code outside tests is affected';
  return `No link leads to other code outside tests${calledUnnamed ? `, but ${calledUnnamed}` : ''}`;
}

function listSection<Entry extends { file: string }>(
  heading: string,
  listing: Listing<Entry>,
  moreHint = 'A larger budget lists them.',
): Section | false {
  return (
    listing.entries.length > 0 &&
    ((room) => lines(heading, fitListing({ ...listing, moreHint }, roomAfter(heading, room))))
  );
}

/** Whole steps by name, as far as they are few; the rest by where they are. */
function indirectSection(affected: readonly Reached[], budget: number): Section | false {
  const entries = affected
    .filter(({ distance, symbol }) => distance > 1 && symbol.kind !== 'route')
    .map((one) => ({ ...one, file: one.symbol.file }));
  if (entries.length === 0) return false;
  const steps = [...groupBy(entries, ({ distance }) => distance).values()];
  const isFew = (stepCount: number) =>
    steps.slice(0, stepCount).flat().length <=
    (stepCount === 1 ? budget / TOKENS_PER_SECOND_STEP : budget / TOKENS_PER_INDIRECT);
  const few = steps.filter((_, index) => isFew(index + 1)).length;
  const wanted = few === steps.length ? few : Math.min(few, 1);
  return (room) =>
    mostThatFit(room, wanted, (shown) => {
      const rest = steps.slice(shown).flat();
      const folders = rest.length > 0 ? folderRows(rest, Math.max(1, Math.min(3, Math.floor(room / 50)))) : [];
      return lines(
        steps.slice(0, shown).flatMap((step) => [`${step[0]!.distance} steps away:`, ...stepRows(step)]),
        rest.length > 0 &&
          `${rest.length} ${shown > 0 ? 'more' : 'indirectly'}, up to ${rest.at(-1)!.distance} steps away: ${folders.join('; ')}`,
      );
    });
}

/** A file that is reached only as a whole needs no row of its own. */
function stepRows(step: readonly (Reached & { file: string })[]): string[] {
  const [wholeFiles, symbols] = partition(step, ({ symbol }) => symbol.kind === 'file');
  const labelOfRow = rowLabeller(symbols.length);
  const label = ({ symbol, line, hop }: Reached) => `${labelOfRow(symbol)} ${line}${hop ? ` (${hop})` : ''}`;
  const rows = Array.from(
    groupBy(symbols, ({ file }) => file),
    ([file, inFile]) => `${file} ${inFile.map(label).join(', ')}`,
  );
  const topLevels = fileRows(wholeFiles, ([first]) => `:${first!.line}`);
  return topLevels.length > 0 ? [...rows, `Top level of: ${topLevels.join('; ')}`] : rows;
}

function namesSection(title: string, reached: readonly Reached[], most: number): Section | false {
  const names = reached.map(({ symbol }) =>
    symbol.kind === 'route' ? `${labelOf(symbol)} (${symbol.file}:${symbol.line})` : labelOf(symbol),
  );
  return (
    names.length > 0 &&
    ((room) => mostThatFit(room, Math.min(most, names.length), (shown) => `${title}: ${someOf(names, shown)}`))
  );
}

function testSupportSection(reached: readonly Reached[]): Section | false {
  const places = reached.map(({ symbol, line }) => `${symbol.file}:${line}`);
  const most = Math.min(MOST_TEST_SUPPORT, places.length);
  return (
    most > 0 && ((room) => mostThatFit(room, most, (shown) => `Test code not run by itself: ${someOf(places, shown)}`))
  );
}

/** What changed and could not be followed. */
export function impactNotes({ changes, otherFiles, cosmeticFiles, unread, completeness }: Impact): string[] {
  const vanished = changes.filter(({ status, symbol }) => status !== 'deleted' && !symbol).length;
  return [
    ...unread.map(({ folder, reason }) => `Changes in ${folder || 'the root'} were not read: ${reason}`),
    ...completenessNotes(completeness),
    ...(vanished > 0
      ? [`Uses are followed in the code as it is now, which lacks ${count(vanished, 'changed declaration')}.`]
      : []),
    ...(otherFiles.length > 0
      ? [`Also changed, and not analysed because not indexed source: ${someOf(otherFiles, 5)}`]
      : []),
    ...(cosmeticFiles.length > 0
      ? [`Only comments, order or import lists changed in: ${someOf(cosmeticFiles, 5)}`]
      : []),
  ];
}
