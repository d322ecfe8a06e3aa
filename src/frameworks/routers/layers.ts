import { ANY_METHOD } from '../framework.js';
import type { Route, RouteStep } from '../framework.js';
import type { PathPattern } from '../shared/path-pattern.js';

/** One registration in a framework that tries all of them in order. */
export interface Layer {
  method: string;
  path: string;
  pattern: PathPattern;
  file: string;
  line: number;
  steps: RouteStep[];
  /** `either`: its function takes `next`, so it is middleware if a later route needs it, and else a route. */
  kind: 'route' | 'middleware' | 'either';
}

/** Each route runs the middleware that is registered before it and matches the request. */
export function routesOfLayers(layers: readonly Layer[]): Route[] {
  const middleware: Layer[] = [];
  return layers.flatMap((layer, index) => {
    if (layer.kind === 'middleware' || (layer.kind === 'either' && guardsAny(layer, layers.slice(index + 1)))) {
      middleware.push({ ...layer, steps: layer.steps.map((step) => ({ ...step, role: 'middleware' })) });
      return [];
    }
    const earlier = middleware.length;
    const stepsFor = (url: string, method: string): RouteStep[] => {
      const applies = (each: Layer): boolean =>
        (each.method === ANY_METHOD || each.method === method) && each.pattern.matches(url);
      return [...middleware.slice(0, earlier).filter(applies), layer].flatMap((each) => each.steps);
    };
    const { method, path, pattern, file, line } = layer;
    return [{ method, path, pattern, file, line, stepsFor }];
  });
}

function guardsAny({ method, pattern }: Layer, later: readonly Layer[]): boolean {
  return later.some(
    (route) =>
      route.kind !== 'middleware' &&
      (method === ANY_METHOD || method === route.method) &&
      pattern.matches(route.pattern.sample),
  );
}
