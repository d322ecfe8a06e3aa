import * as z from 'zod';
import { UsageError } from '../../model/errors.js';
import { groupBy } from '../../model/groups.js';
import { bestFirst, compareText, sumBy } from '../../query/collections.js';
import { searchNotes } from '../../render/answers/search.js';
import type { CodeMatch, SearchRequest, SearchResult } from '../../search/index.js';
import { filledText, text } from '../shared/adapter.js';
import type { CallContext } from '../tool-set.js';
import { JS, PYTHON, type Dialect } from './languages.js';
import { fileFilter, type SearchPlace } from './places.js';

export const searchInput = z.object({
  queries: z
    .array(filledText)
    .min(1)
    .max(100)
    .describe('esquery selectors for JS and TS; tree-sitter queries for Python'),
  dir: text.describe('A folder or one file; the default is the working directory').optional(),
  lang: text.describe('js or python').optional(),
  exclude: z.array(text).describe('Globs').optional(),
  profile: z
    .enum(['all', 'production'])
    .describe('production leaves out tests, stories, mocks and fixtures')
    .optional(),
  limit: z.int().min(1).optional(),
  context: z.int().min(0).describe('Lines around each match').optional(),
  showAst: z.boolean().optional(),
  outputMode: z.enum(['matches', 'files', 'count']).optional(),
  compact: z.boolean().describe('Leaves out full source, trees and context').optional(),
  plugins: z.array(text).describe('"ast-search-python" adds Python files').optional(),
});

type Input = z.output<typeof searchInput>;

interface Run {
  query: string;
  dialect: Dialect;
  result: SearchResult;
}

const NOTHING: SearchResult = {
  status: 'searched',
  forms: [],
  matches: [],
  filesSearched: 0,
  unread: [],
  templates: [],
  refused: [],
  notes: [],
};

/** A query must be valid in one of the dialects, and is run in all in which it is. An unknown node type matches nothing. */
async function runQuery(
  place: SearchPlace,
  request: SearchRequest,
  dialects: readonly Dialect[],
  context: CallContext,
): Promise<Run[]> {
  const { searchCode } = await import('../../search/index.js');
  const runs: Run[] = [];
  const faults = new Map<Dialect, UsageError>();
  for (const dialect of dialects) {
    try {
      const detail = { ...request.detail, savedOffsets: dialect === JS ? ('utf16' as const) : ('bytes' as const) };
      const result = await searchCode(place.project, { ...request, ...dialect, detail }, context);
      if (result.status === 'searched') runs.push({ query: request.query, dialect, result });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      faults.set(dialect, error);
    }
  }
  if (runs.length > 0) return runs;
  const meant = faults.has(PYTHON) && (!faults.has(JS) || /^\s*[(;]/.test(request.query)) ? PYTHON : JS;
  if (meant === PYTHON) {
    // Tree-sitter compiles no part of such a query.
    const cause = /has no node type .*/.exec(faults.get(PYTHON)!.message)?.[0];
    if (cause === undefined) throw faults.get(PYTHON);
    const notes = [`${request.query} matches nothing: Python ${cause}`];
    return [{ query: request.query, dialect: PYTHON, result: { ...NOTHING, notes } }];
  }
  const { query, notes } = await (await import('../../search/trees.js')).lenientSelector(request.query);
  if (notes.length === 0) throw faults.get(JS);
  const lenient = await runQuery(place, { ...request, query }, [JS], context);
  return lenient.map(({ result, dialect }) => ({
    query: request.query,
    dialect,
    result: { ...result, notes: [...notes, ...result.notes] },
  }));
}

function matchRow(match: CodeMatch, { query, dialect }: Run, place: SearchPlace, args: Input): object {
  const { line, col, fullSource, captures, tree, before, after } = match;
  const source = fullSource?.split('\n', 1)[0]!.trimEnd() ?? match.source;
  return {
    file: place.spell(match.file),
    line,
    col: col - 1,
    ...match.savedOffsets,
    offsetEncoding: dialect === JS ? 'utf16' : 'bytes',
    source,
    source_full: fullSource === source ? undefined : fullSource,
    astSubtree: tree,
    captures: Object.keys(captures).length > 0 ? captures : undefined,
    query: args.queries.length > 1 ? query : undefined,
    contextBefore: before,
    contextAfter: after,
  };
}

export async function search(
  args: Input,
  place: SearchPlace,
  dialects: readonly Dialect[],
  context: CallContext,
): Promise<object> {
  const start = performance.now();
  const { queries, outputMode = 'matches', limit = Infinity } = args;
  const keep = fileFilter(place.inside, args.exclude ?? [], args.profile === 'production');
  const isFull = outputMode === 'matches' && !args.compact;
  const detail = isFull ? { fullSource: true, tree: args.showAst, context: args.context } : {};
  const runs: Run[] = [];
  for (const query of queries) runs.push(...(await runQuery(place, { query, keep, detail }, dialects, context)));

  const found = runs.flatMap((run) => run.result.matches.map((match) => ({ match, run })));
  found.sort((a, b) => compareText(a.match.file, b.match.file));
  const counts = [...groupBy(found, ({ match }) => match.file)].map(([file, own]) => ({
    file: place.spell(file),
    count: own.length,
  }));
  const notes = [...new Set(runs.flatMap(({ result }) => [...searchNotes(result), ...result.notes]))];
  const filesSearched = Array.from(groupBy(runs, ({ dialect }) => dialect).values(), (own) =>
    Math.max(...own.map(({ result }) => result.filesSearched)),
  );
  const meta = (matchCount: number, available: number) => ({
    matchCount,
    filesSearched: sumBy(filesSearched, Number),
    wallMs: Math.round(performance.now() - start),
    queries,
    truncated: available > limit || runs.some(({ result }) => result.stopped),
    notes: notes.length > 0 ? notes : undefined,
  });

  if (outputMode === 'matches') {
    const matches = found.slice(0, limit).map(({ match, run }) => matchRow(match, run, place, args));
    return { matches, _meta: meta(matches.length, found.length) };
  }
  if (outputMode === 'files') {
    const files = counts.slice(0, limit).map(({ file }) => file);
    return { files, _meta: meta(files.length, counts.length) };
  }
  return { files: bestFirst(counts, ({ count }) => count).slice(0, limit), _meta: meta(found.length, counts.length) };
}
