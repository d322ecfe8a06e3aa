import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import type { DeclarationKind } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { LONGEST_SIGNATURE } from '../../shared/text.js';
import { isFunction, isKeptCallback, withoutCasts } from '../syntax/nodes.js';
import { classBody } from './classes.js';
import { declare, headText, valueHead } from './declare.js';
import type { Place } from './declare.js';
import { expression } from './expressions.js';
import { bodyStart, defineFunction } from './functions.js';
import { documentedType } from './jsdoc.js';
import type { Members } from './literals.js';
import type { Binding } from './scopes.js';
import { typeOf } from './types.js';
import type { Receiver, Walk } from './walk.js';
import { wrappedComponent } from './wrappers.js';

/** A name that is given a value: a variable, a property, an export, the target of an assignment. */
export interface NamedValue {
  name: string;
  offset: number;
  place: Place;
  /** Its kind, unless the value is a function or a class. */
  kind: DeclarationKind;
  value: ast.Expression | null;
  annotation?: ast.TSTypeAnnotation | null | undefined;
  /** Where its head starts, if not with its place, and what to put before that. */
  headStart?: number;
  keyword?: string;
  parent?: DeclarationId;
  binding?: Binding;
  expected?: TermId;
  receiver?: Receiver | undefined;
  members?: Members | undefined;
}

export function declareValue(walk: Walk, named: NamedValue): DeclarationId {
  const { facts } = walk;
  const { place, binding } = named;
  const value = named.value && withoutCasts(named.value);
  const id = declare(walk, kindOf(named.kind, value), named.name, named.offset, place, named.parent);
  if (binding) walk.scopes.attach(binding, id);
  const outer = walk.enter(id);
  const written = named.annotation?.typeAnnotation ?? documentedType(walk, place.start);
  const annotated = written ? typeOf(walk, written, !walk.frame.isFunction && written.type === 'TSTypeLiteral') : NONE;
  const expected = written ? annotated : (named.expected ?? NONE);
  const start = named.headStart ?? place.start;
  const declaration = facts.declaration(id);
  let head: string;
  if (value && isFunction(value)) {
    head = headText(walk, start, bodyStart(value), LONGEST_SIGNATURE);
    const castTo = castType(walk, named.value!);
    defineFunction(walk, id, value, {
      expected: castTo === NONE ? expected : castTo,
      receiver: named.receiver,
      docAt: place.start,
    });
    // Callers see the annotation, not the function.
    if (annotated !== NONE) declaration.type = annotated;
  } else if (value?.type === 'ClassExpression') {
    head = headText(walk, start, value.body.start);
    castType(walk, named.value!);
    classBody(walk, id, value, place.start);
  } else {
    head = valueHead(walk, start, place.end, value);
    const members = named.members ?? (walk.frame.isFunction ? 'code' : 'all');
    const initial = named.value ? expression(walk, named.value, expected, members) : NONE;
    if (written && initial !== NONE) declaration.initializer = initial;
    // Generated declarations of globals say `const save: typeof import('./store')['save']`.
    if (written && !value && walk.text.startsWith('typeof import(', written.start)) declaration.flags |= Flag.Forwards;
    if (written) declaration.flags |= Flag.Annotated;
    else if (value && isForwarding(value)) declaration.flags |= Flag.Forwards;
    declaration.type = written ? annotated : initial;
  }
  const wraps = value ? wrappedComponent(walk, value) : NONE;
  if (wraps !== NONE) declaration.wraps = wraps;
  declaration.signature = named.keyword ? `${named.keyword} ${head}` : head;
  walk.owner = outer;
  return id;
}

/** In JavaScript, `this` in a function with a capitalised name is an instance of it. It must be declared next. */
export function constructedBy(walk: Walk, name: string): Receiver | undefined {
  return walk.isJavaScript && /^[A-Z][a-z]/.test(name) ? walk.instanceOf(walk.facts.declarations.length) : undefined;
}

function kindOf(kind: DeclarationKind, value: ast.Expression | null): DeclarationKind {
  if (value?.type === 'ClassExpression') return 'class';
  if (!value || !(isFunction(value) || isKeptCallback(value)) || kind === 'getter' || kind === 'setter') return kind;
  return kind === 'property' || kind === 'field' ? 'method' : 'function';
}

function isForwarding(value: ast.Expression): boolean {
  return value.type === 'Identifier' || value.type === 'MemberExpression';
}

/** Walks the types of the casts around a value, and gives the innermost. */
function castType(walk: Walk, node: ast.Expression): TermId {
  if (withoutCasts(node) === node) return NONE;
  const cast = node as ast.TSAsExpression | ast.TSNonNullExpression;
  const own = 'typeAnnotation' in cast ? typeOf(walk, cast.typeAnnotation) : NONE;
  const inner = castType(walk, cast.expression);
  return inner === NONE ? own : inner;
}
