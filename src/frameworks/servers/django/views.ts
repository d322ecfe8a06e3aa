import { ANY_METHOD } from '../../framework.js';
import type { RouteStep } from '../../framework.js';
import type { Endpoint } from '../../routes/endpoints.js';
import type { Scope } from '../../values/scope.js';
import { classViewOf, decoratorsOf, guardSteps, methodsIn, stepOf, unwrapped } from '../../routes/views.js';
import type { Wrapper } from '../../routes/views.js';
import { argumentOf, calledName, textOf } from '../../values/value.js';
import type { Place, Value } from '../../values/value.js';
import { ClassView } from './class-views.js';
import { POLICIES, policySteps } from './policies.js';

const HTTP_DECORATORS = 'django.views.decorators.http.';
const REST_DECORATORS = 'rest_framework.decorators.';

const REQUIRED: Readonly<Record<string, string[]>> = {
  [`${HTTP_DECORATORS}require_GET`]: ['GET'],
  [`${HTTP_DECORATORS}require_safe`]: ['GET'],
  [`${HTTP_DECORATORS}require_POST`]: ['POST'],
};

/** What runs for each method of the view of a pattern. */
export function methodsOfView(written: Value, at: Place, scope: Scope): Endpoint['methods'] {
  const { view, wrappers } = unwrapped(written);
  const decorators = [...wrappers, ...decoratorsOf(view, scope)];
  const allowed = decorators.map(({ value }) => methodsAllowedBy(value)).find(Boolean);
  const classView = classViewOf(view);
  if (!classView) {
    const steps = [...functionGuards(decorators, scope), stepOf('handler', view, at, scope)];
    return (allowed ?? [ANY_METHOD]).map((method) => [method, steps]);
  }
  const type = new ClassView(classView.type, at, scope);
  const actions = argumentOf(classView.call, 'actions', 0);
  const methods =
    actions?.is === 'dictionary'
      ? type.mapped(
          actions.pairs.map(([method, action]) => [textOf(method), textOf(action())]),
          classView.call,
        )
      : type.byVerbs(classView.call);
  return methods
    .filter(
      ([method]) => !allowed || [method, ANY_METHOD].some((each) => allowed.includes(each)) || method === ANY_METHOD,
    )
    .map(([method, steps]) => [method, [...guardSteps(decorators, scope), ...steps]]);
}

function methodsAllowedBy(decorator: Value): string[] | undefined {
  if (decorator.is === 'external')
    return Object.hasOwn(REQUIRED, decorator.name) ? REQUIRED[decorator.name] : undefined;
  const name = calledName(decorator);
  const isList = name === `${HTTP_DECORATORS}require_http_methods` || name === `${REST_DECORATORS}api_view`;
  if (decorator.is !== 'call' || !isList) return undefined;
  return methodsIn(decorator.args[0] ?? [...decorator.keywords.values()][0]) ?? ['GET'];
}

/** `@api_view` checks the policies that the decorators below it set, before the other decorators below it run. */
function functionGuards(decorators: readonly Wrapper[], scope: Scope): RouteStep[] {
  return decorators.flatMap((decorator) => {
    const name = calledName(decorator.value);
    if (!name.startsWith(REST_DECORATORS)) return guardSteps([decorator], scope);
    return (name.endsWith('.api_view') ? POLICIES : []).flatMap((policy) => {
      const { value, at } = decorators.find((each) => calledName(each.value) === REST_DECORATORS + policy) ?? decorator;
      return policySteps(
        policy,
        value !== decorator.value && value.is === 'call' ? value.args[0] : undefined,
        at,
        scope,
      );
    });
  });
}
