import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { keyName, memberName } from '../syntax/nodes.js';
import { decoratorCall } from './calls.js';
import { declare, declaredName, document, headText, placeOf } from './declare.js';
import type { Place } from './declare.js';
import { expression, member, visit } from './expressions.js';
import { addOverload, defineFunction, setHead } from './functions.js';
import { annotateClass } from './jsdoc.js';
import { carrierOf } from './libraries.js';
import { valueName } from './names.js';
import { typeParameters } from './signatures.js';
import { block } from './statements.js';
import { heritage, indexSignature } from './type-declarations.js';
import { typeArguments } from './types.js';
import { declareValue } from './values.js';
import { Frame, memberKey } from './walk.js';
import type { Walk } from './walk.js';

type Member = ast.MethodDefinition | ast.PropertyDefinition | ast.AccessorProperty;

const LONGEST_DECORATOR = 200;

export function classDeclaration(walk: Walk, node: ast.Class, statement: Place): void {
  if (!node.id) return;
  const { name } = node.id;
  // Decorators may stand before `export`, outside the statement.
  const place = { ...statement, start: Math.min(statement.start, node.decorators[0]?.start ?? statement.start) };
  const id = declare(walk, 'class', name, node.id.start, place);
  walk.scopes.attach(walk.scopes.bindValue(name), id);
  walk.scopes.attach(walk.scopes.bindType(name), id);
  const outer = walk.enter(id);
  walk.facts.declaration(id).signature = classHead(walk, node);
  classBody(walk, id, node, place.start);
  walk.owner = outer;
}

export function classExpression(walk: Walk, node: ast.Class): TermId {
  const id = declare(walk, 'class', node.id?.name ?? 'class', (node.id ?? node).start, placeOf(node, Flag.Local));
  const outer = walk.enter(id);
  walk.facts.declaration(id).signature = classHead(walk, node);
  classBody(walk, id, node, node.start);
  walk.owner = outer;
  return walk.facts.declared(id);
}

function classHead(walk: Walk, node: ast.Class): string {
  return headText(walk, headStart(node), node.body.start).replace(/^export (?:default )?/, '');
}

function headStart(node: ast.Class | Member): number {
  return Math.max(node.start, node.decorators.at(-1)?.end ?? 0);
}

/** Walks a class as the content of the declaration `id`, which must be the current owner. */
export function classBody(walk: Walk, id: DeclarationId, node: ast.Class, docAt: number): void {
  const { scopes, frame } = walk;
  if (walk.isJavaScript) annotateClass(walk, node, docAt);
  if (node.abstract) walk.facts.declaration(id).flags |= Flag.Abstract;
  decorate(walk, id, node);
  if (node.decorators.length > 0) walk.decoratedClasses.set(id, node.decorators);
  scopes.open();
  if (node.type === 'ClassExpression' && node.id) {
    scopes.attach(scopes.bindValue(node.id.name), id);
    scopes.attach(scopes.bindType(node.id.name), id);
  }
  typeParameters(walk, node.typeParameters, id);
  const bases = (node.implements ?? []).map((clause) => heritage(walk, clause, 'implements'));
  if (node.superClass) {
    bases.unshift(...superclasses(walk, node.superClass, node.superTypeArguments), ...mixedIn(walk, node.superClass));
  }
  if (walk.isJavaScript) reserveMembers(walk, id, node.body.body);
  const instanceSide = new Frame(walk.instanceOf(id), false);
  const staticSide = new Frame(walk.staticSideOf(id), false);
  if (bases.length > 0) walk.facts.declaration(id).bases = bases.filter((base) => base !== NONE);
  let previous = NONE;
  for (const element of node.body.body) {
    walk.frame = element.type === 'StaticBlock' || element.static ? staticSide : instanceSide;
    if (element.type === 'StaticBlock') block(walk, element.body);
    else if (element.type === 'TSIndexSignature') indexSignature(walk, element);
    else previous = classMember(walk, element, previous);
  }
  walk.frame = frame;
  scopes.close();
}

function superclasses(walk: Walk, node: ast.Expression, args: ast.Class['superTypeArguments']): TermId[] {
  let base: TermId;
  if (node.type === 'Identifier') {
    walk.refer('extends', (base = valueName(walk, node.name)), node.name, node.start);
  } else if (node.type === 'MemberExpression' && !node.computed) {
    walk.refer('extends', (base = member(walk, node)), memberName(node)!, node.property.start);
  } else {
    base = expression(walk, node);
  }
  const typeArgs = typeArguments(walk, args);
  return [base, typeArgs ? carrierOf(walk, base) : NONE].map((type) => walk.facts.instance(type, typeArgs));
}

/** In `extends Stamped(User)`, the class that the mixin is given is a supertype too. */
function mixedIn(walk: Walk, node: ast.Node): TermId[] {
  if (node.type !== 'CallExpression') return [];
  return node.arguments.flatMap((argument) => {
    if (argument.type !== 'Identifier') return mixedIn(walk, argument);
    return /^[A-Z].*[a-z]/.test(argument.name) ? [walk.facts.instance(valueName(walk, argument.name))] : [];
  });
}

/** Keeps `this.x = …` from declaring what the class declares further down. */
function reserveMembers(walk: Walk, id: DeclarationId, elements: readonly ast.ClassElement[]): void {
  for (const element of elements) {
    const name = 'key' in element ? keyName(element.key, element.computed) : undefined;
    if (name !== undefined) walk.assignable.set(memberKey(id, name, (element as Member).static), NONE);
  }
}

function classMember(walk: Walk, node: Member, previous: DeclarationId): DeclarationId {
  const name = declaredName(walk, node.key, node.computed);
  if (node.computed) visit(walk, node.key);
  const place = placeOf(
    node,
    (node.static ? Flag.Static : 0) | (node.type.startsWith('TSAbstract') ? Flag.Abstract : 0),
  );
  const id = 'kind' in node ? method(walk, node, name, place, previous) : property(walk, node, name, place);
  const visibility = node.key.type === 'PrivateIdentifier' ? 'private' : node.accessibility;
  if (visibility && visibility !== 'public') walk.facts.declaration(id).visibility = visibility;
  const outer = walk.enter(id);
  decorate(walk, id, node);
  walk.owner = outer;
  return id;
}

function method(
  walk: Walk,
  node: ast.MethodDefinition,
  name: string,
  place: Place,
  previous: DeclarationId,
): DeclarationId {
  const kind = node.kind === 'get' ? 'getter' : node.kind === 'set' ? 'setter' : node.kind;
  const earlier = previous === NONE ? undefined : walk.facts.declaration(previous);
  const isOverload =
    earlier?.overloads &&
    earlier.name === name &&
    earlier.kind === kind &&
    (earlier.flags & Flag.Static) === (place.flags & Flag.Static);
  const id = isOverload ? previous : declare(walk, kind, name, node.key.start, place);
  if (isOverload) addOverload(walk, id, node.key.start, place);
  const outer = walk.enter(id);
  setHead(walk, id, node.value, headStart(node));
  defineFunction(walk, id, node.value, { receiver: walk.frame.receiver, docAt: node.start });
  walk.owner = outer;
  return id;
}

function property(
  walk: Walk,
  node: ast.PropertyDefinition | ast.AccessorProperty,
  name: string,
  place: Place,
): DeclarationId {
  const id = declareValue(walk, {
    name,
    offset: node.key.start,
    place,
    kind: 'property',
    value: node.value,
    annotation: node.typeAnnotation,
    headStart: headStart(node),
    receiver: walk.frame.receiver,
    members: 'code',
  });
  if (!node.typeAnnotation || !node.value) walk.assignable.set(memberKey(walk.owner, name, node.static), id);
  return id;
}

function decorate(walk: Walk, id: DeclarationId, { decorators }: ast.Class | Member): void {
  if (decorators.length === 0) return;
  const declaration = walk.facts.declaration(id);
  declaration.decorators = decorators.map(({ start, end }) => headText(walk, start + 1, end, LONGEST_DECORATOR));
  declaration.markers = decorators.map((decorator) => decoratorCall(walk, decorator));
  // A doc comment may also stand between the decorators and the head.
  const gap = /\s*\/\*\*[^]*?\*\/\s*/y;
  gap.lastIndex = decorators.at(-1)!.end;
  if (gap.test(walk.text)) document(walk, id, gap.lastIndex);
}
