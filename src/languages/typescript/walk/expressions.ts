import type * as ast from 'oxc-parser';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { isName, memberName, stringOf } from '../syntax/nodes.js';
import { assignment, assignTo } from './assignments.js';
import { call, taggedTemplate } from './calls.js';
import { classExpression } from './classes.js';
import { logical, ternary } from './conditions.js';
import { anonymousFunction } from './functions.js';
import { dynamicImport, isRequire, requireCall } from './imports.js';
import { jsxElement, jsxFragment } from './jsx.js';
import { arrayLiteral, asTuple, literal, markLiteral, objectLiteral, template } from './literals.js';
import type { Members } from './literals.js';
import { noteComputedImport } from './loaders.js';
import { isModuleExports, ownExports, useName } from './names.js';
import { typeArguments, typeOf } from './types.js';
import type { Walk } from './walk.js';

const ARITHMETIC = new Set(['-', '*', '/', '%', '**']);

/** Walks an expression whose value nobody needs. */
export function visit(walk: Walk, node: ast.Node | null | undefined): void {
  if (node?.type === 'Literal') markLiteral(walk, node);
  else if (node) expression(walk, node);
}

/**
 * Records what an expression uses, and gives the term of its value. `expected` is the type that its place wants, from
 * which functions in it take the types of their parameters.
 */
export function expression(walk: Walk, node: ast.Node, expected: TermId = NONE, members?: Members): TermId {
  switch (node.type) {
    case 'Identifier':
      return walk.narrowed(useName(walk, node.name, node.start, 'reference'));
    case 'MemberExpression':
      return walk.narrowed(member(walk, node, 'reference'));
    case 'Literal':
      return literal(walk, node);
    case 'CallExpression':
      return isRequire(walk, node) ? requireCall(walk, node) : call(walk, node, members);
    case 'ThisExpression':
      return walk.narrowed(walk.frame.receiver.term);
    case 'ObjectExpression':
      return objectLiteral(walk, node, expected, members);
    case 'AwaitExpression':
      return walk.facts.unwrap(expression(walk, node.argument), 'awaited');
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return anonymousFunction(walk, node as ast.Function, { expected });
    case 'NewExpression':
      return call(walk, node, members);
    case 'ArrayExpression':
      return arrayLiteral(walk, node, expected);
    case 'BinaryExpression':
      return binary(walk, node);
    case 'LogicalExpression':
      return logical(walk, node, expected).value;
    case 'TemplateLiteral':
      return template(walk, node);
    case 'TSNonNullExpression':
    case 'ChainExpression':
      return expression(walk, node.expression, expected, members);
    case 'ConditionalExpression':
      return ternary(walk, node, expected, members);
    case 'AssignmentExpression':
      return assignment(walk, node, node);
    case 'TSAsExpression':
    case 'TSTypeAssertion':
    case 'TSSatisfiesExpression':
      return cast(walk, node, expected, members);
    case 'JSXElement':
      return jsxElement(walk, node);
    default:
      return rareExpression(walk, node);
  }
}

function rareExpression(walk: Walk, node: ast.Node): TermId {
  const { facts, frame } = walk;
  switch (node.type) {
    case 'UnaryExpression':
      if (node.operator === 'delete') assignTo(walk, node.argument, NONE);
      else if (node.operator === '-' && node.argument.type === 'Literal')
        return facts.literal('Number', `-${node.argument.raw}`);
      else visit(walk, node.argument);
      return NONE;
    case 'SpreadElement':
      return facts.term(['spread', expression(walk, node.argument)]);
    case 'UpdateExpression':
      assignTo(walk, node.argument, NONE);
      return NONE;
    case 'Super':
      if (frame.receiver.owner === NONE) return NONE;
      return frame.receiver.isStatic ? baseClass(walk) : facts.term(['super', frame.receiver.owner]);
    case 'ClassExpression':
      return classExpression(walk, node);
    case 'TaggedTemplateExpression':
      return taggedTemplate(walk, node);
    case 'ImportExpression':
      visit(walk, node.source);
      if (stringOf(node.source) === undefined) noteComputedImport(walk, node.source);
      return dynamicImport(walk, node);
    case 'SequenceExpression':
      return node.expressions.map((part) => expression(walk, part)).at(-1) ?? NONE;
    case 'YieldExpression': {
      const value = node.argument ? expression(walk, node.argument) : NONE;
      frame.yielded = facts.combine('union', [frame.yielded, node.delegate ? facts.unwrap(value, 'element') : value]);
      return NONE;
    }
    case 'TSInstantiationExpression':
      typeArguments(walk, node.typeArguments);
      return expression(walk, node.expression);
    case 'MetaProperty':
      return node.meta.name === 'import' ? facts.name('import.meta', NONE, 'value') : NONE;
    case 'JSXFragment':
      return jsxFragment(walk, node);
    default:
      return NONE;
  }
}

/** The class that the enclosing class extends. */
export function baseClass(walk: Walk): TermId {
  const base = walk.facts.declarations[walk.frame.receiver.owner]?.bases?.[0];
  const term = base === undefined ? undefined : walk.facts.terms[base];
  return term?.[0] === 'instance' ? term[1] : NONE;
}

/** Reads or writes a member. Without `kind`, the caller makes the reference. */
export function member(walk: Walk, node: ast.MemberExpression, kind?: 'reference' | 'write'): TermId {
  const { facts } = walk;
  const { property } = node;
  const name = memberName(node);
  if (name === 'exports' && isModuleExports(walk, node)) return ownExports(walk);
  const object = expression(walk, node.object);
  if (name === undefined) {
    // Frameworks read `app[method](path, routers[path])` in a loop over a table.
    const key = expression(walk, property);
    return object === NONE || key === NONE
      ? facts.unwrap(object, 'indexed')
      : facts.term(['unwrap', object, 'indexed', key]);
  }
  if (property.type === 'Literal' && typeof property.value === 'number') return facts.position(object, property.value);
  if (name === 'prototype') return facts.instance(object);
  const term = facts.member(object, name, 'value');
  if (kind) walk.refer(kind, term, name, nameOffset(node));
  return term;
}

export function nameOffset(node: ast.MemberExpression): number {
  return node.computed ? node.property.start + 1 : node.property.start;
}

function binary(walk: Walk, node: ast.BinaryExpression | ast.PrivateInExpression): TermId {
  const { facts } = walk;
  if (node.operator !== '+') {
    visit(walk, node.left);
    visit(walk, node.right);
    return ARITHMETIC.has(node.operator) ? facts.builtin('Number') : NONE;
  }
  // Generated code has sums of thousands of strings: too deep for recursion.
  const operands: ast.Node[] = [];
  let rest: ast.Node = node;
  for (; rest.type === 'BinaryExpression' && rest.operator === '+'; rest = rest.left) operands.push(rest.right);
  const parts = [...operands, rest].reverse().map((operand) => expression(walk, operand));
  if (parts.some((part) => isString(walk, part))) return facts.term(['concat', parts]);
  return parts.reduce((left, right) => facts.term(['binary', '+', left, right]));
}

function isString(walk: Walk, id: TermId): boolean {
  const term = id === NONE ? undefined : walk.facts.terms[id];
  return term?.[0] === 'concat' || (term?.[0] === 'literal' && term[1] === 'String');
}

type Cast = ast.TSAsExpression | ast.TSTypeAssertion | ast.TSSatisfiesExpression;

function cast(walk: Walk, node: Cast, expected: TermId, members?: Members): TermId {
  const written = node.typeAnnotation;
  if (written.type === 'TSTypeReference' && isName(written.typeName, 'const')) {
    return asTuple(walk, expression(walk, node.expression, expected, members));
  }
  const type = typeOf(walk, written);
  const value = expression(walk, node.expression, type, members);
  if (node.type === 'TSSatisfiesExpression') return value;
  // Frameworks look through a cast, as in `app.use(auth as RequestHandler)`.
  return walk.origin(value) === NONE ? type : walk.facts.term(['local', type, value]);
}
