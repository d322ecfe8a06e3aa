import type * as ast from 'oxc-parser';
import { forEachBoundName, holdsFunction, isKeptCallback, leftmostName, withoutCasts } from '../syntax/nodes.js';
import { importDeclaration } from './imports.js';
import type { Walk } from './walk.js';

/** Binds the names that these statements declare, so that a use may come before its declaration. */
export function hoist(walk: Walk, statements: readonly ast.Statement[], isTopLevel: boolean): void {
  for (const statement of statements) hoistStatement(walk, statement, isTopLevel);
}

function hoistStatement(walk: Walk, node: ast.Node | null, isTopLevel: boolean): void {
  switch (node?.type) {
    case 'VariableDeclaration':
      if (node.kind !== 'var') bindVariables(walk, node, isTopLevel);
      return;
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
      if (node.id) {
        const binding = walk.scopes.bindValue(node.id.name);
        binding.isLinked = true;
        binding.hoisted ??= { node, owner: walk.owner, isLocal: walk.frame.isFunction };
      }
      return;
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
    case 'TSImportEqualsDeclaration':
      return bindBoth(walk, node.id?.name);
    case 'TSModuleDeclaration':
      if (node.kind !== 'global') bindBoth(walk, leftmostName(node.id));
      return;
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
      walk.scopes.bindType(node.id.name).isLinked = true;
      return;
    case 'ImportDeclaration':
      return importDeclaration(walk, node);
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return hoistStatement(walk, node.declaration, isTopLevel);
  }
}

function bindBoth(walk: Walk, name: string | undefined): void {
  if (name === undefined) return;
  walk.scopes.bindValue(name).isLinked = true;
  walk.scopes.bindType(name).isLinked = true;
}

/** Variables are symbols at the top level, and elsewhere if they hold code. */
export function bindVariables(walk: Walk, node: ast.VariableDeclaration, isTopLevel: boolean): void {
  for (const { id, init } of node.declarations) {
    if (id.type === 'Identifier') walk.scopes.bindValue(id.name).isLinked ||= isTopLevel || holdsCode(init);
    else forEachBoundName(id, (name) => (walk.scopes.bindValue(name).isLinked ||= isTopLevel));
  }
}

function holdsCode(init: ast.Expression | null): boolean {
  if (!init) return false;
  const value = withoutCasts(init);
  if (value.type === 'ClassExpression' || isKeptCallback(value)) return true;
  return value.type !== 'ArrayExpression' && holdsFunction(value);
}

/** Binds every `var` of a function, however deep in its blocks. */
export function hoistVars(walk: Walk, statements: readonly (ast.Node | null)[], isTopLevel: boolean): void {
  if (!walk.hasVar) return;
  for (const node of statements) {
    if (node?.type === 'VariableDeclaration') {
      if (node.kind === 'var') bindVariables(walk, node, isTopLevel);
    } else if (node) {
      const inner = innerStatements(node);
      if (inner) hoistVars(walk, inner, isTopLevel && !node.type.startsWith('For'));
    }
  }
}

function innerStatements(node: ast.Node): readonly (ast.Node | null)[] | undefined {
  switch (node.type) {
    case 'BlockStatement':
      return node.body;
    case 'IfStatement':
      return [node.consequent, node.alternate];
    case 'ForStatement':
      return [node.init, node.body];
    case 'ForInStatement':
    case 'ForOfStatement':
      return [node.left, node.body];
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'LabeledStatement':
    case 'WithStatement':
      return [node.body];
    case 'TryStatement':
      return [node.block, node.handler?.body ?? null, node.finalizer];
    case 'SwitchStatement':
      return node.cases.flatMap((branch) => branch.consequent);
    case 'ExportNamedDeclaration':
      return [node.declaration];
    default:
      return undefined;
  }
}
