// The values of Java's annotations, variables and methods, for frameworks.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { MOST_ELEMENTS } from '../shared/facts-builder.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { namedType } from './types.js';

function annotation(node: Node, file: Extraction): TermId {
  const args = childrenOf(node.childForFieldName('arguments')).map((argument) => file.term(argument));
  return file.facts.term(['call', namedType(node.childForFieldName('name'), file), args]);
}

function list(node: Node, file: Extraction): TermId {
  const elements = childrenOf(node);
  return elements.length > MOST_ELEMENTS ? NONE : file.facts.term(['array', elements.map((each) => file.term(each))]);
}

export const values: TermMakers = {
  annotation,
  marker_annotation: annotation,
  element_value_pair: (node, file) =>
    file.facts.term(['keyword', file.textOf(node.firstChild!), file.fieldTerm(node, 'value')]),
  element_value_array_initializer: list,
  array_initializer: list,
};

/** The annotations of a declaration or a parameter. */
export function markersOf(node: Node, file: Extraction): { markers?: TermId[] } {
  const annotations = childrenOf(childOfType(node, 'modifiers')).filter(({ type }) => type.endsWith('annotation'));
  return annotations.length > 0 ? { markers: annotations.map((each) => file.term(each)) } : {};
}
