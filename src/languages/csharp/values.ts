// The values of C#'s attributes, strings and lists, for frameworks.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { MOST_ELEMENTS } from '../shared/facts-builder.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { typedValue } from '../shared/values.js';
import { lastName, namedTerm, qualifierOf, typeArgumentsOf } from './names.js';

/** `[Route]` means the class `RouteAttribute`, or else `Route`. */
export function attributeClass(path: Node | null, file: Extraction): TermId {
  const name = lastName(path);
  if (!path || !name) return NONE;
  const fullName = `${file.textOf(name)}Attribute`;
  const suffixed =
    path.type === 'qualified_name'
      ? file.facts.member(qualifierOf(path, file), fullName, 'type')
      : file.facts.name(fullName, file.ownerAt(path), 'type');
  return file.facts.combine('first', [suffixed, namedTerm(path, 'type', file)]);
}

/** The attributes of a declaration. Type arguments count as first arguments, as `typeof` would be. */
export function markersOf(node: Node, file: Extraction): { markers?: TermId[] } {
  const lists = childrenOf(node).filter(({ type }) => type === 'attribute_list');
  const attributes = lists.flatMap(childrenOf).filter(({ type }) => type === 'attribute');
  const markers = attributes.map((attribute) => {
    const path = attribute.childForFieldName('name');
    const args = childrenOf(childOfType(attribute, 'attribute_argument_list')).map((each) => argumentOf(each, file));
    const types = path ? typeArgumentsOf(path, file) : [];
    return file.facts.term(['call', attributeClass(path, file), [...types, ...args]]);
  });
  return markers.length > 0 ? { markers } : {};
}

function argumentOf(argument: Node, file: Extraction): TermId {
  const parts = childrenOf(childOfType(argument, 'assignment_expression') ?? argument);
  const value = file.term(parts.at(-1));
  return parts.length > 1 ? file.facts.term(['keyword', file.textOf(parts[0]!), value]) : value;
}

export function interpolated(node: Node, file: Extraction): TermId {
  const parts = childrenOf(node).flatMap((part) => {
    if (part.type === 'interpolation') return [file.term(childrenOf(part)[1])];
    const isText = part.type === 'string_content' || part.type === 'escape_sequence';
    return isText ? [file.facts.literal('String', file.textOf(part).replace(/([{}\\])\1/g, '$1'))] : [];
  });
  return file.facts.term(['concat', parts]);
}

/** A list of strings and constants, beside its type. Other items take their own type from the list's. */
export function withItems(type: TermId, list: Node | null | undefined, file: Extraction): TermId {
  const items = childrenOf(list).map((item) => (item.type === 'argument' ? item.lastChild : item));
  const isPlain = items.every(
    (item) =>
      item?.type === 'string_literal' ||
      (item?.firstChild?.type === 'identifier' && item.type === 'member_access_expression'),
  );
  if (!isPlain || items.length === 0 || items.length > MOST_ELEMENTS) return type;
  return typedValue(type, file.facts.term(['array', items.map((item) => file.term(item))]), file);
}
