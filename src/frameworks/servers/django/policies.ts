import type { RouteStep } from '../../framework.js';
import type { Scope } from '../../values/scope.js';
import { stepOf } from '../../routes/views.js';
import { calledMethod, conditionally, itemsOf } from '../../values/value.js';
import type { Place, Value } from '../../values/value.js';

/** The role of a step that stands for the default policies of the settings. Its label names which. */
export const DEFAULT_POLICY = 'default policy';

/** In the order in which Django REST framework checks them. */
export const POLICIES = ['authentication_classes', 'permission_classes', 'throttle_classes'];

/** The guards of one policy of a view, or where it sets none, a step that stands for those of the settings. */
export function policySteps(policy: string, classes: Value | undefined, at: Place, scope: Scope): RouteStep[] {
  if (!classes) return [{ role: DEFAULT_POLICY, label: policy, file: at.file, line: at.line }];
  return itemsOf(classes)
    .flatMap(operandsOf)
    .map((item) => stepOf('guard', item, at, scope));
}

/** The classes of `A | B` and `A & B`. The second of `|` is asked only if the first refuses. */
function operandsOf(item: Value): Value[] {
  const operation = item.is === 'call' ? calledMethod(item) : undefined;
  if (item.is !== 'call' || (operation?.name !== '__or__' && operation?.name !== '__and__')) return [item];
  const right = item.args.flatMap(operandsOf);
  return [...operandsOf(operation.owner), ...(operation.name === '__or__' ? right.map(conditionally) : right)];
}
