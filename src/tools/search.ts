import type { MatchItem } from '../model/api.js';
import { UsageError } from '../model/errors.js';
import type { WorkOptions } from '../model/project.js';
import { clipToBudget } from '../render/budget.js';
import { renderSample, renderSearch, searchNotes } from '../render/answers/search.js';
import type { CodeMatch } from '../search/index.js';
import type { trySample } from '../search/trees.js';
import { QUERY_FORMS } from '../search/types.js';
import { defineTool, notFoundDraft, type Draft } from './define.js';
import type { Tool } from './tool.js';

function matchItem({ file, line, col, endLine, symbol, source, captures }: CodeMatch): MatchItem {
  return { file, line, col, endLine, symbol: symbol?.id ?? file, source, captures };
}

async function sampleDraft(
  request: Parameters<typeof trySample>[0],
  budget: number,
  options?: WorkOptions,
): Promise<Draft<MatchItem>> {
  const result = await (await import('../search/trees.js')).trySample(request, options);
  const text = renderSample(result);
  // The tree comes with the error, since it shows how to mend the query.
  if (result.queryFault) throw new UsageError(clipToBudget(text, budget));
  const items = (result.matches ?? []).map((match) => matchItem({ ...match, file: '(sample)' }));
  return { render: () => text, items, notes: [], said: [text] };
}

const tool = defineTool({
  name: 'search',
  description:
    'Code by shape: $X.close($$$), esquery (Babel) or tree-sitter. refersTo takes a symbol; sample, a snippet to try.',
  parameters: {
    query: { type: 'string' },
    lang: { type: 'string' },
    path: { type: 'string' },
    refersTo: { type: 'string', description: 'symbol the match must resolve to' },
    sample: { type: 'string', description: 'snippet to try; shows its tree' },
    form: { type: 'string', enum: QUERY_FORMS },
    offset: { type: 'integer' },
  },
  required: [],
  async answer(project, { query = '', sample, offset = 0, budget, ...request }, options) {
    if (sample !== undefined) return sampleDraft({ ...request, query, sample }, budget, options);
    if (query === '')
      throw new UsageError('"query" is required, such as $X.close(). Give only "sample" to see its tree.');
    const { searchCode } = await import('../search/index.js');
    const result = await searchCode(project, { ...request, query }, options);
    if (result.status !== 'searched') return notFoundDraft(result, result.notes, offset);
    return {
      render: (room) => renderSearch(result, room, offset),
      items: result.matches.map(matchItem),
      offset,
      notes: [...searchNotes(result), ...result.notes],
    };
  },
});

/** Published as required, since a search needs it; a sample alone is still answered with its tree. */
export const searchTool: Tool = { ...tool, required: ['query'] };
