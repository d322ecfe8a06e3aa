import type { ShownItem } from '../model/api.js';
import type { Graph } from '../model/graph.js';
import { uniqueBy } from '../query/collections.js';
import { gapsOf } from '../query/completeness/gaps.js';
import type { Mention } from '../query/completeness/mentions.js';
import { resolveSymbol } from '../query/naming/resolve-symbol.js';
import type { NotFound } from '../query/naming/resolve-symbol.js';
import { showSymbol, textFileNamed } from '../query/read/show.js';
import type { Shown } from '../query/read/show.js';
import { gapNotes } from '../render/parts/notes.js';
import { renderShown } from '../render/answers/show.js';
import { askFor, defineTool, mentionItem, notFoundNote, symbolItem } from './define.js';
import type { Draft } from './define.js';

export const showTool = defineTool({
  name: 'show',
  description:
    'Source of declarations, files or file:10-40, many at once. POST /users/42 gives its way from page to tables.',
  parameters: {
    symbols: { type: 'array', items: { type: 'string' } },
    body: { type: 'boolean', description: 'false: signatures only' },
  },
  required: ['symbols'],
  answer: (project, { symbols, body = true }, options) =>
    askFor(project, (graph) => show(graph, symbols, body), options),
});

function show(graph: Graph, names: readonly string[], withBody: boolean): Draft<ShownItem> {
  const shown = [...new Set(names)].map((name) => {
    const named = resolveSymbol(graph, name);
    const found = (named.status === 'unknown' && /[./]/.test(name) && textFileNamed(graph, name)) || named;
    return found.status === 'found' ? showSymbol(graph, found, withBody) : found;
  });
  const results = uniqueBy(shown, (result) => ('status' in result ? result : identityOf(result)));
  const gaps = results.flatMap((result) =>
    'status' in result ? gapsOf(graph, undefined, [result.name]) : (result.uses?.completeness.gaps ?? []),
  );
  return {
    render: (budget) => renderShown(results, budget),
    items: results.flatMap((result) => ('status' in result ? [] : itemsOf(result))),
    mentions: results.flatMap(mentionsIn).map(mentionItem),
    notes: gaps.flatMap((some) => gapNotes(some, 1)),
    said: results.flatMap((result) => ('status' in result ? [notFoundNote(result)] : [])),
  };
}

function mentionsIn(result: Shown | NotFound): Mention[] {
  if ('status' in result) return result.status === 'unknown' ? result.mentions : [];
  return [...(result.found.mentions ?? []), ...(result.uses?.completeness.mentions ?? [])];
}

/** Equal for two ways to name one thing. */
function identityOf({ found, declarations }: Shown): string {
  const isParticular = declarations.some(({ isRange, requests }) => isRange || requests.length > 0);
  return isParticular ? found.name : declarations.map(({ symbol }) => symbol.id).join();
}

function itemsOf({ declarations, uses, implementations }: Shown): ShownItem[] {
  return declarations.map(({ symbol, source, requests }) => ({
    ...symbolItem(symbol),
    steps: requests[0]?.steps ?? symbol.steps,
    visibility: symbol.visibility,
    doc: symbol.doc,
    overloads: symbol.overloads,
    decorators: symbol.decorators,
    source: source?.lines.join('\n'),
    callers: uses?.uses.filter((use) => use.relation !== 'implementation').length,
    implementations: implementations.length,
    complete: uses?.completeness.complete,
  }));
}
