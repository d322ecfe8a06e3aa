import type * as ast from 'oxc-parser';
import { Flag, WHOLE_MODULE } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { isFunction, isName, isPath, keyName, memberName, stringOf } from '../syntax/nodes.js';
import { placeOf } from './declare.js';
import { declareMember, declareMembers, holderOf, inherit } from './expandos.js';
import { exportValue, markExported } from './exports.js';
import { expression, nameOffset, visit } from './expressions.js';
import { declarationOf } from './functions.js';
import { isRequire, isRequired, requireCall } from './imports.js';
import { isModuleExports, ownExports } from './names.js';
import { constructedBy, declareValue } from './values.js';
import { NO_RECEIVER } from './walk.js';
import type { Walk } from './walk.js';

function isExportsObject(walk: Walk, node: ast.Node): boolean {
  // In a UMD wrapper, `exports` is a parameter.
  if (node.type === 'Identifier')
    return node.name === 'exports' && (walk.isJavaScript || !walk.scopes.value('exports')) && !isOwnVariable(walk);
  return isModuleExports(walk, node);
}

function isOwnVariable(walk: Walk): boolean {
  const binding = walk.scopes.value('exports');
  return binding !== undefined && (binding.isLinked || walk.owner !== NONE);
}

/** The name under which an assignment to `target` exports its value. A bare `exports =` exports nothing. */
function exportedAs(walk: Walk, target: ast.Node): string | undefined {
  if (target.type !== 'MemberExpression') return isExportsObject(walk, target) ? '' : undefined;
  if (isModuleExports(walk, target)) return WHOLE_MODULE;
  return isExportsObject(walk, target.object) ? memberName(target) : undefined;
}

/** Takes `exports.a = module.exports = value` apart. */
export function exportTargets(
  walk: Walk,
  node: ast.Expression | null,
): { targets: string[]; value: ast.Expression | null } {
  const targets: string[] = [];
  while (node?.type === 'AssignmentExpression' && node.operator === '=') {
    const name = exportedAs(walk, node.left);
    if (name === undefined) break;
    if (name !== '') targets.push(name);
    node = node.right;
  }
  return { targets, value: node };
}

export function offerVariable(walk: Walk, name: string, id: DeclarationId, offset: number): void {
  markExported(walk, id);
  walk.offer(name, walk.facts.declared(id), offset);
}

/** Gives the value of the assignment if it is an export. */
export function exportAssignment(walk: Walk, node: ast.AssignmentExpression, statement: ast.Span): TermId | undefined {
  if (exportedAs(walk, node.left) === undefined) return undefined;
  const { targets, value } = exportTargets(walk, node);
  const name = targets.find((target) => target !== WHOLE_MODULE) ?? targets[0];
  // Compilers announce their exports with `exports.a = exports.b = void 0`.
  if (name === undefined || name === '__esModule' || value!.type === 'UnaryExpression') return expression(walk, value!);
  const offset = node.left.type === 'MemberExpression' ? nameOffset(node.left) : node.start;
  const term =
    name === WHOLE_MODULE ? exportWhole(walk, value!, statement) : exportMember(walk, name, offset, value!, statement);
  for (const other of targets) if (other !== name) walk.offer(other, term, statement.start);
  return term;
}

function exportWhole(walk: Walk, value: ast.Expression, statement: ast.Span): TermId {
  if (value.type === 'Identifier') declarationOf(walk, walk.scopes.value(value.name));
  if (value.type === 'ObjectExpression') {
    exportMembers(walk, value);
    return ownExports(walk);
  }
  if (!isRequire(walk, value)) return exportValue(walk, WHOLE_MODULE, value, statement);
  const module = requireCall(walk, value);
  walk.facts.imports.at(-1)!.form = 'reexport';
  walk.offer(WHOLE_MODULE, module, statement.start);
  walk.offerAll(module, statement.start);
  return module;
}

function exportMembers(walk: Walk, source: ast.Argument): void {
  if (source.type !== 'ObjectExpression') return walk.offerAll(expression(walk, source), source.start);
  for (const property of source.properties) {
    if (property.type === 'SpreadElement') {
      exportMembers(walk, property.argument);
      continue;
    }
    const name = keyName(property.key, property.computed);
    if (name === undefined) visit(walk, property.value);
    else if (property.kind === 'init') exportMember(walk, name, property.key.start, property.value, property);
    else exportGetter(walk, name, property.value);
  }
}

function exportMember(walk: Walk, name: string, offset: number, value: ast.Expression, extent: ast.Span): TermId {
  const { facts } = walk;
  const binding = value.type === 'Identifier' ? walk.scopes.value(value.name) : undefined;
  let target: TermId;
  if (binding?.isLinked || isRequired(walk, value)) {
    const id = declarationOf(walk, binding);
    if (id !== NONE) markExported(walk, id);
    target = expression(walk, value);
    const reference = facts.references.at(-1);
    if (reference?.term === target) reference.kind = 'reexport';
  } else {
    const place = placeOf(extent, Flag.Exported);
    const receiver = constructedBy(walk, name) ?? { ...NO_RECEIVER, term: ownExports(walk) };
    const id = declareValue(walk, { name, offset, place, kind: 'constant', value, parent: NONE, receiver });

    target = facts.declared(id);
  }
  walk.offer(name, target, offset);
  return target;
}

function exportGetter(walk: Walk, name: string, getter: ast.Expression): void {
  const term = walk.facts.terms[expression(walk, getter)];
  if (term?.[0] === 'function' && term[1].returns !== NONE) walk.offer(name, term[1].returns, getter.start);
}

/** Calls that declare members, exports or supertypes. Gives the value of the call if it is one of them. */
export function declaringCall(walk: Walk, node: ast.CallExpression): TermId | undefined {
  const { callee, arguments: args } = node;
  const [first, second] = args;
  if (!first || !second) return undefined;
  const name =
    callee.type === 'Identifier' ? callee.name : callee.type === 'MemberExpression' ? memberName(callee) : '';
  if (name === '__exportStar' && isExportsObject(walk, second)) {
    exportMembers(walk, first);
    return NONE;
  }
  if (name === 'assign' && isPath(callee, 'Object', name)) return assignMembers(walk, first, args.slice(1));
  if (name === 'defineProperty' && isPath(callee, 'Object', name)) return defineProperty(walk, node);
  const isInheritance = name === 'inherits' || (name === 'setPrototypeOf' && first.type === 'MemberExpression');
  const subtype = isInheritance ? holderOf(walk, first) : undefined;
  if (!subtype) return undefined;
  inherit(walk, subtype.owner, second);
  return NONE;
}

function assignMembers(walk: Walk, target: ast.Argument, sources: readonly ast.Argument[]): TermId | undefined {
  if (isExportsObject(walk, target)) {
    for (const source of sources) exportMembers(walk, source);
    return ownExports(walk);
  }
  const holder = target.type === 'MemberExpression' ? holderOf(walk, target) : undefined;
  if (!holder || holder.isStatic) return undefined;
  for (const source of sources) {
    if (source.type === 'ObjectExpression') declareMembers(walk, holder, source);
    else (walk.facts.declaration(holder.owner).bases ??= []).push(expression(walk, source));
  }
  return holder.term;
}

function defineProperty(walk: Walk, node: ast.CallExpression): TermId | undefined {
  const [target, key, descriptor] = node.arguments;
  const name = stringOf(key);
  if (name === undefined || descriptor?.type !== 'ObjectExpression') return undefined;
  const parts = descriptor.properties.filter((part) => part.type === 'Property');
  const main = parts.find((part) => isName(part.key, 'value') || (isName(part.key, 'get') && isFunction(part.value)));
  if (!main || name === '__esModule') return undefined;
  const isGetter = isName(main.key, 'get');
  const offset = key!.start + 1;
  if (isExportsObject(walk, target!)) {
    if (isGetter) exportGetter(walk, name, main.value);
    else exportMember(walk, name, offset, main.value, node);
  } else {
    const holder = holderOf(walk, target!);
    if (!holder) return undefined;
    declareMember(walk, holder, {
      name,
      offset,
      extent: node,
      value: main.value,
      accessor: isGetter ? 'getter' : undefined,
    });
  }
  for (const part of parts) if (part !== main) visit(walk, part.value);
  return NONE;
}

/** Tells the file's own uses of `exports` what it holds. */
export function fillOwnExports({ facts, ownExports: local }: Walk): void {
  if (local === NONE) return;
  const offered = facts.aliases.filter(({ scope, target }) => scope === NONE && target !== local);
  const named = offered.filter(({ name }) => name !== WHOLE_MODULE);
  const members = facts.term(['object', named.map(({ name }) => name), named.map(({ target }) => target)]);
  const whole = offered.find(({ name }) => name === WHOLE_MODULE)?.target ?? NONE;
  facts.fillLocal(local, facts.combine('intersection', [named.length > 0 ? members : NONE, whole]));
}
