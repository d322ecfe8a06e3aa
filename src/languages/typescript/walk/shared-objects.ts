// Code that other files find on an object that all share: `window`, the top of a classic script, a library's context.
import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { addedMember, EXTENSION_POINTS, holderOfAdded, inScript, onWindow } from '../registered-names.js';
import { isFunction, isMemberNamed, memberName } from '../syntax/nodes.js';
import { assignTo } from './assignments.js';
import { placeOf } from './declare.js';
import { expression, nameOffset, visit } from './expressions.js';
import { isFree, pathTerm } from './names.js';
import { constructedBy, declareValue } from './values.js';
import type { Walk } from './walk.js';

/** The browser calls these, and no script does. */
const EVENT_HANDLER = /^on[a-z]+$/;

/** Gives the value of `window.name = …` or `app.context.name = …` if that offers code to other files. */
export function sharedAssignment(walk: Walk, node: ast.AssignmentExpression, statement: ast.Span): TermId | undefined {
  const { left, right } = node;
  const name = left.type === 'MemberExpression' ? memberName(left) : undefined;
  if (left.type !== 'MemberExpression' || name === undefined || EVENT_HANDLER.test(name)) return undefined;
  const { object } = left;
  const isOnWindow = walk.isJavaScript && (isFree(walk, object, 'window') || isFree(walk, object, 'globalThis'));
  const isExtension = EXTENSION_POINTS.some((point) => isMemberNamed(object, point));
  const key = isOnWindow ? onWindow(name) : addedMember(name);
  if ((!isOnWindow && !isExtension) || walk.registered.has(key)) return undefined;
  const offset = nameOffset(left);
  let value: TermId;
  if (right.type === 'Identifier' && walk.scopes.value(right.name)?.isLinked) {
    // The property holds the function, and keeps its own name if that is renamed.
    value = walk.facts.local(expression(walk, right));
    assignTo(walk, left, value);
  } else if (
    isOnWindow ? /(?:Function|Class|Object)Expression$/.test(right.type) : isFunction(right) && walk.owner === NONE
  ) {
    const [place, receiver] = [placeOf(statement, Flag.Exported), constructedBy(walk, name)];
    const id = declareValue(walk, { name, offset, place, kind: 'variable', value: right, parent: NONE, receiver });
    value = walk.facts.declared(id);
    visit(walk, object);
  } else {
    return undefined;
  }
  walk.register(key, value, offset);
  if (!isOnWindow) walk.register(holderOfAdded(name), pathTerm(walk, object), offset);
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
