/** How specter-tree names the handler of a route. */
import type { Graph, RouteMatch } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { handlerAmong } from '../../model/symbols.js';
import { splitList } from '../shared/declarations.js';

export const METHODS = ['GET', 'POST', 'PUT', 'DELETE', 'PATCH', 'OPTIONS', 'HEAD'] as const;

/** The text of the last argument of the call that declares a route. */
function lastArgument(graph: Graph, { file, line, endLine, name }: CodeSymbol): string | undefined {
  const source = graph
    .lines(file)
    .slice(line - 1, endLine)
    .join('\n');
  const call = new RegExp(String.raw`\.${/^\w*/.exec(name)![0]}\s*\(`, 'i').exec(source);
  return call ? splitList(source.slice(call.index + call[0].length), ',', 'code').items.at(-1) : undefined;
}

function handlerName(graph: Graph, { route, steps, framework }: RouteMatch): string {
  const handler = handlerAmong(steps);
  if (handler === undefined) return route.name;
  if (framework === 'next') return METHODS.find((method) => method === handler.label) ?? 'default';
  return (handler.label === '(anonymous)' && lastArgument(graph, route)) || handler.label;
}

/** Where each method is an export of one file, they are named together. */
export function handlerText(graph: Graph, matches: readonly RouteMatch[]): string {
  const names = matches.map((match) => handlerName(graph, match));
  return METHODS.filter((method) => names.includes(method)).join('|') || names[0]!;
}
