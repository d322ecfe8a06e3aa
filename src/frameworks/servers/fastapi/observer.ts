import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import type { Observer, RouteStep } from '../../framework.js';
import { CONSTRUCTOR, VERBS } from '../../routes/by-calls/kind.js';
import type { Registered, Registration, RouterKind } from '../../routes/by-calls/kind.js';
import { registrationsIn } from '../../routes/by-calls/walk.js';
import { decoratorsWithin, guardSteps, listedMethods, placeOf, stepOf } from '../../routes/views.js';
import { externalBases } from '../../values/members.js';
import type { Scope } from '../../values/scope.js';
import { argumentOf, calledName, itemsOf, lastName, textArgument, UNKNOWN } from '../../values/value.js';
import type { Call, Place, Value } from '../../values/value.js';
import { listedGuards, parameterGuards } from './dependencies.js';

export type Entry =
  | { is: 'options'; prefix?: string; guards: RouteStep[]; redirects: boolean }
  /** `isPlain`: a route of Starlette, for which no dependency runs. */
  | {
      is: 'route';
      at: Place;
      path: string;
      methods: string[];
      guards: RouteStep[];
      view: RouteStep[];
      isPlain: boolean;
    }
  | { is: 'include'; at: Place; router: string; prefix: string; guards: RouteStep[] }
  /** Without `router`, the handler is an application that cannot be looked into. */
  | { is: 'mount'; at: Place; path: string; router?: string; handler: RouteStep }
  | Middleware;

export interface Middleware {
  is: 'middleware';
  step: RouteStep;
  isHttpOnly: boolean;
}

export const WEBSOCKET = 'WS';

const PLAIN_ROUTES = ['route', 'add_route', 'websocket_route', 'add_websocket_route'];
const ROUTES = [...VERBS, ...PLAIN_ROUTES, 'api_route', 'add_api_route', 'websocket', 'add_api_websocket_route'];

/** What the items of `routes=[…]` amount to. */
const ROUTE_CLASSES: Readonly<Record<string, string>> = {
  APIRoute: 'add_api_route',
  Route: 'add_route',
  WebSocketRoute: 'add_websocket_route',
  Mount: 'mount',
};

const kind: RouterKind<Entry> = {
  language: 'python',
  verbsDecorate: true,
  parts: /^router$/,
  packages: /^(fastapi|starlette)(\.|$)/,
  makers: /^(fastapi|starlette)\.(\w+\.)?(FastAPI|APIRouter|Starlette)$/,
  methods: new Set([...ROUTES, 'include_router', 'mount', 'middleware', 'add_middleware']),
  read,
};

export const fastapiObserver: Observer<Registered<Entry>> = {
  name: 'fastapi',
  library: { name: 'fastapi', classes: kind.makers },
  observe: (file) => registrationsIn(file, kind),
};

function read(registration: Registration): Entry[] {
  const { method, call, at, scope, target, routerId } = registration;
  switch (method) {
    case CONSTRUCTOR:
      return made(registration);
    case 'include_router': {
      const router = routerId(argumentOf(call, 'router', 0));
      const prefix = textArgument(call, 'prefix') ?? '';
      return router === undefined ? [] : [{ is: 'include', at, router, prefix, guards: guardsOf(registration) }];
    }
    case 'mount': {
      const app = argumentOf(call, 'app', 1) ?? UNKNOWN;
      const path = textArgument(call, 'path', 0) ?? UNKNOWN_TEXT;
      return [{ is: 'mount', at, path, router: routerId(app), handler: stepOf('handler', app, at, scope) }];
    }
    case 'middleware':
      return target ? [middlewareOf(target, at, scope)] : [];
    case 'add_middleware':
      return [middlewareOf(middlewareIn(call), at, scope)];
    default:
      return routed(registration);
  }
}

function made(registration: Registration): Entry[] {
  const { call, at, scope } = registration;
  const redirects = textArgument({ ...call, isOpen: false }, 'redirect_slashes') !== 'False';
  // The first of this list is the outermost, as if it were added last.
  const middleware = itemsOf(argumentOf(call, 'middleware')).map((item): Entry => {
    const value = item.is === 'call' && calledName(item).endsWith('.Middleware') ? middlewareIn(item) : item;
    return middlewareOf(value, { ...at, conditional: item.conditional }, scope);
  });
  const routes = itemsOf(argumentOf(call, 'routes')).flatMap((item) => {
    const name = lastName(calledName(item));
    if (item.is !== 'call' || !Object.hasOwn(ROUTE_CLASSES, name)) return [];
    const place = { ...placeOf(item), conditional: item.conditional };
    return read({ ...registration, method: ROUTE_CLASSES[name]!, call: item, at: place });
  });
  const options: Entry = {
    is: 'options',
    prefix: textArgument(call, 'prefix'),
    guards: guardsOf(registration),
    redirects,
  };
  return [options, ...middleware.toReversed(), ...routes];
}

function routed(registration: Registration): Entry[] {
  const { method, call, at, scope, target } = registration;
  const endpoint = target ?? argumentOf(call, 'endpoint', 1) ?? argumentOf(call, 'route');
  if (!endpoint) return [];
  const isPlain = PLAIN_ROUTES.includes(method);
  const listed = listedMethods(call) ?? [endpoint.is === 'class' && isPlain ? ANY_METHOD : 'GET'];
  const methods = method.includes('websocket') ? [WEBSOCKET] : VERBS.includes(method) ? [method.toUpperCase()] : listed;
  return [
    {
      is: 'route',
      at,
      path: textArgument(call, 'path', 0) ?? UNKNOWN_TEXT,
      methods,
      guards: [...guardsOf(registration), ...parameterGuards(endpoint, scope)],
      view: [...guardSteps(decoratorsWithin(endpoint, registration), scope), stepOf('handler', endpoint, at, scope)],
      isPlain,
    },
  ];
}

function guardsOf({ call, at, scope }: Registration): RouteStep[] {
  return listedGuards(argumentOf(call, 'dependencies'), at, scope);
}

function middlewareOf(value: Value, at: Place, scope: Scope): Middleware {
  const isHttpOnly =
    value.is === 'function' || externalBases(value, scope).some((name) => name.endsWith('.BaseHTTPMiddleware'));
  return { is: 'middleware', step: stepOf('middleware', value, at, scope), isHttpOnly };
}

/** `BaseHTTPMiddleware` only calls the function that it is given. */
function middlewareIn(call: Call): Value {
  return argumentOf(call, 'dispatch') ?? argumentOf(call, 'middleware_class', 0) ?? UNKNOWN;
}
