import { groupBy } from '../../../model/groups.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import type { Route, RouteStep, Serving } from '../../framework.js';
import type { PathPattern } from '../paths/pattern.js';
import { mostSpecificFirst } from '../specificity.js';
import { markedIf } from '../views.js';
import type { Reach, RouteEntry } from './entries.js';
import type { RouterTable } from './index.js';

/** A route or a middleware with its full path. An application is a row of them, in the order of registration. */
export interface Layer extends Pick<RouteEntry, 'method' | 'path' | 'host' | 'steps' | 'passesOn'> {
  /** Absent for middleware that applies to every URL. */
  pattern?: PathPattern;
  /** Set for middleware. It applies only to the routes that lie in its last scope. */
  reach?: Reach;
  exceptMethod?: string;
  scopes: readonly number[];
  /** The middleware of this many scopes around it does not give it steps of this role. */
  skips?: { role: string; depth: number };
  /** The name of the handler whose steps it runs. */
  borrowed?: string;
  file: string;
  line: number;
}

type Placed = Layer & { index: number };

/** Each route runs the middleware that reaches it and matches the request. */
export function servingOf(layers: readonly Layer[], table: RouterTable): Serving {
  const { picks, phases, outerFirst, arrangeSteps = (steps) => steps } = table;
  const placed = withPassingAsMiddleware(layers.map((layer, index) => ({ ...layer, index })));
  const byScope = groupBy(
    placed.filter(({ reach }) => reach),
    ({ scopes }) => scopes.at(-1),
  );
  const phaseOf = ({ role }: RouteStep): number => phases?.indexOf(role) ?? 0;
  const routes = placed.flatMap((layer): Route[] => {
    const { method, path, host, pattern, file, line, index, scopes, skips } = layer;
    if (layer.reach || !pattern) return [];
    // Middleware that wraps the routes before it runs the sooner, the later it is added.
    const rank = (each: Placed): number =>
      each.reach === 'earlier' || each.reach === 'around' ? -each.index - 1 : each.index;
    const reaching = scopes
      .flatMap((scope) => byScope.get(scope) ?? [])
      .filter(
        (each) => each.reach === 'all' || each.reach === 'around' || each.index < index === (each.reach === 'later'),
      )
      .filter((each) => !skips || each.scopes.length > skips.depth || each.steps[0]?.role !== skips.role)
      .sort((a, b) => (outerFirst && a.scopes.length - b.scopes.length) || rank(a) - rank(b));
    const stepsFor = (url: string, wanted: string): RouteStep[] => {
      // Middleware under the same unknown prefix is known to apply only by the path as it is written.
      const urls = pattern.matches(url) ? [url] : [url, pattern.sample];
      const before = url === pattern.sample ? reaching.map((each) => widened(each, pattern)) : reaching;
      return arrangeSteps([...stepsOf(before, urls, wanted), ...layer.steps].sort((a, b) => phaseOf(a) - phaseOf(b)));
    };
    return [{ method, path, host, pattern, file, line, stepsFor }];
  });
  const everywhere = (byScope.get(0) ?? []).filter(({ pattern }) => pattern);
  return {
    routes: picks === 'specific' ? mostSpecificFirst(routes) : routes,
    unroutedSteps: (url, method) => stepsOf(everywhere, [url], method),
  };
}

/** For a route as a whole, middleware that applies to only some of its URLs is conditional. */
function widened(middleware: Layer, route: PathPattern): Layer {
  const { pattern } = middleware;
  const isPartial = pattern && !route.isCatchAll && !pattern.matches(route.sample) && route.matches(pattern.sample);
  return isPartial ? { ...middleware, pattern: route, steps: markedIf(true, middleware.steps) } : middleware;
}

function stepsOf(middleware: readonly Layer[], urls: readonly string[], wanted: string): RouteStep[] {
  return middleware.flatMap(({ method, exceptMethod, pattern, steps }) => {
    if (exceptMethod === wanted) return [];
    if (method !== ANY_METHOD && method !== wanted && !(method === 'GET' && wanted === 'HEAD')) return [];
    return !pattern || urls.some((url) => pattern.matches(url)) ? steps : [];
  });
}

/** A route that passes requests on to a later one is middleware of that. */
function withPassingAsMiddleware(layers: readonly Placed[]): Placed[] {
  const routes = layers.filter(({ reach }) => !reach);
  const byPath = groupBy(routes, ({ path }) => path);
  return layers.map((layer) => {
    const { passesOn, method, path, pattern, steps, index } = layer;
    // Two that stand in branches are alternatives.
    const twins = path.includes(UNKNOWN_TEXT) || steps.at(-1)?.conditional ? [] : byPath.get(path);
    const isPassing = (passesOn === 'twin' ? twins! : passesOn ? routes : []).some(
      (later) =>
        later.index > index &&
        (method === ANY_METHOD || method === later.method) &&
        pattern!.matches(later.pattern!.sample),
    );
    return isPassing
      ? { ...layer, reach: 'later', steps: steps.map((step) => ({ ...step, role: 'middleware' })) }
      : layer;
  });
}
