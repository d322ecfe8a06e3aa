/** What all scenes are made of. */
import path from 'node:path';
import type { Graph } from '../../model/graph.js';
import { baseName, folderOf } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { compareText, uniqueBy } from '../../query/collections.js';
import { packageNames } from '../../query/export/areas.js';
import { backboneOf, linksAmong, mergeLinks, type Link } from '../../query/export/links.js';
import { shortNameOf } from '../../query/export/surroundings.js';
import { ownerOf } from '../../query/hierarchy.js';
import { rankSymbols } from '../../query/rank.js';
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
  return { id, kind, label: oneLine(shortNameOf(symbol), 120), detail: `${file}:${line}` };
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
export function quotesOf(graph: Graph, places: readonly { file: string; line: number }[]): Row['quotes'] {
  return uniqueBy(places, ({ line }) => line)
    .filter(({ file }) => graph.file(file))
    .slice(0, MOST_QUOTES)
    .map(({ file, line }) => ({ line, text: oneLine(graph.lines(file)[line - 1] ?? '', 200) }));
}

/** One section, or none if it would be empty. */
export function section<Thing>(title: string, things: readonly Thing[], rowOf: (thing: Thing) => Row): Section[] {
  return things.length === 0 ? [] : [{ title, rows: things.slice(0, MOST_ROWS).map(rowOf), total: things.length }];
}

/** Cuts the nodes, which come best first, to the user's filters and to the limit. */
export function drawingOf(
  place: Place,
  usualLimit: number,
  all: readonly SceneNode[],
  links: readonly Link[],
): Drawing {
  const distinct = uniqueBy(all, (node) => node.id);
  const wanted = distinct.filter((node) => node.isFocus || !place.hide.includes(node.kind));
  const nodes = wanted.slice(0, place.limit ?? usualLimit);
  const among = mergeLinks(linksAmong(links, new Set(nodes.map((node) => node.id))));
  const strong = new Set(backboneOf(among));
  return {
    nodes,
    // Alike nodes are drawn together when their links are listed together.
    links: among
      .sort((a, b) => compareText(a.label ?? '', b.label ?? ''))
      .map((link) => (strong.has(link) ? link : { ...link, isWeak: true })),
    total: wanted.length,
    kinds: [...new Set(distinct.map((node) => node.kind))],
  };
}
