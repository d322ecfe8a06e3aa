import { Use } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { declaratorsOf, hasSpecifier, identifierOf } from './declarators.js';
import type { Declarator } from './declarators.js';
import { noteVariable } from './forms.js';
import { bindParameters, declaratorOf } from './signatures.js';
import { sourceOf } from './source.js';
import { constructionTerm, tupleItem } from './terms.js';
import { baseType, declaredType } from './types.js';

const ALGORITHM =
  /^(?:std::)?(?:ranges::)?(?:for_each|transform|(?:stable_)?(?:sort|partition)|\w+_if|(?:all|any|none)_of|(?:min|max)_element)$/;

export const locals: Handlers = {
  rangeLoop(node, file) {
    const scope = file.open(node, { scope: true });
    const declarator = declaratorOf(node);
    const element = (): TermId => {
      const range = file.fieldTerm(node, 'right');
      // An array has the type of its elements.
      return file.facts.combine('first', [file.facts.unwrap(range, 'element'), range]);
    };
    const type = (): TermId => (isAuto(node) ? element() : declaredType(node, declarator, file));
    if (declarator?.name) noteVariable(declarator.name, node, declarator.node, file);
    const from = node.childForFieldName('body')?.startIndex ?? node.endIndex;
    for (const [name, value] of namesIn(declarator?.name, type, file)) file.bind(name, value, from, scope);
  },

  lambda(node, file) {
    file.open(node, { scope: true });
    for (const capture of childrenOf(node.childForFieldName('captures'))) {
      const name = capture.childForFieldName('left');
      if (name) file.bind(name, () => file.fieldTerm(capture, 'right'), capture.endIndex);
    }
    bindParameters(node.childForFieldName('declarator')?.childForFieldName('parameters'), file);
    bindVisited(node, file);
  },

  catch(node, file) {
    file.open(node, { scope: true, conditional: true });
    bindParameters(childOfType(node, 'parameter_list'), file);
  },
};

/** An algorithm of the standard library hands the elements of its range to the `auto` parameters of a lambda. */
function bindVisited(lambda: Node, file: Extraction): void {
  const list = lambda.parent;
  const isVisitor = list?.type === 'argument_list' && ALGORITHM.test(list.previousSibling?.text ?? '');
  const range = list?.firstNamedChild;
  if (!isVisitor || !range || range.id === lambda.id) return;
  const isIterator = /begin\(/.test(range.text);
  const element = (): TermId => file.facts.unwrap(file.term(range), isIterator ? 'pointee' : 'element');
  for (const parameter of childrenOf(lambda.childForFieldName('declarator')?.childForFieldName('parameters'))) {
    const name = isAuto(parameter) ? declaratorOf(parameter)?.name : undefined;
    if (name) file.bind(name, element, parameter.endIndex);
  }
}

export function bindVariables(node: Node, file: Extraction): void {
  for (const declarator of declaratorsOf(node)) {
    if (!declarator.name) continue;
    // `T x(y);` parses as a prototype, which in a body it hardly ever is.
    const isPrototype = declarator.isFunction && (sourceOf(file).isC || declarator.callable?.text.endsWith('()'));
    if (isPrototype || hasSpecifier(node, 'extern', file)) {
      file.claim(declarator.name);
      continue;
    }
    const type = (): TermId =>
      deducedType(node, declarator, file) ??
      (declarator.isFunction ? baseType(node, declarator, file) : variableType(node, declarator, file));
    const from = isAuto(node) ? declarator.node.endIndex : declarator.name.endIndex;
    for (const [name, value] of namesIn(declarator.name, type, file)) file.bind(name, value, from);
    noteVariable(declarator.name, node, declarator.node, file);
    file.later(() => referToConstruction(node, declarator, file));
  }
}

export function variableType(declaration: Node, declarator: Declarator, file: Extraction): TermId {
  if (!isAuto(declaration)) return declaredType(declaration, declarator, file);
  const value =
    declarator.value ?? declaration.childForFieldName('value') ?? declaration.childForFieldName('default_value');
  return file.term(value?.type.endsWith('_list') ? value.firstNamedChild : value);
}

/** `T x(y)` and `T x{y}` call a constructor of `T`. */
export function referToConstruction(declaration: Node, declarator: Declarator, file: Extraction): void {
  const construction = constructionOf(declaration, declarator, file);
  if (construction !== undefined)
    file.refer('call', identifierOf(declaration.childForFieldName('type')!), construction, Use.New);
}

/** In `Box box(item)` the constructor's arguments decide those of the template, if `Box` is one. */
function deducedType(declaration: Node, declarator: Declarator, file: Extraction): TermId | undefined {
  if (sourceOf(file).isC || declaration.childForFieldName('type')?.text.includes('<')) return undefined;
  return constructionOf(declaration, declarator, file);
}

function constructionOf(declaration: Node, declarator: Declarator, file: Extraction): TermId | undefined {
  const type = declaration.childForFieldName('type');
  if (!type || declarator.isIndirect || !/identifier$|^template_type$/.test(type.type)) return undefined;
  const list = declarator.isFunction ? declarator.callable?.childForFieldName('parameters') : declarator.value;
  if (!list?.type.endsWith('_list') || /=\s*$/.test(file.text.slice(declarator.node.startIndex, list.startIndex)))
    return undefined;
  const args = childrenOf(list).map((argument) =>
    declarator.isFunction ? misreadArgument(argument, file) : file.term(argument),
  );
  return constructionTerm(type, list, file, args);
}

/** An argument that the parser took for a parameter: `name`, `a::b`, `f(x)` or `a[0]`. */
function misreadArgument(parameter: Node, file: Extraction): TermId {
  const type = parameter.childForFieldName('type');
  if (!type || !type.type.endsWith('identifier')) return NONE;
  const name = identifierOf(type);
  const value = type.type === 'type_identifier' ? file.lookUp(type) : file.term(type);
  const declarator = declaratorOf(parameter);
  if (declarator?.node.type !== 'abstract_function_declarator') {
    file.refer('reference', name, value);
    return declarator ? NONE : value;
  }
  const args = childrenOf(declarator.node.childForFieldName('parameters')).map((inner) => misreadArgument(inner, file));
  const call = file.facts.term(['call', value, args]);
  file.refer('call', name, call);
  return call;
}

function isAuto(declaration: Node): boolean {
  return declaration.childForFieldName('type')?.type === 'placeholder_type_specifier';
}

/** One name, or those of a structured binding, which are known for pairs and short tuples. */
function namesIn(name: Node | undefined, whole: () => TermId, file: Extraction): [Node, () => TermId][] {
  if (name?.type !== 'structured_binding_declarator') return name ? [[name, whole]] : [];
  return childrenOf(name).map((part, index) => [part, () => tupleItem(whole(), index, file)]);
}
