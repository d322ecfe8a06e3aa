import { Use } from '../../model/facts.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import { ANY_METHOD } from '../framework.js';
import { each, middleware, requiredPaths, routes } from '../routes/by-calls/entries.js';
import type { Entry, Reader } from '../routes/by-calls/entries.js';
import { byCalls } from '../routes/by-calls/index.js';
import { VERBS } from '../routes/by-calls/kind.js';
import type { KnownRouter, Registration } from '../routes/by-calls/kind.js';
import type { Program } from '../routes/by-calls/program.js';
import { joinPaths, PathPattern } from '../routes/paths/pattern.js';
import type { PathPart } from '../routes/paths/pattern.js';
import { calledMethod, declarationOf, flattened, lastName, libraryNameOf, UNKNOWN } from '../values/value.js';
import type { Value } from '../values/value.js';

const NEW_ROUTER = 'axum.Router.new';

/** `utoipa-axum` and `aide` wrap axum's router, and add its documentation. */
const PACKAGES = /^(axum|utoipa[-_]axum|aide)(\.|$)/;

/** No type tells an application from a part of one, so any router that is seen to be made may be one. */
const MADE = /Router\./;

const LAYER = /^(?:route_)?layer$/;

/** What a method router such as `get(list).post(add)` runs for some methods, the handler last. */
interface Endpoint {
  methods: string[];
  handlers: Value[];
}

const SERVED: Entry = { is: 'options', isServed: true };

const calls: Record<string, Reader> = {
  ...each(['route', 'api_route', 'api_route_with'], (it) =>
    endpointsOf(it.call.args[1] ?? UNKNOWN).flatMap(({ methods, handlers }) =>
      routes(it, methods, requiredPaths(it.call.args[0]), handlers),
    ),
  ),
  routes: documentedRoutes,
  route_service: (it) => routes(it, [ANY_METHOD], requiredPaths(it.call.args[0]), it.call.args.slice(1)),
  ...each(['nest', 'nest_service', 'nest_api_service'], (it) => mount(it, prefixOf(it), it.call.args[1])),
  merge: (it) => mount(it, '', it.call.args[0]),
  ...each(['layer', 'route_layer'], (it) => middleware(it, layersOf(it.call.args[0]), 'earlier')),
  serve: (it) => routersIn(it.call.args, it).map((on) => ({ ...SERVED, on })),
  ...each(['into_make_service', 'into_make_service_with_connect_info'], () => [SERVED]),
};

export const axum = byCalls({
  name: 'axum',
  language: 'rust',
  packages: PACKAGES,
  makers: /^(axum(\.routing)?\.|utoipa[-_]axum\.router\.OpenApi|aide\.axum\.Api)Router(\.(new|default|with_openapi))?$/,
  implicit: /^axum$/,
  applications: MADE,
  isServed,
  // As in `Router::<State>::new()`, whose qualifier reads as an object.
  groups: { new: NEW_ROUTER, default: NEW_ROUTER },
  calls,
  // It is a builder, and the traits that extend it keep to that.
  chained: (router) => router,
  picks: 'specific',
  dispatch: { picksByPath: true },
  pattern,
});

/** A crate that is seen to serve no router is a library, or has a server of another kind. Each of its routers counts. */
function isServed(root: KnownRouter, program: Program<Entry>): boolean {
  const served = program
    .routersWith((entry) => entry.is === 'options' && entry.isServed === true)
    .flatMap((id) => program.routers.get(id) ?? [])
    .filter(({ type }) => MADE.test(type));
  const hasRival = served.some((other) => program.packageOf(other) === program.packageOf(root));
  return MADE.test(root.type) && (served.includes(root) || !hasRival || program.isOfTest(root.id));
}

/** Also those inside the services that wrap them. */
function routersIn(values: readonly Value[], registration: Registration<Entry>): string[] {
  return flattened(values).flatMap((value) => {
    const parts = value.is === 'call' ? [...value.args, calledMethod(value)?.owner ?? UNKNOWN] : [];
    return registration.routerId(value) ?? routersIn(parts, registration);
  });
}

/** axum refuses an empty prefix, so one that only a deployment fills in gets a new router in a branch. It counts as empty. */
function prefixOf({ call, at }: Registration<Entry>): string {
  const path = requiredPaths(call.args[0])[0]!;
  const isNewInBranch = ((call.made?.statement?.flags ?? 0) & Use.Conditional) !== 0 && !at.conditional;
  return path.replaceAll('/', '') === UNKNOWN_TEXT && isNewInBranch ? '' : path;
}

/** `routes(routes!(list, add))` takes the methods and the path from each handler's `#[utoipa::path(get, path = "/")]`. */
function documentedRoutes(registration: Registration<Entry>): Entry[] {
  const [listed] = registration.call.args;
  const handlers = listed?.is === 'call' ? listed.args : [];
  return handlers.flatMap((handler) => {
    const attributes = handler.is === 'function' ? declarationOf(handler).decorators : [];
    const attribute = attributes?.find((text) => /\bpath\(/.test(text)) ?? '';
    const path = /\bpath ?= ?"([^"]*)"/.exec(attribute)?.[1] ?? UNKNOWN_TEXT;
    const head = /\bmethod\([^)]*|\bpath\( ?\w+ ?,/.exec(attribute)?.[0] ?? '';
    const methods = VERBS.filter((verb) => head.split(/\W/).includes(verb));
    return routes(registration, methods.length > 0 ? methods : [UNKNOWN_TEXT], [path], [handler]);
  });
}

/** A service that is no router gets its path and all below. */
function mount(registration: Registration<Entry>, path: string, inner: Value | undefined): Entry[] {
  const { at, method, routerId } = registration;
  const routers = new Set(flattened([inner]).flatMap((choice) => routerId(choice) ?? []));
  if (routers.size > 0 || method !== 'nest_service')
    return [...routers].map((router) => ({ is: 'mount', at, path, router }));
  return routes(registration, [ANY_METHOD], [joinPaths(path, '*')], [inner ?? UNKNOWN]);
}

function endpointsOf(router: Value): Endpoint[] {
  const link = router.is === 'call' ? calledMethod(router) : undefined;
  if (!link || router.is !== 'call' || !PACKAGES.test(libraryNameOf(router)))
    return [{ methods: [UNKNOWN_TEXT], handlers: [router] }];
  const earlier = link.owner.is === 'call' ? endpointsOf(link.owner) : [];
  const [first = UNKNOWN, second = UNKNOWN] = router.args;
  const name = link.name.replace(/_(service|with)$/, '');
  const adding = (methods: string[], handler: Value): Endpoint[] => [
    ...earlier,
    { methods, handlers: layered(handler) },
  ];
  if (VERBS.includes(name) || name === 'connect') return adding([name], first);
  if (name === 'any' || name === 'fallback') return adding([ANY_METHOD], first);
  if (name === 'on') return adding(methodsIn(first), second);
  if (name === 'merge') return [...earlier, ...endpointsOf(first)];
  const layers = LAYER.test(name) ? layersOf(first) : [];
  return earlier.map(({ methods, handlers }) => ({ methods, handlers: [...layers, ...handlers] }));
}

/** A handler after the layers of `handler.layer(…)`, the outermost first. */
function layered(handler: Value): Value[] {
  if (handler.is !== 'call' || handler.callee.is !== 'member' || handler.callee.name !== 'layer') return [handler];
  return [...layersOf(handler.args[0]), ...layered(handler.callee.owner)];
}

/** The layers of a tuple and of a `ServiceBuilder` run in the order in which they are written. */
function layersOf(layer: Value | undefined): Value[] {
  return flattened([layer]).flatMap((part) => {
    if (part.is !== 'call' || !/\.ServiceBuilder\./.test(libraryNameOf(part))) return [part];
    if (part.callee.is !== 'member') return [];
    return [...layersOf(part.callee.owner), ...part.args.flatMap(layersOf)];
  });
}

/** `MethodFilter::GET.or(MethodFilter::POST)`. */
function methodsIn(filter: Value): string[] {
  const link = filter.is === 'call' ? calledMethod(filter) : undefined;
  if (link?.name === 'or' && filter.is === 'call') return [link.owner, ...filter.args].flatMap(methodsIn);
  return [filter.is === 'external' ? lastName(filter.name) : UNKNOWN_TEXT];
}

/** `{id}` and `{*rest}`, or before version 0.8, `:id` and `*rest`. A last slash and the case of letters count. */
function pattern(path: string): PathPattern {
  const parts = path.split(/(\{\{|\}\}|\{[^{}]+\}|(?<=\/)[:*]\w+|\/\*$)/).map((piece, index): PathPart => {
    if (index % 2 === 0 || piece[0] === piece[1]) return { kind: 'text', text: index % 2 === 0 ? piece : piece[0]! };
    if (piece === '/*') return { kind: 'optional', parts: [{ kind: 'text', text: '/' }, { kind: 'rest' }] };
    const name = piece.replace(/\W/g, '');
    return piece.includes('*') ? { kind: 'rest', name, nonEmpty: true } : { kind: 'parameter', name };
  });
  return new PathPattern(parts, { strictSlash: true });
}
