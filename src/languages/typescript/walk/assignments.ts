import type * as ast from 'oxc-parser';
import { Flag, Use } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { holdsFunction, memberName } from '../syntax/nodes.js';
import { sharedAssignment } from './shared-objects.js';
import { exportAssignment } from './commonjs.js';
import { memberAssignment } from './expandos.js';
import { expression, member, visit } from './expressions.js';
import { pathTerm, useName } from './names.js';
import { bindPattern } from './patterns.js';
import { memberKey } from './walk.js';
import type { Walk } from './walk.js';

const MAY_BE_TEXT: ReadonlySet<string> = new Set([
  'literal',
  'concat',
  'binary',
  'union',
  'local',
  'member',
  'call',
  'declared',
]);

/** `statement` is the extent of what the assignment may declare. */
export function assignment(walk: Walk, node: ast.AssignmentExpression, statement: ast.Span): TermId {
  const { left, right, operator } = node;
  if (operator === '=') {
    const declared =
      exportAssignment(walk, node, statement) ??
      memberAssignment(walk, node, statement) ??
      sharedAssignment(walk, node, statement);
    if (declared !== undefined) return declared;
  }
  const value = expression(walk, right, holdsFunction(right) ? pathTerm(walk, left) : NONE);
  const replaces = operator === '=' || operator === '??=' || operator === '||=';
  const target = assignTo(walk, left, replaces ? value : NONE);
  if (operator === '=' || operator === '+=') noteAssignment(walk, node, target, value);
  return operator === '=' ? value : walk.facts.combine('first', [target, value]);
}

/** Frameworks follow the texts that a function or module gives its variables, and a constructor its fields. */
function noteAssignment(walk: Walk, node: ast.AssignmentExpression, target: TermId, value: TermId): void {
  const { facts, frame } = walk;
  const { left, operator, end } = node;
  if (operator !== '+=' && !MAY_BE_TEXT.has(facts.terms[value]?.[0] ?? '')) return;
  const tag = facts.terms[target]?.[0];
  const isLocal = left.type === 'Identifier' && (tag === 'local' || (tag === 'declared' && !frame.isFunction));
  const isField =
    left.type === 'MemberExpression' &&
    left.object.type === 'ThisExpression' &&
    facts.declarations[walk.owner]?.kind === 'constructor';
  const name = isLocal ? left.name : isField ? memberName(left) : undefined;
  if (name === undefined) return;
  const guard = frame.branches === 1 && frame.guard;
  const term = facts.term(guard ? ['binary', operator, target, value, guard] : ['binary', operator, target, value]);
  walk.refer('write', term, name, end, Use.Anonymous);
}

/** Records a write. What has no type yet takes that of the first value that it is given. */
export function assignTo(walk: Walk, target: ast.Node, value: TermId): TermId {
  switch (target.type) {
    case 'Identifier':
      return assignToName(walk, target, value);
    case 'MemberExpression': {
      const { owner, isStatic } = walk.frame.receiver;
      if (target.object.type === 'ThisExpression' && walk.assignable.size > 0) {
        learnType(walk, walk.assignable.get(memberKey(owner, memberName(target) ?? '', isStatic)), value);
      }
      return member(walk, target, 'write');
    }
    case 'ObjectPattern':
    case 'ArrayPattern':
      bindPattern(walk, target, value, (name, part) => assignToName(walk, name, part));
      return NONE;
    case 'TSNonNullExpression':
    case 'ChainExpression':
    case 'TSAsExpression':
      return assignTo(walk, target.expression, NONE);
    default:
      visit(walk, target);
      return NONE;
  }
}

function assignToName(walk: Walk, { name, start }: ast.Span & { name: string }, value: TermId): TermId {
  const term = useName(walk, name, start, 'write');
  const binding = walk.scopes.value(name);
  if (binding?.declarations) learnType(walk, binding.declarations[0], value);
  else if (binding && !binding.isLinked && binding.value === NONE) walk.scopes.hold(binding, value);
  if (walk.narrowed(term) !== term) walk.narrowings.push({ subject: term, type: term });
  return term;
}

function learnType(walk: Walk, id: DeclarationId | undefined, value: TermId): void {
  if (id === undefined || id === NONE) return;
  const declaration = walk.facts.declaration(id);
  // What is assigned again is no mere name for its first value.
  declaration.flags &= ~Flag.Forwards;
  if (declaration.flags & Flag.Annotated) {
    if (walk.origin(value) !== NONE) declaration.initializer ??= value;
  } else if (declaration.type === NONE) {
    declaration.type = value;
  }
}
