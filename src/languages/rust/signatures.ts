import { NONE } from '../../model/terms.js';
import type { DeclarationId, Signature, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { formsOfParameters } from './borrows.js';
import { bindPattern } from './patterns.js';
import { stateOf } from './state.js';
import { boundsTerm } from './types.js';
import { returnedBy } from './values.js';

export function signatureOf(
  node: Node,
  file: Extraction,
  typeParameters: DeclarationId[],
  isAsync: boolean,
): Signature {
  const body = node.childForFieldName('body');
  const parameters = parametersOf(node)
    .filter((parameter) => parameter.childForFieldName('pattern')?.type !== 'self')
    .map((parameter) => {
      const local = body
        ? file.localAt(parameter.childForFieldName('pattern')?.text ?? '', body.startIndex)
        : undefined;
      return { type: parameterType(parameter.childForFieldName('type'), file), ...(local !== undefined && { local }) };
    });
  const result = file.fieldTerm(node, 'return_type');
  const returns = isAsync ? file.facts.builtin('Future', [result]) : result;
  const returned = result === NONE ? NONE : returnedBy(body, file);
  const forms = formsOfParameters(node);
  return {
    parameters,
    returns,
    ...(returned !== NONE && { returned }),
    ...(typeParameters.length > 0 && { typeParameters }),
    ...(forms && { forms }),
  };
}

/** The function's scope must be open. A plain `self` needs no binding. */
export function bindParameters(node: Node, file: Extraction): void {
  for (const parameter of parametersOf(node)) {
    const pattern = parameter.childForFieldName('pattern');
    const value = (): TermId => file.fieldTerm(parameter, 'type');
    bindPattern(pattern, { value, from: parameter.endIndex }, file);
  }
}

/** Bounds in a `where` clause may also be those of the `impl` around the function. */
export function declareTypeParameters(node: Node, owner: DeclarationId, file: Extraction): DeclarationId[] {
  const own = new Map<string, { id: DeclarationId; bounds: Node[] }>();
  for (const parameter of childrenOf(node.childForFieldName('type_parameters'))) {
    const name = parameter.childForFieldName('name');
    if (!name || name.type === 'lifetime') continue;
    const id = file.declareOnly(name, name, { kind: 'typeParameter', parent: owner });
    const bounds = childrenOf(parameter.childForFieldName('bounds'));
    own.set(file.textOf(name), { id, bounds });
    const fallback = parameter.childForFieldName('default_type');
    file.complete(id, () => ({
      type: boundsTerm(bounds, file),
      ...(fallback && { initializer: file.term(fallback) }),
    }));
  }
  if (own.size > 0) stateOf(file).generics.set(owner, own);
  for (const predicate of childrenOf(childOfType(node, 'where_clause'))) {
    const bounded = predicate.childForFieldName('left');
    if (bounded) boundsOf(bounded, file)?.push(...childrenOf(predicate.childForFieldName('bounds')));
  }
  return [...own.values()].map(({ id }) => id);
}

/** The bounds of the type parameter that a type names, if it is one. */
function boundsOf(type: Node, file: Extraction): Node[] | undefined {
  if (type.type !== 'type_identifier') return undefined;
  const { generics } = stateOf(file);
  for (let owner = file.ownerAt(type); owner !== NONE; owner = file.facts.declaration(owner).parent) {
    const parameter = generics.get(owner)?.get(file.textOf(type));
    if (parameter) return parameter.bounds;
  }
  return undefined;
}

/** `f: F` with `F: Fn(A) -> R` is that function type, so that a closure learns its parameters and gives `R`. */
function parameterType(type: Node | null, file: Extraction): TermId {
  const callable = type && boundsOf(type, file)?.find((bound) => bound.type === 'function_type');
  return file.term(callable ?? type);
}

function parametersOf(node: Node): Node[] {
  return childrenOf(node.childForFieldName('parameters')).filter(({ type }) => type === 'parameter');
}
