import { ANY_METHOD } from '../../framework.js';
import { each, group, middleware, partsIn, requiredPaths, routes } from '../../routes/by-calls/entries.js';
import type { Entry, Reader } from '../../routes/by-calls/entries.js';
import { byCalls } from '../../routes/by-calls/index.js';
import type { Registration } from '../../routes/by-calls/kind.js';
import { colonPattern } from '../../routes/paths/colons.js';
import { joinPaths } from '../../routes/paths/pattern.js';
import { httpMethodsOf, staticFiles, stripPrefix } from './handlers.js';

const GIN = 'github.com/gin-gonic/gin';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS', 'HEAD'];

const calls: Record<string, Reader> = {
  ...each(METHODS, (registration) => route(registration, [registration.method], 0)),
  Any: (registration) => route(registration, [ANY_METHOD], 0),
  ...each(['Handle', 'Match'], (registration) => route(registration, httpMethodsOf(registration.call.args[0]), 1)),
  ...each(['Static', 'StaticFS'], (registration) => staticFiles(registration, '/*filepath')),
  ...each(['StaticFile', 'StaticFileFS'], (registration) => staticFiles(registration, '')),
  Use: (registration) => middleware(registration, partsIn(registration.call.args, registration), 'later'),
  Group: group,
  StripPrefix: stripPrefix,
};

export const gin = byCalls({
  name: 'gin',
  language: 'go',
  packages: /^github\.com\/gin-gonic\/gin(\.|$)/,
  makers: /^github\.com\/gin-gonic\/gin\.(New|Default|Engine|RouterGroup|IRouter|IRoutes)$/,
  implicit: /^net\/http$/,
  applications: /\.(New|Default|Engine)$/,
  groups: { Group: `${GIN}.RouterGroup` },
  parts: /^RouterGroup$/,
  calls,
  chained: (router, method) => (Object.hasOwn(calls, method) || method === 'With' ? router : undefined),
  picks: 'specific',
  dispatch: { refusesHead: true, decodes: true },
  // A URL that differs only in its last slash is redirected to the route, and a wildcard may be empty.
  pattern: (path) => colonPattern(path.replace(/\*\w+$/, '*')),
  join: (prefix, path) => (path === '/' ? `${prefix.replace(/\/$/, '')}/` : joinPaths(prefix, path)),
});

function route(registration: Registration<Entry>, methods: readonly string[], pathAt: number): Entry[] {
  // `http.Handle` is not Gin's.
  if (registration.router.type === 'net/http') return [];
  const [path, ...handlers] = registration.call.args.slice(pathAt);
  return routes(registration, methods, requiredPaths(path), partsIn(handlers, registration));
}
