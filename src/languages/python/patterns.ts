// What the patterns of `match`, and the classes after `except` and `isinstance`, say of a value.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { positionName } from './records.js';

const ALTERNATIVES = new Set(['tuple', 'binary_operator', 'union_pattern', 'case_pattern']);

/** An instance of a class, of any in a tuple of classes, or of any that a pattern lets through. */
export function instanceOfAny(classes: Node | null | undefined, file: Extraction): TermId {
  const { facts } = file;
  if (classes?.type === 'class_pattern') return facts.instance(file.term(classes.firstNamedChild));
  if (classes?.type === 'dotted_name') return file.term(classes);
  if (!classes || !ALTERNATIVES.has(classes.type)) return facts.instance(file.term(classes));
  return facts.combine(
    'union',
    childrenOf(classes).map((option) => instanceOfAny(option, file)),
  );
}

/** An instance of the class whose pattern has this `name=…` among its arguments. */
export function matchedInstance(keyword: Node, file: Extraction): TermId {
  let pattern = keyword.parent;
  while (pattern && pattern.type !== 'class_pattern') pattern = pattern.parent;
  return instanceOfAny(pattern, file);
}

/** What a pattern is matched against. */
export function matchedValue(pattern: Node, file: Extraction): TermId {
  const { facts } = file;
  const outer = pattern.parent;
  switch (outer?.type) {
    case 'case_pattern':
    case 'as_pattern':
    case 'union_pattern':
      return matchedValue(outer, file);
    case 'case_clause':
      return file.term(outer.parent?.parent?.childForFieldName('subject'));
    case 'list_pattern':
    case 'tuple_pattern':
      return facts.position(matchedValue(outer, file), childrenOf(outer).indexOf(pattern));
    case 'class_pattern':
      return facts.member(instanceOfAny(outer, file), positionName(childrenOf(outer).indexOf(pattern) - 1));
    case 'keyword_pattern':
      return facts.member(matchedInstance(outer, file), outer.firstChild!.text);
    default:
      return NONE;
  }
}
