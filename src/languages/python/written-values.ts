// What frameworks need to work out values, and the resolver does not need to work out types.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { MOST_ELEMENTS } from '../shared/facts-builder.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { annotationOf } from './annotations.js';

/** `None` leaves no term elsewhere, but an argument that is `None` differs from one that is unknown. */
export function argumentTerm(value: Node | null, file: Extraction): TermId {
  return value?.type === 'none' ? file.facts.literal('None', 'None') : file.term(value);
}

/** The keys and values of a short dictionary, as a list of pairs. */
export function pairsOf(dictionary: Node, file: Extraction): TermId {
  const pairs = childrenOf(dictionary);
  if (pairs.length === 0 || pairs.length > MOST_ELEMENTS || pairs.some((pair) => pair.type !== 'pair')) return NONE;
  const tuples = pairs.map((pair) =>
    file.facts.term(['tuple', [file.fieldTerm(pair, 'key'), file.fieldTerm(pair, 'value')]]),
  );
  return file.facts.term(['array', tuples]);
}

/** `Annotated[User, Depends(load)]` as a call with the type and the calls beside it. */
export function annotatedTerm(node: Node | null, file: Extraction): TermId | undefined {
  if (!node || !/^(\w+\.)?Annotated\[/.test(file.text.slice(node.startIndex, node.startIndex + 30))) return undefined;
  const calls = node.descendantsOfType('call').map((call) => file.term(call));
  return file.facts.term(['call', file.facts.prelude('Annotated'), [annotationOf(node, file), ...calls]]);
}

/** `'%s/%s' % (a, b)` as the parts of a string. */
export function percentFormatted(format: TermId, values: TermId, { facts }: Extraction): TermId {
  const [text, given] = [facts.terms[format], facts.terms[values]];
  if (text?.[0] !== 'literal' || /%[^sd]/.test(text[2])) return facts.builtin('str');
  const items = given?.[0] === 'tuple' ? given[1] : [values];
  const parts = text[2].split(/%[sd]/).flatMap((part, index) => [items[index - 1] ?? NONE, facts.literal('str', part)]);
  return facts.term(['concat', parts.slice(1)]);
}
