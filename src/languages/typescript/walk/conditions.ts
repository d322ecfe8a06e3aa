import type * as ast from 'oxc-parser';
import { NONE } from '../../../model/terms.js';
import type { Guard, TermId } from '../../../model/terms.js';
import { isName, isNothing, isPath, memberName } from '../syntax/nodes.js';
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
const MOST_NARROWINGS = 16;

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
    return typeTest(walk, NONE, pathTerm(walk, node.left), walk.facts.instance(expression(walk, node.right)));
  }
  if (node.type === 'BinaryExpression' && /^[!=]==?$/.test(node.operator) && isDiscriminant(node.left, node.right)) {
    visit(walk, node.left);
    const test = expression(walk, node.right);
    const equal = discriminated(walk, node.left, [test], 'passed');
    const unequal = discriminated(walk, node.left, [test], 'failed');
    const [whenTrue, whenFalse] = node.operator[0] === '=' ? [equal, unequal] : [unequal, equal];
    return { value: NONE, whenTrue, whenFalse };
  }
  const value = expression(walk, node, expected);
  return node.type === 'CallExpression' ? guarded(walk, node, value) : { value, whenTrue: NOTHING, whenFalse: NOTHING };
}

/** For `id`, `!id` and `id !== null`, where `id` is a local. */
export function guardOf(walk: Walk, test: ast.Node, hasValue = true): Guard | undefined {
  if (test.type === 'UnaryExpression' && test.operator === '!') return guardOf(walk, test.argument, !hasValue);
  if (test.type === 'BinaryExpression' && /^[!=]==?$/.test(test.operator) && isNothing(test.right))
    return guardOf(walk, test.left, hasValue === test.operator.startsWith('!'));
  const binding = test.type === 'Identifier' ? walk.scopes.value(test.name) : undefined;
  return binding && !binding.isLinked ? [binding.term, hasValue] : undefined;
}

function typeTest(walk: Walk, value: TermId, subject: TermId, type: TermId): Condition {
  if (subject === NONE || type === NONE) return { value, whenTrue: NOTHING, whenFalse: NOTHING };
  const { facts } = walk;
  const known = walk.narrowed(subject);
  return {
    value,
    whenTrue: [{ subject, type: facts.combine('first', [type, known]) }],
    whenFalse: mayRefine(walk, subject)
      ? [{ subject, type: facts.term(['filtered', known, type, '', 'failed']) }]
      : NOTHING,
  };
}

/** Each refinement builds on the one before, so their number is bounded. `this` is never a union. */
function mayRefine(walk: Walk, subject: TermId): boolean {
  return walk.narrowings.length < MOST_NARROWINGS && subject !== NONE && subject !== walk.frame.receiver.term;
}

/** Whether a comparison looks like `shape.kind === 'circle'` or `shape.kind === Kind.Circle`. */
function isDiscriminant(left: ast.Node, right: ast.Node): boolean {
  if (left.type !== 'MemberExpression' && left.type !== 'ChainExpression') return false;
  if (right.type === 'Literal') return typeof right.value === 'string' || typeof right.value === 'boolean';
  return right.type === 'MemberExpression' && right.object.type === 'Identifier' && /^[A-Z]/.test(right.object.name);
}

/** What is known of `shape` when `shape.kind` equals one of these values, or none of them. */
export function discriminated(
  walk: Walk,
  node: ast.Node,
  tests: readonly TermId[],
  outcome: 'passed' | 'failed',
): readonly Narrowing[] {
  if (node.type === 'ChainExpression') return discriminated(walk, node.expression, tests, outcome);
  if (node.type !== 'MemberExpression' || walk.isJavaScript || tests.length === 0) return NOTHING;
  const { facts } = walk;
  const property = memberName(node);
  const subject = pathTerm(walk, node.object);
  if (property === undefined || !mayRefine(walk, subject) || tests.length > MOST_NARROWINGS) return NOTHING;
  const known = walk.narrowed(subject);
  const filter = (of: TermId, test: TermId): TermId => facts.term(['filtered', of, test, property, outcome]);
  const type =
    outcome === 'failed'
      ? tests.reduce(filter, known)
      : facts.combine(
          'union',
          tests.map((test) => filter(known, test)),
        );
  return [{ subject, type }];
}

/** Any call may be one of a type guard. If it is not, its result lacks `__narrowed`, and the subject keeps its type. */
function guarded(walk: Walk, { callee, arguments: args }: ast.CallExpression, call: TermId): Condition {
  const asksReceiver =
    callee.type === 'MemberExpression' &&
    callee.object.type !== 'ThisExpression' &&
    /^(?:is|has)/.test(memberName(callee) ?? '');
  const subject = args[0] ?? (asksReceiver ? callee.object : undefined);
  const term = subject ? pathTerm(walk, subject) : NONE;
  if (term === NONE || walk.facts.terms[term]![0] === 'name') return typeTest(walk, call, NONE, NONE);
  return typeTest(walk, call, term, walk.facts.member(call, '__narrowed', 'value'));
}

/** A call that stands as a statement. After `assert(test)` or `assertKind(value)`, more is known. */
export function assertion(walk: Walk, node: ast.CallExpression): void {
  const call = expression(walk, node);
  const { callee, arguments: args } = node;
  const test = args[0];
  if (isName(callee, 'assert') || isName(callee, 'invariant') || isPath(callee, 'assert', 'ok')) {
    if (test?.type !== 'BinaryExpression' || test.operator !== 'instanceof') return;
    const type = walk.facts.instance(pathTerm(walk, test.right));
    assume(walk, typeTest(walk, NONE, pathTerm(walk, test.left), type).whenTrue);
  } else if (test && callee.type === 'Identifier' && callee.name.startsWith('assert')) {
    assume(walk, guarded(walk, node, call).whenTrue);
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
  const options = [left.value, right.value];
  const hasDefault = !options.includes(NONE) && left.value !== right.value;
  return {
    value: hasDefault ? walk.facts.term(['union', options, true]) : walk.facts.combine('union', options),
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
