/** Routes as units of their own: the code that registers a handler does not run it, and a request does. */
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { spansLine } from '../../model/symbols.js';
import { perRevision } from '../collections.js';
import { categoryOfFile } from '../category.js';

const inlineRoutesByFile = perRevision((graph) => {
  const isInline = ({ file, steps = [] }: CodeSymbol) =>
    steps.some((step) => step.role === 'handler' && step.symbol === undefined && step.file === file);
  const routes = graph.symbolsOfKind('route').filter((route) => categoryOfFile(graph, route.file) !== 'test');
  return groupBy(routes.filter(isInline), ({ file }) => file);
});

/** The routes of a file, outside tests, whose handlers are written in place. */
export function inlineRoutesIn(graph: Graph, file: string): readonly CodeSymbol[] {
  return inlineRoutesByFile(graph).get(file) ?? [];
}

const inlineRoutesByLine = perRevision(() => new Map<string, Map<number, { route: CodeSymbol }[]>>());

export function routesAround(graph: Graph, { file, line }: Pick<Edge, 'file' | 'line'>): CodeSymbol[] {
  const known = inlineRoutesByLine(graph);
  if (!known.has(file)) {
    const lines = inlineRoutesIn(graph, file).flatMap((route) =>
      Array.from({ length: route.endLine - route.line + 1 }, (_, index) => ({ route, line: route.line + index })),
    );
    known.set(
      file,
      groupBy(lines, (one) => one.line),
    );
  }
  return (known.get(file)!.get(line) ?? []).map(({ route }) => route);
}

/** Whether `user` only hands the use on to these routes. What makes a middleware, as `cors()` does, runs at once. */
export function onlyRegisters(user: CodeSymbol, edge: Edge, routes: readonly CodeSymbol[]): boolean {
  const steps = routes.flatMap((route) => route.steps ?? []);
  const isStep = steps.some(({ symbol, label }) => symbol === edge.to || label.includes(`${edge.name}(`));
  if (isStep) return edge.kind !== 'call';
  return routes.some(({ file, line }) => file === user.file && spansLine(user, line));
}

/** Takes a route's handler out of some code. `head` is its registration up to the end of the path. */
export function withoutHandler(code: string, head: string): { rest: string; handler: string } | undefined {
  const [before, after, ...others] = code.split(head);
  if (after === undefined || others.length > 0) return undefined;
  const lines = after.split('\n');
  const indent = head.search(/\S/);
  const next = lines.findIndex((line, index) => index > 0 && line.search(/\S/) <= indent);
  const end = next < 0 ? lines.length : next + Number(/^\s*[})]/.test(lines[next]!));
  return { rest: [before + head, ...lines.slice(end)].join('\n'), handler: lines.slice(0, end).join('\n') };
}
