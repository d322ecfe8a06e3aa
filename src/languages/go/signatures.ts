import { NONE } from '../../model/terms.js';
import type { DeclarationId, Parameter, Signature, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { returnedBy } from './values.js';

/** The signature of a function, a method of an interface, a function literal or a function type. */
export function signatureOf(node: Node, file: Extraction, typeParameters: DeclarationId[] = []): Signature {
  const body = node.childForFieldName('body');
  const parameters = parametersOf(node.childForFieldName('parameters'), file, body);
  const signature: Signature = { parameters, returns: resultOf(node.childForFieldName('result'), file) };
  const self = parametersOf(node.childForFieldName('receiver'), file, body)[0]?.local;
  const returned = body ? returnedBy(body, file) : NONE;
  if (typeParameters.length > 0) signature.typeParameters = typeParameters;
  if (self !== undefined) signature.self = self;
  if (returned !== NONE) signature.returned = returned;
  return signature;
}

/** Binds the receiver, the parameters and the named results in the function's scope, which must be open. */
export function bindParameters(node: Node, file: Extraction): void {
  for (const field of ['receiver', 'parameters', 'result']) {
    const list = node.childForFieldName(field);
    if (list?.type !== 'parameter_list') continue;
    for (const parameter of childrenOf(list)) {
      const typeOf = (): TermId => {
        const type = file.fieldTerm(parameter, 'type');
        return isVariadic(parameter) ? file.facts.builtin('ǂslice', [type]) : type;
      };
      // A parameter may hide the package that its own type comes from, so it starts at the body.
      const from = node.childForFieldName('body')?.startIndex ?? node.endIndex;
      for (const name of parameter.childrenForFieldName('name')) file.bind(name, typeOf, from);
    }
  }
}

export function declareTypeParameters(node: Node, owner: DeclarationId, file: Extraction): DeclarationId[] {
  return childrenOf(node.childForFieldName('type_parameters')).flatMap((group) =>
    group.childrenForFieldName('name').map((name) => {
      const id = file.declareOnly(name, name, { kind: 'typeParameter', parent: owner });
      file.complete(id, () => ({ type: file.fieldTerm(group, 'type') }));
      return id;
    }),
  );
}

function parametersOf(list: Node | null, file: Extraction, body?: Node | null): Parameter[] {
  return childrenOf(list).flatMap((group) => {
    const type = file.fieldTerm(group, 'type');
    const parameter: Parameter = isVariadic(group) ? { type, variadic: true } : { type };
    const names = group.childrenForFieldName('name');
    if (names.length === 0) return [parameter];
    return names.map((name) =>
      body ? { ...parameter, local: file.localAt(file.textOf(name), body.startIndex) } : parameter,
    );
  });
}

function resultOf(result: Node | null, file: Extraction): TermId {
  if (result?.type !== 'parameter_list') return file.term(result);
  const types = parametersOf(result, file).map((parameter) => parameter.type);
  return types.length > 1 ? file.facts.term(['tuple', types]) : (types[0] ?? NONE);
}

function isVariadic(parameter: Node): boolean {
  return parameter.type === 'variadic_parameter_declaration';
}
