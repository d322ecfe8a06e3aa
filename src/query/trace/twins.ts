/** Declarations of which a platform or build configuration picks one. A link names one of them, and stands for all. */
import type { BuiltFile } from '../../model/conventions.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isImport } from '../../model/links.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { conventionsOf } from '../conventions.js';
import { ownerOf } from '../hierarchy.js';

/** The declarations that take this one's place in other builds, beyond those that `partsOf` gives. */
export function twinsOf(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  const family = graph.file(symbol.file)?.family;
  if (family === undefined || symbol.kind === 'file' || symbol.kind === 'test') return [];
  const namesakes = graph
    .declarationsNamed(symbol.name)
    .filter((other) => other.id !== symbol.id && other.kind === symbol.kind && plainKey(other) === plainKey(symbol));
  const isTwin = (other: CodeSymbol): boolean => {
    if (other.file === symbol.file) return isAlternative(graph, symbol) && isAlternative(graph, other);
    if (graph.file(other.file)?.family !== family) return false;
    return conventionsOf(graph, symbol.file).areTwins?.(symbol, other, graph) ?? false;
  };
  return namesakes.filter(isTwin);
}

/** A use cannot reach the twin if it is built only together with the declaration that it names. */
export function mayReachTwin(graph: Graph, edge: Edge, named: CodeSymbol, twin: CodeSymbol): boolean {
  const { file } = edge;
  if (named.file === twin.file) return true;
  if (file === named.file || isImport(edge)) return false;
  const built = (path: string): BuiltFile => ({ path, facts: graph.outlineOf(path) });
  return !conventionsOf(graph, file).areBuiltApart?.(built(file), built(twin.file), built(named.file));
}

/** The id without its file, and without the numbers that tell twins apart. */
function plainKey({ id, file }: CodeSymbol): string {
  return id.slice(file.length).replace(/~\d+/g, '');
}

function isAlternative(graph: Graph, symbol: CodeSymbol): boolean {
  let around: CodeSymbol | undefined = symbol;
  while (around && !(around.flags & Flag.Alternative)) around = ownerOf(graph, around);
  return around !== undefined;
}
