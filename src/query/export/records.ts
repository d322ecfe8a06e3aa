import type { GraphRecord } from '../../model/api.js';
import type { Graph } from '../../model/graph.js';
import { DERIVED_KINDS, type CodeSymbol, type Edge } from '../../model/symbols.js';
import { compareText } from '../collections.js';
import { PossibleCalls } from './possible.js';

function compareEdges(a: Edge, b: Edge): number {
  return (
    a.line - b.line ||
    a.col - b.col ||
    compareText(a.kind, b.kind) ||
    compareText(a.to, b.to) ||
    compareText(a.from, b.from)
  );
}

function symbolRecord({ id, name, kind, file, line, endLine }: CodeSymbol): GraphRecord {
  return { type: 'symbol', id, name, kind, file, line, endLine };
}

function externalRecord(edge: Edge): GraphRecord {
  const name = edge.to.slice(edge.to.indexOf('#') + 1);
  return { type: 'symbol', id: edge.to, name, kind: 'external', package: edge.package };
}

function edgeRecord({ kind, from, to, name, file, line, col, confidence }: Edge): GraphRecord {
  return { type: 'edge', kind, from, to, name, file, line, col, confidence };
}

/** Every symbol of the repository once: file by file in source order, then the derived ones by id. */
export function* allSymbols(graph: Graph): Generator<CodeSymbol> {
  const derived = new Map(DERIVED_KINDS.flatMap((kind) => graph.symbolsOfKind(kind)).map((each) => [each.id, each]));
  for (const { path } of graph.files()) {
    const own = graph.symbol(path);
    if (own !== undefined) yield own;
    for (const symbol of graph.symbolsIn(path)) {
      derived.delete(symbol.id);
      yield symbol;
    }
  }
  yield* [...derived.values()].sort((a, b) => compareText(a.id, b.id));
}

/** The symbols, then the edges by place. A symbol outside the repository comes just before the first edge to it. */
export function* graphRecords(graph: Graph, possible = new PossibleCalls(graph)): Generator<GraphRecord> {
  const written = new Set<string>();
  for (const symbol of allSymbols(graph)) {
    written.add(symbol.id);
    yield symbolRecord(symbol);
  }
  for (const file of graph.files()) {
    for (const edge of [...graph.edgesIn(file.path), ...possible.edgesIn(file)].sort(compareEdges)) {
      if (!written.has(edge.to)) {
        written.add(edge.to);
        const known = edge.package === undefined ? graph.symbol(edge.to) : undefined;
        yield known === undefined ? externalRecord(edge) : symbolRecord(known);
      }
      yield edgeRecord(edge);
    }
  }
}
