import type { ToolItems } from '../model/api.js';
import { UsageError } from '../model/errors.js';
import type { Graph } from '../model/graph.js';
import { SYMBOL_KINDS } from '../model/symbols.js';
import { findSymbols } from '../query/find/find.js';
import type { FindOptions, Hit } from '../query/find/find.js';
import { gapsOf } from '../query/completeness/gaps.js';
import { nearestSymbols } from '../query/naming/nearest-symbols.js';
import { pathFilter } from '../query/paths.js';
import { findText } from '../query/find/text/search.js';
import type { LineTest } from '../query/find/text/search.js';
import { renderHits } from '../render/answers/find.js';
import { DEFAULT_BUDGET } from '../render/budget.js';
import { gapNotes } from '../render/parts/notes.js';
import { placesInline } from '../render/parts/places.js';
import { clip, count, lines, someOf } from '../render/text.js';
import { checkChoice } from './arguments.js';
import { askFor, defineTool, symbolItem } from './define.js';
import type { Draft } from './define.js';
import { patternOf, textDraft } from './find-text.js';
import { unusedDraft } from './find-unused.js';

export const findTool = defineTool({
  name: 'find',
  description:
    'Declarations by name or doc words, or all of a kind (route, env, config, event, unused…). kind=text greps for a text, printed message or /regex/; /name/i maps a feature.',
  parameters: {
    query: { type: 'string' },
    kind: { type: 'string', description: 'class, function, route, env, config, event…' },
    path: { type: 'string' },
    tests: { type: 'boolean' },
    offset: { type: 'integer' },
  },
  required: [],
  async answer(project, { query = '', kind: writtenKind, path, tests, offset }, options) {
    const kind =
      writtenKind === undefined ? undefined : checkChoice('kind', [...SYMBOL_KINDS, 'text', 'unused'], writtenKind);
    if (query === '' && kind === 'text') throw new UsageError('Give the text or /pattern/ to search for as "query".');
    if (query === '' && kind === undefined && path === undefined) {
      throw new UsageError('Give a "query", or a "kind" to list.');
    }
    if (query.length > 500) throw new UsageError(`"query" has ${query.length} characters; the most is 500.`);
    if (kind === 'unused') return askFor(project, (graph) => unusedDraft(graph, query, { path }, offset), options);
    const pattern = kind === undefined || kind === 'text' ? await patternOf(query) : undefined;
    const args = { query, path, tests, offset, pattern };
    return askFor(
      project,
      (graph) =>
        kind === 'text'
          ? textDraft(graph, findText(graph, query, { ...args, anyCase: true }), args)
          : findNames(graph, { ...args, kind }),
      options,
    );
  },
});

function findNames(
  graph: Graph,
  args: FindOptions & { query: string; offset?: number; pattern?: LineTest },
): Draft<ToolItems['find']> {
  const { query, kind, path, offset } = args;
  const hits = findSymbols(graph, query, args);
  const best = hits[0]?.match;
  const isGuess = best === undefined || best === 'someWords' || best === 'words' || best === 'typo';
  const text = isGuess && kind === undefined && query.trim() !== '' ? findText(graph, query, args) : undefined;
  const inText = text?.hits ?? [];
  if (text && inText.length > 0 && (best === undefined || best === 'someWords' || args.pattern)) {
    return textDraft(graph, text, args, 'No name matches. ');
  }
  const miss = hits.length === 0 ? explainMiss(graph, query, args) : '';
  return {
    render: (budget) => miss || renderHits(hits, budget, offset),
    items: hits.map(({ symbol, match }) => ({ ...symbolItem(symbol), match })),
    offset,
    notes: [
      ...(inText.length > 0 ? [placesInline('As text (kind=text)', inText, DEFAULT_BUDGET, 3)] : []),
      ...(best === 'exact' || isGuess || kind !== undefined ? [] : undeclaredNotes(graph, query, hits)),
      ...(best === 'exact' ? [] : gapNotes(gapsOf(graph, pathFilter(graph, path), [query]))),
    ],
    said: miss ? [miss] : [],
  };
}

/** A word within several names is often that of a feature, whose templates and settings declare nothing. */
function undeclaredNotes(graph: Graph, query: string, hits: readonly Hit[]): string[] {
  const declaring = new Set(hits.map(({ file }) => file));
  const others = /^\w+$/.test(query) ? graph.filesWithText(query).filter((file) => !declaring.has(file)) : [];
  return others.length > 0 ? [`In the text of ${count(others.length, 'more file')}: find /${query}/i.`] : [];
}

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
