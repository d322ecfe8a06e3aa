import { Use } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { Protocol, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Region } from '../shared/regions.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { lastSegment, pathTerm } from './paths.js';

/** What a pattern is matched against, and from where its names are in force. */
export interface Subject {
  value: () => TermId;
  from: number;
  scope?: Region | undefined;
}

export const WRAPPERS = new Map<string, Protocol>([
  ['Some', 'unwrapped'],
  ['Ok', 'unwrapped'],
  ['Ready', 'unwrapped'],
  ['Err', 'failure'],
]);

/** Binds the names of a pattern. Those of `select!` are parsed as expressions, which have the same shapes. */
export function bindPattern(pattern: Node | null | undefined, subject: Subject, file: Extraction): void {
  const part = (inner: Node | null | undefined, value: () => TermId): void =>
    bindPattern(inner, { ...subject, value }, file);
  switch (pattern?.type) {
    case 'identifier':
    case 'self':
    case 'shorthand_field_identifier':
      // By convention, a capital marks a constant or a variant.
      if (!/^[A-Z]/.test(file.textOf(pattern))) file.bind(pattern, subject.value, subject.from, subject.scope);
      return;
    case 'mut_pattern':
    case 'ref_pattern':
    case 'reference_pattern':
    case 'captured_pattern':
    case 'or_pattern':
      return childrenOf(pattern).forEach((inner) => part(inner, subject.value));
    case 'tuple_pattern':
    case 'tuple_expression':
      return eachPosition(pattern, (inner, index) =>
        part(inner, () => (index === undefined ? NONE : file.facts.position(subject.value(), index))),
      );
    case 'slice_pattern':
      return childrenOf(pattern).forEach((inner) => part(inner, () => file.facts.unwrap(subject.value(), 'element')));
    case 'tuple_struct_pattern':
    case 'call_expression':
      return eachPosition(pattern.childForFieldName('arguments') ?? pattern, (inner, index) =>
        part(inner, () => (index === undefined ? NONE : fieldOf(pattern.firstNamedChild!, index, subject, file))),
      );
    case 'struct_pattern':
      return bindFields(pattern, subject, file);
  }
}

/** After `..`, the positions are not known. */
function eachPosition(list: Node, visit: (pattern: Node, index: number | undefined) => void): void {
  let index: number | undefined;
  let isAfterRest = false;
  for (const child of list.children) {
    if (index === undefined) index = child.type === '(' ? 0 : undefined;
    else if (child.type === ',') index++;
    else if (child.type === 'remaining_field_pattern') isAfterRest = true;
    else if (child.isNamed) visit(child, isAfterRest ? undefined : index);
  }
}

function bindFields(pattern: Node, subject: Subject, file: Extraction): void {
  const path = pattern.firstNamedChild!;
  for (const field of childrenOf(pattern)) {
    const name = field.type === 'field_pattern' ? field.childForFieldName('name') : null;
    if (!name) continue;
    const inner = field.childForFieldName('pattern');
    const member = (): TermId => file.facts.member(file.term(path), file.textOf(name), 'value');
    file.later(() => file.refer('reference', name, member(), inner ? 0 : Use.ShorthandKey));
    const value = (): TermId => fieldOf(path, file.textOf(name), subject, file);
    if (inner) bindPattern(inner, { ...subject, value }, file);
    else file.bindName(file.textOf(name), value, subject.from, subject.scope ?? file.regions.scopeAt(name.startIndex));
  }
}

/** A field of the variant or struct that `path` names; the syntax does not tell which of the two it is. */
function fieldOf(path: Node, field: string | number, subject: Subject, file: Extraction): TermId {
  const { facts } = file;
  const name = lastSegment(path)?.text ?? '';
  const value = subject.value();
  const protocol = WRAPPERS.get(name);
  const qualifier = path.childForFieldName('path');
  const enumValue = facts.instance(pathTerm(qualifier, file, 'type'));
  const member = (owner: TermId, label: string): TermId =>
    owner === NONE ? NONE : facts.member(owner, label, 'value');
  const asVariant = [value, enumValue].map((owner) => member(owner, `${name}.${field}`));
  if (protocol) return facts.combine('first', [facts.unwrap(value, protocol), ...(qualifier ? asVariant : [])]);
  const struct = facts.instance(pathTerm(path, file, 'type'));
  // The value comes first, as it has the struct's type arguments.
  const asStruct = [value, struct].map((owner) => member(owner, String(field)));
  return facts.combine('first', [...asVariant, ...asStruct]);
}
