import type * as ast from 'oxc-parser';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { exportName, isMemberNamed, isName, stringOf } from '../syntax/nodes.js';
import { isFree } from './names.js';
import { qualifiedName } from './types.js';
import type { Walk } from './walk.js';

export function importDeclaration(walk: Walk, node: ast.ImportDeclaration): void {
  const { scopes, facts } = walk;
  const form = node.specifiers.length === 0 && node.importKind !== 'type' ? 'sideEffect' : 'static';
  const module = walk.dependOn(node.source.value, node.source.start, form);
  for (const specifier of node.specifiers) {
    const value = scopes.bindValue(specifier.local.name);
    const type = scopes.bindType(specifier.local.name);
    if (specifier.type === 'ImportNamespaceSpecifier') {
      scopes.alias(value, module);
      scopes.alias(type, module);
      continue;
    }
    const written = specifier.type === 'ImportSpecifier' ? specifier.imported : specifier.local;
    const name = specifier.type === 'ImportSpecifier' ? exportName(written) : 'default';
    value.imported = type.imported = { module, name };
    value.isLinked = type.isLinked = true;
    walk.refer('import', facts.member(module, name), exportName(written), written.start);
  }
}

/** `import a = require('a')` and `import b = a.b`. */
export function importEquals(walk: Walk, node: ast.TSImportEqualsDeclaration): void {
  const source = node.moduleReference;
  const target =
    source.type === 'TSExternalModuleReference'
      ? walk.dependOn(source.expression.value, source.expression.start, 'static')
      : qualifiedName(walk, source, 'any', 'reference');
  walk.scopes.alias(walk.scopes.bindValue(node.id.name), target);
  walk.scopes.alias(walk.scopes.bindType(node.id.name), target);
}

export function isRequire(walk: Walk, node: ast.Node): node is ast.CallExpression {
  if (node.type !== 'CallExpression' || node.callee.type !== 'Identifier' || node.callee.name !== 'require')
    return false;
  // A `require` of the file's own comes from `createRequire` or an AMD wrapper, unless it is a declared function.
  const isLoader = isFree(walk, node.callee, 'require') || !walk.scopes.value('require')!.hoisted;
  return isLoader && requiredPath(node.arguments[0]) !== undefined;
}

/** A string, or a path from the file's folder: `__dirname + '/a'`, `path.join(__dirname, 'a')`. */
export function requiredPath(node: ast.Node | undefined): string | undefined {
  const isJoined =
    node?.type === 'CallExpression' && ['join', 'resolve'].some((name) => isMemberNamed(node.callee, name));
  const [first, ...rest] = isJoined ? node.arguments : node?.type === 'BinaryExpression' ? [node.left, node.right] : [];
  if (!first) return stringOf(node);
  const steps = rest.map(stringOf);
  return isName(first, '__dirname') && !steps.includes(undefined) ? ['.', ...steps].join('/') : undefined;
}

/** Whether this is `require('a')` or a path into it. */
export function isRequired(walk: Walk, node: ast.Node): boolean {
  return node.type === 'MemberExpression' ? !node.computed && isRequired(walk, node.object) : isRequire(walk, node);
}

export function requireCall(walk: Walk, node: ast.CallExpression, isStatement = false): TermId {
  const source = node.arguments[0]!;
  const form = walk.frame.isFunction ? 'dynamic' : isStatement ? 'sideEffect' : 'static';
  return walk.dependOn(requiredPath(source)!, source.start, form);
}

export function dynamicImport(walk: Walk, node: ast.ImportExpression): TermId {
  const specifier = stringOf(node.source);
  const module = specifier === undefined ? NONE : walk.dependOn(specifier, node.source.start, 'dynamic');
  return walk.facts.builtin('Promise', [module]);
}
