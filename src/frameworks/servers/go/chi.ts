import { ANY_METHOD } from '../../framework.js';
import { each, middleware, partsIn, requiredPaths } from '../../routes/by-calls/entries.js';
import type { Entry } from '../../routes/by-calls/entries.js';
import { byCalls } from '../../routes/by-calls/index.js';
import type { KnownRouter, Registration } from '../../routes/by-calls/kind.js';
import type { Program } from '../../routes/by-calls/program.js';
import { handlerStep } from '../../routes/handlers.js';
import { bracedParts, constrainedParameter } from '../../routes/paths/braces.js';
import { joinPaths, PathPattern } from '../../routes/paths/pattern.js';
import type { PathPart } from '../../routes/paths/pattern.js';
import { isCode, libraryNameOf } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import { handle, httpMethodsOf, SERVING, stepsOf, stripPrefix, unwrap } from './handlers.js';

const METHODS = ['Get', 'Post', 'Put', 'Patch', 'Delete', 'Head', 'Options', 'Connect', 'Trace'];

const ROUTER = 'github.com/go-chi/chi.Router';

export const chi = byCalls({
  name: 'chi',
  language: 'go',
  packages: /^github\.com\/go-chi\/chi(\/v\d+)?(\.|$)/,
  makers: /^github\.com\/go-chi\/chi(\/v\d+)?\.(NewRouter|NewMux|Mux|Router)$|^net\/http\.Server$/,
  implicit: /^net\/http$/,
  applications: /./,
  isServed,
  groups: { With: ROUTER, Group: ROUTER, Route: ROUTER },
  calls: {
    ...each(METHODS, (registration) => route(registration, registration.method, registration.call.args)),
    ...each(['Method', 'MethodFunc'], (registration) => {
      const [method, ...rest] = registration.call.args;
      return httpMethodsOf(method).flatMap((name) => route(registration, name, rest));
    }),
    ...each(['Handle', 'HandleFunc'], (registration) =>
      registration.router.type === 'net/http' ? [] : handle(registration),
    ),
    Use: use,
    With(registration) {
      const { call, at, routerId } = registration;
      const steps = partsIn(call.args, registration).map((part) => handlerStep('middleware', part, at));
      return [{ is: 'mount', at, path: '', router: routerId(call)!, steps }];
    },
    Group: (registration) => block(registration, ''),
    Route: (registration) => block(registration, requiredPaths(registration.call.args[0])[0]!),
    Mount: mount,
    StripPrefix: stripPrefix,
    ...SERVING,
  },
  picks: 'specific',
  dispatch: { refusesHead: true },
  outerFirst: true,
  // The root of a router inside another is served with and without its slash.
  pattern: (path, { own, matching, appMatching }) =>
    new PathPattern(partsOf(path), { strictSlash: own !== '/', ...appMatching, ...matching }),
});

/** Where something that cannot be followed is mounted, it may be any router but the one around it. */
function isServed(root: KnownRouter, program: Program<Entry>): boolean {
  const hiding = program.routersWith((entry) => entry.is === 'route' && entry.mayBeRouter === true);
  const isOutermost = hiding.length === 0 || hiding.some((id) => id.startsWith(root.id));
  return isOutermost && (!root.isGiven || root.type.endsWith('.Mux'));
}

function route(registration: Registration<Entry>, method: string, [path, handler]: readonly Value[]): Entry[] {
  const { at, router } = registration;
  // `http.Get` is a client.
  if (router.type === 'net/http') return [];
  const steps = stepsOf(unwrap(handler, registration), registration);
  return [{ is: 'route', at, method: method.toUpperCase(), path: requiredPaths(path)[0]!, steps }];
}

function use(registration: Registration<Entry>): Entry[] {
  const parts = partsIn(registration.call.args, registration);
  const uses = (name: RegExp): boolean => parts.some((part) => name.test(libraryNameOf(part)));
  const entries = middleware(registration, parts, 'all');
  if (uses(/middleware\.(Strip|Redirect)Slashes$/)) entries.push({ is: 'options', matching: { strictSlash: false } });
  if (uses(/middleware\.GetHead$/)) entries.push({ is: 'options', dispatch: { refusesHead: false } });
  return entries;
}

function block(registration: Registration<Entry>, path: string): Entry[] {
  const { call, at, add, enter, inner, routerId } = registration;
  const [router, code] = [{ ...inner(), callee: { is: 'external', name: ROUTER } as const }, call.args.at(-1)];
  add({ is: 'mount', at, path, router: routerId(router)! });
  if (isCode(code)) enter(code, router);
  return [];
}

function mount(registration: Registration<Entry>): Entry[] {
  const { call, at } = registration;
  const [path, target] = [requiredPaths(call.args[0])[0]!, unwrap(call.args[1], registration)];
  if (target.router !== undefined)
    return [{ is: 'mount', at, path, router: target.router, steps: target.wrappers, replacesPrefix: true }];
  const mayBeRouter = !isCode(target.handler) && libraryNameOf(target.handler) === '';
  const steps = stepsOf(target, registration);
  return [{ is: 'route', at, method: ANY_METHOD, path: joinPaths(path, '*'), steps, mayBeRouter }];
}

function partsOf(path: string): PathPart[] {
  const parts = bracedParts(path.replace(/\*$/, ''), (inside) => [constrainedParameter(inside)]);
  return path.endsWith('*') ? [...parts, { kind: 'rest' }] : parts;
}
