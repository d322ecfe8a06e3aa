import type { Graph } from '../model/graph.js';
import { pathFilter } from '../query/paths.js';
import { chooseLanguage, grammarOf, grammarOfDialect, isSearchable, type Grammar } from './grammars.js';
import type { UnreadFile } from './types.js';
import type { SearchFile } from './workers/protocol.js';

export interface Scope {
  lang?: string;
  path?: string;
  /** A further test that a file's path must pass. */
  keep?: (file: string) => boolean;
}

interface ScopeFiles {
  files: SearchFile[];
  /** Those that the index had to skip. */
  skipped: UnreadFile[];
  /** Those whose code cannot be searched, with the grammar of the code around them. */
  templates: SearchFile[];
}

export function filesInScope(graph: Graph, scope: Scope): ScopeFiles {
  const choice = scope.lang === undefined ? undefined : chooseLanguage(scope.lang);
  const isUnderPath = pathFilter(graph, scope.path);
  const isWanted = (file: string, grammar: Grammar | undefined): boolean =>
    isUnderPath(file) &&
    (scope.keep?.(file) ?? true) &&
    (!choice || (grammar !== undefined && choice.grammars.includes(grammar))) &&
    (choice?.endings?.some((ending) => file.endsWith(ending)) ?? true);
  // The path of a script or a template does not tell its grammar.
  const mayBeWanted = (file: string): boolean =>
    grammarOf(file) ? isWanted(file, grammarOf(file)) : isUnderPath(file);
  const files: SearchFile[] = [];
  const templates: SearchFile[] = [];
  for (const { path, dialect, lines, problem, valuesHidden } of graph.filesWhere(mayBeWanted)) {
    const grammar = grammarOfDialect(dialect);
    if (!grammar || !isWanted(path, grammar)) continue;
    const text = valuesHidden && graph.lines(path).join('\n');
    (isSearchable(dialect) ? files : templates).push({ path, grammar, lines, suspect: problem !== undefined, text });
  }
  const skipped = graph
    .status()
    .skipped.filter(({ path }) => isWanted(path, grammarOf(path)) || (path.endsWith('/') && isUnderPath(path)));
  return { files, templates, skipped: skipped.map(({ path, reason }) => ({ file: path, reason })) };
}
