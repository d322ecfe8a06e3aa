/** What does this change reach? */
import type { Graph } from '../../model/graph.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { codeOf } from '../trace/callees.js';
import { partition, uniqueBy } from '../collections.js';
import { isInCode } from '../completeness/mentions.js';
import { completenessOf, verdictOn } from '../completeness/verdict.js';
import type { Completeness } from '../completeness/verdict.js';
import { partsOf } from '../hierarchy.js';
import { attachSource, comparePlaces, lineKey, placeKey } from '../places.js';
import type { Place } from '../places.js';
import { isSample, categoryOf } from '../category.js';
import { usesAt } from '../trace/uses.js';
import type { Use } from '../trace/uses.js';
import { changeOfSymbol, changesOf } from './changes.js';
import type { Change, Changes } from './changes.js';
import { lostUses } from './dangling.js';
import type { LostUses } from './dangling.js';
import type { Diff } from './diff.js';
import { doubtsAbout, possibleUsers } from './doubts.js';
import { publicFilter } from './public-symbols.js';
import { Reach } from './reach.js';
import type { Reached } from './reach.js';
import { requestsTo } from './requests.js';
import { routesAround } from './routes.js';
import { holdsTests, testFilesOf, testSupportOf } from './test-files.js';
import type { TestFile } from './test-files.js';

export interface Impact extends Omit<Changes, 'gone'> {
  unread: Diff['unread'];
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
  /** What could add to the direct uses. Where no test is reached, also what could lead to one. */
  completeness: Completeness;
  /** Nothing could add to what is reached, at any distance. Only worked out where no test is reached. */
  isExhaustive: boolean;
}

const MOST_WITH_SOURCE = 10;
/** Past so many symbols, an answer does not claim that no test reaches them. */
const MOST_EXAMINED = 200;
const NO_DIFF: Diff = { files: [], unread: [] };

/** The impact of changing some symbols, of a diff, or of both. */
export function impactOf(graph: Graph, symbols: readonly CodeSymbol[], diff: Diff = NO_DIFF): Impact {
  // A change may reach any file, so the whole index is asked for at once, and not step by step.
  const files = symbols.length + diff.files.length > 0 ? graph.files() : [];
  const { gone, ...ofDiff } = changesOf(graph, diff.files);
  const changes = uniqueBy(
    [...ofDiff.changes, ...symbols.map((symbol) => changeOfSymbol(symbol, 'named'))],
    ({ id }) => id,
  );
  const changed = uniqueBy(
    changes.flatMap((change) => changedCode(graph, change)),
    ({ id }) => id,
  );
  const withNewSignature = changes.filter(({ status }) => status === 'signature');
  const lost = lostUses(graph, diff.files, gone, withNewSignature);
  const direct = doubtsAbout(graph, changed, gone, lost);
  const reach = reachOf(graph, changed, lost, direct);
  const widest = widened(graph, reach, changes, direct);
  const [inTests, inCode] = reachedIn(graph, reach);
  const sure = inCode.filter((one) => !one.possible);
  const isPublic = publicFilter(graph);
  return {
    ...ofDiff,
    unread: diff.unread,
    changes,
    dangling: lost.dangling,
    direct: usesOfChanged(graph, changes, reach),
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
    testFileCount: files.filter(({ path, test }) => test && holdsTests(graph, path)).length,
    testSupport: testSupportOf(graph, inTests),
    completeness: widest ?? direct,
    isExhaustive: widest?.complete === true && diff.unread.length === 0,
  };
}

/** Nearest first. */
function reachedIn(graph: Graph, { reached }: Reach): [tests: Reached[], code: Reached[]] {
  const sorted = [...reached.values()].sort(
    (a, b) => a.distance - b.distance || Number(isSample(a.symbol.file)) - Number(isSample(b.symbol.file)),
  );
  return partition(sorted, ({ symbol }) => categoryOf(graph, symbol) === 'test');
}

/** "No test" is true only if no unlinked use of anything reached leads to one. This follows those, and gives its verdict. */
function widened(
  graph: Graph,
  reach: Reach,
  changes: readonly Change[],
  direct: Completeness,
): Completeness | undefined {
  const [inTests, inCode] = reachedIn(graph, reach);
  if (inCode.length > MOST_EXAMINED || testFilesOf(graph, inTests, changes).length > 0) return undefined;
  const symbols = [...inCode, ...inTests].flatMap(({ symbol, remote }) => (remote ? [] : symbol));
  const further = completenessOf(graph, symbols);
  reach.spread(possibleUsers(graph, further, (inCode.at(-1)?.distance ?? 0) + 1));
  const possible = uniqueBy([...direct.possible, ...further.possible], placeKey);
  const mentions = uniqueBy([...direct.mentions, ...further.mentions.filter(isInCode)], lineKey);
  return verdictOn(graph, { possible, mentions, calledUnnamed: further.calledUnnamed }, symbols);
}

/** The sure ways first, so that nothing counts as possible that is also reached for sure. */
function reachOf(
  graph: Graph,
  changed: readonly CodeSymbol[],
  { dangling, redirected, abandoned }: LostUses,
  doubts: Completeness,
): Reach {
  const reach = new Reach(graph);
  const usersAt = (place: Place): Reached[] =>
    [place.from, ...routesAround(graph, place)].map((symbol) => ({ symbol, distance: 1, line: place.line }));
  const requests = (arePossible: boolean) =>
    requestsTo(
      graph,
      [...reach.reached.values()].filter(
        ({ symbol, possible: isPossible = false }) =>
          symbol.kind === 'route' && isPossible === arePossible && categoryOf(graph, symbol) !== 'test',
      ),
    );
  reach.spread([
    ...changed.map((symbol) => ({ symbol, distance: 0, line: symbol.line })),
    ...abandoned.map((symbol) => ({ symbol, distance: 0, line: symbol.line, byMember: true })),
    ...[...dangling, ...redirected].flatMap(usersAt),
  ]);
  const [unsure, sure] = partition(requests(false), (one) => one.possible === true);
  reach.spread(sure);
  const inRoutes = doubts.possible.flatMap(usersAt).map((one) => ({ ...one, possible: true }));
  reach.spread([...unsure, ...inRoutes, ...possibleUsers(graph, doubts, 1)]);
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

function usesOfChanged(graph: Graph, changes: readonly Change[], { reached, direct: edges }: Reach): Use[] {
  // A caller that has changed as well may still pass the old arguments.
  const withNewSignature = new Set(
    changes.flatMap(({ status, symbol }) => (status === 'signature' ? [symbol?.id] : [])),
  );
  const isToCheck = ({ from, used }: Use) => reached.get(from.id)?.distance === 1 || withNewSignature.has(used.id);
  const uses = usesAt(graph, edges)
    .filter(({ category, kind }) => category !== 'test' && kind !== 'doc' && kind !== 'reexport')
    .filter((use) => (use.kind !== 'import' || use.used.kind === 'file') && isToCheck(use));
  const direct = uniqueBy(uses, placeKey).sort(comparePlaces);
  if (direct.length <= MOST_WITH_SOURCE) attachSource(graph, direct);
  return direct;
}
