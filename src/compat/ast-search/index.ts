import path from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../model/errors.js';
import { adapt, text } from '../shared/adapter.js';
import { relativePath } from '../shared/paths.js';
import { textResult, type CallContext, type ServedTool, type ToolResult, type ToolSet } from '../tool-set.js';
import { dialectNamed, JS, PYTHON, PYTHON_PLUGIN } from './languages.js';
import { baseFolder, placeOf } from './places.js';
import { search, searchInput } from './search.js';

const { lang, plugins } = searchInput.shape;

const json = (value: object): ToolResult => textResult(JSON.stringify(value, null, 2));

/** What one server remembers between calls. */
interface Memory {
  /** No plugin is ever loaded: naming this one only turns on the Python that is built in. */
  includesPython: boolean;
  /** The projects that `dir` has opened, whose files `show_ast` may read too. */
  roots: string[];
}

function notePlugins(memory: Memory, named: readonly string[] = []): void {
  memory.includesPython ||= named.includes(PYTHON_PLUGIN);
}

function searchTool(memory: Memory, excluded: readonly string[]): ServedTool {
  return adapt({
    name: 'search',
    description: 'Find code by its syntax, with AST selectors such as call[callee.name="useEffect"] or CatchClause.',
    input: searchInput,
    async answer(args, context) {
      notePlugins(memory, args.plugins);
      const chosen = args.lang ? [dialectNamed(args.lang)] : undefined;
      const place = await placeOf(args.dir, context);
      if (!memory.roots.includes(place.project.root)) memory.roots.push(place.project.root);
      const dialects = chosen ?? (memory.includesPython || /\.py[iw]?$/.test(place.inside) ? [JS, PYTHON] : [JS]);
      return json(await search({ ...args, exclude: [...(args.exclude ?? []), ...excluded] }, place, dialects, context));
    },
  });
}

function validateTool(memory: Memory): ServedTool {
  return adapt({
    name: 'validate_query',
    description: 'Check a query without running it, and explain a selector in plain words.',
    input: z.object({ query: text, lang, plugins }),
    async answer(args) {
      notePlugins(memory, args.plugins);
      const { checkQuery } = await import('../../search/trees.js');
      try {
        const dialect = dialectNamed(args.lang || JS.lang);
        const explanation = await checkQuery(args.query, dialect.form, dialect.lang);
        const hint = 'All its node types and fields exist. show_ast prints the tree of a snippet to compare it with.';
        return json({ valid: true, lang: dialect.lang, ...(explanation === undefined ? { hint } : { explanation }) });
      } catch (error) {
        if (error instanceof UsageError) return json({ valid: false, error: error.message });
        throw error;
      }
    },
  });
}

async function locate(file: string, memory: Memory, context: CallContext): Promise<[root: string, file: string]> {
  const current = await context.projects.current().catch(() => undefined);
  const absolute = path.resolve(baseFolder(current), file);
  for (const root of [...(current ? [current.root] : []), ...memory.roots]) {
    const inside = relativePath(root, absolute);
    if (inside !== undefined) return [root, inside];
  }
  throw new UsageError(
    `${file} is outside the root and every folder searched so far. Search its folder first, or pass its code.`,
  );
}

function showTool(memory: Memory): ServedTool {
  return adapt({
    name: 'show_ast',
    description: 'Print the syntax tree of a snippet or a file, to write a query from.',
    input: z.object({
      code: z.string().max(1_000_000).optional(),
      file: text.optional(),
      lines: text.describe('N or N-M').optional(),
      lang,
      plugins,
    }),
    async answer({ code, file, lines, ...args }, context) {
      notePlugins(memory, args.plugins);
      if (!file && code === undefined) throw new UsageError('Give either "code" or "file".');
      const { treeOfFile, treeOfText } = await import('../../search/trees.js');
      const request = { lines: lines || undefined, ...(args.lang ? dialectNamed(args.lang) : !file && JS) };
      const { tree, problem } = file
        ? await treeOfFile(...(await locate(file, memory, context)), request, context)
        : await treeOfText(code!, '', request, context);
      if (problem && tree === '') throw new UsageError(`The code has a ${problem}.`);
      return textResult(tree);
    },
  });
}

export const astSearchSet: ToolSet = {
  name: 'ast-search',
  start({ env, memory: kept }) {
    const memory = (kept['ast-search'] ??= { includesPython: false, roots: [] }) as Memory;
    const excluded = env.AST_SEARCH_EXCLUDE?.split(',') ?? [];
    return { tools: [searchTool(memory, excluded), validateTool(memory), showTool(memory)] };
  },
};
