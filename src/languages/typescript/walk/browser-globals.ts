// Classic browser scripts share one global object: what they put on `window`, and what they declare at their top.
import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { onWindow, inScript } from '../registered-names.js';
import { isFunction, memberName } from '../syntax/nodes.js';
import { placeOf } from './declare.js';
import { expression, nameOffset } from './expressions.js';
import { isFree } from './names.js';
import { constructedBy, declareValue } from './values.js';
import type { Walk } from './walk.js';

/** The browser calls these, and no script does. */
const EVENT_HANDLER = /^on[a-z]+$/;

/** Gives the value of `window.name = …` if that offers code to other scripts. */
export function windowAssignment(walk: Walk, node: ast.AssignmentExpression, statement: ast.Span): TermId | undefined {
  const { left, right } = node;
  if (!walk.isJavaScript || left.type !== 'MemberExpression') return undefined;
  if (!isFree(walk, left.object, 'window') && !isFree(walk, left.object, 'globalThis')) return undefined;
  const name = memberName(left);
  if (name === undefined || EVENT_HANDLER.test(name) || walk.registered.has(onWindow(name))) return undefined;
  const offset = nameOffset(left);
  let value: TermId;
  if (right.type === 'Identifier' && walk.scopes.value(right.name)?.isLinked) {
    value = expression(walk, right);
  } else if (isFunction(right) || right.type === 'ClassExpression' || right.type === 'ObjectExpression') {
    const place = placeOf(statement, Flag.Exported);
    const receiver = constructedBy(walk, name);
    const id = declareValue(walk, { name, offset, place, kind: 'variable', value: right, parent: NONE, receiver });
    value = walk.facts.declared(id);
  } else {
    return undefined;
  }
  walk.register(onWindow(name), value, offset);
  return value;
}

/** For a file that turned out to be no module. */
export function offerScriptFunctions(walk: Walk, body: readonly ast.Statement[]): void {
  for (const node of body) {
    if ((node.type !== 'FunctionDeclaration' && node.type !== 'ClassDeclaration') || !node.id) continue;
    const binding = walk.scopes.value(node.id.name);
    if (binding) walk.register(inScript(node.id.name), walk.scopes.termOf(binding, 'value'), node.id.start);
  }
}
