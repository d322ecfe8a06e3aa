import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { Observer, RouteStep } from '../../framework.js';
import { CONSTRUCTOR, VERBS } from '../../routes/by-calls/kind.js';
import type { Registered, Registration, RouterKind } from '../../routes/by-calls/kind.js';
import { registrationsIn } from '../../routes/by-calls/walk.js';
import type { Endpoint } from '../../routes/endpoints.js';
import { listedMethods, stepOf } from '../../routes/views.js';
import { argumentOf, labelOf, textArgument, textOf, UNKNOWN } from '../../values/value.js';
import type { Place } from '../../values/value.js';
import { attachments, EXTENSION_METHODS } from './extensions.js';
import { methodsOfView } from './views.js';

export type Entry =
  | { is: 'options'; prefix?: string }
  /** `name`: its endpoint. A rule without a view has that of the rule with the same name. */
  | {
      is: 'rule';
      at: Place;
      rule: string;
      name: string;
      hasView: boolean;
      methods: Endpoint['methods'];
      isLenient: boolean;
    }
  | { is: 'blueprint'; at: Place; router: string; prefix?: string }
  /** `isGlobal`: a blueprint adds it to the whole application. */
  | { is: 'hook'; step: RouteStep; isGlobal: boolean };

/** The hooks of a request, in the order of their phases. */
export const HOOKS_BEFORE = ['url_value_preprocessor', 'before_request'];
export const HOOKS_AFTER = ['after_request', 'teardown_request'];

const GLOBAL_HOOKS = ['app_url_value_preprocessor', 'before_app_request', 'after_app_request', 'teardown_app_request'];
const HOOKS = [...HOOKS_BEFORE, ...HOOKS_AFTER, ...GLOBAL_HOOKS];

const kind: RouterKind<Entry> = {
  language: 'python',
  verbsDecorate: true,
  packages: /^(flask(_smorest|_rest(ful|x|plus))?|apiflask|quart)(\.|$)/,
  makers:
    /^(flask(_smorest|_rest(ful|x|plus))?|apiflask|quart)\.(\w+\.)?((API)?(Flask|Blueprint)|Quart|Api|Namespace)$/,
  groups: { namespace: 'flask_restx.Namespace' },
  methods: new Set([...VERBS, ...HOOKS, 'route', 'add_url_rule', 'register_blueprint', ...EXTENSION_METHODS]),
  read,
};

export const flaskObserver: Observer<Registered<Entry>> = {
  name: 'flask',
  library: { name: 'flask', classes: kind.makers },
  observe: (file) => registrationsIn(file, kind),
};

function read(registration: Registration): (Entry & { on?: string })[] {
  const { method, call, at, scope, target, routerId } = registration;
  const attached = attachments(registration);
  if (attached) return attached;
  if (method === 'add_resource')
    return ruleOf({ ...registration, target: call.args[0], call: { ...call, args: call.args.slice(1) } });
  if (method === CONSTRUCTOR) return [{ is: 'options', prefix: textArgument(call, 'url_prefix') }];
  if (method === 'register_blueprint') {
    const router = routerId(argumentOf(call, 'blueprint', 0));
    return router === undefined ? [] : [{ is: 'blueprint', at, router, prefix: textArgument(call, 'url_prefix') }];
  }
  if (!HOOKS.includes(method)) return ruleOf(registration);
  const step = stepOf(method.replace('app_', ''), target ?? call.args[0] ?? UNKNOWN, at, scope);
  return [{ is: 'hook', step, isGlobal: GLOBAL_HOOKS.includes(method) }];
}

function ruleOf(registration: Registration): Entry[] {
  const { method, call, at, target } = registration;
  const isCall = method === 'add_url_rule';
  const view = isCall ? argumentOf(call, 'view_func', 2) : target;
  if (!view && !isCall) return [];
  const listed = VERBS.includes(method) ? [method.toUpperCase()] : listedMethods(call);
  // A resource of an extension may have several.
  const rules =
    !isCall && call.args.length > 1 ? call.args.map(textOf) : [textArgument(call, 'rule', 0) ?? UNKNOWN_TEXT];
  return rules.map((rule) => ({
    is: 'rule',
    at,
    rule,
    name: textArgument(call, 'endpoint', isCall ? 1 : -1) ?? labelOf(view ?? UNKNOWN),
    hasView: view !== undefined,
    methods: methodsOfView(view ?? UNKNOWN, listed, registration),
    isLenient: textArgument(call, 'strict_slashes') === 'False',
  }));
}
