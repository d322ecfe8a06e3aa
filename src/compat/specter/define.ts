import { randomUUID } from 'node:crypto';
import type * as z from 'zod';
import { messageOf } from '../../model/errors.js';
import type { Graph } from '../../model/graph.js';
import { adapt, ask, InvalidArguments, type Adapter } from '../shared/adapter.js';
import { errorResult, textResult, type ServedTool, type ToolResult } from '../tool-set.js';

/** A result before its `_meta` is complete. */
export interface Body {
  _meta?: { count?: number; framework?: string };
  _warnings?: string[];
  [field: string]: unknown;
}

type Head<Schema extends z.ZodType> = Pick<Adapter<Schema>, 'name' | 'description' | 'input' | 'aliases'>;

function fail(error: unknown, milliseconds: number): ToolResult {
  const cause =
    error instanceof InvalidArguments
      ? { code: 'VALIDATION_ERROR', message: `Validation error: ${error.message}` }
      : { code: 'TOOL_ERROR', message: messageOf(error) };
  return errorResult(JSON.stringify({ success: false, error: cause, _meta: { query_ms: Math.round(milliseconds) } }));
}

export function commandTool<Schema extends z.ZodType>(
  head: Head<Schema>,
  run: (...args: Parameters<Adapter<Schema>['answer']>) => Promise<object | null>,
): ServedTool {
  return adapt({
    hasOneBlock: true,
    ...head,
    fail,
    answer: async (...args) => textResult(JSON.stringify(await run(...args))),
  });
}

/** A tool that asks the graph. A body that has a `_meta` gets the timing added to it. */
export function queryTool<Schema extends z.ZodType>(
  head: Head<Schema>,
  question: (graph: Graph, args: z.output<Schema>) => Body | null,
): ServedTool {
  return commandTool(head, async (args, context) => {
    const start = performance.now();
    const { result, notes } = await ask(context, (graph) => question(graph, args));
    if (result === null) return null;
    const { _meta, _warnings = [], ...fields } = result;
    const warnings = [..._warnings, ...notes];
    return {
      ...fields,
      ...(warnings.length > 0 && { _warnings: warnings }),
      ...(_meta && {
        _meta: { ..._meta, query_ms: Math.round(performance.now() - start), correlationId: randomUUID() },
      }),
    };
  });
}

/** A list that was cut says so. */
export function listBody(field: string, rows: readonly object[], limit = Infinity, notes: string[] = []): Body {
  const shown = rows.slice(0, limit);
  const warnings = rows.length > limit ? [`Showing ${limit} of ${rows.length}.`] : [];
  return { [field]: shown, _warnings: [...warnings, ...notes], _meta: { count: shown.length } };
}
