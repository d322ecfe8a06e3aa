import * as z from 'zod';
import { Flag } from '../../model/facts.js';
import type { Graph, RouteMatch } from '../../model/graph.js';
import type { CodeSymbol, Step } from '../../model/symbols.js';
import { bestFirst, uniqueBy } from '../../query/collections.js';
import { flowsFrom } from '../../query/trace/flows.js';
import { filledText, text } from '../shared/adapter.js';
import { listBody, queryTool, type Body } from './define.js';
import { handlerText, METHODS } from './handlers.js';
import { absolutePath, fileAt, ofKind, placeRow, symbolsNamed } from './symbols.js';

const MOST_PATHS = 3;
/** Where a key that several files set is looked for first. */
const CONFIG_FILES = ['vite.config', 'drizzle.config', 'tsconfig.json', 'next.config', 'svelte.config'];
import { servingOfUrl } from '../../query/naming/requests.js';
import { mentionNotes } from '../../render/parts/completeness.js';
import { noRoute } from '../../render/parts/not-found.js';

/** The roles of the handler, of the components around a page, and of what only tests a URL. */
const NO_MIDDLEWARE = new Set(['handler', 'layout', 'slot', 'matcher']);

interface Hop {
  kind: 'symbol' | 'middleware' | 'route_handler' | 'call';
  name: string;
  file_path: string;
  line: number;
}

/** The routes of the first application that serves a URL, the one for GET first. */
function routesAt(graph: Graph, url: string, method?: string): { matches: RouteMatch[]; warnings: string[] } {
  const { routes, mentions } = servingOfUrl(graph, url, method);
  const all = bestFirst(routes, (match) => Number(match.method === 'GET'));
  const others = new Set(all.filter(({ app }) => app !== all[0]!.app).map(({ app }) => app || '.'));
  return {
    matches: all.filter(({ app }) => app === all[0]!.app),
    warnings: [
      ...(all.length === 0 ? [noRoute(url, mentions)] : []),
      ...mentionNotes({ mentions }),
      ...(others.size > 0 ? [`Other applications serve this path too: ${[...others].join(', ')}.`] : []),
    ],
  };
}

/** What runs for a URL without a route: in the outermost application, of those that run anything. */
function unroutedAt(graph: Graph, url: string, method?: string): Omit<RouteMatch, 'route'>[] {
  return bestFirst(graph.unroutedSteps(url, method), ({ app }) => -app.length).slice(0, 1);
}

function redirects({ role }: Step): boolean {
  return role === 'redirect' || role === 'rewrite';
}

function runsFirst(step: Step): boolean {
  return !redirects(step) && !NO_MIDDLEWARE.has(step.role);
}

function stepRow(graph: Graph, { label, file, line }: Step): Omit<Hop, 'kind'> {
  return { name: label, file_path: absolutePath(graph, file), line };
}

function traceMiddleware(graph: Graph, url: string, method?: string): Body {
  const { matches, warnings } = routesAt(graph, url, method);
  const serving = matches.length > 0 ? matches : unroutedAt(graph, url, method);
  const steps = uniqueBy(
    serving.flatMap((match) => match.steps.filter(runsFirst)),
    (step) => `${step.file}:${step.line} ${step.label}`,
  );
  return {
    traces: steps.map((step, order) => ({
      ...stepRow(graph, step),
      order,
      ...(step.conditional && { conditional: true }),
    })),
    _warnings: warnings,
    _meta: { framework: serving[0] ? serving[0].app || '.' : 'unknown' },
  };
}

function routeConfig(graph: Graph, url: string): Body | null {
  const { matches, warnings } = routesAt(graph, url);
  const [first] = matches;
  if (!first) return null;
  return {
    handler: handlerText(graph, matches),
    file_path: absolutePath(graph, first.route.file),
    guards: first.steps.filter(runsFirst).map(({ label }) => label),
    redirects: first.steps.filter(redirects).map(({ label }) => label),
    _warnings: warnings,
  };
}

function resolveConfig(graph: Graph, key: string): Body | null {
  const precedence = ({ file }: CodeSymbol): number => {
    const rank = CONFIG_FILES.findIndex((name) => file.startsWith(name));
    return rank === -1 ? -CONFIG_FILES.length - file.split('/').length : -rank;
  };
  const settings = graph
    .symbolsOfKind('config')
    .filter((symbol) => symbol.qualifiedName === key || symbol.name === key);
  const [setting] = bestFirst(settings, precedence);
  if (!setting) return null;
  const bare = (value: string): string => value.replace(/^(["'`])(.*)\1$/s, '$2');
  return {
    final_value: bare(setting.value ?? ''),
    chain: (setting.steps ?? []).map(({ file, line, label }) => ({
      source: `${absolutePath(graph, file)}:${line}`,
      value: bare(label),
    })),
    _meta: {},
  };
}

/** The chains that go on from some first hops, which count toward the depth and are never cut. */
function continued(graph: Graph, hops: Hop[], last: CodeSymbol | undefined, maxDepth: number): Hop[][] {
  const flows = last && hops.length < maxDepth ? flowsFrom(graph, last, maxDepth - hops.length) : [];
  const chains = flows.map((flow) => [
    ...hops,
    ...flow.map(({ to }): Hop => ({ kind: 'call', ...placeRow(graph, to) })),
  ]);
  return chains.length > 0 ? chains : [hops];
}

const flowInput = z
  .object({
    symbol_name: filledText.optional(),
    file_path: filledText.optional(),
    route_path: filledText.optional(),
    class_name: text.optional(),
    max_depth: z.int().min(1).max(4).default(3),
  })
  .refine((args) => [args.symbol_name, args.file_path, args.route_path].filter(Boolean).length === 1, {
    path: ['symbol_name'],
    error: 'give exactly one of symbol_name, file_path and route_path',
  });

function chainsOf(graph: Graph, args: z.output<typeof flowInput>): Hop[][][] {
  if (args.route_path !== undefined) {
    return routesAt(graph, args.route_path).matches.map(({ route, steps }) => {
      const running = steps.filter((step) => runsFirst(step) || step.role === 'handler');
      const hops = running.map((step): Hop => ({
        kind: runsFirst(step) ? 'middleware' : 'route_handler',
        ...stepRow(graph, step),
      }));
      const handler = graph.symbol(running.at(-1)?.symbol ?? '') ?? route;
      return continued(graph, hops, handler, args.max_depth);
    });
  }
  const fromSymbol = (symbol: CodeSymbol) =>
    continued(graph, [{ kind: 'symbol', ...placeRow(graph, symbol) }], symbol, args.max_depth);
  if (args.symbol_name !== undefined)
    return symbolsNamed(graph, args.symbol_name, args.class_name || undefined).map(fromSymbol);
  const topLevel = ofKind(graph.symbolsIn(fileAt(graph, args.file_path!).file)).filter(
    ({ parent }) => parent === undefined,
  );
  const exportedFirst = bestFirst(topLevel, ({ flags }) => flags & Flag.Exported).map(fromSymbol);
  return bestFirst(exportedFirst, ([longest]) => Number(longest!.length > 1));
}

function startWarnings(graph: Graph, { route_path, file_path }: z.output<typeof flowInput>): string[] {
  if (route_path !== undefined) return routesAt(graph, route_path).warnings;
  return file_path === undefined ? [] : fileAt(graph, file_path).warnings;
}

function explainFlow(graph: Graph, args: z.output<typeof flowInput>): Body {
  const byStart = chainsOf(graph, args);
  const chains = [...byStart.map(([first]) => first!), ...byStart.flatMap((own) => own.slice(1))];
  const paths = chains.map((hops) => ({ summary: hops.map(({ name }) => name).join(' -> '), hops }));
  const body = listBody('paths', paths, MOST_PATHS);
  return { ...body, _warnings: [...(body._warnings ?? []), ...startWarnings(graph, args)] };
}

export const flowTools = [
  queryTool(
    {
      name: 'trace_middleware',
      description: 'The middleware and guards that run for a URL path, in order.',
      input: z.object({ route_path: filledText, method: z.enum(METHODS).optional() }),
    },
    (graph, args) => traceMiddleware(graph, args.route_path, args.method),
  ),
  queryTool(
    {
      name: 'get_route_config',
      description: 'The handler that serves a URL path, with its guards and redirects.',
      input: z.object({ url_path: filledText }),
    },
    (graph, args) => routeConfig(graph, args.url_path),
  ),
  queryTool(
    {
      name: 'resolve_config',
      description: 'The final value of a dotted configuration key, and the places that set it.',
      input: z.object({ config_key: filledText }),
      aliases: { key: 'config_key' },
    },
    (graph, args) => resolveConfig(graph, args.config_key),
  ),
  queryTool(
    {
      name: 'explain_flow',
      description: 'The main chains of calls from a symbol, a file or a route. Give exactly one of the three.',
      input: flowInput,
    },
    explainFlow,
  ),
];
