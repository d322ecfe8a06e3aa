import { languageOf } from '../languages/index.js';
import type { Graph, SkippedFile } from '../model/graph.js';
import { folderOf, isUnder } from '../model/paths.js';
import type { CodeSymbol } from '../model/symbols.js';
import { perRevision } from './collections.js';
import { isDerived } from './uses.js';

/** What the index could not see, and an answer may therefore miss. */
export interface Gaps {
  skipped: SkippedFile[];
  partlyRead: SkippedFile[];
  /** Faults of configuration and of the cache folder. */
  faults: string[];
}

const partlyReadFiles = perRevision((graph) =>
  graph.files().flatMap(({ path, problem }) => (problem === undefined ? [] : [{ path, reason: problem }])),
);

/** With `words`, a partly read file counts only if its text holds one of them. */
export function gapsOf(
  graph: Graph,
  isRelevant: (file: string) => boolean = () => true,
  words?: readonly string[],
): Gaps {
  const { skipped, notes } = graph.status();
  const mentions = (file: string) =>
    !words || graph.lines(file).some((line) => words.some((word) => line.includes(word)));
  return {
    skipped: skipped.filter(({ path }) => isRelevant(path)),
    partlyRead: partlyReadFiles(graph).filter(({ path }) => isRelevant(path) && mentions(path)),
    faults: notes,
  };
}

/** The gaps that could hide a use of these symbols: no Go function is called from a skipped script. */
export function gapsAround(graph: Graph, symbols: readonly CodeSymbol[], byName = true): Gaps {
  const families = new Set(symbols.map((symbol) => (isDerived(symbol) ? undefined : graph.file(symbol.file)?.family)));
  const mayUse = (file: string) => {
    const family = languageOf(file)?.id;
    return family === undefined || families.has(family) || families.has(undefined);
  };
  return gapsOf(graph, mayUse, byName ? symbols.map(({ name }) => name) : undefined);
}

export function hasGaps({ skipped, partlyRead }: Gaps): boolean {
  return skipped.length + partlyRead.length > 0;
}

/** The faults that may concern these files. One that starts with the path of a configuration concerns its folder. */
export function faultsAround({ faults }: Gaps, files: readonly string[]): string[] {
  return faults.filter((fault) => {
    const folder = folderOf(fault.split(/[\s:]/, 1)[0]!);
    return files.some((file) => isUnder(file, folder));
  });
}
