/** In `const Page = lazy(() => import('./page'))`, the constant stands for the default export of that file. */
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { spansLine } from '../../model/symbols.js';
import { symbolsById } from '../hierarchy.js';
import type { WayNode } from './walk.js';

function defaultExportsOf(graph: Graph, file: string): readonly string[] {
  return graph.exportsOf(file).find(({ name }) => name === 'default')?.symbols ?? [];
}

function isValue({ kind, parent }: CodeSymbol): boolean {
  return parent === undefined && (kind === 'constant' || kind === 'variable');
}

function holds(symbol: CodeSymbol, { kind, line }: Edge): boolean {
  return isValue(symbol) && kind === 'import' && spansLine(symbol, line);
}

export function loadedBy(graph: Graph, symbol: CodeSymbol): WayNode[] {
  return (isValue(symbol) && graph.file(symbol.file) ? graph.quickEdgesIn(symbol.file) : [])
    .filter((edge) => holds(symbol, edge) && graph.file(edge.to))
    .flatMap((place) => symbolsById(graph, defaultExportsOf(graph, place.to)).map((one) => ({ symbol: one, place })));
}

export function loadersOf(graph: Graph, { id, file, parent }: CodeSymbol): WayNode[] {
  const own = parent === undefined && graph.file(file) && graph.symbol(file);
  if (!own || !defaultExportsOf(graph, file).includes(id)) return [];
  return graph
    .edgesTo(own)
    .flatMap((place) =>
      graph.symbolsIn(place.file).flatMap((symbol) => (holds(symbol, place) ? [{ symbol, place }] : [])),
    );
}
