// What calls on a router come to, and the readers of the usual shapes of such calls.
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { Dispatch, RouteStep } from '../../framework.js';
import { defaultExportOf } from '../../values/idioms/typescript.js';
import { expressionOf, flattened, libraryNameOf } from '../../values/value.js';
import type { Place, Value } from '../../values/value.js';
import { handlerStep } from '../handlers.js';
import { joinPaths } from '../paths/pattern.js';
import type { PatternOptions } from '../paths/pattern.js';
import type { Registration, Router } from './kind.js';

/** Which routes of its router, and of the routers inside that, a middleware applies to. With `around`, all and first. */
export type Reach = 'later' | 'earlier' | 'all' | 'around';

/** Paths are those of the router that the entry is on. */
export type Entry =
  | Options
  | RouteEntry
  | MiddlewareEntry
  | MountEntry
  /** Steps that are known only by this name stand for `step`. */
  | { is: 'alias'; name: string; step: RouteStep };

export interface Options {
  is: 'options';
  prefix?: string;
  matching?: PatternOptions;
  dispatch?: Dispatch;
  /** Whether a URL that fits only with or without a last slash is redirected. */
  redirects?: boolean;
  /** It is handed to a server. */
  isServed?: boolean;
}

export interface MiddlewareEntry {
  is: 'middleware';
  at: Place;
  steps: RouteStep[];
  reach: Reach;
  /** Only for URLs that fit this. */
  path?: string;
  /** Only for its router's own routes that have a parameter so named. */
  parameter?: string;
  exceptMethod?: string;
  /** It is added to the application that takes its router in, once. */
  isGlobal?: boolean;
}

interface MountEntry extends Pick<RouteEntry, 'at' | 'path' | 'host' | 'skips'> {
  is: 'mount';
  router: string;
  /** They run for all routes inside. */
  steps?: RouteStep[];
  /** The middleware inside applies by its path to routes outside too. */
  isOpen?: boolean;
  /** What the router gets afterwards is left out. */
  isCopy?: boolean;
  /** The path stands in place of the router's own prefix. */
  replacesPrefix?: boolean;
}

export interface RouteEntry {
  is: 'route';
  at: Place;
  method: string;
  path: string;
  host?: string;
  steps: RouteStep[];
  /**
   * Set if its handler can pass the request on. It then counts as middleware if a later route serves some of its URLs
   * (`overlap`), or only if one has the very same path (`twin`), which nothing would reach otherwise.
   */
  passesOn?: 'overlap' | 'twin';
  /** The role of the steps that it does not get from the routers around it. */
  skips?: string;
  /** In place of its router's. */
  matching?: PatternOptions;
  /** What its handler is known by. With `borrows`, it runs the steps of the route that has one of this name. */
  handlerName?: string;
  borrows?: boolean;
  /** It mounts something that cannot be followed. */
  mayBeRouter?: boolean;
}

export type Reader = (registration: Registration<Entry>) => Entry[];

/** The same reader for several methods. */
export function each(methods: readonly string[], reader: Reader): Record<string, Reader> {
  return Object.fromEntries(methods.map((method) => [method, reader]));
}

/** The texts of an argument that is one or a list of them, or nothing if it is code. A regular expression is one group. */
export function pathsOf(value: Value | undefined): string[] | undefined {
  const paths = flattened([value]).flatMap((item) =>
    item.is === 'text' ? [item.text] : (pathOfExpression(item) ?? []),
  );
  return paths.length > 0 ? paths : undefined;
}

/** The same for an argument that must be a path, so that what is not known is an unknown one. */
export function requiredPaths(value: Value | undefined): string[] {
  return pathsOf(value) ?? [UNKNOWN_TEXT];
}

function pathOfExpression(value: Value): string | undefined {
  const source = expressionOf(value)?.replaceAll('\\/', '/');
  if (source === undefined) return undefined;
  const start = source.startsWith('^') ? source.replace(/^\^\/?/, '') : `.*${source.replace(/^\//, '')}`;
  return `/(${start.endsWith('$') ? start.slice(0, -1) : start.replace(/(\.\*)?$/, '.*')})`;
}

/** What may be a function or a router among some arguments, with lists opened and modules taken for their default export. */
export function partsIn(values: readonly (Value | undefined)[], { scope }: Pick<Registration, 'scope'>): Value[] {
  return flattened(values)
    .flatMap((part) => flattened([{ ...defaultExportOf(part, scope), conditional: part.conditional }]))
    .filter(({ is }) => is !== 'text' && is !== 'constant' && is !== 'dictionary' && is !== 'module');
}

/** A route for each method and path. `handlers` are in running order, and the last one answers. */
export function routes(
  { at, router }: Pick<Registration, 'at' | 'router'>,
  methods: readonly string[],
  paths: readonly string[],
  handlers: readonly Value[],
): RouteEntry[] {
  const steps = handlers.map((each, index) =>
    handlerStep(index < handlers.length - 1 ? 'middleware' : 'handler', each, at),
  );
  return (steps.length > 0 ? methods : []).flatMap((method) =>
    paths.map((path) => ({ is: 'route', at, method: method.toUpperCase(), path: belowBase(router, path), steps })),
  );
}

export function middleware(
  { at, router }: Pick<Registration, 'at' | 'router'>,
  handlers: readonly Value[],
  reach: Reach,
  path?: string,
): Entry[] {
  const steps = handlers.map((each) => handlerStep('middleware', each, at));
  return steps.length > 0 ? [{ is: 'middleware', at, steps, reach, path: path && belowBase(router, path) }] : [];
}

/** `group(prefix, ...middleware)`, which gives a router inside its own. List its method under `groups` too. */
export function group(registration: Registration<Entry>): Entry[] {
  const { call, at, routerId } = registration;
  const steps = partsIn(call.args.slice(1), registration).map((each) => handlerStep('middleware', each, at));
  return [{ is: 'mount', at, path: requiredPaths(call.args[0])[0]!, router: routerId(call)!, steps }];
}

/** `param(name, load)`, which runs before the routes that have that parameter. */
export function parameterHook(registration: Registration<Entry>): Entry[] {
  const [names, ...handlers] = registration.call.args;
  const entries = middleware(registration, partsIn(handlers, registration), 'all');
  return (pathsOf(names) ?? []).flatMap((parameter) => entries.map((entry) => ({ ...entry, parameter })));
}

export function belowBase({ base }: Router, path: string): string {
  return base === undefined ? path : joinPaths(base, path);
}

/** Whether a first argument that may be left out can be a path whose text is not known: a parameter, a setting. */
export function mayBePath(value: Value): boolean {
  const isAssumed = value.is === 'call' && !value.made;
  return (
    value.is === 'unknown' || value.is === 'member' || isAssumed || /^(node:)?process\./.test(libraryNameOf(value))
  );
}
