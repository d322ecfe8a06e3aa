import { ANY_COUNT, LAST_PARAMETER, NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { ancestorOfType } from '../shared/lambdas.js';
import { construction, delegatedType } from '../shared/members.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { bareName, calledMember } from './receivers.js';
import { nameIn, parametersIn } from './signatures.js';
import { fieldTerms, namedType } from './types.js';

const FUNCTIONS: ReadonlySet<string> = new Set(['function', 'anonymous_function', 'accessor']);

/** In order, with the lambda after the brackets as the last. */
export function argumentsIn(call: Node): Node[] {
  if (call.type === 'infix_call') return call.childrenForFieldName('right');
  return [...childrenOf(call.childForFieldName('arguments')), ...call.childrenForFieldName('lambda')];
}

/** The call, supertype or the like that an expression is an argument of. */
export function callAround(expression: Node): Node | undefined {
  const outer = expression.parent!;
  if (outer.type === 'named_parameter') return callAround(outer);
  if (outer.type === 'arguments') return outer.parent!;
  return expression.field === 'lambda' || (outer.type === 'infix_call' && expression.field === 'right')
    ? outer
    : undefined;
}

export function calleeName(call: Node | undefined): Node | undefined {
  const callee = call?.childForFieldName(call.type === 'infix_call' ? 'operator' : 'callee');
  return callee?.type === 'navigation' ? nameIn(callee) : callee?.type === 'identifier' ? callee : undefined;
}

/** From the index `pendingFrom` on, lambdas are left open: their parameters' types come from this call. */
export function callTerm(node: Node, file: Extraction, pendingFrom = Infinity): TermId {
  const { facts } = file;
  const args = argumentsIn(node).map((argument, index) => {
    const name = argument.type === 'named_parameter' ? nameIn(argument).text : undefined;
    const value = name === undefined ? argument : argument.childForFieldName('value')!;
    const term = index >= pendingFrom && value.type === 'lambda' ? pending(value, file) : file.term(value);
    const keyword = argument.field === 'lambda' ? LAST_PARAMETER : name;
    return keyword === undefined ? term : facts.term(['keyword', keyword, term]);
  });
  switch (node.type) {
    case 'annotation':
      return facts.term(['call', namedType(node.childForFieldName('type')!, file), args]);
    case 'supertype':
      return construction(file.fieldTerm(node, 'type'), args, file);
    case 'delegation':
    case 'enum_entry':
      return construction(facts.instance(delegatedType(node.firstChild!.text === 'super', node, file)), args, file);
    case 'infix_call':
      return facts.term(['call', calledMember(file.fieldTerm(node, 'left'), calleeName(node)!.text, node, file), args]);
    default: {
      const typeArgs = fieldTerms(node, 'typeArguments', file);
      const callee = calleeTerm(node.childForFieldName('callee')!, file);
      return facts.term(typeArgs.length > 0 ? ['call', callee, args, typeArgs] : ['call', callee, args]);
    }
  }
}

function pending(lambda: Node, file: Extraction): TermId {
  return file.facts.term(['pending', lambda.childForFieldName('parameters') ? parametersIn(lambda).length : ANY_COUNT]);
}

/** A local hides a function of its name only if it can be called, which the resolver tells. */
function calleeTerm(callee: Node, file: Extraction): TermId {
  if (callee.type !== 'identifier' && callee.type !== 'navigation') return file.term(callee);
  const name = callee.type === 'identifier' ? callee : nameIn(callee);
  const local = file.localAt(name.text, name.startIndex);
  const held = local === undefined ? undefined : file.facts.terms[local];
  const type = held?.[0] === 'local' ? file.facts.terms[held[1]] : undefined;
  if (type?.[0] === 'function' && (name === callee || type[1].receiver !== undefined)) return local!;
  if (name !== callee) return calledMember(file.fieldTerm(callee, 'value'), name.text, name, file);
  const named = bareName(name.text, name, 'value', file);
  return local === undefined ? named : file.facts.term(['first', [local, named]]);
}

/** The function type that is wanted where a lambda stands. */
export function expectedType(expression: Node, file: Extraction): TermId {
  const outer = expression.parent!;
  const call = callAround(expression);
  if (call) return expectedArgument(call, outer.type === 'named_parameter' ? outer : expression, file);
  switch (outer.type) {
    case 'local_variable':
      return file.fieldTerm(outer.childForFieldName('variable')!, 'type');
    case 'assignment':
      return expression.field === 'right' ? file.fieldTerm(outer, 'left') : NONE;
    case 'jump': {
      const owner = outer.childForFieldName('label') ? undefined : ancestorOfType(outer, FUNCTIONS);
      return owner ? file.fieldTerm(owner, 'type') : NONE;
    }
    default:
      return file.fieldTerm(outer, 'type');
  }
}

function expectedArgument(call: Node, argument: Node, file: Extraction): TermId {
  const { facts } = file;
  const index = argumentsIn(call).indexOf(argument);
  const open = callTerm(call, file, index);
  const term = facts.terms[open];
  if (!term) return NONE;
  const expected = facts.term(['expectedArgument', open, index]);
  // `Listener { … }` makes an instance of an interface with one method.
  const mayBeInterface = term[0] === 'call' && term[2].length === 1 && /^\p{Lu}/u.test(calleeName(call)?.text ?? '');
  if (!mayBeInterface) return expected;
  return facts.combine('first', [expected, facts.term(term.with(2, [] as never) as typeof term)]);
}
