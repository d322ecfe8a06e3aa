// The middleware of an application, and the routes of minimal APIs.
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import type { RouteStep } from '../../framework.js';
import { each, requiredPaths } from '../../routes/by-calls/entries.js';
import type { Entry, Reader } from '../../routes/by-calls/entries.js';
import { byCalls } from '../../routes/by-calls/index.js';
import type { Registration } from '../../routes/by-calls/kind.js';
import { handlerStep, objectStep, shortened } from '../../routes/handlers.js';
import { joinPaths } from '../../routes/paths/pattern.js';
import { typeArgumentOf } from '../../values/sites.js';
import { bodyOf, Statements } from '../../values/statements.js';
import {
  argumentOf,
  flattened,
  givenText,
  isCode,
  labelOf,
  lastName,
  libraryNameOf,
  textOf,
  UNKNOWN,
} from '../../values/value.js';
import type { Value } from '../../values/value.js';
import { patternOf } from './templates.js';

/** The role of the step that stands for all controllers, where they are mapped. Its label is a conventional template. */
export const CONTROLLERS = 'controllers';

/** The role of a step that only calls off those that authorize. */
export const ANONYMOUS_ALLOWED = 'anonymous';

const VERBS = ['MapGet', 'MapPost', 'MapPut', 'MapPatch', 'MapDelete'];

/** Each gives a builder, whose filters apply to what it has mapped. */
const MAPPERS = [
  ...VERBS,
  'Map',
  'MapMethods',
  'MapFallback',
  'MapHub',
  'MapHealthChecks',
  'MapGroup',
  'MapControllers',
  'MapControllerRoute',
  'MapDefaultControllerRoute',
];

/** The framework's own middleware that may turn a request away. */
const BUILT_IN = [
  'HttpsRedirection',
  'Cors',
  'Authentication',
  'Authorization',
  'Antiforgery',
  'RateLimiter',
  'Session',
  'OutputCache',
  'ResponseCaching',
].map((name) => `Use${name}`);

const DEFAULT_TEMPLATE = '{controller=Home}/{action=Index}/{id?}';

const calls: Record<string, Reader> = {
  ...each(VERBS, (registration) => route(registration, [registration.method.slice('Map'.length)])),
  MapMethods: (registration) =>
    route(
      registration,
      flattened([registration.call.args[1]]).map((name) => lastName(libraryNameOf(name)) || textOf(name)),
    ),
  Map: (registration) =>
    isBranch(registration.call.args.at(-1)) ? branch(registration) : route(registration, [ANY_METHOD]),
  MapFallback: (registration) =>
    route(registration, [ANY_METHOD], registration.call.args.length > 1 ? undefined : '{*path}'),
  MapHub(registration) {
    const { call, at, scope } = registration;
    return mapped(
      registration,
      [ANY_METHOD],
      pathOf(registration),
      objectStep('handler', typeArgumentOf(call) ?? UNKNOWN, [], at, scope),
    );
  },
  MapHealthChecks: (registration) =>
    mapped(registration, [ANY_METHOD], pathOf(registration), builtIn('handler', registration)),
  MapGroup: (registration) => [
    { is: 'mount', at: registration.at, path: pathOf(registration), router: registration.routerId(registration.call)! },
  ],
  ...each(['MapControllers', 'UseMvc'], (registration) => controllers(registration, '')),
  ...each(['MapDefaultControllerRoute', 'UseMvcWithDefaultRoute'], (registration) =>
    controllers(registration, DEFAULT_TEMPLATE),
  ),
  MapControllerRoute: (registration) =>
    controllers(registration, givenText(argumentOf(registration.call, 'pattern', 1)) ?? ''),
  ...each(BUILT_IN, (registration) => before(registration, builtIn('middleware', registration))),
  ...each(['Use', 'UseMiddleware'], (registration) => before(registration, ownStep('middleware', registration))),
  ...each(['AddEndpointFilter', 'AddEndpointFilterFactory'], (registration) =>
    before(registration, ownStep('filter', registration)),
  ),
  RequireAuthorization: (registration) => before(registration, builtIn('authorize', registration)),
  AllowAnonymous: (registration) => before(registration, builtIn(ANONYMOUS_ALLOWED, registration)),
  UseEndpoints({ call, enter, router }) {
    if (isCode(call.args[0])) enter(call.args[0], router.call);
    return [];
  },
  UseWhen({ call, at, enter, inner, add, routerId }) {
    add({ is: 'mount', at: { ...at, conditional: true }, path: '', router: routerId(inner())!, isOpen: true });
    if (isCode(call.args[1])) enter(call.args[1], inner());
    return [];
  },
};

export const endpoints = byCalls({
  name: 'aspnet',
  language: 'csharp',
  packages: /^Microsoft\.AspNetCore\b/,
  // Its namespaces are mostly implied, and the work may be left to the repository's extension methods.
  mayUse: ({ calls: written }) =>
    written.some(({ name }) => (name !== 'Map' && Object.hasOwn(calls, name)) || /^Create(Slim)?Builder$/.test(name)),
  makers:
    /(^|\.)(WebApplication(\.Create(\w*Builder\.\(\)\.Build)?)?|WebApplicationBuilder\.\(\)\.Build|IApplicationBuilder|IEndpointRouteBuilder|RouteGroupBuilder)$/,
  applications: /(?<!RouteGroupBuilder)$/,
  groups: Object.fromEntries(MAPPERS.map((name) => [name, 'RouteGroupBuilder'])),
  calls,
  chained: (router, method) =>
    router.type === 'RouteGroupBuilder' || /^(Use|NewVersionedApi$)/.test(method) ? router : undefined,
  picks: 'specific',
  outerFirst: true,
  phases: ['middleware', ANONYMOUS_ALLOWED, 'authorize', 'filter', 'handler', CONTROLLERS],
  pattern: patternOf,
});

function pathOf({ call }: Registration<Entry>): string {
  return requiredPaths(argumentOf(call, 'pattern', 0) ?? call.keywords.get('prefix'))[0]!;
}

function route(registration: Registration<Entry>, methods: readonly string[], path = pathOf(registration)): Entry[] {
  const { call, at } = registration;
  return mapped(
    registration,
    methods,
    path,
    handlerStep('handler', call.keywords.get('handler') ?? call.args.at(-1) ?? UNKNOWN, at),
  );
}

function controllers(registration: Registration<Entry>, template: string): Entry[] {
  const { file, line } = registration.at;
  return mapped(registration, [ANY_METHOD], '', { role: CONTROLLERS, label: template, file, line });
}

/** Routes in a group of their own, for which the result of the call stands. */
function mapped(
  { at, inner, routerId }: Registration<Entry>,
  methods: readonly string[],
  path: string,
  step: RouteStep,
): (Entry & { on?: string })[] {
  const router = routerId(inner())!;
  return [
    { is: 'mount', at, path: '', router },
    ...methods.map((method) => ({
      is: 'route' as const,
      at,
      method: method.toUpperCase(),
      path: joinPaths(path),
      steps: [step],
      on: router,
    })),
  ];
}

/** Endpoints run at the end of the pipeline, wherever they are mapped. */
function before({ at }: Registration<Entry>, step: RouteStep): Entry[] {
  return [{ is: 'middleware', at, steps: [step], reach: 'all' }];
}

function builtIn(role: string, { method, call, at }: Registration<Entry>): RouteStep {
  const label = shortened(`${method}(${call.args.map((argument) => labelOf(argument)).join(', ')})`);
  return { role, label, ...at };
}

function ownStep(role: string, { call, at, scope }: Registration<Entry>): RouteStep {
  return objectStep(role, typeArgumentOf(call) ?? call.args[0] ?? UNKNOWN, ['Invoke', 'InvokeAsync'], at, scope);
}

/** Whether the argument of `Map` builds a pipeline, and is no handler. */
function isBranch(code: Value | undefined): boolean {
  const statements = isCode(code) ? Statements.of(code.file).callsByBody.get(bodyOf(code)) : undefined;
  return statements?.some(({ name }) => /^Use([A-Z]|$)/.test(name)) ?? false;
}

function branch(registration: Registration<Entry>): Entry[] {
  const { call, at, add, enter, inner, routerId } = registration;
  const code = call.args.at(-1);
  // A base path that only a deployment fills in leaves the paths as they are written.
  add({ is: 'mount', at, path: pathOf(registration).replace(UNKNOWN_TEXT, ''), router: routerId(inner())! });
  if (isCode(code)) enter(code, inner());
  return [];
}
