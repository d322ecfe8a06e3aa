import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../../query/collections.js';
import { gapsOf } from '../../query/completeness/gaps.js';
import { completenessOf } from '../../query/completeness/verdict.js';
import { chainTo, type WayNode } from '../../query/way/walk.js';
import { requestWay, type Access, type RequestWay } from '../../query/way/request-way.js';
import { count } from '../../render/text.js';
import type { Place } from '../place.js';
import type { Row, Scene, Section } from '../scene.js';
import { doubtSections, unreadSection } from './completeness.js';
import { drawingOf, folderEntry, quotesOf, section, symbolEntry, userRow } from './parts.js';
import { BANDS, pictureOf, stepEntry, tableEntry } from './request-picture.js';
import { sourceOf } from './source.js';

/** So many of a band fit side by side. */
const USUAL_PER_BAND = 4;
/** A route is known by the first line of its registration, which may run on. */
const LINES_AFTER = 3;

function through(chain: readonly WayNode[]): string | undefined {
  const names = chain.map(({ symbol }) => symbolEntry(symbol).label).filter((name, at, all) => name !== all[at - 1]);
  return names.length > 0 ? `through ${names.join(' → ')}` : undefined;
}

function sectionsOf(graph: Graph, { origins, steps, later, tables }: RequestWay): Section[] {
  const pages = uniqueBy(
    origins.flatMap((origin) => origin.pages),
    ({ symbol }) => symbol.id,
  );
  const accessRow = ({ by, how, place }: Access): Row => ({
    ...userRow(graph, by.symbol, [place]),
    detail: `${how} · ${place.file}`,
    way: through(chainTo(by).slice(1, -1)),
  });
  return [
    ...section('Pages', pages, (page) => ({
      ...symbolEntry(page.symbol),
      way: through(chainTo(page).slice(0, -1).reverse()),
    })),
    ...section('Sent by', origins, ({ sender: { symbol, place } }) => userRow(graph, symbol, [place!])),
    ...section('Runs, in order', steps, (step) => stepEntry(graph, step, steps.indexOf(step))),
    ...section('Sets off', later, (one) => ({
      ...symbolEntry(one.symbol),
      detail: `${one.hop} · ${one.symbol.file}`,
      way: through(chainTo(one).slice(1, -1)),
      quotes: quotesOf(graph, [one.place!]),
    })),
    ...tables.flatMap((accesses) => {
      const { kind, label } = tableEntry(accesses[0]!);
      return section(`${kind === 'model' ? 'Model' : 'Table'} ${label}`, accesses, accessRow);
    }),
  ];
}

export function requestScene(graph: Graph, [route, ...others]: readonly CodeSymbol[], place: Place): Scene {
  const way = requestWay(graph, route!, place.tests);
  const most = place.limit ?? USUAL_PER_BAND;
  const { nodes, links } = pictureOf(graph, route!, way, most);
  const drawing = drawingOf({ hide: [] }, Infinity, [...nodes.values()], links);
  const total = pictureOf(graph, route!, way, Infinity).nodes.size;
  const completeness = completenessOf(graph, [route!], { hasLinks: way.origins.length > 0 });
  const followed = new Set([route!.file, ...way.files]);
  const isPage = way.steps.length > 1 && way.steps.every(({ role }) => role === 'layout' || role === 'handler');
  const notes = [
    way.origins.length === 0 && !isPage && 'No code here is seen to send this request.',
    !place.tests &&
      way.testSenders > 0 &&
      `${count(way.testSenders, 'sender')} in tests hidden. Tick Tests to see them.`,
    way.unresolved > 0 && `${count(way.unresolved, 'call')} on the way could not be resolved, and may lead further.`,
    route!.steps?.some(({ role }) => role === 'rpc') === true &&
      'Interceptors are not read, and may run before the handler.',
    way.isCut && 'The handler reaches so much code that only the nearer part was followed.',
  ];
  return {
    ...drawing,
    links: drawing.links.map((link) => ({ ...link, isWeak: false })),
    total,
    moreLimit: 2 * most,
    kinds: [],
    subject: symbolEntry(route!),
    trail: [folderEntry(graph, ''), { id: '', kind: 'requests', label: 'Requests', place: { view: 'requests' } }],
    layout: 'flat',
    shape: 'bands',
    bands: BANDS.map((band) => (band === 'Middleware' && isPage ? 'Layouts' : band)),
    caption:
      'What this request can run, from the top down. A dashed arrow skips calls, or crosses the wire or a queue.',
    source: sourceOf(graph, { ...route!, endLine: Math.max(route!.endLine, route!.line + LINES_AFTER) }, place.line),
    sections: [
      ...section('Also serves this URL', others, symbolEntry),
      ...sectionsOf(graph, way),
      ...doubtSections(graph, completeness),
      ...unreadSection(
        graph,
        gapsOf(graph, (file) => followed.has(file)),
      ),
    ],
    notes: notes.filter((note) => note !== false),
  };
}
