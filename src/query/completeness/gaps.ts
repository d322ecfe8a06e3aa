import type { Graph, SkippedFile } from '../../model/graph.js';

/** What the index could not see, and an answer may therefore miss. */
export interface Gaps {
  skipped: SkippedFile[];
  partlyRead: SkippedFile[];
  /** Faults of configuration and of the cache folder. */
  faults: string[];
}

const CUT_SHORT = 'too large or tangled to find all its routes, requests and events';

/** Of all files. With `words`, a file that can be searched counts only if its text holds one of them. */
export function gapsOf(
  graph: Graph,
  isRelevant: (file: string) => boolean = () => true,
  words?: readonly string[],
): Gaps {
  const { skipped, notes } = graph.status();
  const files = words?.flatMap((word) => graph.filesWithText(word)) ?? graph.sourcePaths();
  const isRuledOut = (path: string) => words && !files.includes(path) && graph.textFiles().includes(path);
  return {
    skipped: skipped.filter(({ path }) => isRelevant(path) && !isRuledOut(path)),
    partlyRead: [
      ...cutShortFiles(graph).filter(({ path }) => isRelevant(path)),
      ...partlyReadAmong(graph, files.filter(isRelevant)),
    ],
    faults: notes,
  };
}

/** Of these files alone. */
export function gapsIn(graph: Graph, files: readonly string[]): Gaps {
  return { skipped: [], partlyRead: partlyReadAmong(graph, files), faults: [] };
}

/** Those in which frameworks gave up before the end. */
export function cutShortFiles(graph: Graph): SkippedFile[] {
  return graph.status().cutShort.map((path) => ({ path, reason: CUT_SHORT }));
}

export function partlyReadAmong(graph: Graph, files: readonly string[]): SkippedFile[] {
  return [...new Set(files)].flatMap((path) => {
    const reason = graph.file(path)?.problem;
    return reason === undefined ? [] : [{ path, reason }];
  });
}
