/** `find` with the kind `unused`. */
import type { SymbolItem } from '../model/api.js';
import type { Graph } from '../model/graph.js';
import type { Scope } from '../query/places.js';
import { unusedOf } from '../query/find/unused.js';
import { completenessNotes } from '../render/parts/completeness.js';
import { renderUnused } from '../render/answers/unused.js';
import { symbolItem } from './define.js';
import type { Draft } from './define.js';

export function unusedDraft(graph: Graph, query: string, scope: Scope, offset?: number): Draft<SymbolItem> {
  const unused = unusedOf(graph, scope, query === '*' ? '' : query);
  return {
    render: (budget) => renderUnused(unused, budget, offset),
    items: unused.symbols.map(symbolItem),
    offset,
    complete: unused.completeness.complete,
    notes: completenessNotes(unused.completeness),
  };
}
