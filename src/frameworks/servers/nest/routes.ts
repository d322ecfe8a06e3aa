import { ANY_METHOD } from '../../framework.js';
import type { Route, RouteStep } from '../../framework.js';
import { colonPattern } from '../../routes/paths/colons.js';
import { bySpecificity, joinPaths } from '../../routes/paths/pattern.js';
import { ENHANCER_ROLES } from './findings.js';
import type { LocalRoute, Module, ModuleMiddleware, RouteChoice, Settings } from './findings.js';

export interface Application {
  modules: readonly Module[];
  /** Controllers that no known module lists. It is not sure that they serve. */
  unlisted: readonly string[];
  controllers: ReadonlyMap<string, LocalRoute[]>;
  /** In running order. */
  middleware: readonly ModuleMiddleware[];
  settings: Settings;
}

export function routesOf(app: Application): Route[] {
  const prefixes = new Map(app.modules.flatMap((module) => module.prefixes));
  const listed = app.modules.flatMap((module) =>
    module.controllers.map((id) => ({ id, prefix: prefixes.get(module.id) ?? '' })),
  );
  const routes = [...listed, ...app.unlisted.map((id) => ({ id, prefix: '' }))].flatMap(({ id, prefix }) => {
    const isListed = !app.unlisted.includes(id) || app.modules.length === 0;
    return (app.controllers.get(id) ?? []).flatMap((route) => {
      const handler = isListed ? route.handler : { ...route.handler, conditional: true };
      return servedAs(app, { ...route, handler, path: joinPaths(prefix, route.path) });
    });
  });
  return app.settings.fastify ? bySpecificity(routes) : routes;
}

function servedAs(app: Application, local: LocalRoute): Route[] {
  const { prefix = '', unprefixed = [], versioning, fastify } = app.settings;
  const start = unprefixed.some((choice) => isChosen(choice, local, false)) ? '' : prefix;
  const versions = (versioning && (local.details.versions ?? versioning.defaults)) || [''];
  return versions.map((version) => {
    const above = joinPaths(start, version === '' ? '' : versioning!.prefix + version);
    const startLength = above === '/' ? 1 : above.split('/').length;
    const path = joinPaths(above, local.path);
    const { file, line } = local.handler;
    // Nest refuses the empty parameters that Fastify allows.
    const matching = fastify ? { strictSlash: true, ...fastify, emptyParameters: false } : { ignoreCase: true };
    const pattern = colonPattern(path.replace(/(?<=.)\/$/, ''), { ...matching, wildcardNeedsSlash: true });
    const stepsFor = (url: string, method: string): RouteStep[] => {
      const own = pattern.matches(url) ? url.split('/').slice(startLength).join('/') : undefined;
      const request = { ...local, path: own === undefined ? local.path : `/${own}`, method };
      return stepsOf(app, request, url);
    };
    return { method: local.method, path, pattern, file, line, stepsFor };
  });
}

function stepsOf(app: Application, local: LocalRoute, url: string): RouteStep[] {
  const onApp = app.settings.globals.filter(
    ({ path }) => path === undefined || colonPattern(path, { prefix: true, ignoreCase: true }).matches(url),
  );
  const applied = app.middleware.filter(
    ({ routes, excluded }) =>
      routes.some((choice) => isChosen(choice, local, choice.method === undefined && !app.settings.fastify)) &&
      !excluded.some((choice) => isChosen(choice, local, false)),
  );
  const enhancers = [
    ...app.modules.flatMap((module) => module.globals),
    ...onApp.map(({ step }) => step),
    ...applied.flatMap(({ steps }) => steps),
    ...local.steps,
  ];
  const roles = ENHANCER_ROLES.filter((role) => role !== 'pipe' || local.details.takesValues);
  return [...roles.flatMap((role) => enhancers.filter((step) => step.role === role)), local.handler];
}

function isChosen(
  { controller, path, method = ANY_METHOD }: RouteChoice,
  local: LocalRoute,
  asPrefix: boolean,
): boolean {
  if (path === undefined) return controller === local.controller;
  const isMethod = method === ANY_METHOD || method === local.method;
  return (
    isMethod &&
    colonPattern(joinPaths(path), { prefix: asPrefix, ignoreCase: true }).matches(colonPattern(local.path).sample)
  );
}
