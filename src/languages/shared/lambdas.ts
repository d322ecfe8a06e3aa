import type { Node } from 'web-tree-sitter';
import { NONE } from '../../model/terms.js';
import type { Parameter, TermId } from '../../model/terms.js';
import type { Extraction } from './extraction.js';
import { childrenOf } from './tree-sitter.js';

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

/** Its result is the body, or what the body returns. `nested` are the node types whose `return`s are their own. */
export function lambdaTerm(
  lambda: Node,
  body: Node | null | undefined,
  parameters: Parameter[],
  nested: ReadonlySet<string>,
  file: Extraction,
): TermId {
  const results = body?.type === 'block' ? returnedExpressions(body, nested) : [body];
  const known = results.filter((result) => result?.type !== 'null_literal').map((result) => file.term(result));
  const returns = file.facts.combine('first', known);
  const lines: [number, number] = [lambda.startPosition.row + 1, lambda.endPosition.row + 1];
  return file.facts.term(['function', { parameters, returns }, lines]);
}

/** The nearest node around this one that has one of the types. */
export function ancestorOfType(node: Node, types: ReadonlySet<string>): Node | undefined {
  let outer = node.parent;
  while (outer && !types.has(outer.type)) outer = outer.parent;
  return outer ?? undefined;
}

function returnedExpressions(body: Node, nested: ReadonlySet<string>): Node[] {
  return body
    .descendantsOfType('return_statement')
    .filter((statement) => (ancestorOfType(statement, nested)?.startIndex ?? -1) < body.startIndex)
    .flatMap((statement) => childrenOf(statement));
}
