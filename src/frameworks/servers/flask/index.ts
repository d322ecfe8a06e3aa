import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { RouteStep } from '../../framework.js';
import { each } from '../../routes/by-calls/entries.js';
import type { Entry } from '../../routes/by-calls/entries.js';
import { byCalls } from '../../routes/by-calls/index.js';
import { CONSTRUCTOR, VERBS } from '../../routes/by-calls/kind.js';
import type { Registration } from '../../routes/by-calls/kind.js';
import { decided } from '../../routes/endpoints.js';
import { PathPattern } from '../../routes/paths/pattern.js';
import { listedMethods, stepOf } from '../../routes/views.js';
import { externalBases } from '../../values/members.js';
import { argumentOf, labelOf, lastName, textArgument, textOf, UNKNOWN } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import { inMatchingOrder, joinRules, partsOfRule } from './rules.js';
import { methodsOfView } from './views.js';

/** The hooks of a request, in the order of their phases. */
const HOOKS_BEFORE = ['url_value_preprocessor', 'before_request'];
const HOOKS_AFTER = ['after_request', 'teardown_request'];
/** A blueprint adds these to the whole application. */
const GLOBAL_HOOKS = ['app_url_value_preprocessor', 'before_app_request', 'after_app_request', 'teardown_app_request'];

/** An `Api` or a `Namespace` of Flask-RESTful, Flask-RESTX or flask-smorest is read as a blueprint. */
export const flask = byCalls({
  name: 'flask',
  language: 'python',
  verbsDecorate: true,
  packages: /^(flask(_smorest|_rest(ful|x|plus))?|apiflask|quart)(\.|$)/,
  makers:
    /^(flask(_smorest|_rest(ful|x|plus))?|apiflask|quart)\.(\w+\.)?((API)?(Flask|Blueprint)|Quart|Api|Namespace)$/,
  applications: /(Flask|Quart)$/,
  groups: { namespace: 'flask_restx.Namespace' },
  calls: {
    ...each([...VERBS, 'route', 'add_url_rule', 'resource'], rules),
    ...each([...HOOKS_BEFORE, ...HOOKS_AFTER, ...GLOBAL_HOOKS], hook),
    add_resource: ({ call, ...rest }) =>
      rules({ ...rest, target: call.args[0], call: { ...call, args: call.args.slice(1) } }),
    register_blueprint: (it) => takenIn(argumentOf(it.call, 'blueprint', 0), textArgument(it.call, 'url_prefix'), it),
    add_namespace: (it) => takenIn(argumentOf(it.call, 'ns', 0), textArgument(it.call, 'path', 1), it),
    init_app: (it) => attachedTo(argumentOf(it.call, 'app', 0), it),
    [CONSTRUCTOR]: made,
  },
  dispatch: { decodes: true },
  picks: 'first',
  outerFirst: true,
  nestsLast: true,
  phases: [...HOOKS_BEFORE, 'guard', 'handler', ...HOOKS_AFTER],
  join: joinRules,
  pattern: (path, { matching }) =>
    new PathPattern(partsOfRule(path, matching?.strictSlash === false), { strictSlash: true }),
  arrangeRoutes: (routes) => decided(inMatchingOrder(routes), { redirects: 'to slash' }),
  // After the view, the last hook runs first.
  arrangeSteps: (steps): RouteStep[] => [
    ...steps.filter(({ role }) => !HOOKS_AFTER.includes(role)),
    ...HOOKS_AFTER.flatMap((phase) => steps.filter(({ role }) => role === phase).toReversed()),
  ],
});

function made(registration: Registration<Entry>): Entry[] {
  const { call, scope, router } = registration;
  const bases = externalBases(call.callee, scope);
  const closed = { ...call, isOpen: false };
  if (bases.some((name) => name.endsWith('.Api')))
    return [
      { is: 'options', prefix: textArgument(closed, 'prefix') },
      ...attachedTo(argumentOf(call, 'app', 0), registration),
    ];
  const api = call.callee.is === 'member' ? call.callee.owner : undefined;
  if (!api && !bases.some((name) => name.endsWith('.Namespace')))
    return router.type.endsWith('Blueprint') ? [{ is: 'options', prefix: textArgument(call, 'url_prefix') }] : [];
  const prefix = textArgument(closed, 'path', 2) ?? `/${textArgument(call, 'name', 0)}`;
  return [{ is: 'options', prefix: prefix.replace(/\/$/, '') }, ...attachedTo(api, registration)];
}

function takenIn(
  blueprint: Value | undefined,
  prefix: string | undefined,
  { at, routerId }: Registration<Entry>,
): Entry[] {
  const router = routerId(blueprint);
  return router === undefined
    ? []
    : [{ is: 'mount', at, router, path: prefix ?? '', replacesPrefix: prefix !== undefined }];
}

function attachedTo(
  parent: Value | undefined,
  { at, router, routerId }: Registration<Entry>,
): (Entry & { on: string })[] {
  const on = routerId(parent);
  return on === undefined ? [] : [{ is: 'mount', at, router: router.id, path: '', on }];
}

function hook({ method, call, at, scope, target }: Registration<Entry>): Entry[] {
  const steps = [stepOf(method.replace('app_', ''), target ?? call.args[0] ?? UNKNOWN, at, scope)];
  return [{ is: 'middleware', at, steps, reach: 'all', isGlobal: GLOBAL_HOOKS.includes(method) }];
}

function rules(registration: Registration<Entry>): Entry[] {
  const { method, call, at, target } = registration;
  const isCall = method === 'add_url_rule';
  const view = isCall ? argumentOf(call, 'view_func', 2) : target;
  if (!view && !isCall) return [];
  const listed = VERBS.includes(method) ? [method.toUpperCase()] : listedMethods(call);
  // A resource of an extension may have several.
  const paths =
    !isCall && call.args.length > 1 ? call.args.map(textOf) : [textArgument(call, 'rule', 0) ?? UNKNOWN_TEXT];
  const endpoint = textArgument(call, 'endpoint', isCall ? 1 : -1) ?? labelOf(view ?? UNKNOWN);
  const rule = {
    at,
    handlerName: view ? endpoint : lastName(endpoint),
    borrows: !view,
    matching: { strictSlash: textArgument(call, 'strict_slashes') !== 'False' },
  };
  const methods = methodsOfView(view ?? UNKNOWN, listed, registration);
  return paths.flatMap((path) => methods.map(([verb, steps]) => ({ is: 'route', ...rule, method: verb, path, steps })));
}
