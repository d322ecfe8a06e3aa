import { UsageError } from '../../model/errors.js';
import type { Graph } from '../../model/graph.js';
import { baseName } from '../../model/paths.js';
import type { Project, WorkOptions } from '../../model/project.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { bestFirst } from '../../query/collections.js';
import { fileRanks } from '../../query/export/areas.js';
import { inTurns } from '../../query/export/links.js';
import { findSymbols } from '../../query/find.js';
import { foldersOf } from '../../query/paths.js';
import { resolveSymbol } from '../../query/resolve-symbol.js';
import { renderNotFound } from '../../render/not-found.js';
import { count } from '../../render/text.js';
import type { Place } from '../place.js';
import type { Entry, Scene } from '../scene.js';
import { changesScene } from './changes.js';
import { fileScene } from './file.js';
import { folderScene } from './folder.js';
import { fileEntry, folderEntry, symbolEntry } from './parts.js';
import { pathScene } from './path.js';
import { symbolScene } from './symbol.js';

const MOST_HITS = 20;
const MOST_PATH_HITS = 4;

/** An id names one overload; any other name, all of them. */
function symbolsNamed(graph: Graph, name: string): readonly CodeSymbol[] {
  const exact = graph.symbol(name);
  if (exact) return [exact];
  const found = resolveSymbol(graph, name);
  if (found.status !== 'found') throw new UsageError(renderNotFound(found, 400));
  return found.symbols;
}

function sceneOf(graph: Graph, place: Place): Scene {
  if (foldersOf(graph).has(place.at)) return folderScene(graph, place.at, place);
  const symbols = symbolsNamed(graph, place.at);
  if (place.to !== undefined) return pathScene(graph, symbols, symbolsNamed(graph, place.to), place);
  return symbols[0]!.kind === 'file' ? fileScene(graph, symbols[0]!, place) : symbolScene(graph, symbols, place);
}

function withIndexNotes(graph: Graph, scene: Scene): Scene {
  const { skipped, notes } = graph.status();
  const skips = skipped.length > 0 ? [`${count(skipped.length, 'file')} skipped: trigpoint stats says why.`] : [];
  return { ...scene, faults: [...skips, ...notes] };
}

export async function askScene(project: Project, place: Place, options: WorkOptions): Promise<Scene> {
  const { result, notes } =
    place.view === 'changes'
      ? await changesScene(project, place, options)
      : await project.ask((graph) => withIndexNotes(graph, sceneOf(graph, place)), options);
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
  const ranks = fileRanks(graph);
  const rankOf = ({ id }: Entry): number => ranks.get(id) ?? 0;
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
