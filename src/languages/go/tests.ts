import type { Graph } from '../../model/graph.js';
import { folderOf } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';

/** The tests of a package load its files without an import, and run inside its `TestMain`. */
export function testsRunning({ kind, name, file }: CodeSymbol, graph: Graph): string[] | undefined {
  if (kind !== 'file' && name !== 'TestMain') return undefined;
  return graph.textFiles().filter((path) => path.endsWith('_test.go') && folderOf(path) === folderOf(file));
}
