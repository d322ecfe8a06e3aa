import type { ExportOptions, GraphRecord } from '../../model/api.js';
import { UsageError } from '../../model/errors.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { MAX_CANDIDATES, PossibleCalls } from '../../query/export/possible.js';
import { rankedOwnFirst } from '../../query/map/central.js';
import { graphRecords } from '../../query/export/records.js';
import { rankSymbols } from '../../query/map/rank.js';
import { fits, mostThatFit } from '../budget.js';

function described(graph: Graph, { id, name, kind, file, line, endLine, signature }: CodeSymbol): object {
  return { id, name, kind, file, line, endLine, signature, rank: Number(rankSymbols(graph).scoreOf(id).toFixed(4)) };
}

function entryOf(graph: Graph, { type, ...fields }: GraphRecord): object {
  const symbol = type === 'symbol' && 'id' in fields && graph.symbol(fields.id);
  return symbol ? described(graph, symbol) : fields;
}

function* recordsOf(graph: Graph, notes: string[]): Generator<GraphRecord> {
  const possible = new PossibleCalls(graph);
  yield* graphRecords(graph, possible);
  if (possible.overCap === 0) return;
  notes.push(
    `Calls left out because the receiver's type is unknown and over ${MAX_CANDIDATES} members have the name: ${possible.overCap}.`,
  );
}

export function* jsonLines(graph: Graph, notes: string[]): Generator<string> {
  for (const record of recordsOf(graph, notes)) yield `${JSON.stringify(record)}\n`;
}

function* wholeGraph(graph: Graph, notes: string[]): Generator<string> {
  yield `{"packages":${JSON.stringify(graph.packages())}`;
  for (const type of ['symbol', 'edge']) {
    yield `,\n"${type}s":[`;
    let separator = '\n';
    // Symbols of dependencies turn up between the edges, so each list takes a pass of its own.
    for (const record of recordsOf(graph, type === 'edge' ? notes : [])) {
      if (record.type !== type) continue;
      yield separator + JSON.stringify(entryOf(graph, record));
      separator = ',\n';
    }
    yield '\n]';
  }
  yield '}\n';
}

function rankedPart(graph: Graph, budget: number): string {
  const symbols = rankedOwnFirst(graph);
  const text = mostThatFit(budget, symbols.length, (shown) => {
    const best = symbols.slice(0, shown).map((symbol) => described(graph, symbol));
    return `${JSON.stringify({ symbols: best, omitted: symbols.length - shown })}\n`;
  });
  if (!fits(text, budget)) throw new UsageError(`A budget of ${budget} holds no JSON document. Give a larger one.`);
  return text;
}

/** The whole graph as one document; with a budget, only the best-ranked symbols. */
export function jsonDocument(graph: Graph, { budget }: ExportOptions, notes: string[]): Iterable<string> {
  return budget === undefined ? wholeGraph(graph, notes) : [rankedPart(graph, budget)];
}
