/** The requests of tests that no edge shows: a test's client is often a fixture, of which nothing is known. */
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { isSameFamily } from '../conventions.js';
import { symbolAt } from '../naming/candidates.js';
import type { Reached } from './reach.js';

const VERBS = 'get|post|put|patch|delete|head|options';
const VISITS = 'goto|visit';
/** The verb that is called with it, a computed start, and the path. */
const URL_LITERAL = new RegExp(
  String.raw`(?:\.(${VERBS}|${VISITS})\(\s*)?f?["'\x60](\$?\{[^{}\n]*\})?(/[^"'\x60\s]*)["'\x60]`,
  'gi',
);
const COMPUTED_REQUEST = new RegExp(
  String.raw`(?:\.(?:${VERBS}|request|inject)|\bfetch)\(\s*(?![\s"'\x60]|f["'])`,
  'g',
);
const PLACEHOLDER = /\$?\{[^{}]*\}|%[sd]/g;

/** Each match in a file, with the line where it starts. */
function matchesIn(graph: Graph, file: string, pattern: RegExp): { groups: RegExpExecArray; line: number }[] {
  const lines = graph.lines(file);
  let [line, lineEnd] = [0, 0];
  return Array.from(lines.join('\n').matchAll(pattern), (groups) => {
    while (lineEnd <= groups.index) lineEnd += lines[line++]!.length + 1;
    return { groups, line };
  });
}

/** The lines of a file whose requests are linked to a route. */
function linkedLines(graph: Graph, file: string): Set<number> {
  const requests = graph
    .quickEdgesIn(file)
    .filter(({ kind, to }) => kind === 'call' && graph.symbol(to)?.kind === 'route');
  return new Set(requests.map(({ line }) => line));
}

/** Whether a test file sends requests, and it is known of each where it goes. */
export function hasOnlyKnownRequests(graph: Graph, file: string): boolean {
  const linked = linkedLines(graph, file);
  return linked.size > 0 && matchesIn(graph, file, COMPUTED_REQUEST).every(({ line }) => linked.has(line));
}

/** The code of tests that spells a URL of these routes. Without a verb, or with a computed start, it is only possible. */
export function requestsTo(graph: Graph, routes: readonly Reached[]): Reached[] {
  if (routes.length === 0) return [];
  const routeOf = routeFinder(graph, routes);
  return graph.files().flatMap(({ path, test }) => {
    const literals = test ? matchesIn(graph, path, URL_LITERAL) : [];
    return literals.flatMap(({ groups: [, verb, start, url], line }): Reached[] => {
      const via = verb || url !== '/' ? routeOf(url!, methodOf(verb), start !== undefined) : undefined;
      if (!via || !(isSameFamily(graph, path, via.symbol.file) || leavesFamily(graph, path, via, url!, verb)))
        return [];
      const symbol: CodeSymbol = symbolAt(graph, path, line) ?? graph.symbol(path)!;
      const isSure = verb !== undefined && start === undefined && isSameFamily(graph, path, via.symbol.file);
      return [{ symbol, distance: via.distance + 1, via, line, possible: via.possible || !isSure }];
    });
  });
}

function methodOf(verb: string | undefined): string | undefined {
  return verb === undefined || VISITS.split('|').includes(verb) ? undefined : verb.toUpperCase();
}

/** A test reaches a route in another language only by a plain request that no route in its own language serves. */
function leavesFamily(graph: Graph, file: string, via: Reached, url: string, verb: string | undefined): boolean {
  const isCatchAll = /^(?:\S+ )?\/?(?:\*|\[+\.\.\.|\{?\*|:\w+(?:\(\.\*\)|\*))/.test(via.symbol.name);
  if (verb === undefined || isCatchAll) return false;
  const routes = graph.matchRoutes(url.replace(PLACEHOLDER, '1'), methodOf(verb));
  return methodOf(verb) === undefined || !routes.some(({ route }) => isSameFamily(graph, file, route.file));
}

function routeFinder(graph: Graph, routes: readonly Reached[]) {
  const byId = new Map(routes.map((one) => [one.symbol.id, one]));
  // A computed start may stand for the first segments of a route's path.
  const starts = new Set(
    routes.flatMap(({ symbol }) => {
      const segments = symbol.name.replace(/^\S+ /, '').split('/');
      return [1, 2, 3].map((length) => segments.slice(0, length).join('/'));
    }),
  );
  const known = new Map<string, Reached | undefined>();
  return (url: string, method: string | undefined, hasStart: boolean): Reached | undefined => {
    const key = `${method} ${hasStart} ${url}`;
    if (!known.has(key)) {
      const urls = [...(hasStart ? starts : [''])].map((start) => start + url.replace(PLACEHOLDER, '1'));
      const matches = urls.flatMap((whole) => graph.matchRoutes(whole, method));
      known.set(key, matches.map(({ route }) => byId.get(route.id)).find(Boolean));
    }
    return known.get(key);
  };
}
