import type { Graph } from '../model/graph.js';
import { pathFilter } from '../query/paths.js';
import { chooseLanguage, grammarOf, type Grammar } from './grammars.js';
import type { UnreadFile } from './types.js';
import type { SearchFile } from './workers/protocol.js';

export interface Scope {
  lang?: string;
  path?: string;
  /** A further test that a file's path must pass. */
  keep?: (file: string) => boolean;
}

/** The indexed files in a scope, and those that the index had to skip there. */
export function filesInScope(graph: Graph, scope: Scope): { files: SearchFile[]; skipped: UnreadFile[] } {
  const choice = scope.lang === undefined ? undefined : chooseLanguage(scope.lang);
  const isUnderPath = pathFilter(graph, scope.path);
  const isWanted = (file: string, grammar: Grammar | undefined): boolean =>
    isUnderPath(file) &&
    (scope.keep?.(file) ?? true) &&
    (!choice || (grammar !== undefined && choice.grammars.includes(grammar))) &&
    (choice?.endings?.some((ending) => file.endsWith(ending)) ?? true);
  const files = graph.files().flatMap(({ path, lines, problem, valuesHidden }): SearchFile[] => {
    const grammar = grammarOf(path);
    if (!grammar || !isWanted(path, grammar)) return [];
    const text = valuesHidden && graph.lines(path).join('\n');
    return [{ path, grammar, lines, suspect: problem !== undefined, text }];
  });
  const skipped = graph.status().skipped.filter(({ path }) => isWanted(path, grammarOf(path)));
  return { files, skipped: skipped.map(({ path, reason }) => ({ file: path, reason })) };
}
