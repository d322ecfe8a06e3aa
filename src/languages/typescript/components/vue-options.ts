// Vue's options API: `export default { props, data, computed, methods }`. They all become members of the component.
import type * as ast from 'oxc-parser';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { isFunction, keyName, stringOf, withoutCasts } from '../syntax/nodes.js';
import type { FunctionNode } from '../syntax/nodes.js';
import { declare, headText, LONGEST_VALUE, placeOf } from '../walk/declare.js';
import { declareMember } from '../walk/expandos.js';
import { expression, visit } from '../walk/expressions.js';
import { anonymousFunction } from '../walk/functions.js';
import { objectLiteral } from '../walk/literals.js';
import type { Receiver, Walk } from '../walk/walk.js';
import { wrappedComponent } from '../walk/wrappers.js';

type Property = ast.ObjectProperty | ast.ObjectMethodProperty;

/** The options in `{ … }`, `defineComponent({ … })` or `Vue.extend({ … })`. */
export function optionsOf(node: ast.Node): ast.ObjectExpression | undefined {
  const value = withoutCasts(node as ast.Expression);
  if (value.type === 'ObjectExpression') return value;
  return value.type === 'CallExpression' && value.arguments[0] ? optionsOf(value.arguments[0]) : undefined;
}

/** Gives the components that the options register for the template, by name. */
export function declareOptions(walk: Walk, id: DeclarationId, options: ast.ObjectExpression): Map<string, TermId> {
  const registered = new Map<string, TermId>();
  const receiver = walk.instanceOf(id);
  const inherit = (term: TermId): void => {
    if (term !== NONE) (walk.facts.declaration(id).bases ??= []).push(term);
  };
  forEachProperty(walk, options, (name, option) => {
    const { value } = option;
    if (name === 'methods' || name === 'computed' || name === 'props') declareGroup(walk, id, name, value);
    else if (name === 'filters') declareGroup(walk, id, 'methods', value);
    else if (name === 'components')
      forEachProperty(walk, value, (key, each) => registered.set(key, loadedComponent(walk, each.value)));
    else if (name === 'watch') walkWatcher(walk, receiver, value);
    else if (name === 'extends') inherit(walk.facts.instance(expression(walk, value)));
    else if (name === 'mixins' && value.type === 'ArrayExpression') {
      for (const mixin of value.elements) if (mixin) inherit(mixinMembers(walk, expression(walk, mixin)));
    } else if (isFunction(value)) {
      const hook = declareMember(walk, receiver, { name, offset: option.key.start, extent: option, value });
      if (name === 'data' || name === 'setup') inherit(walk.facts.declaration(hook).signatures![0]!.returns);
      if (name === 'data') declareData(walk, id, hook, value);
    } else if (value.type === 'ObjectExpression') objectLiteral(walk, value, NONE, undefined, receiver);
    else visit(walk, value);
  });
  return registered;
}

/** `() => import('./Card.vue')` stands for what it loads. */
function loadedComponent(walk: Walk, node: ast.Expression): TermId {
  const term = expression(walk, node);
  const wrapped = wrappedComponent(walk, node);
  return wrapped === NONE ? term : wrapped;
}

/** A watcher is a function, or an object with that function as its `handler`. */
function walkWatcher(walk: Walk, receiver: Receiver, node: ast.Expression): void {
  if (isFunction(node)) anonymousFunction(walk, node, { receiver });
  else forEachProperty(walk, node, (_name, { value }) => walkWatcher(walk, receiver, value));
}

/** The keys of the literal that `data` returns are the component's fields. */
function declareData(walk: Walk, id: DeclarationId, hook: DeclarationId, { body }: FunctionNode): void {
  const { facts } = walk;
  const last = body?.type === 'BlockStatement' ? body.body.at(-1) : undefined;
  const literal = last?.type === 'ReturnStatement' ? last.argument : body;
  if (literal?.type !== 'ObjectExpression') return;
  const returned = facts.declaration(hook).signatures![0]!.returns;
  for (const property of literal.properties) {
    const name = property.type === 'Property' ? keyName(property.key, property.computed) : undefined;
    if (name === undefined) continue;
    const field = facts.declaration(declare(walk, 'property', name, property.start, placeOf(property), id));
    field.signature = headText(walk, property.start, property.end, LONGEST_VALUE);
    field.type = facts.member(returned, name, 'value');
  }
}

export function mixinMembers({ facts }: Walk, mixin: TermId): TermId {
  return facts.combine('first', [facts.member(mixin, 'methods', 'value'), facts.instance(mixin)]);
}

function forEachProperty(walk: Walk, node: ast.Expression, use: (name: string, property: Property) => void): void {
  if (node.type !== 'ObjectExpression') return visit(walk, node);
  for (const property of node.properties) {
    const name = property.type === 'Property' ? keyName(property.key, property.computed) : undefined;
    if (property.type === 'Property' && name !== undefined) use(name, property);
    else visit(walk, property.type === 'Property' ? property.value : property);
  }
}

function declareGroup(
  walk: Walk,
  id: DeclarationId,
  group: 'methods' | 'computed' | 'props',
  node: ast.Expression,
): void {
  const receiver = walk.instanceOf(id);
  if (node.type === 'ArrayExpression') {
    for (const item of node.elements) {
      const name = stringOf(item);
      if (name !== undefined) declare(walk, 'property', name, item!.start + 1, placeOf(item!), id);
    }
    return;
  }
  forEachProperty(walk, node, (name, property) => {
    const { value, key } = property;
    if (group === 'methods' || (group === 'computed' && isFunction(value))) {
      const accessor = group === 'computed' ? 'getter' : undefined;
      declareMember(walk, receiver, { name, offset: key.start, extent: property, value, accessor });
      return;
    }
    const member = declare(walk, group === 'props' ? 'property' : 'getter', name, key.start, placeOf(property), id);
    const outer = walk.enter(member);
    walk.facts.declaration(member).signature = headText(walk, property.start, property.end, LONGEST_VALUE);
    walk.facts.declaration(member).type = describedType(walk, id, value);
    walk.owner = outer;
  });
}

/** The type of a prop, as in `Date` or `{ type: Object as PropType<Jar> }`, or of a computed value with a setter. */
function describedType(walk: Walk, id: DeclarationId, node: ast.Expression): TermId {
  const { facts } = walk;
  if (node.type === 'TSAsExpression') {
    const cast = facts.terms[expression(walk, node)];
    return cast?.[0] === 'instance' ? (cast[2][0] ?? NONE) : NONE;
  }
  if (node.type !== 'ObjectExpression') return facts.instance(expression(walk, node));
  let type = NONE;
  forEachProperty(walk, node, (name, { value }) => {
    if (name === 'type') type = describedType(walk, id, value);
    else if (!isFunction(value)) visit(walk, value);
    else {
      const accessor = anonymousFunction(walk, value, { receiver: walk.instanceOf(id) });
      if (name === 'get') type = facts.term(['call', accessor, []]);
    }
  });
  return type;
}
