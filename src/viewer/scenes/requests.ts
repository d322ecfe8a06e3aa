/** All the routes of a folder, under the files that handle them. */
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isUnder } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { handlerAmong } from '../../model/symbols.js';
import { bestFirst } from '../../query/collections.js';
import { gapsOf } from '../../query/completeness/gaps.js';
import { dependenciesOf, handlerFileOf } from '../../query/map/dependencies.js';
import { categoryOf } from '../../query/category.js';
import { count, oneLine } from '../../render/text.js';
import type { Place } from '../place.js';
import type { Row, Scene } from '../scene.js';
import { unreadSection } from './completeness.js';
import { drawingOf, folderEntry, section, symbolEntry, trailTo } from './parts.js';

const USUAL_FILES = 6;
const USUAL_PER_FILE = 6;

export function routeRow(route: CodeSymbol): Row {
  const handler = handlerAmong(route.steps);
  return { ...symbolEntry(route), ...(handler && { detail: oneLine(handler.label, 80) }) };
}

/** Those that the repository's own code requests most come first, since their way is the longest to be seen. */
export function routesUnder(graph: Graph, folder: string, tests: boolean): CodeSymbol[] {
  const routes = graph
    .symbolsOfKind('route')
    .filter((route) => isUnder(route.file, folder) || isUnder(handlerFileOf(route), folder))
    .filter((route) => tests || categoryOf(graph, route) !== 'test');
  const senders = (routes.length > 0 ? graph.files() : []).filter(
    ({ path, test }) => !test && dependenciesOf(graph, path).some(({ by }) => by === 'request'),
  );
  const requests = groupBy(
    senders.flatMap(({ path }) => graph.quickEdgesIn(path).filter(({ hop }) => hop === 'request')),
    ({ to }) => to,
  );
  return bestFirst(routes, ({ id }) => requests.get(id)?.length ?? 0);
}

export function requestsScene(graph: Graph, folder: string, place: Place): Scene {
  const routes = routesUnder(graph, folder, place.tests);
  const perFile = place.limit ?? USUAL_PER_FILE;
  const byFile = bestFirst(groupBy(routes, handlerFileOf), ([, inFile]) => Math.min(inFile.length, USUAL_PER_FILE));
  const drawn = byFile.slice(0, (USUAL_FILES * perFile) / USUAL_PER_FILE);
  const nodes = drawn.flatMap(([, inFile], lane) =>
    inFile.slice(0, perFile).map((route) => ({ ...routeRow(route), rank: 0, lane })),
  );
  return {
    ...drawingOf({ hide: [] }, Infinity, nodes, []),
    total: routes.length,
    moreLimit: 2 * perFile,
    kinds: [],
    subject: { id: folder, kind: 'requests', label: 'Requests', detail: count(routes.length, 'route') },
    trail: [...trailTo(graph, folder), folderEntry(graph, folder)],
    layout: 'flat',
    shape: 'shelves',
    bands: drawn.map(([file]) => file),
    caption: 'Routes under the files that handle them, the most requested first. Each opens its whole way.',
    sections: [
      ...byFile.flatMap(([file, inFile]) => section(file, inFile, routeRow)),
      ...unreadSection(
        graph,
        gapsOf(graph, (file) => isUnder(file, folder)),
      ),
    ],
    notes: routes.length === 0 ? ['No route of a known framework was found here.'] : [],
  };
}
