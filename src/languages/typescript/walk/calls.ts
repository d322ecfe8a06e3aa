import type * as ast from 'oxc-parser';
import { Use } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import {
  holdsFunction,
  isFunction,
  isMemberNamed,
  isName,
  isNothing,
  isPath,
  keyName,
  memberName,
} from '../syntax/nodes.js';
import { declaringCall } from './commonjs.js';
import { baseClass, expression, member, nameOffset } from './expressions.js';
import { anonymousFunction } from './functions.js';
import { noteRegistration } from './global-components.js';
import { carrierOf, resultOf } from './libraries.js';
import type { Members } from './literals.js';
import { noteLoading } from './loaders.js';
import { valueName } from './names.js';
import { declareTest } from './tests.js';
import { typeArguments } from './types.js';
import type { Walk } from './walk.js';

/** What is called, and the name that the call goes by. */
interface Callee {
  term: TermId;
  name: string;
  offset: number;
}

export function call(walk: Walk, node: ast.CallExpression | ast.NewExpression, members?: Members): TermId {
  const isNew = node.type === 'NewExpression';
  if (!isNew && walk.isJavaScript) {
    const declared = declaringCall(walk, node);
    if (declared !== undefined) return declared;
  }
  if (!isNew && isBoundToThis(node)) {
    return anonymousFunction(walk, node.callee.object, { receiver: walk.frame.receiver });
  }
  const borrowed = isNew ? undefined : borrowedFunction(walk, node);
  const callee = calleeOf(walk, borrowed ?? node.callee);
  if (!isNew && callee.name === 'component') noteRegistration(walk, node);
  noteLoading(walk, node);
  const tag = isNew || node.callee.type === 'Super' ? 'new' : 'call';
  const typeArgs = typeArguments(walk, node.typeArguments);
  const test = isNew ? NONE : declareTest(walk, node);
  const outer = test === NONE ? walk.owner : walk.enter(test);
  const keepsMembers = members === 'all' && isPath(node.callee, 'Object', 'freeze');
  const carrier = carrierOf(walk, callee.term);
  const head: Head = { tag, callee: carrier === NONE ? callee.term : carrier, typeArgs };
  const args = callArguments(walk, node.arguments, head, keepsMembers ? members : members && 'code');
  walk.owner = outer;
  if (borrowed) {
    callOwnMethod(walk, node.callee as ast.MemberExpression, callee.term, args);
    args.splice(0, isMemberNamed(node.callee, 'apply') ? 2 : 1);
  }
  const term = callTerm(walk, { tag, callee: callee.term, typeArgs }, args);
  referToCall(walk, callee, term, isNew ? Use.New : 0);
  if (carrier !== NONE) return callTerm(walk, head, args);
  return isNew ? term : resultOf(walk, node, callee.name, term);
}

/** `function () { … }.bind(this)` */
function isBoundToThis(node: ast.Node): node is ast.CallExpression & { callee: { object: ast.Function } } {
  if (node.type !== 'CallExpression' || !isMemberNamed(node.callee, 'bind')) return false;
  return (
    node.callee.object.type === 'FunctionExpression' &&
    node.arguments.length === 1 &&
    node.arguments[0]!.type === 'ThisExpression'
  );
}

/** What seems to be a function may still be an object with a method named `call`. */
function callOwnMethod(walk: Walk, node: ast.MemberExpression, object: TermId, args: readonly TermId[]): void {
  const name = memberName(node)!;
  const term = walk.facts.term(['call', walk.facts.member(object, name, 'value'), [...args]]);
  walk.refer('call', term, name, node.property.start);
}

/** The `f` of `f.call(this, …)`, where the first argument looks like a receiver. */
function borrowedFunction(walk: Walk, { callee, arguments: args }: ast.CallExpression): ast.Expression | undefined {
  if (callee.type !== 'MemberExpression' || callee.property.type !== 'Identifier') return undefined;
  if (callee.property.name !== 'call' && callee.property.name !== 'apply') return undefined;
  const { object } = callee;
  const self = args[0];
  if (object.type === 'ThisExpression' || object.type === 'Super' || !self) return undefined;
  if (object.type === 'Identifier' && walk.scopes.value(object.name)?.hoisted) return object;
  if (object.type === 'MemberExpression') {
    if (isMemberNamed(object.object, 'prototype')) return object;
    if (self.type === 'Identifier' && isName(object.object, self.name)) return object;
  }
  return self.type === 'ThisExpression' || isNothing(self) ? object : undefined;
}

function calleeOf(walk: Walk, node: ast.Expression): Callee {
  switch (node.type) {
    case 'Identifier':
      return { term: valueName(walk, node.name), name: node.name, offset: node.start };
    case 'MemberExpression': {
      const isNamed = !node.computed || typeof (node.property as ast.StringLiteral).value === 'string';
      return { term: member(walk, node), name: (isNamed && memberName(node)) || '', offset: nameOffset(node) };
    }
    case 'Super':
      return { term: baseClass(walk), name: 'super', offset: node.start };
    case 'TSNonNullExpression':
    case 'ChainExpression':
      return calleeOf(walk, node.expression);
    case 'SequenceExpression':
      // Compilers write `(0, a.f)()` to call without a receiver.
      if (node.expressions.length === 2 && node.expressions[0]!.type === 'Literal') {
        return calleeOf(walk, node.expressions[1]!);
      }
  }
  return { term: expression(walk, node), name: '', offset: node.end - 1 };
}

function referToCall(walk: Walk, { name, offset }: Callee, term: TermId, flags: number): void {
  walk.refer('call', term, name, offset, name === '' ? flags | Use.Anonymous : flags);
}

interface Head {
  tag: 'call' | 'new';
  callee: TermId;
  typeArgs: TermId[] | undefined;
}

function callTerm({ facts }: Walk, { tag, callee, typeArgs }: Head, args: TermId[]): TermId {
  return facts.term(typeArgs ? [tag, callee, args, typeArgs] : [tag, callee, args]);
}

/** The parameters of functions among the arguments take their types from the call without those functions. */
function callArguments(walk: Walk, nodes: readonly ast.Argument[], head: Head, members?: Members): TermId[] {
  const { facts } = walk;
  const args: TermId[] = [];
  let expected: TermId[] | undefined;
  let hasFunctions = false;
  for (const node of nodes) {
    if (isFunction(node)) {
      hasFunctions = true;
      args.push(NONE);
    } else if (isNothing(node)) {
      // The resolver learns nothing from it, but frameworks must tell it from an argument that is not known.
      expression(walk, node);
      args.push(facts.term(['local', NONE, facts.literal('Null', 'None')]));
    } else {
      const wanted = holdsFunction(node) ? ((expected ??= [])[args.length] = facts.local()) : NONE;
      args.push(expression(walk, node, wanted, members));
    }
  }
  if (!hasFunctions && !expected) return args;
  const isNeeded = expected || nodes.some((node) => isFunction(node) && node.params.length > 0);
  const known = (node: ast.Argument, index: number): TermId =>
    isFunction(node) ? facts.term(['pending', node.params.length]) : withoutFunctions(walk, node, args[index]!);
  const call = isNeeded ? callTerm(walk, head, nodes.map(known)) : NONE;
  expected?.forEach((local, argument) => {
    // Where the parameter's type is a type parameter, only its bound still knows of the functions that were left out.
    const declared = facts.term(['expectedParameter', head.callee, argument]);
    facts.fillLocal(local, facts.combine('intersection', [facts.term(['expectedArgument', call, argument]), declared]));
  });
  nodes.forEach((node, argument) => {
    if (isFunction(node)) args[argument] = anonymousFunction(walk, node, { callback: { call, argument } });
  });
  return args;
}

function withoutFunctions({ facts }: Walk, node: ast.Argument, id: TermId): TermId {
  if (!holdsFunction(node)) return id;
  const term = facts.terms[id];
  if (node.type !== 'ObjectExpression' || term?.[0] !== 'object') return NONE;
  const open = node.properties.flatMap((each) =>
    each.type === 'Property' && holdsFunction(each.value) ? keyName(each.key, each.computed) : [],
  );
  const isKept = (_value: unknown, index: number): boolean => !open.includes(term[1][index]);
  return facts.term(['object', term[1].filter(isKept), term[2].filter(isKept)]);
}

export function taggedTemplate(walk: Walk, node: ast.TaggedTemplateExpression): TermId {
  const callee = calleeOf(walk, node.tag);
  const head: Head = { tag: 'call', callee: callee.term, typeArgs: typeArguments(walk, node.typeArguments) };
  const term = callTerm(walk, head, [NONE, ...node.quasi.expressions.map((part) => expression(walk, part))]);
  referToCall(walk, callee, term, 0);
  return term;
}

/** A decorator without parentheses is called too. */
export function decoratorCall(walk: Walk, { expression: node }: ast.Decorator): TermId {
  if (node.type === 'CallExpression') return call(walk, node);
  const callee = calleeOf(walk, node);
  const term = walk.facts.term(['call', callee.term, []]);
  referToCall(walk, callee, term, 0);
  return term;
}
