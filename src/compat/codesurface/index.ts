import * as z from 'zod';
import { checkChoice } from '../../tools/arguments.js';
import { adapt, ask, text, withNotes } from '../shared/adapter.js';
import { stringFlag } from '../shared/paths.js';
import { type CallContext, type ServedTool, type ToolResult, type ToolSet } from '../tool-set.js';
import { describeChanges, snapshotOf, type Snapshot } from './changes.js';
import { getClass, getSignature, getStats, search } from './questions.js';
import { MEMBER_TYPES } from './records.js';
import { Surface, type SurfaceSettings } from './surface.js';

const LANGUAGES = ['cpp', 'csharp', 'go', 'java', 'python', 'rust', 'typescript'];

const filter = {
  file_path: text.describe('Only this file or folder').optional(),
  include_tests: z.boolean().default(false),
};

function toolsFor(settings: SurfaceSettings): ServedTool[] {
  /** By root, the files at the first question or the latest `reindex`. The index itself is always current. */
  const snapshots = new Map<string, Snapshot>();

  const tool = <Schema extends z.ZodType>(
    name: string,
    description: string,
    input: Schema,
    question: (surface: Surface, args: z.output<Schema>) => string,
  ): ServedTool => {
    const answer = async (args: z.output<Schema>, context: CallContext): Promise<ToolResult> => {
      const asked = await ask(context, (graph) => {
        const surface = new Surface(graph, settings);
        if (!snapshots.has(graph.root)) snapshots.set(graph.root, snapshotOf(surface));
        return question(surface, args);
      });
      return withNotes(asked);
    };
    return adapt({ name, description, input, answer });
  };

  const reindex = async (_args: object, context: CallContext): Promise<ToolResult> => {
    const start = performance.now();
    const { result, notes } = await ask(context, (graph) => {
      const surface = new Surface(graph, settings);
      const now = snapshotOf(surface);
      const report = describeChanges(surface, snapshots.get(graph.root) ?? now, now, performance.now() - start);
      return { root: graph.root, now, report };
    });
    snapshots.set(result.root, result.now);
    return withNotes({ result: result.report, notes });
  };

  const member_type = text.describe(MEMBER_TYPES.join(', ')).optional();
  return [
    tool(
      'search',
      "Search the project's public API by keywords: types, methods, properties, fields and events.",
      z.object({ query: text, n_results: z.int().default(5), member_type, ...filter }),
      search,
    ),
    tool(
      'get_signature',
      'The signature and docs of a member, by its name or full name.',
      z.object({ name: text, ...filter }),
      getSignature,
    ),
    tool('get_class', 'All public members of a type.', z.object({ class_name: text, ...filter }), getClass),
    tool('get_stats', 'How many files and records the index holds, by type and namespace.', z.object({}), getStats),
    adapt({
      name: 'reindex',
      description: 'Report which files have changed. Never needed: every answer reflects the latest writes.',
      input: z.object({}),
      answer: reindex,
    }),
  ];
}

export const codesurfaceSet: ToolSet = {
  name: 'codesurface',
  flags: [
    { syntax: '--project <path>', description: 'the same as --root' },
    { syntax: '--language <name>', description: `only one of: ${LANGUAGES.join(', ')}` },
  ],
  ignoresUnknownFlags: true,
  start(settings) {
    const language = stringFlag(settings, 'language');
    const exclude = (settings.flags.exclude as string[] | undefined) ?? [];
    return {
      tools: toolsFor({ language: language && checkChoice('language', LANGUAGES, language), exclude }),
      root: stringFlag(settings, 'project'),
    };
  },
};
