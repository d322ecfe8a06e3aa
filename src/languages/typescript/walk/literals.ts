import type * as ast from 'oxc-parser';

import { Use } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { MOST_ELEMENTS } from '../../shared/facts-builder.js';
import { holdsFunction, isFunction, keyName, withoutCasts } from '../syntax/nodes.js';
import { declaredName, placeOf } from './declare.js';
import { expression, visit } from './expressions.js';
import { anonymousFunction } from './functions.js';
import { declareValue } from './values.js';
import { NO_RECEIVER } from './walk.js';
import type { Receiver, Walk } from './walk.js';

/** Which members of an object literal become symbols: all, or those that hold code. Otherwise none does. */
export type Members = 'all' | 'code';

const LONGEST_TUPLE = 8;

type Literal = Extract<ast.Node, { type: 'Literal' }>;

export function markLiteral({ marks }: Walk, node: Literal): void {
  if (typeof node.value === 'string' || 'regex' in node) marks.mark('string', node.start, node.end);
}

export function literal(walk: Walk, node: Literal): TermId {
  markLiteral(walk, node);
  const { value } = node;
  if (typeof value === 'string') return walk.facts.literal('String', value);
  if (typeof value === 'number') return walk.facts.literal('Number', String(value));
  if (typeof value === 'boolean') return walk.facts.literal('Boolean', String(value));
  return 'regex' in node ? walk.facts.literal('RegExp', node.raw ?? '') : NONE;
}

export function template(walk: Walk, { quasis, expressions }: ast.TemplateLiteral): TermId {
  const { facts } = walk;
  for (const { start, end } of quasis) walk.marks.mark('string', start, end);
  if (expressions.length === 0) return facts.literal('String', quasis[0]!.value.cooked ?? '');
  const parts: TermId[] = [];
  quasis.forEach(({ value }, index) => {
    if (value.cooked) parts.push(facts.literal('String', value.cooked));
    if (index < expressions.length) parts.push(expression(walk, expressions[index]!));
  });
  return facts.term(['concat', parts]);
}

export function arrayLiteral(walk: Walk, node: ast.ArrayExpression, expected: TermId): TermId {
  const items: TermId[] = [];
  for (const element of node.elements) {
    if (items.length === MOST_ELEMENTS) visit(walk, element);
    else if (!element) items.push(NONE);
    else {
      const wanted = expected !== NONE && holdsFunction(element) ? walk.facts.position(expected, items.length) : NONE;
      items.push(expression(walk, element, wanted));
    }
  }
  return walk.facts.term(['array', items]);
}

/** Keeps the type of each position, where the term is that of a list without a spread. */
export function asTuple({ facts }: Walk, id: TermId): TermId {
  const list = id === NONE ? undefined : facts.terms[id];
  const isFixed = list?.[0] === 'array' && list[1].length <= LONGEST_TUPLE;
  return isFixed && list[1].every((item) => facts.terms[item]?.[0] !== 'spread') ? facts.term(['tuple', list[1]]) : id;
}

/** `receiver` is what `this` means in its methods, where that is not the literal itself. */
export function objectLiteral(
  walk: Walk,
  node: ast.ObjectExpression,
  expected: TermId,
  members?: Members,
  receiver?: Receiver,
): TermId {
  const { facts } = walk;
  const names: string[] = [];
  const values: TermId[] = [];
  let itself = NONE;
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') {
      names.push('');
      values.push(expression(walk, property));
      continue;
    }
    if (!receiver && property.value.type === 'FunctionExpression') {
      receiver = { ...NO_RECEIVER, term: (itself = facts.local()) };
    }
    const name = keyName(property.key, property.computed);
    if (name === undefined) visit(walk, property.key);
    const wanted = expected !== NONE && holdsFunction(property.value) ? memberType(walk, expected, name) : NONE;
    const value = propertyValue(walk, property, wanted, members, receiver);
    const use = property.shorthand ? facts.references.at(-1) : undefined;
    if (use?.offset === property.start) use.flags |= Use.ShorthandValue;
    // In `{ id }`, the local is accounted for, but not the key.
    if (property.shorthand) walk.marks.mark('unresolved', property.start, property.end);
    else if (property.key.type === 'Literal') markLiteral(walk, property.key);
    if (name === undefined || name === '' || (property.kind === 'set' && names.includes(name))) continue;
    names.push(name);
    values.push(value);
  }
  const term = facts.term(['object', names, values, walk.lines.lineAt(node.start)]);
  if (itself === NONE) return term;
  const declaredThis = expected === NONE ? NONE : facts.member(expected, '__this', 'value');
  // The hooks of a Vue component or mixin reach its `methods` through `this`.
  const methods = values[names.indexOf('methods')] ?? NONE;
  facts.fillLocal(itself, facts.combine('intersection', [term, declaredThis, methods]));
  return term;
}

function memberType(walk: Walk, of: TermId, name: string | undefined): TermId {
  return name === undefined ? walk.facts.unwrap(of, 'indexed') : walk.facts.member(of, name, 'value');
}

function propertyValue(
  walk: Walk,
  property: ast.ObjectProperty | ast.ObjectMethodProperty,
  expected: TermId,
  members: Members | undefined,
  receiver: Receiver | undefined,
): TermId {
  const { key, value, kind } = property;
  if (members === 'all' || (members === 'code' && isCode(withoutCasts(value)))) {
    const id = declareValue(walk, {
      name: declaredName(walk, key, property.computed),
      offset: key.start,
      place: placeOf(property),
      kind: kind === 'init' ? 'property' : kind === 'get' ? 'getter' : 'setter',
      value,
      expected,
      receiver,
      members: members === 'all' && isNested(walk) ? 'code' : members,
    });
    if (expected !== NONE && isFunction(value)) implementMember(walk, id, expected);
    return walk.facts.declared(id);
  }
  if (!isFunction(value)) return expression(walk, value, expected);
  const term = anonymousFunction(walk, value, { expected, receiver });
  return kind === 'get' ? walk.facts.term(['call', term, []]) : term;
}

/** A method of a literal implements the member of that name in the type that the literal is written for. */
function implementMember(walk: Walk, id: DeclarationId, member: TermId): void {
  const { name, offset } = walk.facts.declaration(id);
  const outer = walk.enter(id);
  walk.refer('overrides', member, name, offset);
  walk.owner = outer;
}

function isCode(node: ast.Expression): boolean {
  return node.type !== 'ArrayExpression' && holdsFunction(node);
}

/** From the third level on, plain values are data and no symbols. */
function isNested(walk: Walk): boolean {
  return walk.facts.declarations[walk.owner]?.kind === 'property';
}
