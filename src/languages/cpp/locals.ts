import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { referToConstruction, writtenConstruction } from './constructions.js';
import { declaratorsOf, hasSpecifier } from './declarators.js';
import type { Declarator } from './declarators.js';
import { noteVariable } from './forms.js';
import { bindParameters, declaratorOf, signatureOf } from './signatures.js';
import { sourceOf } from './source.js';
import { calleeOf } from './terms.js';
import { baseType, declaredType } from './types.js';

const ALGORITHM =
  /^(?:std::)?(?:ranges::)?(?:for_each|transform|(?:stable_)?(?:sort|partition)|\w+_if|(?:all|any|none)_of|(?:min|max)_element)$/;

export const locals: Handlers = {
  rangeLoop(node, file) {
    const scope = file.open(node, { scope: true });
    const declarator = declaratorOf(node);
    const element = (): TermId => {
      const right = node.childForFieldName('right');
      if (right?.type === 'initializer_list') return file.term(right.firstNamedChild);
      const range = file.term(right);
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
    bindHandedValues(node, file);
  },

  catch(node, file) {
    file.open(node, { scope: true, conditional: true });
    bindParameters(childOfType(node, 'parameter_list'), file);
  },
};

/** Gives types to the `auto` parameters of a lambda that is an argument. */
function bindHandedValues(lambda: Node, file: Extraction): void {
  const list = lambda.parent;
  if (list?.type !== 'argument_list' || list.parent?.type !== 'call_expression') return;
  const parameters = childrenOf(lambda.childForFieldName('declarator')?.childForFieldName('parameters'));
  parameters.forEach((parameter, index) => {
    const name = isAuto(parameter) ? declaratorOf(parameter)?.name : undefined;
    if (name) file.bind(name, () => handedValue(lambda, list, index, file), parameter.endIndex);
  });
}

/** An algorithm of the standard library hands over the elements of its range. */
function handedValue(lambda: Node, list: Node, parameter: number, file: Extraction): TermId {
  const args = childrenOf(list);
  const [range] = args;
  if (range && range !== lambda && ALGORITHM.test(list.previousSibling?.text ?? '')) {
    return file.facts.unwrap(file.term(range), /begin\(/.test(range.text) ? 'pointee' : 'element');
  }
  const terms = args.map((argument) => (argument.type === 'lambda_expression' ? NONE : file.term(argument)));
  const call = file.facts.term(['call', file.term(calleeOf(list.parent!)), terms]);
  return file.facts.term(['callbackParameter', call, args.indexOf(lambda), parameter]);
}

export function bindVariables(node: Node, file: Extraction): void {
  for (const declarator of declaratorsOf(node)) {
    if (!declarator.name) continue;
    // `T x(y);` parses as a prototype, which in a body it hardly ever is.
    const isPrototype = declarator.isFunction && (sourceOf(file).isC || declarator.callable?.text.endsWith('()'));
    if (isPrototype || hasSpecifier(node, 'extern', file)) {
      announce(node, declarator, file);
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

/** A prototype in a body lets the file call a function that no header announces. */
function announce(node: Node, declarator: Declarator, file: Extraction): void {
  const name = declarator.name!;
  if (!declarator.isFunction) return file.claim(name);
  const parent = file.enclosing(node, ({ kind }) => kind === 'namespace');
  const id = file.declareOnly(node, name, { kind: 'function', parent, flags: Flag.Hidden | Flag.Prototype });
  file.complete(id, () => ({ signatures: [signatureOf(node, declarator, file)] }));
}

export function variableType(declaration: Node, declarator: Declarator, file: Extraction): TermId {
  if (!isAuto(declaration)) return declaredType(declaration, declarator, file);
  const value =
    declarator.value ?? declaration.childForFieldName('value') ?? declaration.childForFieldName('default_value');
  return file.term(value?.type.endsWith('_list') ? value.firstNamedChild : value);
}

/** In `Box box(item)` the constructor's arguments decide those of the template, if `Box` is one. */
function deducedType(declaration: Node, declarator: Declarator, file: Extraction): TermId | undefined {
  if (sourceOf(file).isC || declaration.childForFieldName('type')?.text.includes('<')) return undefined;
  return writtenConstruction(declaration, declarator, file);
}

function isAuto(declaration: Node): boolean {
  return declaration.childForFieldName('type')?.type === 'placeholder_type_specifier';
}

/** One name, or those of a structured binding. */
function namesIn(name: Node | undefined, whole: () => TermId, file: Extraction): [Node, () => TermId][] {
  if (name?.type !== 'structured_binding_declarator') return name ? [[name, whole]] : [];
  return childrenOf(name).map((part, index) => [part, () => file.facts.position(whole(), index)]);
}
