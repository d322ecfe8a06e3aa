/** The test files among what a change reaches. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { baseName } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { compareText, uniqueBy } from '../collections.js';
import { enclosingTest } from '../category.js';
import type { Change } from './changes.js';
import type { Reached } from './reach.js';
import { hasOnlyKnownRequests } from './requests.js';

export interface TestFile {
  file: string;
  line: number;
  distance: number;
  /** The tests in it that are reached. Empty when its shared set-up is, which concerns them all. */
  tests: CodeSymbol[];
  possible: boolean;
}

const FARTHEST_TEST_SUPPORT = 2;

/** A folder of tests also holds fixtures and helpers, which cannot be run. */
export function holdsTests(graph: Graph, file: string): boolean {
  if (/[._-](?:test|spec)s?\.\w+$|^test_|Tests?\.\w+$/.test(baseName(file))) return true;
  return graph.symbolsIn(file).some((symbol) => symbol.kind === 'test' || symbol.flags & Flag.Test);
}

export function testSupportOf(graph: Graph, reached: readonly Reached[]): Reached[] {
  const near = reached.filter(
    ({ distance, possible }) => !possible && distance > 0 && distance <= FARTHEST_TEST_SUPPORT,
  );
  return uniqueBy(near, ({ symbol }) => symbol.file).filter(({ symbol }) => !holdsTests(graph, symbol.file));
}

export function testFilesOf(graph: Graph, reached: readonly Reached[], changes: readonly Change[]): TestFile[] {
  const stems = new Set(changes.map(({ file }) => stemOf(file)));
  const files = [...groupBy(reached, ({ symbol }) => symbol.file)].flatMap(([file, inFile]) => {
    if (!holdsTests(graph, file)) return [];
    if (inFile.every((one) => one.byRegistration) && hasOnlyKnownRequests(graph, file)) return [];
    const nearest = inFile.find((one) => !one.possible) ?? inFile[0]!;
    const telling = inFile.filter((one) => nearest.possible || !one.byRegistration);
    const tests = telling.flatMap(({ symbol }) => enclosingTest(graph, symbol) ?? []);
    const isShared = telling.some(({ symbol }) => symbol.kind === 'file');
    const { line, distance, possible = false } = nearest;
    return [{ file, line, distance, possible, tests: isShared ? [] : uniqueBy(tests, ({ id }) => id) }];
  });
  const isNamesake = ({ file }: TestFile) => Number(stems.has(stemOf(file)));
  return files.sort(
    (a, b) =>
      Number(a.possible) - Number(b.possible) ||
      a.distance - b.distance ||
      isNamesake(b) - isNamesake(a) ||
      compareText(a.file, b.file),
  );
}

/** `store` for `src/store.ts`, `store.test.ts`, `test_store.py` and `StoreTest.java`. */
function stemOf(file: string): string {
  return baseName(file)
    .toLowerCase()
    .replace(/^test_|[._-]?(?:test|spec)?s?\.\w+$/g, '');
}
