import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { withoutCasts } from '../syntax/nodes.js';
import { exportTargets, offerVariable } from './commonjs.js';
import { declare, valueHead } from './declare.js';
import type { Place } from './declare.js';
import { expression } from './expressions.js';
import { isRequired } from './imports.js';
import { documentedType } from './jsdoc.js';
import { bindPattern } from './patterns.js';
import type { Binding } from './scopes.js';
import { typeOf } from './types.js';
import { constructedBy, declareValue } from './values.js';
import type { Walk } from './walk.js';

export function variableDeclaration(walk: Walk, node: ast.VariableDeclaration, statement: Place): void {
  const { declarations } = node;
  for (const declarator of declarations) {
    const start = declarator === declarations[0] ? statement.start : declarator.start;
    const place = declarations.length === 1 ? statement : { start, end: declarator.end, flags: statement.flags };
    const { id, init } = declarator;
    const isExported = (statement.flags & Flag.Exported) !== 0;
    if (init && !isExported && !id.typeAnnotation && isRequired(walk, init)) requiredNames(walk, id, init);
    else if (id.type === 'Identifier') variable(walk, id, declarator, node.kind, place);
    else destructure(walk, declarator, node.kind, place);
  }
}

function variable(
  walk: Walk,
  id: ast.BindingIdentifier,
  node: ast.VariableDeclarator,
  keyword: string,
  place: Place,
): void {
  const binding = walk.scopes.value(id.name) ?? walk.scopes.bindValue(id.name);
  if (!binding.isLinked) {
    walk.marks.account(id.name, id.start);
    const value = initialValue(walk, node, place, binding);
    if (binding.value === NONE) walk.scopes.hold(binding, value);
    return;
  }
  const { targets, value } = exportTargets(walk, node.init);
  const declared = declareValue(walk, {
    name: id.name,
    offset: id.start,
    place,
    kind: keyword === 'let' || keyword === 'var' ? 'variable' : 'constant',
    value,
    annotation: id.typeAnnotation,
    headStart: node.start,
    keyword,
    binding,
    receiver: constructedBy(walk, id.name),
  });
  if (value && withoutCasts(value).type === 'ClassExpression')
    walk.scopes.attach(walk.scopes.bindType(id.name), declared);
  for (const name of targets) offerVariable(walk, name, declared, id.start);
}

function initialValue(walk: Walk, { id, init }: ast.VariableDeclarator, place: Place, binding?: Binding): TermId {
  const written = id.typeAnnotation?.typeAnnotation ?? documentedType(walk, place.start);
  const annotated = written ? typeOf(walk, written) : NONE;
  const value = init ? expression(walk, init, annotated) : NONE;
  if (!written) return value;
  if (binding) binding.initializer = walk.origin(value);
  // A later assignment must not give a type to what is declared `any`.
  if (annotated === NONE) return walk.facts.local();
  return annotated;
}

function destructure(walk: Walk, node: ast.VariableDeclarator, keyword: string, place: Place): void {
  bindPattern(walk, node.id, initialValue(walk, node, place), (name, value) => {
    const binding = walk.scopes.value(name.name) ?? walk.scopes.bindValue(name.name);
    if (!binding.isLinked) return walk.scopes.hold(binding, value);
    const kind = keyword === 'const' ? 'constant' : 'variable';
    const id = declare(walk, kind, name.name, name.start, { ...place, flags: place.flags | Flag.Forwards });
    const declaration = walk.facts.declaration(id);
    declaration.type = value;
    declaration.signature = `${keyword} ${valueHead(walk, node.start, node.end, node.init)}`;
    walk.scopes.attach(binding, id);
  });
}

/** Names bound to a `require` are imports, and no symbols of this file. */
function requiredNames(walk: Walk, pattern: ast.BindingPattern, source: ast.Expression): void {
  const { references } = walk.facts;
  const first = references.length;
  bindPattern(walk, pattern, expression(walk, source), ({ name }, value) => {
    walk.scopes.alias(walk.scopes.value(name) ?? walk.scopes.bindValue(name), value);
  });
  for (const reference of references.slice(first)) {
    if (reference.kind === 'reference') reference.kind = 'import';
  }
}
