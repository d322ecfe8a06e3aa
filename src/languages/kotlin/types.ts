import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { declareTypeParameter } from '../shared/members.js';
import type { Node } from '../shared/syntax-tree.js';

export const types: TermMakers = {
  user_type: (node, file) => file.facts.instance(namedType(node, file), fieldTerms(node, 'arguments', file)),
  annotated_type: (node, file) => file.fieldTerm(node, 'type'),
  function_type(node, file) {
    const parameters = fieldTerms(node, 'parameters', file).map((type) => ({ type }));
    const receiver = node.childForFieldName('receiver');
    const signature = { parameters, returns: file.fieldTerm(node, 'result') };
    return file.facts.term(['function', receiver ? { ...signature, receiver: file.term(receiver) } : signature]);
  },
};

export function fieldTerms(node: Node, field: string, file: Extraction): TermId[] {
  return node.childrenForFieldName(field).map((child) => file.term(child));
}

/** The term of a type's name itself, as opposed to a value of the type. */
export function namedType(type: Node, file: Extraction): TermId {
  const names: string[] = [];
  for (let part: Node | null = type; part?.type === 'user_type'; part = part.childForFieldName('qualifier')) {
    names.unshift(part.childForFieldName('name')!.text);
  }
  if (names.length === 0) return NONE;
  const first = file.facts.name(names.shift()!, file.ownerAt(type), 'type');
  return names.reduce((owner, name) => file.facts.member(owner, name, 'type'), first);
}

export function declareTypeParameters(node: Node, parent: DeclarationId, file: Extraction): DeclarationId[] {
  const constraints = node.childrenForFieldName('constraints');
  for (const constraint of constraints) file.claim(constraint.childForFieldName('name')!);
  return node.childrenForFieldName('typeParameters').map((parameter) => {
    const name = parameter.childForFieldName('name')!;
    const limits = [parameter, ...constraints].filter((each) => each.childForFieldName('name')!.text === name.text);
    return declareTypeParameter(name, parent, file, () => limits.map((limit) => file.fieldTerm(limit, 'type')));
  });
}
