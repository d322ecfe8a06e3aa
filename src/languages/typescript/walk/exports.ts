import type * as ast from 'oxc-parser';
import { Flag, WHOLE_MODULE } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { exportName, forEachBoundName, isFunction, leftmostName, withoutCasts } from '../syntax/nodes.js';
import { placeOf } from './declare.js';
import type { Place } from './declare.js';
import { expression } from './expressions.js';
import { anyName, valueName } from './names.js';
import { constructedBy, declareValue } from './values.js';
import type { Walk } from './walk.js';

/** Runs after the walk of a module's statements, when every name that it may export is declared. */
export function offerExports(walk: Walk, statements: readonly ast.Statement[], exportsAll: boolean): void {
  const offered = new Set<string>();
  const offerDeclared = (node: ast.Node): void =>
    forEachDeclaredName(node, (name) => {
      if (!offered.has(name)) offerName(walk, name, name, node.start);
      offered.add(name);
    });
  for (const node of statements) {
    if (node.type === 'ExportAllDeclaration') exportAll(walk, node);
    else if (exportsWhole(node)) offerWhole(walk, node);
    else if (node.type === 'ExportNamedDeclaration') {
      if (node.declaration) offerDeclared(node.declaration);
      else exportList(walk, node);
    } else if (exportsAll) offerDeclared(node);
  }
}

function forEachDeclaredName(node: ast.Node, visit: (name: string) => void): void {
  if (node.type === 'VariableDeclaration') {
    for (const { id } of node.declarations) forEachBoundName(id, visit);
  } else if ('id' in node && node.id && !('global' in node && node.global)) {
    const name = leftmostName(node.id as ast.TSModuleDeclaration['id']);
    if (name !== undefined) visit(name);
  }
}

type WholeExport = ast.ExportDefaultDeclaration | ast.TSExportAssignment;

export function exportsWhole(node: ast.Statement): node is WholeExport {
  return node.type === 'ExportDefaultDeclaration' || node.type === 'TSExportAssignment';
}

export function offerWhole(walk: Walk, statement: WholeExport): void {
  const [name, node] =
    statement.type === 'TSExportAssignment' ? [WHOLE_MODULE, statement.expression] : ['default', statement.declaration];
  if (node.type === 'Identifier') {
    offerName(walk, name, node.name, node.start);
    walk.refer('reexport', anyName(walk, node.name), node.name, node.start);
  } else if (
    isNamedDeclaration(node) &&
    !walk.facts.aliases.some((alias) => alias.name === name && alias.scope === NONE)
  ) {
    forEachDeclaredName(node, (local) => offerName(walk, name, local, node.start));
  }
}

export function isNamedDeclaration(node: ast.Node): boolean {
  return /Declaration$|^TSDeclareFunction$/.test(node.type) && 'id' in node && node.id !== null;
}

/** Exports a name of this file in each of its meanings. */
function offerName(walk: Walk, exported: string, local: string, offset: number): void {
  const { scopes } = walk;
  const value = scopes.value(local);
  const type = scopes.type(local);
  for (const id of [...(value?.declarations ?? []), ...(type?.declarations ?? [])]) markExported(walk, id);
  if (value?.declarations?.join() === type?.declarations?.join() && Boolean(value) === Boolean(type)) {
    walk.offer(exported, anyName(walk, local), offset);
    return;
  }
  // In JavaScript a function or variable may be a class, and so a type.
  if (value) walk.offer(exported, valueName(walk, local), offset, walk.isJavaScript && !type ? undefined : 'value');
  if (type) walk.offer(exported, scopes.termOf(type, 'type'), offset, 'type');
}

export function markExported(walk: Walk, id: DeclarationId): void {
  walk.facts.declaration(id).flags |= Flag.Exported;
}

function exportList(walk: Walk, { source, specifiers }: ast.ExportNamedDeclaration): void {
  const module = source ? walk.dependOn(source.value, source.start, 'reexport') : NONE;
  for (const { local, exported } of specifiers) {
    const name = exportName(local);
    const target = source ? walk.facts.member(module, name) : anyName(walk, name);
    if (source) walk.offer(exportName(exported), target, exported.start);
    else offerName(walk, exportName(exported), name, exported.start);
    walk.refer('reexport', target, name, local.start);
  }
}

function exportAll(walk: Walk, { source, exported, start }: ast.ExportAllDeclaration): void {
  const module = walk.dependOn(source.value, source.start, 'reexport');
  if (exported) walk.offer(exportName(exported), module, exported.start);
  else walk.offerAll(module, start);
}

/** Exports a value that is not a declaration: `export default …`, `export = …`, `module.exports = …`. */
export function exportValue(walk: Walk, exported: string, node: ast.Expression, statement: ast.Span): TermId {
  const value = withoutCasts(node);
  let target: TermId;
  if (value.type === 'Identifier' || value.type === 'MemberExpression') {
    target = expression(walk, node);
    if (value.type === 'Identifier')
      walk.scopes.value(value.name)?.declarations?.forEach((id) => markExported(walk, id));
  } else {
    target = walk.facts.declared(declareDefault(walk, node, placeOf(statement, Flag.Exported)));
  }
  walk.offer(exported, target, statement.start);
  return target;
}

function declareDefault(walk: Walk, node: ast.Expression, place: Place): DeclarationId {
  const value = withoutCasts(node);
  const own = isFunction(value) || value.type === 'ClassExpression' ? value.id : null;
  const keyword = walk.text.slice(place.start, node.start).search(/default|exports/);
  const offset = own?.start ?? place.start + Math.max(keyword, 0);
  return declareValue(walk, {
    name: own?.name ?? 'default',
    offset,
    place,
    kind: 'constant',
    value: node,
    receiver: own ? constructedBy(walk, own.name) : undefined,
  });
}
