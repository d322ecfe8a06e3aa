import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, Parameter, Signature, TermId } from '../../../model/terms.js';
import { isName } from '../syntax/nodes.js';
import { decoratorCall } from './calls.js';
import { declare, headText, placeOf } from './declare.js';
import { expression } from './expressions.js';
import type { Setting } from './functions.js';
import { bindLocals, bindPattern } from './patterns.js';
import type { Binding } from './scopes.js';
import { typeOf } from './types.js';
import { NO_RECEIVER } from './walk.js';
import type { Receiver, Walk } from './walk.js';

/** Declares type parameters in the innermost scope. The bound becomes their `type`, the default their `initializer`. */
export function typeParameters(
  walk: Walk,
  list: ast.TSTypeParameterDeclaration | null | undefined,
  parent: DeclarationId,
): DeclarationId[] | undefined {
  if (!list) return undefined;
  const { facts, scopes, lines } = walk;
  const ids = list.params.map(({ name: { name, start } }) => {
    const line = lines.lineAt(start);
    const kind = 'typeParameter';
    const id = facts.declare({ name, kind, parent, flags: 0, startLine: line, line, offset: start, endLine: line });
    const binding = scopes.bindType(name);
    scopes.attach(binding, id);
    binding.isLinked = false;
    return id;
  });
  list.params.forEach((parameter, index) => {
    const declaration = facts.declaration(ids[index]!);
    if (parameter.constraint) declaration.type = typeOf(walk, parameter.constraint);
    if (parameter.default) declaration.initializer = typeOf(walk, parameter.default);
  });
  return ids;
}

export function thisParameter(walk: Walk, params: readonly ast.ParamPattern[]): Receiver | undefined {
  const first = params[0];
  if (first?.type !== 'Identifier' || first.name !== 'this') return undefined;
  const written = first.typeAnnotation?.typeAnnotation;
  const term = written ? typeOf(walk, written) : NONE;
  const { owner } = walk.frame.receiver;
  const standIn = written && owner !== NONE ? receiverParameter(walk, written) : undefined;
  // Callers do not pass `this`, so the type parameter that it decides is the type that the method is called on.
  if (standIn) standIn.term = walk.facts.term(['receiver', owner]);
  return { ...NO_RECEIVER, term };
}

/** The `T` of `this: T`, `this: new () => T` or `this: Constructor<T>`, if it is the function's own. */
function receiverParameter(walk: Walk, type: ast.TSType): Binding | undefined {
  const inner = (...types: (ast.TSType | undefined)[]): Binding | undefined =>
    types.map((each) => each && receiverParameter(walk, each)).find(Boolean);
  const { isStatic } = walk.frame.receiver;
  if (type.type === 'TSIntersectionType') return inner(...type.types);
  if (type.type === 'TSConstructorType') return inner(type.returnType.typeAnnotation);
  if (type.type === 'TSTypeLiteral') {
    return inner(
      type.members.find((member) => member.type === 'TSConstructSignatureDeclaration')?.returnType?.typeAnnotation,
    );
  }
  if (type.type !== 'TSTypeReference' || type.typeName.type !== 'Identifier') return undefined;
  if (type.typeArguments) return isStatic ? inner(type.typeArguments.params[0]) : undefined;
  const binding = walk.scopes.type(type.typeName.name);
  return binding?.depth === walk.scopes.depth ? binding : undefined;
}

/** The part of a parameter that holds its name and annotation. */
export function parameterTarget(node: ast.ParamPattern): ast.BindingPattern | ast.FormalParameterRest {
  const inner = node.type === 'TSParameterProperty' ? node.parameter : node;
  return inner.type === 'AssignmentPattern' ? inner.left : inner;
}

/** The name or pattern that gets a parameter's value. */
function boundBy(node: ast.ParamPattern): ast.Node {
  const target = parameterTarget(node);
  return target.type === 'RestElement' ? target.argument : target;
}

/** Binds parameters in the innermost scope. */
export function parameters(walk: Walk, params: readonly ast.ParamPattern[], setting: Setting): Parameter[] {
  const result: Parameter[] = [];
  for (const node of params) bindLocals(walk, node);
  for (const node of params) {
    if (!isName(node, 'this')) result.push(parameter(walk, node, result.length, setting));
  }
  return result;
}

function parameter(walk: Walk, node: ast.ParamPattern, index: number, setting: Setting): Parameter {
  const { facts } = walk;
  const inner = node.type === 'TSParameterProperty' ? node.parameter : node;
  const target = parameterTarget(node);
  const isRest = target.type === 'RestElement';
  const written = target.typeAnnotation?.typeAnnotation;
  let type = written ? typeOf(walk, written) : NONE;
  let value = written ? type : contextualType(walk, index, setting);
  if (!written && isRest) value = facts.builtin('Array', [value]);
  const fallback = inner.type === 'AssignmentPattern' ? expression(walk, inner.right, type) : NONE;
  if (inner.type === 'AssignmentPattern' && !written) value = facts.combine('first', [value, (type = fallback)]);
  const result: Parameter = { type: isRest ? facts.unwrap(type, 'element') : type };
  if (fallback !== NONE) result.fallback = fallback;
  // An annotation must not hide from frameworks that this is the item of `table.forEach`.
  const item = written && index === 0 && setting.callback ? contextualType(walk, index, setting) : NONE;
  if (target.type === 'Identifier') walk.scopes.bindValue(target.name).initializer = item;
  if (boundBy(node).type !== 'Identifier') facts.fillLocal((result.local = facts.local()), value, item);
  bindPattern(walk, target, result.local ?? (written && value === NONE ? facts.local() : value));
  if (isRest) result.variadic = true;
  else if (inner.type === 'AssignmentPattern' || target.optional || (walk.isJavaScript && !written))
    result.optional = true;
  const decorators = node.decorators?.length ? node.decorators : inner.decorators;
  if (decorators?.length) result.markers = decorators.map((decorator) => decoratorCall(walk, decorator));
  // What is injected into a property is found by its name.
  if (result.markers && target.type === 'Identifier') result.name = target.name;
  if (node.type === 'TSParameterProperty' && target.type === 'Identifier') parameterProperty(walk, node, target, value);
  return result;
}

/** Runs at the end of a function's body, when it is known which parameters are used. */
export function noteParameterLocals(walk: Walk, params: readonly ast.ParamPattern[], described: Parameter[]): void {
  const skipped = params.length - described.length;
  described.forEach((each, index) => {
    const target = boundBy(params[index + skipped]!);
    const term = target.type === 'Identifier' ? (walk.scopes.value(target.name)?.term ?? NONE) : NONE;
    if (term !== NONE) each.local = term;
  });
}

function contextualType({ facts }: Walk, index: number, { callback, expected }: Setting): TermId {
  if (callback) return facts.term(['callbackParameter', callback.call, callback.argument, index]);
  return expected === undefined || expected === NONE ? NONE : facts.term(['expectedParameter', expected, index]);
}

function parameterProperty(walk: Walk, node: ast.TSParameterProperty, name: ast.BindingIdentifier, type: TermId): void {
  const place = placeOf(node, name.typeAnnotation ? Flag.Annotated : 0);
  const id = declare(walk, 'property', name.name, name.start, place, walk.frame.receiver.owner);
  const declaration = walk.facts.declaration(id);
  declaration.type = type;
  declaration.initializer = walk.scopes.termOf(walk.scopes.bindValue(name.name), 'value');
  declaration.signature = headText(walk, node.decorators.at(-1)?.end ?? node.start, node.end);
  if (node.accessibility && node.accessibility !== 'public') declaration.visibility = node.accessibility;
}

type SignatureNode = Pick<ast.TSCallSignatureDeclaration, 'typeParameters' | 'params' | 'returnType'>;

/** A signature in a type, which has no body. */
export function typeSignature(walk: Walk, node: SignatureNode, owner: DeclarationId = NONE): Signature {
  walk.scopes.open();
  const generics = typeParameters(walk, node.typeParameters, owner);
  thisParameter(walk, node.params);
  const signature: Signature = { parameters: parameters(walk, node.params, {}), returns: NONE };
  if (node.returnType) signature.returns = typeOf(walk, node.returnType.typeAnnotation);
  if (generics) signature.typeParameters = generics;
  walk.scopes.close();
  return signature;
}
