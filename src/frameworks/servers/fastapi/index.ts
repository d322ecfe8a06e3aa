import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import type { RouteStep } from '../../framework.js';
import { each } from '../../routes/by-calls/entries.js';
import type { Entry, Reader } from '../../routes/by-calls/entries.js';
import { byCalls } from '../../routes/by-calls/index.js';
import { CONSTRUCTOR, VERBS } from '../../routes/by-calls/kind.js';
import type { Registration } from '../../routes/by-calls/kind.js';
import { decided, partsOf } from '../../routes/endpoints.js';
import { PathPattern } from '../../routes/paths/pattern.js';
import { decoratorsWithin, guardSteps, listedMethods, placeOf, stepOf } from '../../routes/views.js';
import { externalBases } from '../../values/members.js';
import type { Scope } from '../../values/scope.js';
import { argumentOf, calledName, itemsOf, lastName, textArgument, UNKNOWN } from '../../values/value.js';
import type { Call, Place, Value } from '../../values/value.js';
import { distinctGuards, listedGuards, parameterGuards } from './dependencies.js';

const PARAMETER = /\{(?<name>\w+)(?::(?<converter>\w+))?\}/g;
const WEBSOCKET = 'WS';

/** Starlette's, for which no dependency runs. */
const PLAIN_ROUTES = ['route', 'add_route', 'websocket_route', 'add_websocket_route'];
const ROUTES = [...VERBS, ...PLAIN_ROUTES, 'api_route', 'add_api_route', 'websocket', 'add_api_websocket_route'];

/** What the items of `routes=[…]` amount to. */
const ROUTE_CLASSES: Readonly<Record<string, string>> = {
  APIRoute: 'add_api_route',
  Route: 'add_route',
  WebSocketRoute: 'add_websocket_route',
  Mount: 'mount',
};

const calls: Record<string, Reader> = {
  ...each(ROUTES, routed),
  include_router(registration) {
    const { call, at, routerId } = registration;
    const [router, path = ''] = [routerId(argumentOf(call, 'router', 0)), textArgument(call, 'prefix')];
    return router === undefined ? [] : [{ is: 'mount', at, router, path, steps: guardsOf(registration) }];
  },
  // A mounted application gets the middleware of the one around it, but not its dependencies.
  mount({ call, at, scope, routerId }) {
    const app = argumentOf(call, 'app', 1) ?? UNKNOWN;
    const [router, path] = [routerId(app), (textArgument(call, 'path', 0) ?? UNKNOWN_TEXT).replace(/\/$/, '')];
    if (router !== undefined) return [{ is: 'mount', at, path, router, skips: 'guard' }];
    const steps = [stepOf('handler', app, at, scope)];
    return [{ is: 'route', at, method: ANY_METHOD, path: `${path}/{path:path}`, steps, skips: 'guard' }];
  },
  middleware: ({ target, at, scope }) => (target ? [middlewareOf(target, at, scope)] : []),
  add_middleware: ({ call, at, scope }) => [middlewareOf(middlewareIn(call), at, scope)],
  [CONSTRUCTOR]: made,
};

export const fastapi = byCalls({
  name: 'fastapi',
  language: 'python',
  verbsDecorate: true,
  parts: /^router$/,
  packages: /^(fastapi|starlette)(\.|$)/,
  makers: /^(fastapi|starlette)\.(\w+\.)?(FastAPI|APIRouter|Starlette)$/,
  applications: /(?<!APIRouter)$/,
  calls,
  picks: 'first',
  dispatch: { decodes: true },
  outerFirst: true,
  phases: ['middleware', 'guard', 'handler'],
  join: (prefix, path) => (prefix + path).replaceAll(UNKNOWN_TEXT + UNKNOWN_TEXT, UNKNOWN_TEXT),
  pattern(path) {
    // Starlette's `path` converter accepts the empty string too.
    const parts = partsOf(path || '/', PARAMETER).map((part) => (part.kind === 'rest' ? { kind: part.kind } : part));
    return new PathPattern(parts, { strictSlash: true });
  },
  arrangeRoutes: (routes, { redirects }) =>
    decided(
      routes.map((route) => ({ ...route, path: route.path || '/' })),
      { redirects: redirects === false ? undefined : 'both ways' },
    ),
  arrangeSteps: distinctGuards,
});

function made(registration: Registration<Entry>): Entry[] {
  const { call, at, scope, router } = registration;
  const redirects = textArgument({ ...call, isOpen: false }, 'redirect_slashes') === 'False' ? false : undefined;
  // The first of this list is the outermost, as if it were added last.
  const middleware = itemsOf(argumentOf(call, 'middleware')).map((item): Entry => {
    const value = item.is === 'call' && calledName(item).endsWith('.Middleware') ? middlewareIn(item) : item;
    return middlewareOf(value, { ...at, conditional: item.conditional }, scope);
  });
  const routes = itemsOf(argumentOf(call, 'routes')).flatMap((item) => {
    const name = lastName(calledName(item));
    if (item.is !== 'call' || !Object.hasOwn(ROUTE_CLASSES, name)) return [];
    const place = { ...placeOf(item), conditional: item.conditional };
    return calls[ROUTE_CLASSES[name]!]!({ ...registration, method: ROUTE_CLASSES[name]!, call: item, at: place });
  });
  const prefix = router.type.endsWith('.APIRouter') ? textArgument(call, 'prefix') : undefined;
  const guards: Entry = { is: 'middleware', at, steps: guardsOf(registration), reach: 'all' };
  const dispatch = { refusesHead: !router.type.endsWith('.Starlette') };
  return [{ is: 'options', prefix, redirects, dispatch }, guards, ...middleware.toReversed(), ...routes];
}

function routed(registration: Registration<Entry>): Entry[] {
  const { method, call, at, scope, target } = registration;
  const endpoint = target ?? argumentOf(call, 'endpoint', 1) ?? argumentOf(call, 'route');
  if (!endpoint) return [];
  const isPlain = PLAIN_ROUTES.includes(method);
  const listed = listedMethods(call) ?? [endpoint.is === 'class' && isPlain ? ANY_METHOD : 'GET'];
  const methods = method.includes('websocket') ? [WEBSOCKET] : VERBS.includes(method) ? [method.toUpperCase()] : listed;
  const steps = [
    ...(isPlain ? [] : [...guardsOf(registration), ...parameterGuards(endpoint, scope)]),
    ...guardSteps(decoratorsWithin(endpoint, registration), scope),
    stepOf('handler', endpoint, at, scope),
  ];
  const path = textArgument(call, 'path', 0) ?? UNKNOWN_TEXT;
  return methods.map((verb) => ({ is: 'route', at, method: verb, path, steps, skips: isPlain ? 'guard' : undefined }));
}

function guardsOf({ call, at, scope }: Registration<Entry>): RouteStep[] {
  return listedGuards(argumentOf(call, 'dependencies'), at, scope);
}

function middlewareOf(value: Value, at: Place, scope: Scope): Entry {
  const isHttpOnly =
    value.is === 'function' || externalBases(value, scope).some((name) => name.endsWith('.BaseHTTPMiddleware'));
  const steps = [stepOf('middleware', value, at, scope)];
  return { is: 'middleware', at, steps, reach: 'around', exceptMethod: isHttpOnly ? WEBSOCKET : undefined };
}

/** `BaseHTTPMiddleware` only calls the function that it is given. */
function middlewareIn(call: Call): Value {
  return argumentOf(call, 'dispatch') ?? argumentOf(call, 'middleware_class', 0) ?? UNKNOWN;
}
