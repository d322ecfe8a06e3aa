import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, Parameter, Signature, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { readDeclarator } from './declarators.js';
import type { Declarator } from './declarators.js';
import { noteVariable, takenForms } from './forms.js';
import { sourceOf } from './source.js';
import { baseType, declaredType, typeTerm } from './types.js';

export function signatureOf(declaration: Node, declarator: Declarator, file: Extraction): Signature {
  const list = declarator.callable?.childForFieldName('parameters');
  const parameters = parametersIn(list).map((node): Parameter => {
    const type = declaredType(node, declaratorOf(node), file);
    if (node.type === 'variadic_parameter_declaration') return { type, variadic: true };
    return node.type === 'optional_parameter_declaration' ? { type, optional: true } : { type };
  });
  if (list?.lastChild?.previousSibling?.type === '...') parameters.push({ type: NONE, variadic: true });
  const trailing = childOfType(declarator.callable, 'trailing_return_type');
  const returns = trailing ? file.term(trailing.lastNamedChild) : baseType(declaration, declarator, file);
  const signature = { parameters, returns: returns === NONE ? deducedResult(declaration, file) : returns };
  return sourceOf(file).isC
    ? signature
    : { ...signature, forms: takenForms(declaration, declarator, parametersIn(list)) };
}

/** The result of an `auto` function or a lambda is that of the `return` that ends it. */
function deducedResult(definition: Node, file: Extraction): TermId {
  const last = definition.childForFieldName('body')?.lastNamedChild;
  return last?.type === 'return_statement' ? file.term(last.firstNamedChild) : NONE;
}

/** The parameter types as written, which tell overloads apart: `const Key&,int`. */
export function parameterTypesOf(callable: Node | undefined, file: Extraction): string {
  const { masked } = sourceOf(file);
  const written = parametersIn(callable?.childForFieldName('parameters')).map((node) => {
    const name = declaratorOf(node)?.name;
    const end = node.type === 'optional_parameter_declaration' ? masked.indexOf('=', node.startIndex) : node.endIndex;
    const text = name
      ? masked.slice(node.startIndex, name.startIndex) + masked.slice(name.endIndex, end)
      : masked.slice(node.startIndex, end);
    return text
      .replace(/\w*::/g, '')
      .replace(/\s+/g, ' ')
      .replace(/ ?([^\w ]) ?/g, '$1')
      .trim();
  });
  return written.join();
}

/** Binds the parameters in the scope around them. */
export function bindParameters(list: Node | null | undefined, file: Extraction): void {
  for (const parameter of parametersIn(list)) {
    const declarator = declaratorOf(parameter);
    if (!declarator?.name) continue;
    noteVariable(declarator.name, parameter, declarator.node, file);
    file.bind(declarator.name, () => declaredType(parameter, declarator, file), parameter.endIndex);
  }
}

/** Declares the parameters of a `template <…>` head. For a function, `deducedFrom` is its list of parameters. */
export function declareTemplateParameters(
  template: Node | undefined,
  owner: DeclarationId,
  file: Extraction,
  deducedFrom?: Node | null,
): DeclarationId[] {
  const deduced = new Set(deducedFrom?.text.split(/\W+/));
  return childrenOf(template?.childForFieldName('parameters')).flatMap((parameter) => {
    const inner = parameter.type === 'template_template_parameter_declaration' ? parameter.lastNamedChild! : parameter;
    const name =
      declaratorOf(inner)?.name ?? (inner.type.includes('type_parameter') ? inner.firstNamedChild : undefined);
    // An unnamed parameter keeps its place, so that the later ones get the right arguments.
    const isExplicit = deducedFrom && !/optional|variadic/.test(inner.type) && !(name && deduced.has(name.text));
    const details = {
      kind: 'typeParameter',
      parent: owner,
      flags: isExplicit ? Flag.Explicit : 0,
      ...(!name && { name: '' }),
    } as const;
    const id = file.declareOnly(name ?? parameter, name ?? parameter, details);
    const fallback = deducedFrom ? null : inner.childForFieldName('default_type');
    if (fallback) file.complete(id, () => ({ initializer: typeTerm(fallback, file) }));
    return id;
  });
}

/** The `template <…>` heads of a declaration, outermost first. */
export function templateHeadsOf(node: Node): Node[] {
  const { parent } = node;
  return parent?.type === 'template_declaration' ? [...templateHeadsOf(parent), parent] : [];
}

export function declaratorOf(node: Node): Declarator | undefined {
  const declarator = node.childForFieldName('declarator');
  return declarator ? readDeclarator(declarator) : undefined;
}

function parametersIn(list: Node | null | undefined): Node[] {
  const parameters = childrenOf(list).filter(({ type }) => type.endsWith('parameter_declaration'));
  return parameters.length === 1 && parameters[0]!.text === 'void' ? [] : parameters;
}
