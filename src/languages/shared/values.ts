// What the interpreter of frameworks needs to work out values, and the resolver does not need to work out types.
import { Use } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { Signature, TermId } from '../../model/terms.js';
import type { Extraction } from './extraction.js';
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
