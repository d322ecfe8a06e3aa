import { UNKNOWN_TEXT } from '../../resolve/index.js';
import {
  each,
  mayBePath,
  middleware,
  parameterHook,
  partsIn,
  pathsOf,
  requiredPaths,
  routes,
} from '../routes/by-calls/entries.js';
import type { Entry } from '../routes/by-calls/entries.js';
import { byCalls } from '../routes/by-calls/index.js';
import { CONSTRUCTOR } from '../routes/by-calls/kind.js';
import type { Registration } from '../routes/by-calls/kind.js';
import { parameterCountOf } from '../routes/handlers.js';
import { colonPattern } from '../routes/paths/colons.js';
import { joinPaths } from '../routes/paths/pattern.js';
import { calledMethod, calledName, entryOf, truthOf, UNKNOWN } from '../values/value.js';
import type { Value } from '../values/value.js';

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'del', 'options', 'head', 'all', UNKNOWN_TEXT];

const APPLICATION = /^koa(\.(Koa|Application))?$/;

export const koa = byCalls({
  name: 'koa',
  language: 'typescript',
  packages: /^(koa(-router|-mount)?|@koa\/router)(\.|$)/,
  makers: /^koa(\.(Koa|Application))?$|^(koa-router|@koa\/router)(\.Router)?$/,
  applications: APPLICATION,
  calls: {
    ...each(METHODS, route),
    register(registration) {
      const [path, methods, handlers] = registration.call.args;
      return routes(
        registration,
        requiredPaths(methods),
        requiredPaths(path),
        handlersIn([handlers ?? UNKNOWN], registration),
      );
    },
    use,
    param: parameterHook,
    prefix: ({ call }) => [{ is: 'options', prefix: requiredPaths(call.args[0])[0] }],
    [CONSTRUCTOR]: made,
  },
  // `routes()` is the router as a middleware.
  chained: (router, method) =>
    METHODS.includes(method) || /^(use|param|prefix|routes|middleware)$/.test(method) ? router : undefined,
  picks: 'first',
  // A last slash may be added to a route's path, but not left out.
  pattern: (path, { own, isMiddleware, matching }) =>
    colonPattern(path, { ...matching, ...(/.\/$/.test(own) && { strictSlash: true }), prefix: isMiddleware }),
});

function made({ call: { args } }: Registration<Entry>): Entry[] {
  const option = (name: string): Value | undefined => entryOf(args[0], name);
  const matching = { strictSlash: truthOf(option('strict')), ignoreCase: !truthOf(option('sensitive')) };
  return [{ is: 'options', prefix: option('prefix') && requiredPaths(option('prefix'))[0], matching }];
}

function route(registration: Registration<Entry>): Entry[] {
  const { method, call } = registration;
  // A name may stand before the path.
  const [path, ...rest] = call.args.slice(pathsOf(call.args[1]) ? 1 : 0);
  const handlers = handlersIn(rest, registration);
  const takesNext = (parameterCountOf(handlers.at(-1) ?? UNKNOWN) ?? 0) > 1;
  const entries = routes(registration, [method === 'del' ? 'delete' : method], requiredPaths(path), handlers);
  return entries.map((entry) => ({ ...entry, passesOn: takesNext ? 'twin' : undefined }));
}

function use(registration: Registration<Entry>): Entry[] {
  const { args } = registration.call;
  const paths = args.length > 1 && mayBePath(args[0]!) ? requiredPaths(args[0]) : pathsOf(args[0]);
  const parts = handlersIn(args.slice(paths ? 1 : 0), registration);
  return (paths ?? ['']).flatMap((path) => parts.flatMap((part) => placed(part, path, registration)));
}

/** A middleware, a router or an application below a path. */
function placed(part: Value, path: string, registration: Registration<Entry>): Entry[] {
  const { at, router: outer, routerId } = registration;
  if (part.is === 'call' && calledName(part) === 'koa-mount') {
    const below = part.args.length > 1 ? joinPaths(path, requiredPaths(part.args[0])[0]!) : path;
    return handlersIn(part.args.slice(-1), registration).flatMap((inner) => placed(inner, below, registration));
  }
  const router = routerId(part);
  // The routes of a router that cannot be followed are listed under an unknown prefix.
  if (router === undefined && part.is === 'call' && calledMethod(part)?.name === 'routes') return [];
  if (router === undefined) return middleware(registration, [part], 'later', path);
  // A router runs its middleware only if one of its routes fits. One inside another router gives that all its layers.
  const isOpen = !APPLICATION.test(outer.type) || APPLICATION.test(calledName(part));
  return [{ is: 'mount', at: { ...at, conditional: at.conditional ?? part.conditional }, path, router, isOpen }];
}

function handlersIn(args: readonly Value[], registration: Registration<Entry>): Value[] {
  return partsIn(args, registration).flatMap((part) =>
    part.is === 'call' && calledName(part) === 'koa-compose' ? handlersIn(part.args, registration) : [part],
  );
}
