// Braced lists and assignments, as far as they name fields or store functions in them.
import { Use } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { referAt } from '../shared/masking.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { identifierOf } from './declarators.js';
import { baseType } from './types.js';
import { looksLikeMacro } from './words.js';

export const initializers: Handlers = {
  list(list, file) {
    let isInPlace = true;
    childrenOf(list).forEach((item, index) => {
      // After these, the place in the list no longer tells the field: a macro may fill several.
      if (item.type === 'initializer_pair' || item.type === 'ERROR' || isMacroCall(item)) isInPlace = false;
      if (item.type === 'initializer_pair') referToDesignated(item, file);
      else if (isInPlace) referToStored(item, () => file.facts.position(listType(list, file), index), file);
    });
  },

  assignment(node, file) {
    const [left, right] = [node.childForFieldName('left'), node.childForFieldName('right')];
    if (node.childForFieldName('operator')?.type === '=') referToStored(right, () => file.term(left), file);
  },
};

function isMacroCall(item: Node): boolean {
  return item.type === 'call_expression' && looksLikeMacro(item.firstChild!.text);
}

function referToDesignated(pair: Node, file: Extraction): void {
  let place = listType(pair.parent!, file);
  for (const designator of designatorsOf(pair)) {
    place = file.facts.member(place, file.textOf(designator), 'value');
    file.refer('write', designator, place);
  }
  if (childOfType(pair, 'field_designator')) referToStored(pair.childForFieldName('value'), () => place, file);
}

function designatorsOf(pair: Node): Node[] {
  return childrenOf(pair).flatMap((child) => (child.type === 'field_designator' && child.firstNamedChild) || []);
}

/** A name that may be a function's is stored somewhere. The resolver sees whether it is, and links the two. */
function referToStored(value: Node | null, place: () => TermId, file: Extraction): void {
  if (value && wrapsName(value)) return referToStored(value.lastNamedChild, place, file);
  if (value?.type === 'conditional_expression') {
    for (const branch of ['consequence', 'alternative']) referToStored(value.childForFieldName(branch), place, file);
  }
  if (value?.type !== 'identifier' && value?.type !== 'qualified_identifier') return;
  const name = identifierOf(value);
  if (looksLikeMacro(name.text) || file.regions.bindingAt(name.text, name.startIndex)) return;
  const holder = place();
  if (holder === NONE || file.facts.terms[holder]![0] === 'local') return;
  const term = file.facts.term(['binary', '=', holder, file.term(value)]);
  referAt(name.startIndex, { kind: 'overrides', name: file.textOf(name), term, flags: Use.Indirect }, file);
}

/** The grammar takes `(handler)&run` for a conjunction. */
function wrapsName({ type, children }: Node): boolean {
  if (type === 'binary_expression')
    return children[0]!.type === 'parenthesized_expression' && children[1]?.type === '&';
  return /^(?:pointer|cast|parenthesized)_expression$/.test(type);
}

/** The type that a braced list initialises. The lists of an array have its type, as arrays are left out of types. */
function listType(list: Node, file: Extraction): TermId {
  return (list.term ??= typeFromPlace(list, file));
}

function typeFromPlace(list: Node, file: Extraction): TermId {
  const outer = list.parent!;
  switch (outer.type) {
    case 'init_declarator':
      return baseType(outer.parent!, undefined, file);
    case 'compound_literal_expression':
      return file.term(outer);
    case 'initializer_pair':
      return designatorsOf(outer).reduce(
        (owner, field) => file.facts.member(owner, file.textOf(field), 'value'),
        listType(outer.parent!, file),
      );
    case 'initializer_list': {
      const whole = listType(outer, file);
      // An array has rows from its start, and a struct seldom starts with a list.
      const isRow = /^(?:initializer_|call_)/.test(outer.firstNamedChild!.type) || whole === NONE;
      if (!isRow) return file.facts.position(whole, childrenOf(outer).indexOf(list));
      return file.dialect === 'c' ? whole : file.facts.combine('first', [file.facts.unwrap(whole, 'element'), whole]);
    }
    default:
      return NONE;
  }
}
