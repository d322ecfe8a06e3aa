import type { Stats } from '../../model/api.js';
import type { Graph } from '../../model/graph.js';
import { compareText } from '../collections.js';
import { unparsedLanguages } from '../map/unparsed.js';
import { PossibleCalls } from './possible.js';
import { allSymbols } from './records.js';

/** The most frequent first. */
function tally<Thing>(things: Iterable<Thing>, keyOf: (thing: Thing) => string): Record<string, number> {
  const counts = new Map<string, number>();
  for (const thing of things) {
    const key = keyOf(thing);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return Object.fromEntries([...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0])));
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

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
  const symbolsByKind = tally(allSymbols(graph), (symbol) => symbol.kind);
  const { location, skipped, notes } = graph.status();
  return {
    root: graph.root,
    location,
    files: files.length,
    lines: sum(files.map((file) => file.lines)),
    filesByLanguage: tally(files, (file) => file.language),
    unparsedByLanguage: unparsedLanguages(graph),
    symbols: sum(Object.values(symbolsByKind)),
    symbolsByKind,
    edges: sum(Object.values(edgesByConfidence)),
    edgesByConfidence,
    unresolvedCalls,
    skipped: [...skipped],
    partlyRead: files.flatMap(({ path, problem }) => (problem === undefined ? [] : [{ path, reason: problem }])),
    notes: [...notes],
  };
}
