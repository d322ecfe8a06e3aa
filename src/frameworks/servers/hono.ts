import { UNKNOWN_TEXT } from '../../resolve/index.js';
import { ANY_METHOD } from '../framework.js';
import {
  belowBase,
  each,
  mayBePath,
  middleware,
  partsIn,
  pathsOf,
  requiredPaths,
  routes,
} from '../routes/by-calls/entries.js';
import type { Entry, Reader } from '../routes/by-calls/entries.js';
import { byCalls } from '../routes/by-calls/index.js';
import { CONSTRUCTOR } from '../routes/by-calls/kind.js';
import type { Registration } from '../routes/by-calls/kind.js';
import { parameterCountOf } from '../routes/handlers.js';
import { colonPattern } from '../routes/paths/colons.js';
import { joinPaths } from '../routes/paths/pattern.js';
import { conditionally, entryOf, lastName, libraryNameOf, NOTHING, text, truthOf, UNKNOWN } from '../values/value.js';
import type { Value } from '../values/value.js';

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'options', 'head', 'all', UNKNOWN_TEXT];

/** Its helpers that stand for the handlers that they are given, and from which argument on those may be skipped. */
const COMBINERS = new Map([
  ['createHandlers', Infinity],
  ['every', Infinity],
  ['some', 1],
  ['except', 0],
]);

const OPENAPI_DOCUMENT: Value = { is: 'unknown', holder: { name: 'the OpenAPI document' } };

const calls: Record<string, Reader> = {
  ...each(METHODS, (registration) => route(registration, [registration.method], registration.call.args)),
  on: (registration) => route(registration, pathsOf(registration.call.args[0]) ?? [], registration.call.args.slice(1)),
  doc: (registration) => route(registration, ['GET'], [...registration.call.args.slice(0, 1), OPENAPI_DOCUMENT]),
  use(registration) {
    const { args } = registration.call;
    const paths = pathsOf(args[0]);
    return (paths ?? ['*']).flatMap((path) => middleware(registration, handlersIn(args, registration), 'later', path));
  },
  route(registration) {
    const { call, at, router: outer, routerId } = registration;
    const path = belowBase(outer, requiredPaths(call.args[0])[0]!);
    return partsIn(call.args.slice(1, 2), registration).flatMap((part): Entry[] => {
      const [router, conditional] = [routerId(part), at.conditional ?? part.conditional];
      return router === undefined
        ? []
        : [{ is: 'mount', at: { ...at, conditional }, path, router, isOpen: true, isCopy: true }];
    });
  },
  mount(registration) {
    const [path, handler = UNKNOWN] = registration.call.args;
    return route(registration, [ANY_METHOD], [text(joinPaths(requiredPaths(path)[0]!, '*')), handler]);
  },
  /** `app.openapi(createRoute({ method, path, middleware }), handler)`, where parameters are written `{id}`. */
  openapi(registration) {
    const [written, handler = UNKNOWN] = registration.call.args;
    const options = written?.is === 'call' ? written.args[0] : written;
    const path = text(requiredPaths(entryOf(options, 'path'))[0]!.replace(/\{(\w+)\}/g, ':$1'));
    const methods = pathsOf(entryOf(options, 'method')) ?? [];
    return route(registration, methods, [path, entryOf(options, 'middleware') ?? NOTHING, handler]);
  },
  [CONSTRUCTOR]: ({ call }) => [
    { is: 'options', matching: { strictSlash: truthOf(entryOf(call.args[0], 'strict')) ?? true } },
  ],
};

export const hono = byCalls({
  name: 'hono',
  language: 'typescript',
  packages: /^(hono|@hono\/zod-openapi)([./]|$)/,
  makers: /^hono[\w/]*\.(Hono|(createFactory|Factory)\.\(\)\.createApp)$|^@hono\/zod-openapi\.OpenAPIHono$/,
  applications: /./,
  isServed: ({ isGiven }) => !isGiven,
  calls,
  chained(router, method, { args }) {
    if (method === 'basePath') return { ...router, base: belowBase(router, requiredPaths(args[0])[0]!) };
    if (METHODS.includes(method)) return { ...router, path: pathsOf(args[0])?.[0] ?? router.path };
    return Object.hasOwn(calls, method) || method === 'onError' || method === 'notFound' ? router : undefined;
  },
  picks: 'first',
  // The options of the outermost application decide for all that it takes in. A star in the middle is one segment.
  pattern: (path, { appMatching }) => colonPattern(path.replace(/\/\*(?=\/)/g, '/:_'), appMatching),
});

function route(registration: Registration<Entry>, methods: readonly string[], args: readonly Value[]): Entry[] {
  const chainPath = registration.router.path;
  const isComputed = args.length > 1 && chainPath === undefined && mayBePath(args[0]!);
  const paths = isComputed ? requiredPaths(args[0]) : pathsOf(args[0]);
  const handlers = handlersIn(args.slice(paths ? 1 : 0), registration);
  const parameters = parameterCountOf(handlers.at(-1) ?? UNKNOWN);
  // Any method can register middleware: that is what takes `next`, or is made by a call for a wildcard.
  return routes(registration, methods, paths ?? [chainPath ?? '/'], handlers).map((entry) => {
    const takesNext =
      parameters === undefined ? entry.path.endsWith('*') && entry.method === ANY_METHOD : parameters > 1;
    return { ...entry, passesOn: takesNext ? 'overlap' : parameters === undefined ? 'twin' : undefined };
  });
}

function handlersIn(args: readonly Value[], registration: Registration<Entry>): Value[] {
  return partsIn(args, registration).flatMap((part) => {
    const name = part.is === 'call' ? libraryNameOf(part.callee) : '';
    const skippable = name.startsWith('hono') ? COMBINERS.get(lastName(name)) : undefined;
    if (skippable === undefined || part.is !== 'call') return [part];
    const inner = part.args.map((each, index) => (index >= skippable || part.conditional ? conditionally(each) : each));
    return handlersIn(inner.slice(skippable === 0 ? 1 : 0), registration);
  });
}
