import type { Graph } from '../../model/graph.js';
import { baseName } from '../../model/paths.js';
import type { Project, WorkOptions } from '../../model/project.js';
import { bestFirst, inTurns } from '../../query/collections.js';
import { findSymbols } from '../../query/find/find.js';
import { foldersOf } from '../../query/paths.js';
import { rankSymbols } from '../../query/map/rank.js';
import { resolveSymbol, type Resolution } from '../../query/naming/resolve-symbol.js';
import type { Place } from '../place.js';
import type { Entry, Scene } from '../scene.js';
import { changesScene } from './changes.js';
import { choicesScene } from './choices.js';
import { fileScene } from './file.js';
import { folderScene } from './folder.js';
import { fileEntry, folderEntry, symbolEntry } from './parts.js';
import { pathScene } from './path.js';
import { requestScene } from './request.js';
import { requestsScene } from './requests.js';
import { symbolScene } from './symbol.js';

const MOST_HITS = 20;
const MOST_PATH_HITS = 4;

/** An id names one overload; any other name, all of them. */
function resolved(graph: Graph, name: string): Resolution {
  const exact = graph.symbol(name);
  return exact ? { status: 'found', name, symbols: [exact], others: [] } : resolveSymbol(graph, name);
}

function sceneOf(graph: Graph, place: Place): Scene {
  if (foldersOf(graph).has(place.at)) {
    return (place.view === 'requests' ? requestsScene : folderScene)(graph, place.at, place);
  }
  const start = resolved(graph, place.at);
  if (start.status !== 'found') return choicesScene(graph, start, place, 'at');
  const { symbols } = start;
  if (place.to !== undefined) {
    const end = resolved(graph, place.to);
    return end.status === 'found'
      ? pathScene(graph, symbols, end.symbols, place)
      : choicesScene(graph, end, place, 'to');
  }
  if (symbols[0]!.kind === 'file') return fileScene(graph, symbols[0]!, place);
  if (symbols[0]!.kind !== 'route') return symbolScene(graph, symbols, place);
  // Of the routes that serve a URL, one with a wildcard mostly just hands it on.
  const plainFirst = bestFirst(symbols, ({ name }) => Number(!name.includes('*')));
  return requestScene(graph, plainFirst, place);
}

export async function askScene(project: Project, place: Place, options: WorkOptions): Promise<Scene> {
  const { result, notes } =
    place.view === 'changes'
      ? await changesScene(project, place, options)
      : await project.ask((graph) => ({ ...sceneOf(graph, place), faults: graph.status().notes }), options);
  return { ...result, notes: [...new Set([...result.notes, ...notes])] };
}

/** Folders and files whose name starts with the text, or whose path holds it if it has a slash. */
function pathsLike(graph: Graph, text: string): Entry[] {
  const wanted = text.toLowerCase();
  const isLike = (path: string): boolean =>
    wanted.includes('/') ? path.toLowerCase().includes(wanted) : baseName(path).toLowerCase().startsWith(wanted);
  const folders = [...foldersOf(graph)]
    .filter(isLike)
    .map((folder) => ({ ...folderEntry(graph, folder), detail: folder }));
  const files = graph
    .files()
    .flatMap(({ path, test }) => (isLike(path) && (!test || /[./]/.test(text)) ? [fileEntry(path)] : []));
  const rankOf = ({ id }: Entry): number => rankSymbols(graph).scoreOfFile(id);
  return inTurns(
    bestFirst(folders, ({ id }) => -id.length),
    bestFirst(files, rankOf),
  );
}

export function search(graph: Graph, text: string): Entry[] {
  if (text.trim() === '') return [];
  const paths = pathsLike(graph, text.trim());
  const symbols = findSymbols(graph, text).filter(({ symbol }) => symbol.kind !== 'file');
  const best = symbols.slice(0, MOST_HITS).map(({ symbol }) => symbolEntry(symbol));
  if (text.includes('/')) return [...paths, ...best].slice(0, MOST_HITS);
  return [...best.slice(0, 6), ...paths.slice(0, MOST_PATH_HITS), ...best.slice(6)].slice(0, MOST_HITS);
}
