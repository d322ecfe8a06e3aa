import { ANY_METHOD } from '../../framework.js';
import { each, group, middleware, partsIn, requiredPaths, routes } from '../../routes/by-calls/entries.js';
import type { Entry } from '../../routes/by-calls/entries.js';
import { byCalls } from '../../routes/by-calls/index.js';
import type { Registration } from '../../routes/by-calls/kind.js';
import { handlerStep } from '../../routes/handlers.js';
import { colonPattern } from '../../routes/paths/colons.js';
import { libraryNameOf, UNKNOWN } from '../../values/value.js';
import { httpMethodsOf, staticFiles, stripPrefix } from './handlers.js';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS', 'HEAD', 'CONNECT', 'TRACE'];

const APPLICATION = /\.(New|NewWithConfig|Echo)$/;
const GROUP = 'github.com/labstack/echo.Group';
const BEFORE_ROUTING = 'before routing';

export const echo = byCalls({
  name: 'echo',
  language: 'go',
  packages: /^github\.com\/labstack\/echo(\/v\d+)?(\.|$)/,
  makers: /^github\.com\/labstack\/echo(\/v\d+)?\.(New|NewWithConfig|Echo|Group)$/,
  implicit: /^net\/http$/,
  applications: APPLICATION,
  groups: { Group: GROUP, Host: GROUP },
  parts: /^Echo$/,
  calls: {
    ...each(METHODS, (registration) => route(registration, [registration.method], 0)),
    Any: (registration) => route(registration, [ANY_METHOD], 0),
    ...each(['Add', 'Match'], (registration) => route(registration, httpMethodsOf(registration.call.args[0]), 1)),
    ...each(['Static', 'StaticFS'], (registration) => staticFiles(registration, '/*')),
    ...each(['File', 'FileFS'], (registration) => staticFiles(registration, '')),
    // The application's middleware is put around a handler for each request, and a group's when the route is added.
    Use: (registration) =>
      middleware(
        registration,
        partsIn(registration.call.args, registration),
        APPLICATION.test(registration.router.type) ? 'all' : 'later',
      ),
    Pre: beforeRouting,
    Group: group,
    StripPrefix: stripPrefix,
    Host: (registration) => group(registration).map((entry) => ({ ...entry, path: '' })),
  },
  picks: 'specific',
  dispatch: { refusesHead: true },
  outerFirst: true,
  phases: [BEFORE_ROUTING, 'middleware', 'handler'],
  // No slash is put between a group's prefix and a path.
  join: (prefix, path) => (prefix + path).replace(/^(?=[\w:*]|$)|\/+/g, '/'),
  // A parameter takes the rest of its segment.
  pattern: (path, { appMatching }) =>
    colonPattern(path.replace(/(?<=\/:\w+)[.-][^/\\]*/g, ''), {
      strictSlash: true,
      ...appMatching,
      wildcardNeedsSlash: true,
    }),
});

/** The handler stands before the middleware, and runs after it. */
function route(registration: Registration<Entry>, methods: readonly string[], pathAt: number): Entry[] {
  const [path, handler = UNKNOWN, ...before] = registration.call.args.slice(pathAt);
  return routes(registration, methods, requiredPaths(path), [...partsIn(before, registration), handler]);
}

function beforeRouting(registration: Registration<Entry>): Entry[] {
  const { call, at } = registration;
  const parts = partsIn(call.args, registration);
  const steps = parts.map((part) => handlerStep(BEFORE_ROUTING, part, at));
  const mendsSlash = parts.some((part) => /\.(Add|Remove)TrailingSlash/.test(libraryNameOf(part)));
  const entry: Entry = { is: 'middleware', at, steps, reach: 'all' };
  return mendsSlash ? [entry, { is: 'options', matching: { strictSlash: false } }] : [entry];
}
