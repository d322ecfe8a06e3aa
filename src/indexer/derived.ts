import type { Graph, RouteMatch } from '../model/graph.js';
import type { ModuleHost } from '../model/language.js';
import type { FileLinks } from '../model/links.js';
import type { CodeSymbol, Edge } from '../model/symbols.js';
import type { Resolver } from '../resolve/index.js';
import type { SourceFile } from '../resolve/source.js';

/** One state of the index, as frameworks see it. What they `read` or `probe` is watched. */
export interface DerivedSource extends Pick<ModuleHost, 'root' | 'files' | 'read' | 'probe'> {
  /** Without derived symbols and without the compiler's answers. */
  graph: Graph;
  /** What `linkFile` found, for the files where it found anything, sorted by path. */
  findings: ReadonlyMap<string, unknown>;
}

/** What frameworks add to the graph. */
export interface Derived {
  symbols: readonly CodeSymbol[];
  edges: readonly Edge[];
  matchRoutes(url: string, method?: string): RouteMatch[];
}

/** Resolves a file. The findings must be JSON; they are stored with the links, and made again when those are. */
export function linkFile(resolver: Resolver, file: SourceFile): { links: FileLinks; findings?: unknown } {
  return { links: resolver.resolveFile(file.path) };
}

/** Runs when a question first needs its result, and again after any change. */
export function derive(_source: DerivedSource): Derived {
  return { symbols: [], edges: [], matchRoutes: () => [] };
}
