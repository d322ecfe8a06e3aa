// Members that are declared by assignment: `app.use = …`, `Queue.prototype.add = …`, `this.size = …`.
import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { isFunction, isMemberNamed, isPath, keyName, memberName } from '../syntax/nodes.js';
import { declare, headText, placeOf } from './declare.js';
import { expression, nameOffset, visit } from './expressions.js';
import { declarationOf } from './functions.js';
import { constructedBy, declareValue } from './values.js';
import { memberKey } from './walk.js';
import type { Receiver, Walk } from './walk.js';

/** Gives the value of the assignment if it declares something. */
export function memberAssignment(walk: Walk, node: ast.AssignmentExpression, statement: ast.Span): TermId | undefined {
  const { left, right } = node;
  if (left.type !== 'MemberExpression') return undefined;
  if (!walk.isJavaScript && (walk.frame.isFunction || left.object.type === 'ThisExpression')) return undefined;
  const name = memberName(left);
  if (name === undefined || (left.computed && left.property.type === 'Literal' && /^\d/.test(name))) return undefined;
  if (name === 'prototype') return replacePrototype(walk, holderOf(walk, left), right);
  const holder = holderOf(walk, left.object) ?? (isFunction(right) ? libraryTable(walk, left.object) : undefined);
  if (!holder || !mayDeclare(walk, holder, left, right)) return undefined;
  const key = memberKey(holder.owner, name, holder.isStatic);
  if (walk.assignable.has(key)) return undefined;
  const writer = walk.owner;
  const id = declareMember(walk, holder, { name, offset: nameOffset(left), extent: statement, value: right });
  const term = walk.facts.declared(id);
  if (!isFunction(right) && right.type !== 'AssignmentExpression' && writer !== NONE) {
    // The field is a symbol, but the work of giving it its value is done by the function that assigns it.
    const { references } = walk.facts;
    for (let index = references.length - 1; index >= 0 && references[index]!.offset >= statement.start; index--) {
      if (references[index]!.from === id) references[index]!.from = writer;
    }
    walk.refer('write', term, name, nameOffset(left));
  }
  return term;
}

/** Declares the `statics` of `schema.statics.find = function …`, where a call made `schema`, to hold the function. */
function libraryTable(walk: Walk, node: ast.Expression): Receiver | undefined {
  if (!walk.isJavaScript || walk.owner !== NONE || node.type !== 'MemberExpression') return undefined;
  const [root, name] = [holderOf(walk, node.object), memberName(node)];
  const held = root?.isStatic ? walk.facts.terms[walk.facts.declaration(root.owner).type ?? NONE] : undefined;
  if (!root || name === undefined || (held?.[0] !== 'call' && held?.[0] !== 'new')) return undefined;
  const id = declare(walk, 'property', name, nameOffset(node), placeOf(node, Flag.Static), root.owner);
  walk.facts.declaration(id).signature = headText(walk, node.start, node.end);
  walk.assignable.set(memberKey(root.owner, name, true), id);
  return walk.staticSideOf(id);
}

function mayDeclare(walk: Walk, holder: Receiver, target: ast.MemberExpression, value: ast.Expression): boolean {
  const { kind, flags } = walk.facts.declaration(holder.owner);
  if (target.object.type === 'ThisExpression') return kind !== 'component';
  if (!walk.isJavaScript) return kind === 'function' && holder.isStatic && !(flags & Flag.Annotated);
  if (kind === 'property' && walk.owner === NONE && isFunction(value)) return true;
  const isBesideHolder = walk.facts.declaration(holder.owner).parent === walk.owner;
  if (kind === 'function' || kind === 'class') return isBesideHolder || !holder.isStatic;
  return isBesideHolder && (isFunction(value) || value.type === 'AssignmentExpression' || value.type === 'Identifier');
}

/** The declaration of this file, and the side of it, whose members an expression gives access to. */
export function holderOf(walk: Walk, node: ast.Node): Receiver | undefined {
  if (node.type === 'ThisExpression') return walk.frame.receiver.owner === NONE ? undefined : walk.frame.receiver;
  if (node.type === 'Identifier') {
    const id = declarationOf(walk, walk.scopes.value(node.name));
    if (id === NONE) return undefined;
    const prototypeOwner = prototypeHeldBy(walk, id);
    return prototypeOwner === NONE ? walk.staticSideOf(id) : walk.instanceOf(prototypeOwner);
  }
  if (node.type !== 'MemberExpression' || node.object.type === 'ThisExpression') return undefined;
  const outer = holderOf(walk, node.object);
  if (!outer?.isStatic) return undefined;
  if (memberName(node) === 'prototype') return walk.instanceOf(outer.owner);
  const id = walk.assignable.get(memberKey(outer.owner, memberName(node) ?? '', true)) ?? NONE;
  return id === NONE ? undefined : walk.staticSideOf(id);
}

/** For `const proto = Queue.prototype`, the declaration of `Queue`. */
function prototypeHeldBy({ facts }: Walk, id: DeclarationId): DeclarationId {
  const { type, flags } = facts.declaration(id);
  const held = flags & Flag.Annotated ? undefined : facts.terms[type ?? NONE];
  const of = held?.[0] === 'instance' ? facts.terms[held[1]] : undefined;
  return of?.[0] === 'declared' ? of[1][0]! : NONE;
}

interface AssignedMember {
  name: string;
  offset: number;
  extent: ast.Span;
  value: ast.Expression;
  accessor?: 'getter' | 'setter' | undefined;
}

export function declareMember(walk: Walk, holder: Receiver, member: AssignedMember): DeclarationId {
  const { name, offset, value } = member;
  const place = placeOf(member.extent, holder.isStatic ? Flag.Static : 0);
  const key = memberKey(holder.owner, name, holder.isStatic);
  walk.assignable.set(key, walk.facts.declarations.length);
  if (value.type === 'AssignmentExpression') {
    // In `a.x = a.y = function …`, the last name has the function and the others stand for it.
    const id = declare(walk, 'property', name, offset, { ...place, flags: place.flags | Flag.Forwards }, holder.owner);
    walk.facts.declaration(id).signature = headText(walk, place.start, value.left.end);
    walk.facts.declaration(id).type = expression(walk, value);
    return id;
  }
  const receiver = (holder.isStatic ? constructedBy(walk, name) : undefined) ?? holder;
  const kind = member.accessor ?? 'property';
  const id = declareValue(walk, { name, offset, place, kind, value, parent: holder.owner, receiver, members: 'code' });
  // A field that is given a parameter or another field is more than a name for it.
  if (walk.frame.isFunction && !holder.isStatic) walk.facts.declaration(id).flags &= ~Flag.Forwards;
  return id;
}

/** `Queue.prototype = { … }`, or `= Object.create(Base.prototype)`, or `= new Base()`. */
function replacePrototype(walk: Walk, holder: Receiver | undefined, value: ast.Expression): TermId | undefined {
  if (!holder || !walk.isJavaScript) return undefined;
  if (value.type === 'ObjectExpression') declareMembers(walk, holder, value);
  else if (value.type === 'CallExpression' && isPath(value.callee, 'Object', 'create') && value.arguments[0]) {
    inherit(walk, holder.owner, value.arguments[0]);
    visit(walk, value.arguments[1]);
  } else if (value.type === 'NewExpression') inherit(walk, holder.owner, value.callee);
  else return undefined;
  return holder.term;
}

export function declareMembers(walk: Walk, holder: Receiver, literal: ast.ObjectExpression): void {
  for (const property of literal.properties) {
    const name = property.type === 'Property' ? keyName(property.key, property.computed) : undefined;
    if (property.type === 'SpreadElement') visit(walk, property);
    else if (name === undefined || name === 'constructor') visit(walk, property.value);
    else {
      const accessor = property.kind === 'init' ? undefined : property.kind === 'get' ? 'getter' : 'setter';
      declareMember(walk, holder, {
        name,
        offset: property.key.start,
        extent: property,
        value: property.value,
        accessor,
      });
    }
  }
}

/** Makes `base`, a constructor or its `prototype`, a supertype of the declaration `id`. */
export function inherit(walk: Walk, id: DeclarationId, base: ast.Node): void {
  const { facts } = walk;
  const outer = walk.enter(id);
  const constructor = expression(walk, isMemberNamed(base, 'prototype') ? base.object : base);
  walk.owner = outer;
  const reference = facts.references.at(-1);
  if (reference?.term === constructor) reference.kind = 'extends';
  if (constructor !== NONE) (facts.declaration(id).bases ??= []).push(facts.instance(constructor));
}
