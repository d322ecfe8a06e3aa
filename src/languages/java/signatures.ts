import type { DeclarationId, Parameter, Signature, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { declareTypeParameter, typeInId } from '../shared/members.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { arrayOf, withDimensions } from './types.js';
import { markersOf } from './values.js';

export interface WrittenParameter {
  node: Node;
  name: Node;
  /** A lambda's parameter may have none. */
  type?: Node;
  /** Brackets after the name. */
  dimensions?: Node | null;
  isVariadic?: boolean;
}

/** The parameters of a method, constructor, record or lambda. */
export function parametersIn(owner: Node | null | undefined): WrittenParameter[] {
  const list = owner?.childForFieldName('parameters');
  const nodes = list?.type === 'identifier' ? [list] : childrenOf(list);
  return nodes.flatMap((node): WrittenParameter[] => {
    if (node.type === 'identifier') return [{ node, name: node }];
    if (node.type === 'spread_parameter') {
      const name = childOfType(node, 'variable_declarator')?.childForFieldName('name');
      const type = childrenOf(node).find((child) => child.type !== 'modifiers');
      return name ? [{ node, name, type, isVariadic: true }] : [];
    }
    const name = node.childForFieldName('name');
    const type = node.childForFieldName('type') ?? undefined;
    return name ? [{ node, name, type, dimensions: node.childForFieldName('dimensions') }] : [];
  });
}

export function signatureOf(
  written: readonly WrittenParameter[],
  returns: TermId,
  file: Extraction,
  typeParameters: DeclarationId[] = [],
): Signature {
  const parameters = written.map((parameter): Parameter =>
    parameter.isVariadic
      ? { type: file.term(parameter.type), name: parameter.name.text, variadic: true }
      : { type: variableType(parameter, file), name: parameter.name.text, ...markersOf(parameter.node, file) },
  );
  return typeParameters.length > 0 ? { parameters, returns, typeParameters } : { parameters, returns };
}

/** The type that a parameter has inside the body. */
export function variableType({ type, dimensions, isVariadic }: WrittenParameter, file: Extraction): TermId {
  return isVariadic ? arrayOf(file.term(type), file) : withDimensions(file.term(type), dimensions, file);
}

/** Overloads differ in their erased types, so ids leave out type arguments. */
export function parameterTypesOf(written: readonly WrittenParameter[], file: Extraction): string {
  const types = written.map(({ type, dimensions, isVariadic }) => {
    const erased = type ? file.textOf(type).replace(/<.*>|@[\w.]+/gs, '') : '';
    return typeInId(erased + (dimensions ? file.textOf(dimensions) : '')) + (isVariadic ? '...' : '');
  });
  return types.join();
}

/** The scope of `owner` must be open. */
export function bindParameters(written: readonly WrittenParameter[], owner: Node, file: Extraction): void {
  const scope = file.regions.scopeAt(owner.startIndex);
  for (const parameter of written) file.bind(parameter.name, () => variableType(parameter, file), 0, scope);
}

export function declareTypeParameters(node: Node, parent: DeclarationId, file: Extraction): DeclarationId[] {
  return childrenOf(node.childForFieldName('type_parameters')).flatMap((parameter) => {
    const name = childOfType(parameter, 'type_identifier');
    const bounds = (): TermId[] => childrenOf(childOfType(parameter, 'type_bound')).map((bound) => file.term(bound));
    return name ? declareTypeParameter(name, parent, file, bounds) : [];
  });
}
