import { messageOf } from '../../model/errors.js';
import type { Graph } from '../../model/graph.js';
import type { Asked } from '../../model/project.js';
import { adapt, ask, InvalidArguments, jsonSchemaOf } from '../shared/adapter.js';
import { nearestTsconfigFolder, stringFlag } from '../shared/paths.js';
import { errorResult, textResult, type CallContext, type ToolResult, type ToolSet } from '../tool-set.js';
import { details } from './details.js';
import { entrypoints, lookup } from './lookup.js';
import { overview } from './overview.js';
import { input, output, type Input, type Outcome } from './schema.js';
import { tour } from './tour.js';
import { trace } from './trace.js';

const AUDIT =
  'Every fact comes from the files as they are now, and every edge from resolving a name, not from its spelling.';

async function perform({ request, question }: Input, legacy: boolean, context: CallContext): Promise<Asked<Outcome>> {
  const askFor = (outcome: (graph: Graph) => Outcome): Promise<Asked<Outcome>> => ask(context, outcome);
  switch (request.type) {
    case 'lookup':
      return askFor((graph) => lookup(graph, { ...request, legacy }));
    case 'entrypoints':
      return askFor((graph) => entrypoints(graph, { ...request, legacy }));
    case 'trace':
      return askFor((graph) => trace(graph, { ...request, legacy }));
    case 'details':
      return askFor((graph) => details(graph, { ...request, legacy }));
    case 'overview':
      return askFor((graph) => overview(graph, { ...request, legacy }));
    case 'tour':
      return askFor((graph) => tour(graph, { ...request, legacy }, question));
    case 'escape': {
      const { reason, nextStep } = request;
      return {
        result: { result: { skipped: true, reason, nextStep }, next: { action: 'outside', reason } },
        notes: [],
      };
    }
  }
}

/** Version 0.16 sends its draft as a string, and reads JSON text. The output schema demands structured content of both. */
async function answer(args: Input, context: CallContext): Promise<ToolResult> {
  const legacy = typeof args.draft === 'string';
  const { result: outcome, notes } = await perform(args, legacy, context);
  const { next } = outcome;
  const audit = [
    args.request.type === 'escape' ? 'The graph was not asked.' : AUDIT,
    ...(outcome.notes ?? []),
    ...notes,
  ].join(' ');
  const result = { type: args.request.type, ...outcome.result, ...(legacy && { next, guide: audit }) };
  const { content } = legacy ? textResult(JSON.stringify({ result })) : { content: [] };
  return { content, structuredContent: { audit, next, result } };
}

function fail(error: unknown): ToolResult {
  if (error instanceof InvalidArguments) return errorResult(JSON.stringify(error.issues));
  return errorResult(`${error instanceof Error ? error.name : 'Error'}: ${messageOf(error)}`);
}

const tool = adapt({
  name: 'inspect_typescript_graph',
  description:
    "Answer a question about the project's code from its resolved graph, before reading files. Use tour for how " +
    'something works, lookup for where it is, trace for what it calls or who calls it, and details for its shape. ' +
    'A handle is an id from an earlier result, or a name such as Store.save.',
  input,
  answer,
  fail,
});

export const ttscSet: ToolSet = {
  name: 'ttsc',
  flags: [
    { syntax: '--cwd <dir>', description: 'the same as --root' },
    { syntax: '--tsconfig <path>', description: 'has no effect: each file is read under its own tsconfig' },
  ],
  start: (settings) => ({
    tools: [{ ...tool, outputSchema: jsonSchemaOf(output) }],
    root: stringFlag(settings, 'cwd') ?? nearestTsconfigFolder(settings),
  }),
};
