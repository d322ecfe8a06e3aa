import { UsageError } from '../model/errors.js';
import type { Graph } from '../model/graph.js';
import { SYMBOL_KINDS } from '../model/symbols.js';
import { findSymbols } from '../query/find.js';
import type { FindOptions } from '../query/find.js';
import { gapsOf } from '../query/completeness/gaps.js';
import { nearestSymbols } from '../query/nearest-symbols.js';
import { pathFilter } from '../query/paths.js';
import { renderHits } from '../render/find.js';
import { gapNotes } from '../render/notes.js';
import { clip, lines, someOf } from '../render/text.js';
import { checkChoice } from './arguments.js';
import { defineTool, symbolItem } from './define.js';

export const findTool = defineTool({
  name: 'find',
  description:
    'Find declarations by name, Type.member, prefix, camel humps, typo or words of their doc. Gives signatures and line ranges. An empty query lists a kind.',
  parameters: {
    query: { type: 'string' },
    kind: { type: 'string', description: 'function, method, class, interface, route, env, config, event, test…' },
    path: { type: 'string' },
    tests: { type: 'boolean' },
    offset: { type: 'integer' },
  },
  required: [],
  async answer(project, { query = '', kind: writtenKind, path, tests, offset }, options) {
    const kind = writtenKind === undefined ? undefined : checkChoice('kind', SYMBOL_KINDS, writtenKind);
    if (query === '' && kind === undefined && path === undefined) {
      throw new UsageError('Give a "query", or a "kind" to list.');
    }
    if (query.length > 500) throw new UsageError(`"query" has ${query.length} characters; the most is 500.`);
    const { result, notes } = await project.ask((graph) => {
      const hits = findSymbols(graph, query, { kind, path, tests });
      const isSure = hits[0]?.match === 'exact';
      return {
        hits,
        miss: hits.length === 0 ? explainMiss(graph, query, { kind, path, tests }) : '',
        gapNotes: isSure ? [] : gapNotes(gapsOf(graph, pathFilter(graph, path), [query])),
      };
    }, options);
    return {
      render: (budget) => result.miss || renderHits(result.hits, budget, offset),
      items: result.hits.map(({ symbol, match }) => ({ ...symbolItem(symbol), match })),
      offset,
      notes: [...notes, ...result.gapNotes],
      said: result.miss ? [result.miss] : [],
    };
  },
});

function explainMiss(graph: Graph, query: string, { kind, path, tests }: FindOptions): string {
  const where = path === undefined ? '' : ` in ${path}`;
  if (query === '') return `No ${kind ?? 'symbol'} found${where}.`;
  const isNarrowed = kind !== undefined || path !== undefined || tests === false;
  const elsewhere = isNarrowed ? findSymbols(graph, query).map((hit) => hit.symbol) : [];
  const offered = elsewhere.length > 0 ? elsewhere : nearestSymbols(graph, query);
  const title = elsewhere.length > 0 ? 'Without the filters' : 'Nearest';
  return lines(
    `No ${kind ?? 'symbol'}${where} matches ${JSON.stringify(clip(query, 120))}.`,
    offered.length > 0 &&
      `${title}: ${someOf(
        offered.map((symbol) => `${symbol.id} (${symbol.kind})`),
        4,
      )}`,
  );
}
