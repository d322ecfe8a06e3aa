import { ANY_METHOD } from '../../framework.js';
import type { Route } from '../../framework.js';
import { lineOfString } from '../../routes/by-files/apps.js';
import { bracketPattern, isGroup } from '../../routes/paths/brackets.js';
import { colonPattern } from '../../routes/paths/colons.js';
import { bySpecificity, joinPaths } from '../../routes/paths/pattern.js';
import { scan } from './layers.js';
import type { Site } from './layers.js';

/** `users/index.post.dev`: a path, a method and the environment that has it. */
const HANDLER_NAME = /^(.*?)(?:\.(get|head|post|put|patch|delete|options|connect|trace))?(\.(?:dev|prod|prerender))?$/;

/** The handlers of `server/api` and `server/routes`. */
export function serverRoutes(site: Site): Route[] {
  const stems = [
    ...[...scan(site, 'server', 'api')].map(([stem, file]) => [`api/${stem}`, file] as const),
    ...scan(site, 'server', 'routes'),
  ];
  const routes = stems.flatMap(([stem, file]): Route[] => {
    const [, name = '', method = ANY_METHOD, environment] = HANDLER_NAME.exec(stem)!;
    const line = site.modules.lineOf(file, 'default');
    if (line === undefined) return [];
    const segments = name.replace(/(^|\/)index$/, '').split('/');
    const path = joinPaths(site.baseURL, ...segments.filter((segment) => !isGroup(segment)));
    const hooks = site.findings.get(file)?.onRequest ?? [];
    const own = site.modules.handlerSteps(file).map((step) => (environment ? { ...step, conditional: true } : step));
    const pattern = bracketPattern(path);
    return [{ method: method.toUpperCase(), path, pattern, file, line, stepsFor: () => [...hooks, ...own] }];
  });
  // A file for one method comes before the one for all.
  return bySpecificity(routes.toSorted((a, b) => Number(a.method === ANY_METHOD) - Number(b.method === ANY_METHOD)));
}

/** The redirects and proxies of `routeRules`, which come before all middleware. */
export function ruleRoutes({ layers, baseURL, repository }: Site): Route[] {
  const routes = layers.flatMap(({ config, configFile: file }) =>
    (config?.rules ?? []).map(({ source, role, destination }): Route => {
      const path = joinPaths(baseURL, source);
      const place = { file: file!, line: lineOfString(file!, source, repository) };
      const pattern = colonPattern(path.replace(/\*\*(:\w+)?|\*/g, (stars) => (stars === '*' ? ':_' : '*')));
      return { method: ANY_METHOD, path, pattern, ...place, stepsFor: () => [{ role, label: destination, ...place }] };
    }),
  );
  return bySpecificity(routes);
}
