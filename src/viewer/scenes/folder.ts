import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { baseName, folderOf, isUnder } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { bestFirst } from '../../query/collections.js';
import { areaMap, entryToward, filesUnder, linesOf, type Area } from '../../query/export/areas.js';
import { landmarksOf } from '../../query/export/landmarks.js';
import { linksOfFile, mergeLinks, type Link } from '../../query/export/links.js';
import { withoutDocMarkup } from '../../render/doc-markup.js';
import { count, firstSentence } from '../../render/text.js';
import { MOST_NODES, type Place } from '../place.js';
import type { Row, Scene, SceneNode, Section } from '../scene.js';
import { drawingOf, fileEntry, folderEntry, section, symbolEntry, symbolNode, trailTo } from './parts.js';

const USUAL_AREAS = 30;
const USUAL_SYMBOLS = 200;
const KEY_SYMBOLS = 30;
/** A package with more than this exports its files by a wildcard, and only the main one is a place to start. */
const MOST_ENTRIES = 24;

function areaRow({ path, kind, name, files }: Area): Row {
  const detail = kind === 'file' ? count(linesOf(files), 'line') : count(files.length, 'file');
  return { id: path, kind, label: name, detail };
}

function areaNode(area: Area): SceneNode {
  const { kind, name, rank } = area;
  const row = areaRow(area);
  const short =
    kind === 'package' || folderOf(name) === ''
      ? {}
      : { name: baseName(name), detail: `${folderOf(name)} · ${row.detail}` };
  return { ...row, ...short, rank, canOpen: kind !== 'file' };
}

function rankedUnder(graph: Graph, folder: string): CodeSymbol[] {
  return landmarksOf(graph).filter((symbol) => isUnder(symbol.file, folder));
}

function describedRow(symbol: CodeSymbol): Row {
  const entry = symbolEntry(symbol);
  return symbol.doc && !symbol.doc.startsWith('@')
    ? { ...entry, detail: firstSentence(withoutDocMarkup(symbol.doc)) }
    : entry;
}

/** The entry that holds an outside file, in the nearest folder that it shares with `folder`. */
function outsideArea(folder: string, file: string): string {
  return isUnder(file, folder) ? entryToward(folder, file) : outsideArea(folderOf(folder), file);
}

function outsideSection(graph: Graph, title: string, folder: string, ends: { file: string; weight: number }[]) {
  const areas = [...groupBy(ends, ({ file }) => outsideArea(folder, file))].map(([path, group]) => ({
    path,
    weight: group.reduce((sum, { weight }) => sum + weight, 0),
  }));
  return section(
    title,
    bestFirst(areas, ({ weight }) => weight),
    ({ path, weight }) => ({
      ...(graph.file(path) ? fileEntry(path) : folderEntry(graph, path)),
      label: path,
      detail: count(weight, 'use'),
    }),
  );
}

function boundarySections(graph: Graph, folder: string, tests: boolean): Section[] {
  if (folder === '') return [];
  const inside = filesUnder(graph, folder, tests);
  const outside = graph.files().filter((file) => !isUnder(file.path, folder) && (tests || !file.test));
  const leaving = inside.flatMap(({ path }) => linksOfFile(graph, path)).filter(({ to }) => !isUnder(to, folder));
  const entering = outside.flatMap(({ path }) => linksOfFile(graph, path)).filter(({ to }) => isUnder(to, folder));
  const used = leaving.map(({ to, weight }) => ({ file: to, weight }));
  const users = entering.map(({ from, weight }) => ({ file: from, weight }));
  return [...outsideSection(graph, 'Depends on', folder, used), ...outsideSection(graph, 'Used by', folder, users)];
}

function entryPoints(graph: Graph, folder: string): Section[] {
  const packages = graph.packages().filter((each) => each.folder === folder);
  const files = new Set(
    packages.flatMap(({ entries, executables }) => [
      ...entries.slice(0, entries.length > MOST_ENTRIES ? 1 : undefined),
      ...executables,
    ]),
  );
  const routes = graph.symbolsOfKind('route').filter(({ file }) => isUnder(file, folder) && !graph.file(file)?.test);
  return [...section('Entry points', [...files], fileEntry), ...section('Routes', routes, symbolEntry)];
}

function summaryOf(graph: Graph, folder: string, tests: boolean): string {
  const files = filesUnder(graph, folder, tests);
  const hidden = filesUnder(graph, folder, true).length - files.length;
  const languages = bestFirst(
    groupBy(files, (file) => file.language),
    ([, group]) => linesOf(group),
  ).map(([language]) => language);
  const extent = [count(files.length, 'file'), count(linesOf(files), 'line'), languages.slice(0, 4).join(', ')];
  return [...extent, hidden > 0 && `${count(hidden, 'test file')} hidden`].filter(Boolean).join(' · ');
}

/** A member hangs on its type, so that the two cluster. */
function linksBetween(graph: Graph, symbols: readonly CodeSymbol[]): Link[] {
  const ids = new Set(symbols.map(({ id }) => id));
  const drawnAs = (id: string | undefined): string | undefined =>
    id === undefined || ids.has(id) ? id : drawnAs(graph.symbol(id)?.parent);
  const edges = [...new Set(symbols.map(({ file }) => file))].flatMap((file) => graph.quickEdgesIn(file));
  const uses = edges.flatMap((edge) => {
    const [from, to] = [drawnAs(edge.from), drawnAs(edge.to)];
    return from !== undefined && to !== undefined ? [{ from, to, weight: 1 }] : [];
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
  const ranked = rankedUnder(graph, folder);
  const picture =
    place.view === 'symbols'
      ? symbolMap(graph, place, ranked)
      : {
          ...drawingOf(place, USUAL_AREAS, areas.map(areaNode), links),
          layout: 'flat' as const,
          caption: 'An arrow leads to what is depended on.',
        };
  return {
    ...picture,
    subject: { ...folderEntry(graph, folder), detail: summaryOf(graph, folder, place.tests) },
    trail: trailTo(graph, folder),
    sections: [
      ...section('Most central symbols', ranked.slice(0, KEY_SYMBOLS), describedRow),
      ...entryPoints(graph, folder),
      ...section('Contents', areas, areaRow),
      ...boundarySections(graph, folder, place.tests),
    ],
    notes: areas.length === 0 ? ['No source file is indexed here.'] : [],
  };
}
