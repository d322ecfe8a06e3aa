import path from 'node:path';
import picomatch from 'picomatch';
import { UsageError } from '../model/errors.js';
import type { Graph } from '../model/graph.js';
import { baseName, folderOf, isUnder } from '../model/paths.js';
import { perRevision } from './collections.js';
import { nearest } from './naming/nearest.js';

/** A path as the index spells it, the root being the empty string; `undefined` when it leads out of the root. */
export function pathInRoot(root: string, written: string): string | undefined {
  const relative = path.relative(root, path.resolve(root, written.trim().replaceAll('\\', '/')));
  const spelled = relative.split(path.sep).join('/');
  return isUnder(spelled, '..') || path.isAbsolute(relative) ? undefined : spelled;
}

/** Like `pathInRoot`, but refuses a path outside the root. */
export function confinedPath(root: string, written: string): string {
  const inside = pathInRoot(root, written);
  if (inside === undefined) throw new UsageError(`"${written}" is outside the root. Give a path relative to the root.`);
  return inside;
}

/** Every folder that holds an indexed file, however deep. */
export const foldersOf = perRevision((graph): ReadonlySet<string> => {
  const folders = new Set(['']);
  for (const file of graph.sourcePaths()) {
    for (let folder = folderOf(file); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  }
  return folders;
});

/** A file such as package.json: it is no source file, but its keys are symbols. */
export function isSettingsFile(graph: Graph, file: string): boolean {
  return graph.file(file) === undefined && graph.symbolsIn(file).length > 0;
}

/** The indexed file at a path, or else those whose paths end with it. */
export function filesNamed(graph: Graph, written: string): string[] {
  const wanted = pathInRoot(graph.root, written);
  if (!wanted) return [];
  if (graph.file(wanted)) return [wanted];
  const ending = `/${wanted}`;
  return graph.sourcePaths().filter((file) => file.endsWith(ending) && graph.file(file));
}

function nearestPaths(graph: Graph, wanted: string): string[] {
  const paths = [...foldersOf(graph), ...graph.sourcePaths()].filter(Boolean);
  const names = nearest(baseName(wanted), new Set(paths.map(baseName)), 2);
  const namesakes = names.flatMap((name) => paths.filter((known) => baseName(known) === name));
  return [...new Set([...nearest(wanted, paths, 3), ...namesakes])].slice(0, 5);
}

/** Says why a path names nothing in the index, and what is near it. */
export function explainMissingPath(graph: Graph, wanted: string): string {
  const skipped = graph.status().skipped.find((file) => isUnder(wanted, file.path));
  if (skipped) return `${skipped.path} is not indexed: ${skipped.reason}.`;
  const near = nearestPaths(graph, wanted);
  return `No indexed file or folder matches "${wanted}".${near.length > 0 ? ` Nearest: ${near.join(', ')}` : ''}`;
}

/**
 * The test for a `path` argument: a file, a folder, a glob, or the last parts of a path (`driver/postgres`). Throws a
 * `UsageError` when it lies outside the root or matches no file, since an empty answer would mislead.
 */
export function pathFilter(graph: Graph, written: string | undefined): (file: string) => boolean {
  const wanted = confinedPath(graph.root, written ?? '');
  const isInside = (file: string) => isUnder(file, wanted);
  if (wanted === '' || graph.file(wanted) || graph.symbol(wanted) || foldersOf(graph).has(wanted)) return isInside;
  const matches = picomatch.scan(wanted).isGlob
    ? picomatch([wanted, `${wanted}/**`, `**/${wanted}`], { dot: true })
    : (file: string) => `/${file}/`.includes(`/${wanted}/`);
  if (isSettingsFile(graph, wanted)) return isInside;
  const isMatched =
    graph.textFiles().some((file) => matches(file)) || graph.symbolsOfKind('config').some(({ file }) => matches(file));
  if (!isMatched) throw new UsageError(explainMissingPath(graph, wanted));
  return (file) => matches(file);
}
