import type * as ast from 'oxc-parser';
import { Flag, WHOLE_MODULE } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { alwaysLeaves } from '../syntax/nodes.js';
import { assignment, assignTo } from './assignments.js';
import { classDeclaration } from './classes.js';
import { assertion, assume, condition, discriminated, guardOf } from './conditions.js';
import type { Condition } from './conditions.js';
import { placeOf } from './declare.js';
import type { Place } from './declare.js';
import { exportValue, isNamedDeclaration } from './exports.js';
import { expression, visit } from './expressions.js';
import { functionDeclaration, returnValue } from './functions.js';
import { bindVariables, hoist } from './hoist.js';
import { importEquals, isRequire, requireCall } from './imports.js';
import { enumDeclaration, moduleDeclaration } from './namespaces.js';
import { bindLocals, bindPattern } from './patterns.js';
import { interfaceDeclaration, typeAlias } from './type-declarations.js';
import { variableDeclaration } from './variables.js';
import type { Narrowing, Walk } from './walk.js';

export function block(walk: Walk, body: readonly ast.Statement[]): void {
  const narrowings = walk.narrowings.length;
  walk.scopes.open();
  hoist(walk, body, false);
  for (const node of body) statement(walk, node);
  walk.scopes.close();
  walk.widen(narrowings);
}

export function statement(walk: Walk, node: ast.Statement): void {
  switch (node.type) {
    case 'ExpressionStatement':
      return expressionStatement(walk, node);
    case 'VariableDeclaration':
      return variableDeclaration(walk, node, placeOf(node));
    case 'ReturnStatement':
      if (node.argument) returnValue(walk, node.argument);
      return;
    case 'IfStatement':
      return ifStatement(walk, node);
    case 'BlockStatement':
      return block(walk, node.body);
    case 'ThrowStatement':
      return visit(walk, node.argument);
    case 'ForOfStatement':
    case 'ForInStatement':
      return forEachLoop(walk, node);
    case 'ForStatement':
      return forLoop(walk, node);
    case 'WhileStatement':
    case 'DoWhileStatement':
      return branch(walk, node.body, condition(walk, node.test).whenTrue);
    case 'SwitchStatement':
      return switchStatement(walk, node);
    case 'TryStatement':
      return tryStatement(walk, node);
    case 'WithStatement':
      visit(walk, node.object);
      return statement(walk, node.body);
    case 'LabeledStatement':
      return statement(walk, node.body);
    case 'ExportNamedDeclaration':
      if (node.declaration) declaration(walk, node.declaration, placeOf(node, Flag.Exported));
      return;
    case 'ExportDefaultDeclaration':
      return exportDefault(walk, node);
    case 'TSExportAssignment':
      if (node.expression.type !== 'Identifier') exportValue(walk, WHOLE_MODULE, node.expression, node);
      return;
    default:
      return declaration(walk, node, placeOf(node));
  }
}

function declaration(walk: Walk, node: ast.Node, place: Place): void {
  switch (node.type) {
    case 'VariableDeclaration':
      return variableDeclaration(walk, node, place);
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
      return functionDeclaration(walk, node, place);
    case 'ClassDeclaration':
      return classDeclaration(walk, node, place);
    case 'TSInterfaceDeclaration':
      return interfaceDeclaration(walk, node, place);
    case 'TSTypeAliasDeclaration':
      return typeAlias(walk, node, place);
    case 'TSEnumDeclaration':
      return enumDeclaration(walk, node, place);
    case 'TSModuleDeclaration':
      return moduleDeclaration(walk, node, place);
    case 'TSImportEqualsDeclaration':
      return importEquals(walk, node);
  }
}

function exportDefault(walk: Walk, node: ast.ExportDefaultDeclaration): void {
  const value = node.declaration;
  if (isNamedDeclaration(value)) return declaration(walk, value, placeOf(node, Flag.Exported));
  if (value.type === 'Identifier' || value.type === 'TSInterfaceDeclaration') return;
  if (value.type === 'ClassDeclaration') value.type = 'ClassExpression';
  if (value.type === 'FunctionDeclaration' || value.type === 'TSDeclareFunction') value.type = 'FunctionExpression';
  exportValue(walk, 'default', value, node);
}

function expressionStatement(walk: Walk, node: ast.ExpressionStatement): void {
  const value = node.expression;
  if (value.type === 'AssignmentExpression') assignment(walk, value, node);
  else if (value.type !== 'CallExpression') visit(walk, value);
  else if (isRequire(walk, value)) requireCall(walk, value, true);
  else assertion(walk, value);
}

function branch(walk: Walk, node: ast.Statement, known: readonly Narrowing[] = []): void {
  const before = assume(walk, known);
  walk.frame.branches++;
  statement(walk, node);
  walk.frame.branches--;
  walk.widen(before);
}

function ifStatement(walk: Walk, node: ast.IfStatement): void {
  const { whenTrue, whenFalse } = condition(walk, node.test);
  const { frame } = walk;
  const [outer, guard] = [frame.guard, guardOf(walk, node.test)];
  frame.guard = guard;
  branch(walk, node.consequent, whenTrue);
  frame.guard = guard && [guard[0], !guard[1]];
  if (node.alternate) branch(walk, node.alternate, whenFalse);
  frame.guard = outer;
  if (whenFalse.length > 0 && alwaysLeaves(node.consequent)) assume(walk, whenFalse);
  if (whenTrue.length > 0 && alwaysLeaves(node.alternate)) assume(walk, whenTrue);
}

function forEachLoop(walk: Walk, node: ast.ForOfStatement | ast.ForInStatement): void {
  const { facts, scopes } = walk;
  const iterated = expression(walk, node.right);
  let item =
    node.type === 'ForOfStatement'
      ? facts.unwrap(iterated, 'element')
      : facts.term(['local', facts.builtin('String'), facts.unwrap(iterated, 'key')]);
  if (node.type === 'ForOfStatement' && node.await) item = facts.unwrap(item, 'awaited');
  scopes.open();
  if (node.left.type === 'VariableDeclaration') {
    for (const { id } of node.left.declarations) {
      bindLocals(walk, id);
      bindPattern(walk, id, item);
    }
  } else {
    assignTo(walk, node.left, item);
  }
  loopBody(walk, node.body);
  scopes.close();
}

function forLoop(walk: Walk, { init, test, update, body }: ast.ForStatement): void {
  walk.scopes.open();
  if (init?.type === 'VariableDeclaration') {
    if (init.kind !== 'var') bindVariables(walk, init, false);
    variableDeclaration(walk, init, placeOf(init));
  } else {
    visit(walk, init);
  }
  visit(walk, test);
  visit(walk, update);
  loopBody(walk, body);
  walk.scopes.close();
}

function loopBody(walk: Walk, body: ast.Statement): void {
  walk.frame.loops++;
  branch(walk, body);
  walk.frame.loops--;
}

function switchStatement(walk: Walk, node: ast.SwitchStatement): void {
  visit(walk, node.discriminant);
  walk.scopes.open();
  walk.frame.branches++;
  for (const { consequent } of node.cases) hoist(walk, consequent, false);
  const tests = node.cases.map(({ test }) => test && condition(walk, test));
  const values = tests.flatMap((test) => test?.value ?? []);
  let first = 0;
  node.cases.forEach(({ consequent }, index) => {
    if (consequent.length === 0) return;
    // The labels from which control gets here.
    const labels = tests.slice(first, index + 1);
    const before = assume(walk, caseNarrowings(walk, node.discriminant, labels, values));
    for (const inner of consequent) statement(walk, inner);
    walk.widen(before);
    if (alwaysLeaves(consequent.at(-1))) first = index + 1;
  });
  walk.frame.branches--;
  walk.scopes.close();
}

/** A label is `null` for `default`. */
function caseNarrowings(
  walk: Walk,
  discriminant: ast.Expression,
  labels: (Condition | null)[],
  all: TermId[],
): readonly Narrowing[] {
  const own = labels.flatMap((label) => label?.value ?? []);
  if (labels.includes(null))
    return discriminated(
      walk,
      discriminant,
      all.filter((value) => !own.includes(value)),
      'failed',
    );
  // `switch (true)` has conditions for labels.
  if (discriminant.type === 'Literal' && labels.length === 1) return labels[0]!.whenTrue;
  return discriminated(walk, discriminant, own, 'passed');
}

function tryStatement(walk: Walk, { block: tried, handler, finalizer }: ast.TryStatement): void {
  block(walk, tried.body);
  if (handler) {
    walk.scopes.open();
    if (handler.param) {
      bindLocals(walk, handler.param);
      bindPattern(walk, handler.param, NONE);
    }
    branch(walk, handler.body);
    walk.scopes.close();
  }
  if (finalizer) block(walk, finalizer.body);
}
