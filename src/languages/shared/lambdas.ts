import { NONE } from '../../model/terms.js';
import type { Parameter, TermId } from '../../model/terms.js';
import type { Extraction } from './extraction.js';
import { anyOf } from './outcomes.js';
import { childrenOf } from './syntax-tree.js';
import type { Node } from './syntax-tree.js';
import { closureTerm, withLocals } from './values.js';

/** Where an expression stands as an argument. */
export interface ArgumentPlace {
  /** The call, with this argument and the lambdas after it left open. */
  call: TermId;
  index: number;
}

/** How a language with typed lambdas tells what is wanted where an expression stands. */
export interface TargetTyping {
  /** The call that the expression is an argument of. */
  argumentPlace(expression: Node, file: Extraction): ArgumentPlace | undefined;
  /** The type that its variable, cast or `return` asks for. */
  expectedType(expression: Node, file: Extraction): TermId;
}

/** The type of a lambda's parameter that is written without one. */
export function inferredParameter(lambda: Node, parameter: number, typing: TargetTyping, file: Extraction): TermId {
  const place = typing.argumentPlace(lambda, file);
  if (place) return file.facts.term(['callbackParameter', place.call, place.index, parameter]);
  const expected = typing.expectedType(lambda, file);
  return expected === NONE ? NONE : file.facts.term(['expectedParameter', expected, parameter]);
}

/** The type of the parameter that an argument goes to. */
export function expectedArgument(expression: Node, typing: TargetTyping, file: Extraction): TermId {
  const place = typing.argumentPlace(expression, file);
  return place ? file.facts.term(['expectedArgument', place.call, place.index]) : NONE;
}

/** The type that is wanted of a lambda's body. */
export function expectedResult(lambda: Node, typing: TargetTyping, file: Extraction): TermId {
  const expected = typing.expectedType(lambda, file);
  return expected === NONE ? NONE : file.facts.term(['call', expected, []]);
}

export function lambdaTerm(lambda: Node, parameters: Parameter[], returns: TermId, file: Extraction): TermId {
  return closureTerm(lambda, { parameters: withLocals(parameters, lambda.lastChild ?? lambda, file), returns }, file);
}

/**
 * The value of a lambda's body, or what it returns; nothing for a block that gives no value. `functions` are the node
 * types whose `return`s are their own.
 */
export function resultOf(body: Node | null, functions: ReadonlySet<string>, file: Extraction): TermId | undefined {
  if (body?.type !== 'block') return firstKnown([body], file);
  const returned = returnedExpressions(body, functions);
  const isVoid = returned.length === 0 && body.lastNamedChild?.type !== 'throw_statement';
  return isVoid ? undefined : firstKnown(returned, file);
}

/** The type of an expression with several outcomes, of which `null` says nothing. */
export function firstKnown(outcomes: readonly (Node | null)[], file: Extraction): TermId {
  const typed = outcomes.filter((outcome) => outcome?.type !== 'null_literal');
  const terms = typed.map((outcome) => file.term(outcome));
  return terms.every((term) => file.facts.terms[term]?.[0] === 'new')
    ? anyOf(terms, file)
    : file.facts.combine('first', terms);
}

/** The nearest node around this one that has one of the types. */
export function ancestorOfType(node: Node, types: ReadonlySet<string>): Node | undefined {
  let outer = node.parent;
  while (outer && !types.has(outer.type)) outer = outer.parent;
  return outer ?? undefined;
}

function returnedExpressions(body: Node, functions: ReadonlySet<string>): Node[] {
  return body
    .descendantsOfType('return_statement')
    .filter((statement) => (ancestorOfType(statement, functions)?.startIndex ?? -1) < body.startIndex)
    .flatMap((statement) => childrenOf(statement));
}
