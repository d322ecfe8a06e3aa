// What the interpreter of frameworks needs to work out values, and the resolver does not need to work out types.
import { Use } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { Parameter, Signature, TermId } from '../../model/terms.js';
import type { Extraction } from './extraction.js';
import { childrenOf } from './syntax-tree.js';
import type { Node } from './syntax-tree.js';

/** An anonymous function. Its extent tells which calls run only when it does. */
export function closureTerm(node: Node, signature: Signature, file: Extraction): TermId {
  return file.facts.term(['function', signature, [node.line, node.endLine], [node.startIndex, node.endIndex]]);
}

/** A term that the resolver takes for `type`, and frameworks for `value`. */
export function typedValue(type: TermId, value: TermId, file: Extraction): TermId {
  return value === NONE ? type : file.facts.term(['local', type, value]);
}

/**
 * Keeps an assignment as a write that makes no edge, at the offset from which the name has the new value. For a field,
 * `member` is the term of `owner.name`.
 */
export function noteAssignment(
  name: Node,
  operator: '=' | '+=',
  value: TermId,
  from: number,
  file: Extraction,
  member?: TermId,
): void {
  const text = file.textOf(name);
  const region = file.regions.at(name.startIndex);
  // The declaration of a variable hides the branch that it stands in.
  const { owner, conditional } =
    region.start === name.startIndex && !region.conditional ? (region.parent ?? region) : region;
  const target = member ?? file.localAt(text, from) ?? file.facts.name(text, NONE);
  file.facts.references.push({
    kind: 'write',
    term: file.facts.term(['binary', operator, target, value]),
    name: text,
    line: name.line,
    col: name.col,
    offset: from,
    from: owner,
    flags: Use.Anonymous | (conditional ? Use.Conditional : 0),
  });
}

/** What a field starts out as. */
export function initializerOf(value: Node | null | undefined, file: Extraction): { initializer?: TermId } {
  const initializer = file.term(value);
  return initializer === NONE ? {} : { initializer };
}

/** A signature with the locals of its parameters in a body, and with the expression that the body ends in. */
export function withBody(signature: Signature, body: Node | null | undefined, file: Extraction): Signature {
  if (!body) return signature;
  const last = childrenOf(body).at(-1);
  const isArrow = body.type === 'arrow_expression_clause';
  const returned = file.term(isArrow ? last : last?.type === 'return_statement' ? childrenOf(last)[0] : undefined);
  const parameters = withLocals(signature.parameters, body, file);
  return returned === NONE ? { ...signature, parameters } : { ...signature, parameters, returned };
}

export function withLocals(parameters: readonly Parameter[], body: Node, file: Extraction): Parameter[] {
  return parameters.map((parameter) => ({ ...parameter, local: file.localAt(parameter.name ?? '', body.startIndex) }));
}

/** The text between the quotes of a string, with one backslash for two, as a path's regular expression needs it. */
export function contentOf(literal: Node, file: Extraction): string {
  const [quote, written] = [file.text[literal.startIndex], file.textOf(literal).slice(1, -1)];
  return quote === '"' ? written.replace(/\\(["\\])/g, '$1') : written;
}
