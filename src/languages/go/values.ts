// The values of Go's literals and assignments, for frameworks.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { MOST_ELEMENTS } from '../shared/facts-builder.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { noteAssignment } from '../shared/values.js';
import { assignedValue, namedType } from './terms.js';

/** `{…}` as a list, a list of pairs, or the construction of a struct. An inner `{…}` takes its type from the outer one. */
export function literalValue(body: Node | null, written: Node | null, file: Extraction): TermId {
  const { facts } = file;
  const type = written?.type === 'pointer_type' ? written.firstNamedChild : written;
  const elements = childrenOf(body);
  if (!type || elements.length > MOST_ELEMENTS) return NONE;
  const inner = type.childForFieldName('element') ?? type.childForFieldName('value');
  const valueOf = (element: Node | undefined): TermId => {
    const value = element?.firstNamedChild;
    return value?.type === 'literal_value' ? literalValue(value, inner, file) : file.term(value);
  };
  const items = elements.map((element) => {
    if (element.type !== 'keyed_element') return valueOf(element);
    const [key, value] = childrenOf(element);
    if (!key) return NONE;
    return facts.term(
      inner ? ['tuple', [valueOf(key), valueOf(value)]] : ['keyword', file.textOf(key), valueOf(value)],
    );
  });
  if (type.type === 'map_type') return facts.term(['call', facts.prelude('ǂmap'), items]);
  if (inner) return facts.term(['array', items]);
  return facts.term(['new', type.type === 'struct_type' ? file.term(type) : namedType(type, file), items]);
}

export function noteAssignments(statement: Node, file: Extraction): void {
  const operator = statement.children.find(({ type }) => type === '=' || type === '+=')?.type;
  if (operator !== '=' && operator !== '+=') return;
  const targets = childrenOf(statement.childForFieldName('left'));
  targets.forEach((target, index) => {
    const field = target.type === 'selector_expression' ? target.childForFieldName('field') : undefined;
    const value = assignedValue(statement.childForFieldName('right'), index, targets.length, file);
    if (field) noteAssignment(field, operator, value, statement.endIndex, file, file.term(target));
    else if (target.type === 'identifier') noteAssignment(target, operator, value, statement.endIndex, file);
  });
}

/** What the last statement of a function returns. Earlier returns mostly report errors. */
export function returnedBy(body: Node, file: Extraction): TermId {
  let last = childrenOf(body).at(-1);
  if (last?.type === 'statement_list') last = childrenOf(last).at(-1);
  const results = last?.type === 'return_statement' ? childrenOf(last.firstNamedChild) : [];
  const terms = results.map((result) => file.term(result));
  return terms.length > 1 ? file.facts.term(['tuple', terms]) : (terms[0] ?? NONE);
}
