import type { Stats } from '../../model/api.js';
import type { Graph } from '../../model/graph.js';
import { countBy, sumBy } from '../collections.js';
import { unparsedLanguages } from '../map/unparsed.js';
import { PossibleCalls } from './possible.js';
import { allSymbols } from './records.js';

export function statsOf(graph: Graph): Stats {
  const files = graph.files();
  const possible = new PossibleCalls(graph);
  const edgesByConfidence = { exact: 0, inferred: 0, possible: 0 };
  const unresolvedCalls = { open: 0, unbound: 0 };
  for (const file of files) {
    for (const edge of graph.edgesIn(file.path)) edgesByConfidence[edge.confidence]++;
    edgesByConfidence.possible += possible.edgesIn(file).length;
    for (const use of graph.unresolvedIn(file.path)) if (use.kind === 'call') unresolvedCalls[use.outcome]++;
  }
  const symbolsByKind = countBy(allSymbols(graph), (symbol) => symbol.kind);
  const { location, skipped, notes } = graph.status();
  return {
    root: graph.root,
    location,
    files: files.length,
    lines: sumBy(files, (file) => file.lines),
    filesByLanguage: countBy(files, (file) => file.language),
    unparsedByLanguage: unparsedLanguages(graph),
    symbols: sumBy(Object.values(symbolsByKind), Number),
    symbolsByKind,
    edges: sumBy(Object.values(edgesByConfidence), Number),
    edgesByConfidence,
    unresolvedCalls,
    skipped: [...skipped],
    partlyRead: files.flatMap(({ path, problem }) => (problem === undefined ? [] : [{ path, reason: problem }])),
    notes: [...notes],
  };
}
