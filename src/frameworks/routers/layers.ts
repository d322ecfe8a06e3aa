import { UNKNOWN_TEXT } from '../../resolve/index.js';
import { ANY_METHOD } from '../framework.js';
import type { App, Route, RouteStep } from '../framework.js';
import type { PathPattern } from '../shared/path-pattern.js';

/** One registration in a framework that tries all of them in order. */
export interface Layer {
  method: string;
  path: string;
  pattern: PathPattern;
  file: string;
  line: number;
  steps: RouteStep[];
  /**
   * The last two take `next`. `either` is middleware if a later route needs it, and else a route. `first` is middleware
   * only for a later route of the very same path, which nothing would reach otherwise.
   */
  kind: 'route' | 'middleware' | 'either' | 'first';
}

/** Each route runs the middleware that is registered before it and matches the request. */
export function servingOfLayers(layers: readonly Layer[]): Pick<App, 'routes' | 'unroutedSteps'> {
  const middleware: Layer[] = [];
  const routes = layers.flatMap((layer, index): Route[] => {
    if (isMiddleware(layer, layers.slice(index + 1))) {
      middleware.push({ ...layer, steps: layer.steps.map((step) => ({ ...step, role: 'middleware' })) });
      return [];
    }
    const earlier = middleware.length;
    const { method, path, pattern, file, line } = layer;
    const stepsFor = (url: string, wanted: string): RouteStep[] => {
      // Middleware under the same unknown prefix is known to apply only by the path as it is written.
      const urls = pattern.matches(url) ? [url] : [url, pattern.sample];
      const before = middleware
        .slice(0, earlier)
        .map((each) => (url === pattern.sample ? widened(each, pattern) : each));
      return [...stepsOf(before, urls, wanted), ...layer.steps];
    };
    return [{ method, path, pattern, file, line, stepsFor }];
  });
  return { routes, unroutedSteps: (url, method) => stepsOf(middleware, [url], method) };
}

/** For a route as a whole, middleware that applies to only some of its URLs is conditional. */
function widened(middleware: Layer, route: PathPattern): Layer {
  const isPartial =
    !route.isCatchAll && !middleware.pattern.matches(route.sample) && route.matches(middleware.pattern.sample);
  if (!isPartial) return middleware;
  return { ...middleware, pattern: route, steps: middleware.steps.map((step) => ({ ...step, conditional: true })) };
}

function stepsOf(middleware: readonly Layer[], urls: readonly string[], wanted: string): RouteStep[] {
  return middleware.flatMap(({ method, pattern, steps }) => {
    if (method !== ANY_METHOD && method !== wanted && !(method === 'GET' && wanted === 'HEAD')) return [];
    return urls.some((url) => pattern.matches(url)) ? steps : [];
  });
}

function isMiddleware({ kind, method, path, pattern, steps }: Layer, later: readonly Layer[]): boolean {
  if (kind === 'middleware' || kind === 'route') return kind === 'middleware';
  // Two that stand in branches are alternatives.
  const isRepeated = (route: Layer): boolean =>
    route.path === path && !path.includes(UNKNOWN_TEXT) && !steps.at(-1)!.conditional;
  return later.some(
    (route) =>
      route.kind !== 'middleware' &&
      (method === ANY_METHOD || method === route.method) &&
      (kind === 'first' ? isRepeated(route) : pattern.matches(route.pattern.sample)),
  );
}
