import { NONE } from '../../model/terms.js';
import type { Parameter, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { annotationOf } from './annotations.js';
import { argumentTerm } from './written-values.js';

export interface WrittenParameter {
  name: Node;
  annotation: Node | null;
  fallback: Node | null;
  gathers?: 'positional' | 'keywords';
}

export function writtenParameters(definition: Node): WrittenParameter[] {
  return childrenOf(definition.childForFieldName('parameters')).flatMap((node): WrittenParameter[] => {
    if (node.type === 'identifier') return [{ name: node, annotation: null, fallback: null }];
    const pattern = node.type.endsWith('_pattern') ? node : node.firstNamedChild;
    const name = pattern?.type.endsWith('_pattern') ? pattern.firstNamedChild : pattern;
    if (!name) return [];
    const gathers = pattern === name ? undefined : pattern!.type === 'list_splat_pattern' ? 'positional' : 'keywords';
    return [{ name, annotation: node.childForFieldName('type'), fallback: node.childForFieldName('value'), gathers }];
  });
}

export function parameterOf({ name, annotation, fallback, gathers }: WrittenParameter, file: Extraction): Parameter {
  // `None` tells overloads apart, and nothing else.
  const type = annotation?.text === 'None' ? file.facts.builtin('NoneType') : annotationOf(annotation, file);
  const parameter: Parameter = { type, name: file.textOf(name) };
  if (gathers === 'positional') parameter.variadic = true;
  else if (gathers || fallback) parameter.optional = true;
  if (fallback) parameter.fallback = argumentTerm(fallback, file);
  const calls = annotation && file.textOf(annotation).includes('(') ? annotation.descendantsOfType('call') : [];
  const markers = fallback?.type === 'call' ? [...calls, fallback] : calls;
  if (markers.length > 0) parameter.markers = markers.map((call) => file.term(call));
  return parameter;
}

/** What a parameter holds inside its function. */
export function parameterValue({ annotation, fallback, gathers }: WrittenParameter, file: Extraction): TermId {
  const type = annotationOf(annotation, file);
  if (gathers)
    return gathers === 'positional' ? file.facts.builtin('tuple', [type]) : file.facts.builtin('dict', [NONE, type]);
  return annotation ? type : file.term(fallback);
}
