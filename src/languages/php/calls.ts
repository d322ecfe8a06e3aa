import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { TargetTyping } from '../shared/lambdas.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { isName, nameTerm } from './names.js';
import { classAround, classTerm, relativeScope } from './types.js';

/** The call or construction itself, whatever a test has shown of its result. */
export function callTerm(
  call: Node,
  file: Extraction,
  args = argumentsIn(call).map((each) => file.term(each)),
): TermId {
  const isConstruction = call.type === 'object_creation_expression' || call.type === 'attribute';
  const callee = isConstruction ? classTerm(call.firstNamedChild, file) : calleeTerm(call, file);
  return callee === NONE ? NONE : file.facts.term([isConstruction ? 'new' : 'call', callee, args]);
}

export function calleeTerm(call: Node, file: Extraction): TermId {
  if (call.type !== 'function_call_expression') {
    const name = call.childForFieldName('name');
    return name?.type === 'name' ? file.facts.member(receiverOf(call, file), file.textOf(name), 'value') : NONE;
  }
  const callee = call.firstChild!;
  return isName(callee) ? nameTerm(file.textOf(callee), 'function', callee.startIndex, file) : file.term(callee);
}

/** What stands before `->` or `::`. */
export function receiverOf(access: Node, file: Extraction): TermId {
  const receiver = access.firstChild!;
  if (receiver.field === 'object') return file.term(receiver);
  const relative = relativeScope(receiver, file);
  const owner = relative === 'static' || relative === 'parent' ? classAround(file.ownerAt(access), file) : NONE;
  if (owner === NONE) return classTerm(receiver, file);
  return relative === 'static' ? file.facts.self(owner) : file.facts.term(['super', owner]);
}

/** `name(...)` makes a closure, and calls nothing. */
export function makesClosure(call: Node): boolean {
  return call.lastChild?.children[1]?.type === 'variadic_placeholder';
}

export const targetTyping: TargetTyping = {
  argumentPlace(closure, file) {
    const call = closure.parent?.type === 'argument' ? closure.parent.parent?.parent : undefined;
    if (!call || call.type === 'anonymous_class') return undefined;
    const written = argumentsIn(call);
    const args = written.map((argument) => {
      const parameters = argument.lastChild?.childForFieldName('parameters');
      return parameters ? file.facts.term(['pending', childrenOf(parameters).length]) : file.term(argument);
    });
    const term = callTerm(call, file, args);
    return term === NONE ? undefined : { call: term, index: written.indexOf(closure.parent!) };
  },
  expectedType: () => NONE,
};

function argumentsIn(call: Node): Node[] {
  return childrenOf(childOfType(call, 'arguments'));
}
