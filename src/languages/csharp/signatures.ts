import type { DeclarationId, Forms, Parameter, Signature, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { declareTypeParameter, typeInId } from '../shared/members.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { typeTerm, writtenType } from './names.js';

export interface WrittenParameter {
  name: Node;
  /** A lambda's parameter may have none. */
  type?: Node | null;
  /** `this`, `ref`, `out`, `in` or `params`. */
  modifiers: string[];
  isOptional?: boolean;
}

/** Whether the mask made this class out of an `extension` block. */
export function isExtensionBlock(node: Node | null | undefined, file: Extraction): boolean {
  return node?.type === 'class_declaration' && file.text.startsWith('extension', node.startIndex);
}

/** The parameters of a method, indexer, delegate, lambda or primary constructor. */
export function parametersIn(owner: Node, file: Extraction): WrittenParameter[] {
  const list = owner.childForFieldName('parameters') ?? childOfType(owner, 'parameter_list');
  if (!list) return [];
  if (list.type === 'implicit_parameter') return [{ name: list, modifiers: [] }];
  return childrenOf(list).flatMap((parameter): WrittenParameter[] => {
    const name = parameter.childForFieldName('name');
    if (!name) return [];
    const type = parameter.childForFieldName('type');
    // They are read from the text, since the mask hides `params`.
    const before = file.text.slice(parameter.previousSibling?.endIndex, (type ?? name).startIndex);
    const modifiers = before.slice(before.lastIndexOf(']') + 1).split(/\s+/);
    return [{ name, type, modifiers, isOptional: name.endIndex < parameter.endIndex }];
  });
}

export function signatureOf(
  written: readonly WrittenParameter[],
  returns: TermId,
  file: Extraction,
  typeParameters: DeclarationId[] = [],
): Signature {
  const parameters = written.map(({ name, type, modifiers, isOptional }): Parameter => {
    const parameter: Parameter = { name: file.textOf(name), type: typeTerm(type, file) };
    if (modifiers.includes('params')) {
      return { ...parameter, type: file.facts.unwrap(parameter.type, 'element'), variadic: true };
    }
    return isOptional ? { ...parameter, optional: true } : parameter;
  });
  const forms = formsOf(written.map(({ modifiers }) => modifiers));
  return { parameters, returns, ...(typeParameters.length > 0 && { typeParameters }), ...(forms && { forms }) };
}

/** Given the modifiers of each parameter or argument, a `p` for each that is passed by reference. */
export function formsOf(modifiers: readonly string[][]): Forms {
  const isReference = (words: string[]): boolean =>
    (words.includes('ref') || words.includes('out')) && !words.includes('this');
  return 'p'.repeat(modifiers.filter(isReference).length);
}

export function parameterTypesOf(written: readonly WrittenParameter[], file: Extraction): string {
  return written.map(({ type }) => (type ? typeInId(file.textOf(type)) : '')).join();
}

/** The scope of `owner` must be open. */
export function bindParameters(written: readonly WrittenParameter[], owner: Node, file: Extraction): void {
  const scope = file.regions.scopeAt(owner.startIndex);
  for (const { name, type } of written) file.bind(name, () => typeTerm(type, file), 0, scope);
}

export function declareTypeParameters(node: Node, parent: DeclarationId, file: Extraction): DeclarationId[] {
  return childrenOf(childOfType(node, 'type_parameter_list')).flatMap((parameter) => {
    const name = parameter.childForFieldName('name');
    return name ? declareTypeParameter(name, parent, file, () => boundsOf(file.textOf(name), node, file)) : [];
  });
}

function boundsOf(name: string, owner: Node, file: Extraction): TermId[] {
  const clause = childrenOf(owner).find(
    (part) => part.type === 'type_parameter_constraints_clause' && file.textOf(part.firstNamedChild ?? part) === name,
  );
  return childrenOf(clause)
    .slice(1)
    .map((constraint) => writtenType(constraint, file));
}
