/** The test files that a change reaches. */
import { groupBy } from '../../model/groups.js';
import type { Impact } from '../../query/impact/impact.js';
import type { TestFile } from '../../query/impact/test-files.js';
import { roomAfter } from '../budget.js';
import { fileRows } from '../parts/extent.js';
import { fitListing } from '../parts/listing.js';
import type { Form } from '../parts/listing.js';
import { labelOf } from '../parts/symbols.js';
import { lines, someOf } from '../text.js';

const HEADING = 'Tests to run, nearest first:';
const TOKENS_PER_NEAR_TEST = 200;
const MOST_WITH_TITLES = 5;
/** Further away than this, the number of steps says nothing more. */
const MOST_STEPS = 3;
const NEARLY_ALL = 0.8;

/** `budget` is that of the whole answer, and `room` this section's part of it. */
export function renderTests({ tests, testFileCount }: Impact, budget: number, room: number, offset = 0): string {
  const near = Math.max(3, Math.floor(budget / TOKENS_PER_NEAR_TEST));
  const sure = tests.filter(({ possible }) => !possible).length;
  // Whoever must run nearly all tests needs to know only which come first. So it is with the possible ones.
  const isNearlyAll = sure > Math.max(2 * near, NEARLY_ALL * testFileCount);
  // The nearest step is what one runs first, so it is not cut just short of its end.
  const nearest = tests.filter(({ distance, possible }) => !possible && distance === tests[0]!.distance).length;
  const first = nearest <= 2 * near ? Math.max(near, nearest) : near;
  const limit = offset > 0 ? undefined : isNearlyAll ? first : near + sure;
  const forms = tests.length <= MOST_WITH_TITLES ? [form(withTitles), form(fileRows)] : [form(fileRows)];
  const matters = (test: TestFile) => offset > 0 || tests.indexOf(test) < 2 * near;
  return lines(
    HEADING,
    fitListing({ entries: tests, forms, offset, matters, limit }, roomAfter(HEADING, room)) || 'None.',
  );
}

type Rows = (tests: readonly TestFile[]) => string[];

function form(rows: Rows): Form<TestFile> {
  return (tests) => lines(Array.from(groupBy(tests, headingOf), ([heading, group]) => lines(heading, rows(group))));
}

function headingOf({ distance, possible }: TestFile): string {
  if (possible) return 'Possibly:';
  return distance > MOST_STEPS ? 'Further away:' : (['Changed:', 'Directly:'][distance] ?? `${distance} steps away:`);
}

function withTitles(tests: readonly TestFile[]): string[] {
  return tests.map(({ file, tests: inFile }) =>
    inFile.length > 0 ? `${file}: ${someOf(inFile.map(labelOf), inFile.length > 3 ? 1 : 3)}` : file,
  );
}
