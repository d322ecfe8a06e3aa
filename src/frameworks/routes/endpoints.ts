import { ANY_METHOD } from '../framework.js';
import type { Route, RouteStep } from '../framework.js';
import { PathPattern } from './paths/pattern.js';
import type { PathPart } from './paths/pattern.js';

/** One path of an application, with what runs for each of its methods. */
export interface Endpoint {
  path: string;
  parts: PathPart[];
  naming?: Route['naming'];
  file: string;
  line: number;
  methods: [method: string, steps: RouteStep[]][];
}

export interface Matching {
  /** The first endpoint whose path fits takes the request, even if it has not the method. */
  ignoresMethod?: boolean;
  /** Which way a URL that fits nothing is redirected: to one with a last slash, or also to one without. */
  redirects?: 'to slash' | 'both ways';
}

/** What the converters that the frameworks share accept. */
export const CONVERTERS: Readonly<Record<string, string>> = {
  int: '[0-9]+',
  float: '[0-9]+(?:\\.[0-9]+)?',
  slug: '[-a-zA-Z0-9_]+',
  uuid: '[0-9a-fA-F-]{36}',
};

/** Reads a path whose parameters `syntax` finds, with the groups `name` and `converter`. */
export function partsOf(
  path: string,
  syntax: RegExp,
  converters: Readonly<Record<string, string | undefined>> = CONVERTERS,
): PathPart[] {
  const parts: PathPart[] = [];
  let end = 0;
  for (const { 0: whole, index, groups } of path.matchAll(syntax)) {
    const { name = '', converter = '' } = groups!;
    const accepts = Object.hasOwn(converters, converter) ? converters[converter] : undefined;
    parts.push({ kind: 'text', text: path.slice(end, index) });
    parts.push(converter === 'path' ? { kind: 'rest', nonEmpty: true } : { kind: 'parameter', name, accepts });
    end = index + whole.length;
  }
  return [...parts, { kind: 'text', text: path.slice(end) }];
}

/** A pattern that also depends on the other routes of its application. */
class DecidedPattern extends PathPattern {
  constructor(
    parts: readonly PathPart[],
    private readonly serves: (path: string) => boolean,
  ) {
    super(parts);
  }

  override matches(path: string): boolean {
    return this.serves(path);
  }
}

/** The routes of endpoints that are in the order in which the framework tries them. */
export function routesOf(endpoints: readonly Endpoint[], matching: Matching): Route[] {
  const routes = endpoints.flatMap(({ parts, methods, ...place }) => {
    const pattern = new PathPattern(parts, { strictSlash: true });
    const anyLast = methods.toSorted(([a], [b]) => Number(a === ANY_METHOD) - Number(b === ANY_METHOD));
    return anyLast.map(([method, steps]): Route => ({ ...place, method, pattern, stepsFor: () => steps }));
  });
  return decided(routes, matching);
}

/** The same routes, each with the URLs that it takes among the others. */
export function decided(routes: readonly Route[], { ignoresMethod, redirects }: Matching): Route[] {
  const patterns = [...new Set(routes.map(({ pattern }) => pattern))];
  const firstFor = (url: string): PathPattern | undefined => patterns.find((pattern) => pattern.matches(url));
  return routes.map((route) => {
    const { pattern: own, path, file, line } = route;
    const takes = (url: string): boolean => own.matches(url) && (!ignoresMethod || firstFor(url) === own);
    const takesRedirected = (url: string): boolean => {
      const mayRedirect = url.endsWith('/') ? redirects === 'both ways' : redirects !== undefined;
      return mayRedirect && takes(url.endsWith('/') ? url.slice(0, -1) : `${url}/`) && !firstFor(url);
    };
    const label = `to the URL ${path.endsWith('/') ? 'with' : 'without'} a last slash`;
    const stepsFor = (url: string, method: string): RouteStep[] => [
      ...(url !== own.sample && takesRedirected(url) ? [{ role: 'redirect', label, file, line }] : []),
      ...route.stepsFor(url, method),
    ];
    return { ...route, pattern: new DecidedPattern(own.parts, (url) => takes(url) || takesRedirected(url)), stepsFor };
  });
}
