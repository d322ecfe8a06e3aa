import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, Signature, TermId } from '../../../model/terms.js';
import { LONGEST_SIGNATURE } from '../../shared/text.js';
import type { FunctionNode } from '../syntax/nodes.js';
import { declare, document, headText, placeOf } from './declare.js';
import type { Place } from './declare.js';
import { expression } from './expressions.js';
import { hoist, hoistVars } from './hoist.js';
import { annotateFunction, documentedType } from './jsdoc.js';
import type { Binding } from './scopes.js';
import { asTuple } from './literals.js';
import { noteParameterLocals, parameters, thisParameter, typeParameters } from './signatures.js';
import { statement } from './statements.js';
import { typeOf } from './types.js';
import { Frame, NO_RECEIVER } from './walk.js';
import type { Receiver, Walk } from './walk.js';

/** What the place of a function tells about it. */
export interface Setting {
  /** The function type that is wanted there. */
  expected?: TermId;
  /** The call that it is an argument of. */
  callback?: { call: TermId; argument: number };
  receiver?: Receiver | undefined;
  /** The offset that its doc comment stands before. */
  docAt?: number;
}

export function bodyStart(node: FunctionNode): number {
  return node.body?.start ?? node.end;
}

export function functionDeclaration(walk: Walk, node: ast.Function, place: Place): void {
  if (!node.id) return;
  const binding = walk.scopes.bindValue(node.id.name);
  const last = binding.declarations?.at(-1);
  const earlier = last === undefined ? undefined : walk.facts.declaration(last);
  const isOverload = earlier?.kind === 'function' && earlier.overloads !== undefined;
  const id = isOverload || earlier?.offset === node.id.start ? last! : declareFunction(walk, node, place, binding);
  if (isOverload) addOverload(walk, id, node.id.start, place);
  const isConstructor = walk.isJavaScript && /^[A-Z]/.test(node.id.name);
  const outer = walk.enter(id);
  setHead(walk, id, node, node.start);
  const documented = documentedType(walk, place.start);
  const expected = documented ? typeOf(walk, documented) : NONE;
  defineFunction(walk, id, node, {
    docAt: place.start,
    expected,
    receiver: isConstructor ? walk.instanceOf(id) : undefined,
  });
  walk.owner = outer;
}

function declareFunction(
  walk: Walk,
  node: ast.Function,
  place: Place,
  binding: Binding,
  parent?: DeclarationId,
): DeclarationId {
  const id = declare(walk, 'function', binding.name, node.id!.start, place, parent);
  walk.scopes.attach(binding, id);
  return id;
}

/** The declaration of a binding. A function that is used before its statement is declared ahead of it. */
export function declarationOf(walk: Walk, binding: Binding | undefined): DeclarationId {
  if (binding?.declarations) return binding.declarations[0]!;
  if (!binding?.hoisted) return NONE;
  const { node, owner, isLocal } = binding.hoisted;
  return declareFunction(walk, node, placeOf(node, isLocal ? Flag.Local : 0), binding, owner);
}

/** Widens a declaration by one more head of the same function. */
export function addOverload(walk: Walk, id: DeclarationId, offset: number, place: Place): void {
  const declaration = walk.facts.declaration(id);
  (declaration.otherOffsets ??= []).push(offset);
  declaration.endLine = walk.lines.lineAt(place.end - 1);
  document(walk, id, place.start);
}

export function setHead(walk: Walk, id: DeclarationId, node: FunctionNode, start: number): void {
  const declaration = walk.facts.declaration(id);
  const head = headText(walk, start, bodyStart(node), LONGEST_SIGNATURE);
  if (!node.body) (declaration.overloads ??= []).push(head);
  if (node.body || declaration.signature === undefined) declaration.signature = head;
}

/** Walks a function as the content of the declaration `id`, which must be the current owner. */
export function defineFunction(walk: Walk, id: DeclarationId, node: FunctionNode, setting: Setting): void {
  const declaration = walk.facts.declaration(id);
  const signature = walkFunction(walk, id, node, setting);
  if (node.async) declaration.flags |= Flag.Async;
  if (declaration.kind === 'getter') declaration.type = signature.returns;
  else if (declaration.kind === 'setter') declaration.type = signature.parameters[0]?.type ?? NONE;
  // Callers cannot see the implementation behind overloads.
  else if (!node.body || !declaration.signatures) (declaration.signatures ??= []).push(signature);
}

export function anonymousFunction(walk: Walk, node: FunctionNode, setting: Setting): TermId {
  const signature = walkFunction(walk, NONE, node, setting);
  const lines: [number, number] = [walk.lines.lineAt(node.start), walk.lines.lineAt(node.end - 1)];
  return walk.facts.term(['function', signature, lines, [node.start, node.end]]);
}

function walkFunction(walk: Walk, id: DeclarationId, node: FunctionNode, setting: Setting): Signature {
  const { scopes, facts, frame: outerFrame } = walk;
  const narrowings = walk.narrowings.length;
  if (walk.isJavaScript) annotateFunction(walk, node, setting.docAt ?? node.start);
  scopes.open();
  const ownName = node.type === 'FunctionExpression' ? node.id : null;
  if (ownName) bindOwnName(walk, ownName.name, id);
  const generics = typeParameters(walk, node.typeParameters, id);
  const inherited = node.type === 'ArrowFunctionExpression' ? outerFrame.receiver : NO_RECEIVER;
  const given = node.type === 'ArrowFunctionExpression' ? undefined : setting.receiver;
  const frame = (walk.frame = new Frame(thisParameter(walk, node.params) ?? given ?? inherited, true));
  frame.isInBranch =
    setting.callback !== undefined && (outerFrame.isInBranch || outerFrame.branches > outerFrame.loops);
  const signature: Signature = { parameters: parameters(walk, node.params, setting), returns: NONE };
  if (generics) signature.typeParameters = generics;
  if (node.returnType) {
    signature.returns = typeOf(walk, node.returnType.typeAnnotation);
    frame.expectedResult = node.async ? facts.unwrap(signature.returns, 'awaited') : signature.returns;
  } else if (setting.expected !== undefined && setting.expected !== NONE) {
    frame.expectedResult = facts.term(['call', setting.expected, []]);
  }
  if (node.body) functionBody(walk, node.body);
  noteParameterLocals(walk, node.params, signature.parameters);
  const returned = walk.origin(frame.returned.at(-1) ?? NONE);
  if (!node.returnType) signature.returns = inferredResult(walk, node, frame);
  else if (returned !== NONE) signature.returned = returned;
  scopes.close();
  if (ownName) scopes.close();
  walk.widen(narrowings);
  walk.frame = outerFrame;
  return signature;
}

function bindOwnName(walk: Walk, name: string, id: DeclarationId): void {
  const binding = walk.scopes.bindValue(name);
  if (id !== NONE) walk.scopes.attach(binding, id);
  // A scope of its own, because parameters and variables may take the name again.
  walk.scopes.open();
}

function functionBody(walk: Walk, body: ast.FunctionBody | ast.Expression): void {
  if (body.type !== 'BlockStatement') return returnValue(walk, body);
  hoistVars(walk, body.body, false);
  hoist(walk, body.body, false);
  for (const node of body.body) statement(walk, node);
}

export function returnValue(walk: Walk, node: ast.Expression): void {
  const { frame } = walk;
  const members = node.type === 'CallExpression' || node.type === 'NewExpression' ? undefined : 'code';
  const value = expression(walk, node, frame.expectedResult, members);
  // A pair is most often an entry for a map.
  const isPair = node.type === 'ArrayExpression' && node.elements.length === 2;
  frame.returned.push(isPair ? asTuple(walk, value) : value);
}

function inferredResult({ facts }: Walk, node: FunctionNode, frame: Frame): TermId {
  if (node.generator) return facts.builtin(node.async ? 'AsyncIterator' : 'Iterator', [frame.yielded]);
  const { returned } = frame;
  let result = returned.length > 1 ? facts.combine('union', returned) : (returned[0] ?? NONE);
  const { term, owner, isStatic } = frame.receiver;
  if (result === term && owner !== NONE && !isStatic && node.type !== 'ArrowFunctionExpression') {
    result = facts.term(['receiver', owner]);
  }
  return node.async ? facts.builtin('Promise', [facts.unwrap(result, 'awaited')]) : result;
}
