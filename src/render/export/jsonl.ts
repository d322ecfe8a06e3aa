import type { Graph } from '../../model/graph.js';
import { graphRecords } from '../../query/export/records.js';

export function* jsonLines(graph: Graph, notes: string[]): Generator<string> {
  for (const record of graphRecords(graph, notes)) yield `${JSON.stringify(record)}\n`;
}
