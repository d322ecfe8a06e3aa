/** What does this change reach? */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { baseName, folderOf, isUnder } from '../../model/paths.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { codeOf } from '../callees.js';
import { compareText, partition, uniqueBy } from '../collections.js';
import { Dispatch } from '../dispatch.js';
import { descendantsOf, ownerOf, partsOf } from '../hierarchy.js';
import { attachSource, comparePlaces, placeKey } from '../places.js';
import type { Place } from '../places.js';
import { possibleUses } from '../possible-uses.js';
import { enclosingTest, isSample, standingOf } from '../standing.js';
import { directUses } from '../uses.js';
import type { Use } from '../uses.js';
import { changeOfSymbol, changesOf } from './changes.js';
import type { Change, Changes } from './changes.js';
import { danglingUses } from './dangling.js';
import type { FileDiff } from './diff.js';
import { Reach } from './reach.js';
import type { Reached } from './reach.js';
import { hasOnlyKnownRequests, requestsTo } from './requests.js';
import { routesAround } from './routes.js';

export interface TestFile {
  file: string;
  line: number;
  distance: number;
  /** The tests in it that are reached. Empty when its shared set-up is, which concerns them all. */
  tests: CodeSymbol[];
  possible: boolean;
}

export interface Impact extends Omit<Changes, 'gone'> {
  dangling: Place[];
  /** Where code other than tests uses what changed. */
  direct: Use[];
  /** All that is reached outside tests, nearest first. */
  affected: Reached[];
  /** Those that a package offers to its users, what changed included. */
  exports: Reached[];
  routes: Reached[];
  /** Nearest first. */
  tests: TestFile[];
  testFileCount: number;
  /** The nearest use in each file of fixtures or helpers, which cannot be run and may need an edit. */
  testSupport: Reached[];
  /** Uses of the changed names that could not be resolved. */
  possible: Place[];
}

const MOST_WITH_SOURCE = 10;
const FARTHEST_TEST_SUPPORT = 2;

/** The impact of changing some symbols, of a diff, or of both. */
export function impactOf(graph: Graph, symbols: readonly CodeSymbol[], diffs: readonly FileDiff[] = []): Impact {
  const { gone, ...ofDiff } = changesOf(graph, diffs);
  const changes = uniqueBy(
    [...ofDiff.changes, ...symbols.map((symbol) => changeOfSymbol(symbol, 'named'))],
    ({ id }) => id,
  );
  const changed = uniqueBy(
    changes.flatMap((change) => changedCode(graph, change)),
    ({ id }) => id,
  );
  const dangling = danglingUses(graph, gone);
  const danglingKeys = new Set(dangling.map(placeKey));
  const possible = changed
    .flatMap((symbol) => possibleUses(graph, [symbol]))
    .filter((place) => !danglingKeys.has(placeKey(place)))
    .sort(comparePlaces);

  const reach = reachOf(graph, changed, dangling, possible);
  const reached = [...reach.reached.values()].sort(
    (a, b) => a.distance - b.distance || Number(isSample(a.symbol.file)) - Number(isSample(b.symbol.file)),
  );
  const [inTests, inCode] = partition(reached, ({ symbol }) => standingOf(graph, symbol) === 'test');
  const sure = inCode.filter((one) => !one.possible);
  const isPublic = publicFilter(graph);
  return {
    ...ofDiff,
    changes,
    dangling,
    direct: usesOfChanged(graph, changed, changes, reach),
    affected: sure.filter((one) => one.distance > 0 && !one.byMember),
    exports: uniqueBy(
      sure.filter(({ symbol }) => isPublic(symbol) && !isSample(symbol.file)),
      ({ symbol }) =>
        partsOf(graph, symbol)
          .map(({ id }) => id)
          .sort()[0],
    ),
    routes: sure.filter(({ symbol }) => symbol.kind === 'route'),
    tests: testFilesOf(graph, inTests, changes),
    testFileCount: graph.files().filter(({ path, test }) => test && holdsTests(graph, path)).length,
    testSupport: testSupportOf(graph, inTests),
    possible: uniqueBy(possible, placeKey),
  };
}

/** The sure ways first, so that nothing counts as possible that is also reached for sure. */
function reachOf(
  graph: Graph,
  changed: readonly CodeSymbol[],
  dangling: readonly Place[],
  possible: readonly Place[],
): Reach {
  const reach = new Reach(graph);
  const usersAt = (place: Place): Reached[] =>
    [place.from, ...routesAround(graph, place)].map((symbol) => ({ symbol, distance: 1, line: place.line }));
  const requests = (arePossible: boolean) =>
    requestsTo(
      graph,
      [...reach.reached.values()].filter(
        ({ symbol, possible: isPossible = false }) =>
          symbol.kind === 'route' && isPossible === arePossible && standingOf(graph, symbol) !== 'test',
      ),
    );
  reach.spread([
    ...changed.map((symbol) => ({ symbol, distance: 0, line: symbol.line })),
    ...dangling.flatMap(usersAt),
  ]);
  const [unsure, sure] = partition(requests(false), (one) => one.possible === true);
  reach.spread(sure);
  reach.spread([...unsure, ...possible.flatMap(usersAt).map((one) => ({ ...one, possible: true }))]);
  reach.spreadByHiddenUses();
  reach.spread(requests(true));
  reach.spreadByRegistrations();
  return reach;
}

/** A type or file that is named, new or renamed stands for all that it holds; so does a type whose head changed. */
function changedCode(graph: Graph, { symbol, status }: Change): CodeSymbol[] {
  if (!symbol) return [];
  const isWhole = isTypeKind(symbol.kind) || (status !== 'changed' && status !== 'signature');
  return isWhole ? codeOf(graph, symbol) : [symbol];
}

function usesOfChanged(
  graph: Graph,
  changed: readonly CodeSymbol[],
  changes: readonly Change[],
  { reached }: Reach,
): Use[] {
  const dispatch = new Dispatch(graph);
  // A caller that has changed as well may still pass the old arguments.
  const resigned = new Set(changes.flatMap(({ status, symbol }) => (status === 'signature' ? [symbol?.id] : [])));
  const isToCheck = ({ from, used }: Use) => reached.get(from.id)?.distance === 1 || resigned.has(used.id);
  const uses = changed
    .flatMap((symbol) => directUses(graph, [symbol], dispatch, false))
    .filter(({ standing, kind }) => standing !== 'test' && kind !== 'doc' && kind !== 'reexport')
    .filter((use) => (use.kind !== 'import' || use.used.kind === 'file') && isToCheck(use));
  const direct = uniqueBy(uses, placeKey).sort(comparePlaces);
  if (direct.length <= MOST_WITH_SOURCE) attachSource(graph, direct);
  return direct;
}

/** What packages export from their entries, with the members that are not private; without entries, what files export. */
function publicFilter(graph: Graph): (symbol: CodeSymbol) => boolean {
  const entries = graph.packages().flatMap((one) => one.entries.filter((entry) => graph.file(entry)));
  const families = new Set(entries.map((entry) => graph.file(entry)!.family));
  const offered = new Set(entries.flatMap((entry) => graph.exportsOf(entry).flatMap((one) => one.symbols)));
  // Any module of a Python package can be imported, unless its name says that it is private.
  const pythonPackages = entries.filter((entry) => entry.endsWith('/__init__.py')).map(folderOf);
  const isOpen = (file: string) =>
    !families.has(graph.file(file)?.family ?? '') ||
    (pythonPackages.some((folder) => isUnder(file, folder)) && !/\/_(?!_init__)/.test(file));
  const isOffered = ({ id, file, flags }: CodeSymbol) =>
    offered.has(id) || ((flags & Flag.Exported) !== 0 && isOpen(file));
  const isPublic = (symbol: CodeSymbol): boolean => {
    if (
      symbol.kind === 'file' ||
      symbol.flags & Flag.Local ||
      (symbol.visibility !== undefined && symbol.visibility !== 'public')
    )
      return false;
    const owner = ownerOf(graph, symbol);
    if (!owner || owner.kind === 'namespace') return isOffered(symbol);
    return (
      offered.has(symbol.id) ||
      isPublic(owner) ||
      descendantsOf(graph, [owner]).some((heir) => offered.has(heir.symbol.id))
    );
  };
  return isPublic;
}

/** A folder of tests also holds fixtures and helpers, which cannot be run. */
function holdsTests(graph: Graph, file: string): boolean {
  if (/[._-](?:test|spec)s?\.\w+$|^test_|Tests?\.\w+$/.test(baseName(file))) return true;
  return graph.symbolsIn(file).some((symbol) => symbol.kind === 'test' || symbol.flags & Flag.Test);
}

function testSupportOf(graph: Graph, reached: readonly Reached[]): Reached[] {
  const near = reached.filter(
    ({ distance, possible }) => !possible && distance > 0 && distance <= FARTHEST_TEST_SUPPORT,
  );
  return uniqueBy(near, ({ symbol }) => symbol.file).filter(({ symbol }) => !holdsTests(graph, symbol.file));
}

function testFilesOf(graph: Graph, reached: readonly Reached[], changes: readonly Change[]): TestFile[] {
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
