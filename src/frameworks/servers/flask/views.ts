import { ANY_METHOD } from '../../framework.js';
import type { Entry } from '../../routes/by-calls/entries.js';
import { VERBS } from '../../routes/by-calls/kind.js';
import type { Registration } from '../../routes/by-calls/kind.js';
import type { Endpoint } from '../../routes/endpoints.js';
import {
  classViewOf,
  decoratorsOf,
  decoratorsWithin,
  guardSteps,
  isOfRouter,
  methodsIn,
  placeOf,
  stepOf,
  unwrapped,
} from '../../routes/views.js';
import { externalBases, ownMember } from '../../values/members.js';
import { itemsOf } from '../../values/value.js';
import type { Value } from '../../values/value.js';

type Methods = Endpoint['methods'];

/** What runs for each method of a view. `listed` are the methods that its rule names. */
export function methodsOfView(
  written: Value,
  listed: string[] | undefined,
  registration: Registration<Entry>,
): Methods {
  const { at, scope } = registration;
  const { view, wrappers } = unwrapped(written);
  const type = classViewOf(view)?.type ?? (view.is === 'class' ? view : undefined);
  const outer = guardSteps([...wrappers, ...decoratorsWithin(view, registration)], scope);
  const own: Methods = type
    ? methodsOfClass(type, listed, registration)
    : (listed ?? ['GET']).map((method) => [method, [stepOf('handler', view, at, scope)]]);
  return own.map(([method, steps]) => [method, [...outer, ...steps]]);
}

function methodsOfClass(
  type: Value,
  listed: string[] | undefined,
  { at, scope, routerId }: Registration<Entry>,
): Methods {
  const place = type.is === 'class' ? placeOf(type) : at;
  // They are applied in turn, so the last is the outermost.
  const decorators = ['method_decorators', 'decorators']
    .flatMap((name) => itemsOf(ownMember(type, name, scope)))
    .filter((value) => value.is !== 'dictionary')
    .map((value) => ({ value, at: place }));
  const dispatch = ownMember(type, 'dispatch_request', scope);
  const isByMethod = externalBases(type, scope).some((name) => !name.endsWith('.View'));
  const handlerOf = (method: string): Value | undefined =>
    isByMethod ? ownMember(type, method.toLowerCase(), scope) : undefined;
  const written = VERBS.filter(handlerOf).map((verb) => verb.toUpperCase());
  const methods =
    (listed?.includes(ANY_METHOD) ? undefined : listed) ??
    methodsIn(ownMember(type, 'methods', scope)) ??
    (written.length > 0 ? written : ['GET']);
  return methods.map((method) => {
    const handler = handlerOf(method) ?? (method === 'HEAD' ? handlerOf('get') : undefined) ?? dispatch ?? type;
    const around = dispatch && dispatch !== handler ? [...decoratorsOf(dispatch, scope), { value: dispatch, at }] : [];
    const own = decoratorsOf(handler, scope).filter(({ value }) => !isOfRouter(value, routerId));
    const guards = guardSteps([...decorators.toReversed(), ...around, ...own], scope);
    return [method, [...guards, stepOf('handler', handler, at, scope)]];
  });
}
