import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { ancestorOfType, expectedArgument, expectedResult } from '../shared/lambdas.js';
import type { TargetTyping } from '../shared/lambdas.js';
import { construction, delegatedType } from '../shared/members.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { parametersIn } from './signatures.js';
import { declaredType, typeArgumentsOf } from './types.js';

/** What a `return` can belong to. */
export const FUNCTIONS: ReadonlySet<string> = new Set(['method_declaration', 'lambda_expression']);

/** The methods of `Comparator` and `Collectors` whose first type argument comes from where their result goes. */
const FACTORY =
  /^(?:[\w.]*(?:Comparator|Collectors)\s*\.\s*)?(?:comparing\w*|groupingBy|partitioningBy|mapping|to(?:Unmodifiable)?(?:List|Set|Map))$/;

export function argumentsOf(call: Node, file: Extraction): TermId[] {
  return childrenOf(call.childForFieldName('arguments')).map((argument) => file.term(argument));
}

/** The term of a method call, `new`, `this(…)`, `super(…)` or enum constant. */
export function callTerm(node: Node, file: Extraction, args = argumentsOf(node, file)): TermId {
  if (node.type !== 'method_invocation') return construction(constructedType(node, file), args, file);
  const name = node.childForFieldName('name');
  if (!name) return NONE;
  const receiver = node.childForFieldName('object');
  const callee = receiver
    ? file.facts.member(receiverOf(receiver, node, file), file.textOf(name), 'value')
    : file.facts.name(file.textOf(name), file.ownerAt(name), 'value');
  const isExplicit = receiver && file.text[name.startIndex - 1] !== '.';
  const typeArgs = isExplicit ? typeArgumentsOf(node, file) : impliedTypeArguments(node, file);
  return file.facts.term(typeArgs.length > 0 ? ['call', callee, args, typeArgs] : ['call', callee, args]);
}

export const targetTyping: TargetTyping = {
  argumentPlace(expression, file) {
    const list = expression.parent;
    if (list?.type !== 'argument_list' || !list.parent) return undefined;
    const written = childrenOf(list);
    const index = written.findIndex((argument) => argument.id === expression.id);
    const args = written.map((argument, position) => {
      if (position < index) return file.term(argument);
      const isLambda = argument.type === 'lambda_expression';
      if (isLambda) return file.facts.term(['pending', parametersIn(argument).length]);
      return position === index || isFactoryCall(argument, file) ? NONE : file.term(argument);
    });
    return { call: callTerm(list.parent, file, args), index };
  },

  expectedType(expression, file) {
    const outer = expression.parent;
    switch (outer?.type) {
      case 'variable_declarator':
        return outer.parent ? declaredType(outer.parent, file, outer) : NONE;
      case 'assignment_expression':
        return file.fieldTerm(outer, 'left');
      case 'cast_expression':
        return file.fieldTerm(outer, 'type');
      case 'lambda_expression':
        return expectedResult(outer, targetTyping, file);
      case 'return_statement': {
        const callable = ancestorOfType(outer, FUNCTIONS);
        if (callable?.type === 'lambda_expression') return expectedResult(callable, targetTyping, file);
        return file.term(callable?.childForFieldName('type'));
      }
      case 'argument_list':
        return expectedArgument(expression, targetTyping, file);
      case 'parenthesized_expression':
      case 'ternary_expression':
        return targetTyping.expectedType(outer, file);
      default:
        return NONE;
    }
  },
};

function isFactoryCall(node: Node, file: Extraction): boolean {
  const name = node.type === 'method_invocation' ? node.childForFieldName('name') : null;
  return name !== null && FACTORY.test(file.text.slice(node.startIndex, name.endIndex));
}

function impliedTypeArguments(call: Node, file: Extraction): TermId[] {
  if (!isFactoryCall(call, file)) return [];
  return [file.facts.member(targetTyping.expectedType(call, file), '$subject')];
}

/** `super.step()` or `Walker.super.step()`. */
export function isOnSuper(call: Node): boolean {
  return childrenOf(call).some(({ type }) => type === 'super');
}

/** In `Walker.super.step()` the receiver is `this`, seen as the interface that is named. */
function receiverOf(receiver: Node, call: Node, file: Extraction): TermId {
  return receiver.type !== 'super' && isOnSuper(call) ? file.facts.instance(file.term(receiver)) : file.term(receiver);
}

function constructedType(node: Node, file: Extraction): TermId {
  if (node.type !== 'object_creation_expression') {
    return file.facts.instance(delegatedType(node.childForFieldName('constructor')?.type === 'super', node, file));
  }
  const type = node.childForFieldName('type');
  const outer = node.firstChild;
  if (!outer?.isNamed || type?.type !== 'type_identifier') return file.term(type);
  return file.facts.instance(file.facts.member(file.term(outer), file.textOf(type), 'type'));
}
