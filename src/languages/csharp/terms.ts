import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { firstKnown, lambdaTerm, resultOf } from '../shared/lambdas.js';
import { ownInstance } from '../shared/members.js';
import { isComparison } from '../shared/operators.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { contentOf, typedValue } from '../shared/values.js';
import { callTerm, FUNCTIONS, isCollection, isNameOf } from './calls.js';
import { arrayOf, INDEX_GETTER, lastName, tupleOf, typeTerm, withTypeArguments, writtenType } from './names.js';
import { parametersIn, signatureOf } from './signatures.js';
import { interpolated, withItems } from './values.js';

type Maker = TermMakers[string];

const INTEGER_SUFFIXES: Readonly<Record<string, string>> = { l: 'Int64', u: 'UInt32', ul: 'UInt64', lu: 'UInt64' };
const FRACTION_SUFFIXES: Readonly<Record<string, string>> = { f: 'Single', m: 'Decimal' };

const ofType =
  (name: string): Maker =>
  (_node, file) =>
    file.facts.builtin(name);
const named: Maker = (node, file) => withTypeArguments(node, 'any', file);
const called: Maker = (node, file) => callTerm(node, file);
const operand: Maker = (node, file) => file.term(node.firstChild);
const parenthesized: Maker = (node, file) => file.term(childrenOf(node)[0] ?? node.children[1]);

export const terms: TermMakers = {
  integer_literal(node, file) {
    if (isCollection(node, file)) return collection(file);
    const suffix = /[ul]*$/.exec(file.textOf(node).toLowerCase())![0];
    return file.facts.literal(INTEGER_SUFFIXES[suffix] ?? 'Int32');
  },
  real_literal: (node, file) =>
    file.facts.builtin(FRACTION_SUFFIXES[file.textOf(node).at(-1)!.toLowerCase()] ?? 'Double'),
  boolean_literal: ofType('Boolean'),
  null_literal: ofType('__Null'),
  character_literal: ofType('Char'),
  string_literal: (node, file) => file.facts.literal('String', contentOf(node, file)),
  verbatim_string_literal: (node, file) => file.facts.literal('String', file.textOf(node).slice(2, -1)),
  raw_string_literal: ofType('String'),
  interpolated_string_expression: interpolated,
  typeof_expression: (node, file) => typedValue(file.facts.builtin('Type'), writtenType(node, file), file),
  sizeof_expression: ofType('Int32'),
  is_expression: ofType('Boolean'),
  is_pattern_expression: ofType('Boolean'),

  identifier: (node, file) => file.lookUp(node),
  generic_name: named,
  qualified_name: named,
  alias_qualified_name: named,
  member_access_expression: named,
  predefined_type: (node, file) => file.facts.term(['typeOf', typeTerm(node, file)]),
  this: (node, file) => ownInstance('self', node, file),
  base: (node, file) => ownInstance('super', node, file),
  conditional_access_expression: (node, file) => (lastName(node) ? named(node, file) : elementAccess(node, file)),
  element_access_expression: elementAccess,

  invocation_expression(node, file) {
    if (isNameOf(node, file)) return file.facts.literal('String', /(\w*)\W*$/.exec(file.textOf(node))![1]);
    return lastName(node.firstChild)?.text === 'ToString' ? file.facts.builtin('String') : callTerm(node, file);
  },
  object_creation_expression: called,
  implicit_object_creation_expression: called,
  array_creation_expression: (node, file) =>
    withItems(writtenType(node, file), childOfType(node, 'initializer_expression'), file),
  implicit_array_creation_expression: (node, file) =>
    withItems(arrayOf(firstKnown(childrenOf(node.lastNamedChild).slice(0, 3), file), file), node.lastNamedChild, file),
  anonymous_object_creation_expression(node, file) {
    const values = childrenOf(node).filter((child) => child.nextSibling?.type !== '=');
    const names = values.map((value) =>
      lastName(value.previousSibling?.type === '=' ? value.previousNamedSibling : value),
    );
    return file.facts.term([
      'object',
      names.map((name) => (name ? file.textOf(name) : '_')),
      values.map((value) => file.term(value)),
    ]);
  },
  tuple_expression(node, file) {
    if (isCollection(node, file)) return withItems(collection(file), node, file);
    const elements = childrenOf(node);
    return tupleOf(
      elements,
      elements.map((element) => file.term(element.lastChild)),
      file,
    );
  },
  lambda_expression: lambda,
  anonymous_method_expression: lambda,
  query_expression(node, file) {
    const selected = node.lastNamedChild?.type === 'select_clause' ? node.lastNamedChild.lastChild : null;
    return file.facts.builtin('IEnumerable', [file.term(selected)]);
  },

  parenthesized_expression: (node, file) =>
    isCollection(node, file) ? withItems(collection(file), node, file) : parenthesized(node, file),
  checked_expression: parenthesized,
  ref_expression: parenthesized,
  postfix_unary_expression: operand,
  with_expression: operand,
  assignment_expression: operand,
  cast_expression: writtenType,
  default_expression: writtenType,
  declaration_expression: writtenType,
  as_expression: (node, file) => typeTerm(node.childForFieldName('right'), file),
  await_expression: (node, file) => file.facts.unwrap(file.term(node.lastChild), 'awaited'),
  prefix_unary_expression: (node, file) =>
    file.text[node.startIndex] === '!' ? file.facts.builtin('Boolean') : file.term(node.lastChild),
  binary_expression(node, file) {
    const [left, right] = [node.childForFieldName('left'), node.childForFieldName('right')];
    const operator = node.childForFieldName('operator')?.type ?? '';
    const result = file.facts.term(['binary', operator, file.term(left), file.term(right)]);
    if (operator === '??') return file.facts.combine('first', [result, file.term(right), file.term(left)]);
    if (isComparison(operator) || file.term(left) === NONE) return result;
    const own = file.facts.member(file.term(left), `operator ${operator}`);
    return file.facts.combine('first', [file.facts.term(['call', own, [file.term(left), file.term(right)]]), result]);
  },
  conditional_expression: (node, file) =>
    firstKnown([node.childForFieldName('consequence'), node.childForFieldName('alternative')], file),
  switch_expression(node, file) {
    const arms = childrenOf(node).filter((child) => child.type === 'switch_expression_arm');
    return firstKnown(
      arms.map((arm) => arm.lastChild),
      file,
    );
  },
};

/** A collection expression has no type of its own, and fits any of these. */
function collection(file: Extraction): TermId {
  const types = ['__Array', 'List', 'HashSet', 'ImmutableArray', 'ReadOnlySpan'].map((name) =>
    file.facts.builtin(name),
  );
  return file.facts.combine('intersection', types);
}

/** A range takes a slice, which has the type of the whole. */
function elementAccess(node: Node, file: Extraction): TermId {
  const whole = file.term(node.firstChild);
  const isSlice = childOfType(node.lastChild?.firstNamedChild, 'range_expression') !== undefined;
  if (isSlice || whole === NONE) return whole;
  const args = childrenOf(node.lastChild).map((argument) => file.term(argument.lastChild));
  const item = file.facts.term(['call', file.facts.member(whole, INDEX_GETTER), args]);
  return file.facts.combine('first', [item, file.facts.unwrap(whole, 'indexed')]);
}

function lambda(node: Node, file: Extraction): TermId {
  const { parameters } = signatureOf(parametersIn(node, file), NONE, file);
  const isAsync = file.text.startsWith('async', node.startIndex) && node.firstChild?.type === 'modifier';
  const result = resultOf(node.lastChild, FUNCTIONS, file);
  const taskArguments = result === undefined ? [] : [result];
  const returns = isAsync ? file.facts.builtin('__Async', taskArguments) : (result ?? file.facts.builtin('Void'));
  return lambdaTerm(node, parameters, returns, file);
}
