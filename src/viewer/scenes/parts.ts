/** What all scenes are made of. */
import path from 'node:path';
import type { Graph } from '../../model/graph.js';
import { baseName, folderOf } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { spansLine } from '../../model/symbols.js';
import { compareText, uniqueBy } from '../../query/collections.js';
import { packageNames } from '../../query/export/areas.js';
import { distinctionsOf } from '../../query/export/labels.js';
import { backboneOf, linksAmong, mergeLinks, type Arrow } from '../../query/export/arrows.js';
import { shortNameOf } from '../../query/export/surroundings.js';
import { ownerOf } from '../../query/hierarchy.js';
import { rankSymbols } from '../../query/map/rank.js';
import { oneLine } from '../../render/text.js';
import type { Place } from '../place.js';
import type { Drawing, Entry, Row, SceneNode, Section } from '../scene.js';

const MOST_ROWS = 300;
const MOST_QUOTES = 3;
/** File names that say nothing without their folder. */
const NAMED_BY_FOLDER = /^(?:index|mod|__init__|\+?page|route)\./;

export function symbolEntry(symbol: CodeSymbol): Entry {
  const { id, kind, file, line } = symbol;
  if (kind === 'file') return fileEntry(file);
  return { id, kind, label: oneLine(shortNameOf(symbol), 120), detail: `${file}:${line}`, line };
}

interface Spot {
  file: string;
  line: number;
  col?: number;
}

/** A symbol that leads to a spot in its code. A route has spots outside its own lines, which only the file shows. */
export function entryAt(symbol: CodeSymbol, spot: Spot | undefined): Entry {
  if (spot === undefined) return symbolEntry(symbol);
  const { file, line, col } = spot;
  const isInside = file === symbol.file && spansLine(symbol, line);
  return { ...symbolEntry(symbol), place: { at: isInside ? symbol.id : file, line, col } };
}

/** Gives each entry that looks like another what tells the two apart. */
function toldApart<Thing extends Entry>(entries: readonly Thing[], looksOf = (entry: Thing) => entry.label): Thing[] {
  const things = entries.map((entry) => ({
    label: looksOf(entry),
    file: entry.id.split('#', 1)[0]!,
    line: entry.line,
  }));
  const distinctions = distinctionsOf(things);
  return entries.map((entry, index) => ({ ...entry, distinction: distinctions.get(things[index]!) || undefined }));
}

/** A file, where its folder is shown before it. */
export function fileCrumb(file: string): Entry {
  return { id: file, kind: 'file', label: baseName(file), detail: folderOf(file) };
}

export function fileEntry(file: string): Entry {
  const entry = fileCrumb(file);
  return NAMED_BY_FOLDER.test(entry.label) ? { ...entry, label: file.split('/').slice(-2).join('/') } : entry;
}

export function folderEntry(graph: Graph, folder: string): Entry {
  const kind = packageNames(graph).has(folder) ? 'package' : 'folder';
  return { id: folder, kind, label: baseName(folder) || path.basename(graph.root) };
}

export function symbolNode(graph: Graph, symbol: CodeSymbol): SceneNode {
  const node = { ...symbolEntry(symbol), rank: rankSymbols(graph).scoreOf(symbol.id) };
  if (symbol.kind === 'file') return { ...node, detail: 'top level' };
  const owner = ownerOf(graph, symbol);
  return owner
    ? { ...node, name: oneLine(symbol.name, 120), detail: oneLine(owner.name, 120) }
    : { ...node, detail: fileEntry(symbol.file).label };
}

/** The folders above a path, from the root down. */
export function trailTo(graph: Graph, entry: string): Entry[] {
  return entry === '' ? [] : [...trailTo(graph, folderOf(entry)), folderEntry(graph, folderOf(entry))];
}

/** Only indexed code is quoted. */
export function quotesOf(graph: Graph, spots: readonly Spot[], around?: CodeSymbol): Row['quotes'] {
  return uniqueBy(spots, ({ line }) => line)
    .filter(({ file }) => graph.file(file))
    .slice(0, MOST_QUOTES)
    .map(({ file, line, col }) => ({
      line,
      text: oneLine(graph.lines(file)[line - 1] ?? '', 200),
      place: around ? entryAt(around, { file, line, col }).place : { at: file, line, col },
    }));
}

/** A symbol with the lines in which it uses something. Its name leads to the first. */
export function userRow(graph: Graph, symbol: CodeSymbol, spots: readonly Spot[]): Row {
  return { ...entryAt(symbol, spots[0]), quotes: quotesOf(graph, spots, symbol) };
}

/** One section, or none if it would be empty. */
export function section<Thing>(title: string, things: readonly Thing[], rowOf: (thing: Thing) => Row): Section[] {
  return things.length === 0
    ? []
    : [{ title, rows: toldApart(things.slice(0, MOST_ROWS).map(rowOf)), total: things.length }];
}

/** Cuts the nodes, which come best first, to the user's filters and to the limit. */
export function drawingOf(
  place: Pick<Place, 'hide' | 'limit'>,
  usualLimit: number,
  all: readonly SceneNode[],
  links: readonly Arrow[],
): Drawing {
  const distinct = uniqueBy(all, (node) => node.id);
  const wanted = distinct.filter((node) => node.isFocus || !place.hide.includes(node.kind));
  const nodes = wanted.slice(0, place.limit ?? usualLimit);
  const among = mergeLinks(linksAmong(links, new Set(nodes.map((node) => node.id))));
  const strong = new Set(backboneOf(among));
  return {
    nodes: toldApart(nodes, ({ label, name = label, detail, order }) => [name, detail, order].join('\0')),
    // Alike nodes are drawn together when their links are listed together.
    links: among
      .sort((a, b) => compareText(a.label ?? '', b.label ?? ''))
      .map((link) => (strong.has(link) ? link : { ...link, isWeak: true })),
    total: wanted.length,
    moreLimit: 2 * nodes.length,
    kinds: [...new Set(distinct.map((node) => node.kind))],
  };
}
