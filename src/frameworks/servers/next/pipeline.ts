import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD, servesMethod } from '../../framework.js';
import type { Route, RouteStep, Serving } from '../../framework.js';
import { lineOfString } from '../../routes/by-files/apps.js';
import { colonPattern } from '../../routes/paths/colons.js';
import { bySpecificity, joinPaths, pathOfUrl } from '../../routes/paths/pattern.js';
import type { Site } from './files.js';
import type { Matcher, Rule } from './observer.js';

export interface Middleware {
  steps: RouteStep[];
  /** Absent where it runs for every path. */
  matchers?: readonly Matcher[];
}

/**
 * Puts routes in the order in which Next.js tries them: redirects, then (after the middleware) rewrites that come
 * before files, files with fixed paths, other rewrites, files with dynamic paths, and fallbacks.
 */
export function pipelineOf(
  site: Site,
  files: readonly Route[],
  rules: readonly Rule[],
  middleware: Middleware,
): Serving {
  const ranked = bySpecificity(files);
  const ruled = rules.map((rule) => ({ rule, route: ruleRoute(site, rule, ranked) }));
  const certain = (phase: Rule['phase']): Route[] =>
    ruled.flatMap(({ rule, route }) => (rule.phase === phase && !rule.conditional ? [route] : []));
  const isFixed = ({ pattern }: Route): boolean => pattern.parts.every(({ kind }) => kind === 'text');
  const middlewareFor = middlewareSteps(site, middleware);
  const mayDivert = (phase: Rule['phase'], route: Route, url: string): RouteStep[] =>
    ruled
      .filter((each) => each.rule.conditional && each.rule.phase === phase && each.route !== route)
      .flatMap((each) => (each.route.pattern.matches(url) ? each.route.stepsFor(url, ANY_METHOD).slice(0, 1) : []));
  const redirects = new Set(ruled.flatMap(({ rule, route }) => (rule.phase === 'redirect' ? [route] : [])));
  const served = (route: Route): Route => ({
    ...route,
    stepsFor: (url, method) => [
      ...mayDivert('redirect', route, url),
      ...middlewareFor(url),
      ...mayDivert('beforeFiles', route, url),
      ...route.stepsFor(url, method),
    ],
  });
  const routes = [
    ...certain('redirect'),
    ...certain('beforeFiles'),
    ...ranked.filter(isFixed),
    ...certain('afterFiles'),
    ...ranked.filter((route) => !isFixed(route)),
    ...certain('fallback'),
    ...ruled.flatMap(({ rule, route }) => (rule.conditional ? [route] : [])),
  ].map((route) => (redirects.has(route) ? route : served(route)));
  return { routes, unroutedSteps: middlewareFor };
}

function middlewareSteps({ basePath }: Site, { steps, matchers }: Middleware): (url: string) => RouteStep[] {
  const tests = matchers?.map(({ source, conditional }) => {
    const pattern = colonPattern(joinPaths(basePath, source));
    return { pattern, conditional, isUnreadable: source.includes(UNKNOWN_TEXT) };
  });
  return (url) => {
    const passed = tests?.filter(({ pattern, isUnreadable }) => isUnreadable || pattern.matches(url));
    if (!passed || passed.some(({ conditional, isUnreadable }) => !conditional && !isUnreadable)) return steps;
    return passed.length > 0 ? steps.map((step) => ({ ...step, conditional: true })) : [];
  };
}

/** A rewrite goes on to the file that serves its destination. */
function ruleRoute(site: Site, rule: Rule, files: readonly Route[]): Route {
  const { source, destination, file, conditional } = rule;
  const base = rule.withoutBasePath ? '' : site.basePath;
  const path = joinPaths(base, source);
  const pattern = colonPattern(path, { ignoreCase: true });
  const line = lineOfString(file, source, site.repository, 'source');
  const role = rule.phase === 'redirect' ? 'redirect' : 'rewrite';
  const step: RouteStep = { role, label: destination, file, line, conditional };
  const stepsFor = (url: string, method: string): RouteStep[] => {
    if (role === 'redirect' || !destination.startsWith('/')) return [step];
    const values = pattern.valuesIn(url);
    const filled = destination.replace(/:(\w+)[*+]?/g, (_written, name: string) => values[name] ?? '');
    const target = pathOfUrl(joinPaths(base, filled));
    const first = files.find((route) => route.pattern.matches(target));
    const reached = files.filter(
      (route) => route.path === first?.path && (method === ANY_METHOD || servesMethod(route, method)),
    );
    return [step, ...reached.flatMap((route) => route.stepsFor(target, method))];
  };
  return { method: ANY_METHOD, path, pattern, file, line, stepsFor };
}
