import type * as ast from 'oxc-parser';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { isName, isPath, memberName } from '../syntax/nodes.js';
import { expression, visit } from './expressions.js';
import type { Members } from './literals.js';
import { pathTerm } from './names.js';
import type { Narrowing, Walk } from './walk.js';

/** The value of an expression, and what its truth or falsehood tells about other values. */
export interface Condition {
  value: TermId;
  whenTrue: readonly Narrowing[];
  whenFalse: readonly Narrowing[];
}

const NOTHING: readonly Narrowing[] = [];

/** Gives the count of narrowings to go back to. */
export function assume(walk: Walk, known: readonly Narrowing[]): number {
  const before = walk.narrowings.length;
  for (const narrowing of known) walk.narrowings.push(narrowing);
  return before;
}

export function condition(walk: Walk, node: ast.Expression, expected = NONE): Condition {
  if (node.type === 'LogicalExpression') return logical(walk, node, expected);
  if (node.type === 'UnaryExpression' && node.operator === '!') {
    const { whenTrue, whenFalse } = condition(walk, node.argument);
    return { value: NONE, whenTrue: whenFalse, whenFalse: whenTrue };
  }
  if (node.type === 'BinaryExpression' && node.operator === 'instanceof') {
    visit(walk, node.left);
    const type = walk.facts.instance(expression(walk, node.right));
    return { value: NONE, whenTrue: narrow(walk, pathTerm(walk, node.left), type), whenFalse: NOTHING };
  }
  const value = expression(walk, node, expected);
  return { value, whenTrue: node.type === 'CallExpression' ? guarded(walk, node, value) : NOTHING, whenFalse: NOTHING };
}

function narrow(walk: Walk, subject: TermId, type: TermId): readonly Narrowing[] {
  if (subject === NONE || type === NONE) return NOTHING;
  return [{ subject, type: walk.facts.combine('first', [type, walk.narrowed(subject)]) }];
}

/** Any call may be one of a type guard. If it is not, its result lacks `__narrowed`, and the subject keeps its type. */
function guarded(walk: Walk, { callee, arguments: args }: ast.CallExpression, call: TermId): readonly Narrowing[] {
  const asksReceiver =
    callee.type === 'MemberExpression' &&
    callee.object.type !== 'ThisExpression' &&
    /^(?:is|has)/.test(memberName(callee) ?? '');
  const subject = args[0] ?? (asksReceiver ? callee.object : undefined);
  const term = subject ? pathTerm(walk, subject) : NONE;
  if (term === NONE || walk.facts.terms[term]![0] === 'name') return NOTHING;
  return narrow(walk, term, walk.facts.member(call, '__narrowed', 'value'));
}

/** A call that stands as a statement. After `assert(test)` or `assertKind(value)`, more is known. */
export function assertion(walk: Walk, node: ast.CallExpression): void {
  const call = expression(walk, node);
  const { callee, arguments: args } = node;
  const test = args[0];
  if (isName(callee, 'assert') || isName(callee, 'invariant') || isPath(callee, 'assert', 'ok')) {
    if (test?.type !== 'BinaryExpression' || test.operator !== 'instanceof') return;
    assume(walk, narrow(walk, pathTerm(walk, test.left), walk.facts.instance(pathTerm(walk, test.right))));
  } else if (test && callee.type === 'Identifier' && callee.name.startsWith('assert')) {
    assume(walk, guarded(walk, node, call));
  }
}

export function logical(walk: Walk, node: ast.LogicalExpression, expected: TermId): Condition {
  const isAnd = node.operator === '&&';
  const left = condition(walk, node.left, expected);
  const before = assume(walk, isAnd ? left.whenTrue : left.whenFalse);
  walk.frame.branches++;
  const right = condition(walk, node.right, expected);
  walk.frame.branches--;
  walk.widen(before);
  if (isAnd) return { value: right.value, whenTrue: both(left.whenTrue, right.whenTrue), whenFalse: NOTHING };
  return {
    value: walk.facts.combine('union', [left.value, right.value]),
    whenTrue: either(walk, left.whenTrue, right.whenTrue),
    whenFalse: both(left.whenFalse, right.whenFalse),
  };
}

function both(left: readonly Narrowing[], right: readonly Narrowing[]): readonly Narrowing[] {
  return left.length === 0 ? right : right.length === 0 ? left : [...left, ...right];
}

function either(walk: Walk, left: readonly Narrowing[], right: readonly Narrowing[]): readonly Narrowing[] {
  if (left.length === 0 || right.length === 0) return NOTHING;
  return left.flatMap(({ subject, type }) => {
    const other = right.findLast((narrowing) => narrowing.subject === subject);
    return other ? [{ subject, type: walk.facts.combine('union', [type, other.type]) }] : [];
  });
}

export function ternary(walk: Walk, node: ast.ConditionalExpression, expected: TermId, members?: Members): TermId {
  const { whenTrue, whenFalse } = condition(walk, node.test);
  walk.frame.branches++;
  const before = assume(walk, whenTrue);
  const consequent = expression(walk, node.consequent, expected, members);
  walk.widen(before);
  assume(walk, whenFalse);
  const alternate = expression(walk, node.alternate, expected, members);
  walk.widen(before);
  walk.frame.branches--;
  return walk.facts.combine('union', [consequent, alternate]);
}
