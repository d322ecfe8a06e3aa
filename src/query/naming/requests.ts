/** What serves a request such as `GET /users/42`. */
import type { Graph, RouteMatch } from '../../model/graph.js';
import type { Mention } from '../completeness/mentions.js';
import { lineKey } from '../places.js';
import { parseRequest, placesOfUrl } from '../find/text/urls.js';

interface Serving {
  routes: RouteMatch[];
  /** Where its path is written, unless a route plainly serves it. */
  mentions: Mention[];
}

export function servingOf(graph: Graph, request: string): Serving {
  const { url, method, origin } = parseRequest(request) ?? {};
  return url === undefined ? { routes: [], mentions: [] } : servingOfUrl(graph, url, method, origin);
}

/** A route that takes any URL says nothing about this one: a router that is not understood may come before it. */
export function servingOfUrl(graph: Graph, url: string, method?: string, origin = ''): Serving {
  const all = graph.matchRoutes(origin + url, method);
  const routes = all.filter(({ inBrowser, isCatchAll }) => !(inBrowser && isCatchAll));
  const isPlain = ({ inBrowser, isCatchAll, route }: RouteMatch) =>
    !isCatchAll && (!inBrowser || route.name.endsWith(` ${url}`));
  if (routes.some(isPlain)) return { routes, mentions: [] };
  const knownLines = new Set(all.map(({ route }) => lineKey(route)));
  const written = placesOfUrl(graph, method === undefined ? url : `${method} ${url}`);
  const mentions = written.filter((place) => !knownLines.has(lineKey(place)));
  return { routes: mentions.length > 0 || routes.length > 0 ? routes : all, mentions };
}

/** The middleware that still runs for a request that no route serves. */
export function middlewareFor(graph: Graph, request: string): Omit<RouteMatch, 'route'>[] {
  const { url, method } = parseRequest(request) ?? {};
  const apps = url === undefined ? [] : graph.unroutedSteps(url, method);
  return apps.filter(({ steps }) => steps.length > 0);
}
