import type { Graph, IndexedFile } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { baseName, folderOf, isUnder } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { rankedOwnFirst } from '../../query/map/central.js';
import { bestFirst } from '../../query/collections.js';
import { dependenciesBetween, isImplicitConformance, type Dependency } from '../../query/map/dependencies.js';
import { areaMap, entryToward, filesUnder, isForTests, linesOf, type Area } from '../../query/export/areas.js';
import { mergeLinks, type Arrow } from '../../query/export/arrows.js';
import { overviewOf, type Overview } from '../../query/map/overview.js';
import { count, firstSentence } from '../../render/text.js';
import { MOST_NODES, type Place } from '../place.js';
import type { Row, Scene, SceneNode, Section } from '../scene.js';
import { unreadSection } from './completeness.js';
import { drawingOf, fileEntry, folderEntry, section, symbolEntry, symbolNode, trailTo } from './parts.js';
import { routeRow, routesUnder } from './requests.js';

const USUAL_AREAS = 24;
const USUAL_SYMBOLS = 200;
const KEY_SYMBOLS = 30;
/** Of a longer path, the folder goes to a node's second line. */
const LONGEST_PATH = 22;

function languagesOf(files: readonly IndexedFile[]): string[] {
  const groups = groupBy(files, (file) => file.language);
  return bestFirst(groups, ([, group]) => linesOf(group)).map(([language]) => language);
}

/** A folder's language is named only where the folders differ in it. */
function areaNodes(areas: readonly Area[]): SceneNode[] {
  const isMixed = new Set(areas.flatMap(({ kind, files }) => (kind === 'file' ? [] : languagesOf(files)[0]))).size > 1;
  return areas.map(({ path, kind, name, files, rank }) => {
    const isMostly = (mark: 'vendored' | 'generated'): boolean =>
      2 * linesOf(files.filter((file) => file[mark])) > linesOf(files);
    const isSplit = kind !== 'package' && name.length > LONGEST_PATH && name.includes('/');
    const facts = [
      isSplit && folderOf(name),
      kind === 'file' ? count(linesOf(files), 'line') : count(files.length, 'file'),
      (['vendored', 'generated'] as const).find(isMostly) ?? (kind !== 'file' && isMixed && languagesOf(files)[0]),
    ];
    const detail = facts.filter(Boolean).join(' · ');
    return {
      id: path,
      kind,
      label: name,
      name: isSplit ? baseName(name) : name,
      detail,
      rank,
      canOpen: kind !== 'file',
    };
  });
}

function describedRow(symbol: CodeSymbol): Row {
  const entry = symbolEntry(symbol);
  return symbol.doc && !symbol.doc.startsWith('@') ? { ...entry, detail: firstSentence(symbol.doc) } : entry;
}

/** The entry that holds an outside file, in the nearest folder that it shares with `folder`. */
function outsideArea(folder: string, file: string): string {
  return isUnder(file, folder) ? entryToward(folder, file) : outsideArea(folderOf(folder), file);
}

function boundarySections(graph: Graph, folder: string, tests: boolean): Section[] {
  if (folder === '') return [];
  const outside = graph.files().filter((file) => !isUnder(file.path, folder) && (tests || !isForTests(graph, file)));
  const files = [...filesUnder(graph, folder, tests), ...outside].map(({ path }) => path);
  const all = dependenciesBetween(graph, files, (file) => (isUnder(file, folder) ? folder : outsideArea(folder, file)));
  const sectionOf = (title: string, near: 'from' | 'to', far: 'from' | 'to'): Section[] =>
    section(
      title,
      bestFirst(all, ({ weight }) => weight).filter((one) => one[near] === folder),
      ({ [far]: path, weight, by }: Dependency) => ({
        ...(graph.file(path) ? fileEntry(path) : folderEntry(graph, path)),
        label: path,
        detail: count(weight, by === 'request' ? by : 'use'),
      }),
    );
  return [...sectionOf('Depends on', 'from', 'to'), ...sectionOf('Used by', 'to', 'from')];
}

function entryPoints(graph: Graph, { entries, executables, mains }: Overview): Section[] {
  const files = [...executables, ...entries].filter((file) => mains.every((main) => main.file !== file));
  const rows = [
    ...mains.map((main) => ({ ...fileEntry(main.file), place: { at: main.id } })),
    ...[...new Set(files)].map((file) =>
      graph.file(file) ? fileEntry(file) : folderEntry(graph, file.replace(/\.?\/$/, '')),
    ),
  ];
  return section('Entry points', rows, (row) => row);
}

function summaryOf(graph: Graph, folder: string, tests: boolean): string {
  const files = filesUnder(graph, folder, tests);
  const hidden = filesUnder(graph, folder, true).length - files.length;
  const extent = [
    count(files.length, 'file'),
    count(linesOf(files), 'line'),
    languagesOf(files).slice(0, 4).join(', '),
  ];
  return [...extent, hidden > 0 && `${count(hidden, 'test file')} hidden`].filter(Boolean).join(' · ');
}

/** A member hangs on its type, so that the two cluster. */
function linksBetween(graph: Graph, symbols: readonly CodeSymbol[]): Arrow[] {
  const ids = new Set(symbols.map(({ id }) => id));
  const drawnAs = (id: string | undefined): string | undefined =>
    id === undefined || ids.has(id) ? id : drawnAs(graph.symbol(id)?.parent);
  const edges = [...new Set(symbols.map(({ file }) => file))].flatMap((file) => graph.quickEdgesIn(file));
  const uses = edges.flatMap((edge) => {
    const [from, to] = [drawnAs(edge.from), drawnAs(edge.to)];
    return from !== undefined && to !== undefined && !isImplicitConformance(graph, edge)
      ? [{ from, to, weight: 1 }]
      : [];
  });
  const members = symbols.flatMap(({ id, parent }) => (parent ? [{ from: id, to: parent, weight: 1000 }] : []));
  return mergeLinks([...uses, ...members]);
}

function symbolMap(graph: Graph, place: Place, ranked: readonly CodeSymbol[]) {
  const wanted = ranked.filter(({ kind }) => !place.hide.includes(kind));
  const best = wanted.slice(0, place.limit ?? USUAL_SYMBOLS);
  const nodes = best.map((symbol) => symbolNode(graph, symbol));
  return {
    ...drawingOf(place, USUAL_SYMBOLS, nodes, linksBetween(graph, best)),
    total: wanted.length,
    kinds: [...new Set(ranked.slice(0, MOST_NODES).map(({ kind }) => kind))],
    layout: '3d' as const,
    caption: 'The most central symbols, sized by rank.',
  };
}

export function folderScene(graph: Graph, folder: string, place: Place): Scene {
  const { areas, links } = areaMap(graph, folder, { tests: place.tests, opened: place.open });
  const overview = overviewOf(graph, folder || undefined);
  const nodes = areaNodes(areas);
  const hasRequests = links.some(({ label }) => label !== undefined);
  const picture =
    place.view === 'symbols'
      ? symbolMap(
          graph,
          place,
          rankedOwnFirst(graph).filter(({ file }) => isUnder(file, folder)),
        )
      : {
          ...drawingOf(place, USUAL_AREAS, nodes, links),
          layout: 'flat' as const,
          caption: `An arrow is an import, or a use that needs none.${hasRequests ? ' A dashed one stands for requests.' : ''}`,
        };
  return {
    ...picture,
    subject: { ...folderEntry(graph, folder), detail: summaryOf(graph, folder, place.tests) },
    trail: trailTo(graph, folder),
    sections: [
      ...section('Most central symbols', overview.central.slice(0, KEY_SYMBOLS), describedRow),
      ...entryPoints(graph, overview),
      ...section('Routes', routesUnder(graph, folder, place.tests), routeRow),
      ...section('Contents', nodes, (node) => node),
      ...boundarySections(graph, folder, place.tests),
      ...unreadSection(graph, overview.gaps, overview.unparsed),
    ],
    notes: areas.length === 0 ? ['No source file is indexed here.'] : [],
  };
}
