import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { isComparison, operation } from '../shared/operators.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { closureTerm } from '../shared/values.js';
import { nameTerm } from './block-items.js';
import { argumentsOf, callValue, macroValue } from './calls.js';
import { ownType, pathTerm } from './paths.js';

/** How many branches of an `if` or `match` are asked for its type. */
const BRANCHES_TRIED = 4;

const OPERATOR_METHODS: Readonly<Record<string, string>> = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'div',
  '|': 'bitor',
  '&': 'bitand',
};

const inner = (node: Node, file: Extraction): TermId => file.term(childrenOf(node).at(-1));
const text = (node: Node, file: Extraction): TermId =>
  file.facts.literal('str', file.textOf(node).replace(/^\w*#*"|"#*$/g, ''));

export const terms: TermMakers = {
  identifier(node, file) {
    const name = file.textOf(node);
    if (name === 'Self') return pathTerm(node, file, 'value');
    return file.localAt(name, node.startIndex) ?? nameTerm(name, node.startIndex, 'value', file);
  },
  self: (node, file) => file.localAt('self', node.startIndex) ?? ownType(node.startIndex, file),
  scoped_identifier: (node, file) => pathTerm(node, file, 'value'),
  generic_function: (node, file) => file.fieldTerm(node, 'function'),
  field_expression(node, file) {
    const field = node.childForFieldName('field');
    if (!field) return NONE;
    const owner = file.fieldTerm(node, 'value');
    const meaning = node.field === 'function' ? 'onValue' : 'data';
    if (field.type !== 'integer_literal') return file.facts.member(owner, file.textOf(field), meaning);
    return tupleField(owner, Number(file.textOf(field)), file);
  },
  call_expression: callValue,
  // The mask leaves a macro call as it is where the arguments are no expressions.
  macro_invocation: (node, file) => macroValue(node.childForFieldName('macro'), [NONE], file),
  struct_expression(node, file) {
    const name = node.childForFieldName('name');
    const variant = name && /^(?:.*::)?[A-Z]\w*::\w+$/.test(file.textOf(name));
    if (variant) return pathTerm(name, file, 'value');
    if (!name || /^Self$|</.test(name.text)) return file.term(name);
    const fields = childrenOf(node.childForFieldName('body')).flatMap((field) => fieldArgument(field, file));
    return file.facts.term(['new', pathTerm(name, file, 'type'), fields]);
  },
  closure_expression(node, file) {
    const parameters = childrenOf(node.childForFieldName('parameters')).map((parameter) => ({
      type: parameter.type === 'parameter' ? file.fieldTerm(parameter, 'type') : NONE,
    }));
    const returns = file.term(node.childForFieldName('return_type') ?? node.childForFieldName('body'));
    return closureTerm(node, { parameters, returns }, file);
  },

  parenthesized_expression: inner,
  reference_expression: (node, file) => file.fieldTerm(node, 'value'),
  unary_expression(node, file) {
    const operand = inner(node, file);
    const operator = file.text[node.startIndex];
    if (operator !== '*') return operation(operand, operator === '-' ? 'neg' : 'not', [], file);
    return file.facts.combine('first', [file.facts.unwrap(operand, 'pointee'), operand]);
  },
  try_expression: (node, file) => file.facts.unwrap(inner(node, file), 'unwrapped'),
  await_expression: (node, file) => file.facts.unwrap(inner(node, file), 'awaited'),
  type_cast_expression: (node, file) => file.fieldTerm(node, 'type'),
  index_expression(node, file) {
    const [container, index] = childrenOf(node);
    return index?.type === 'range_expression'
      ? file.term(container)
      : file.facts.unwrap(file.term(container), 'indexed');
  },
  binary_expression(node, file) {
    const operator = node.childForFieldName('operator')?.type ?? '';
    if (isComparison(operator)) return file.facts.builtin('bool');
    return operation(file.fieldTerm(node, 'left'), OPERATOR_METHODS[operator], [file.fieldTerm(node, 'right')], file);
  },
  range_expression(node, file) {
    const [hasStart, hasEnd] = [node.firstChild?.isNamed, node.lastChild?.isNamed];
    const type = hasStart ? (hasEnd ? 'Range' : 'RangeFrom') : hasEnd ? 'RangeTo' : 'RangeFull';
    const isInclusive = node.children.some((child) => child.type === '..=');
    return file.facts.builtin(isInclusive ? `${type}Inclusive` : type, [inner(node, file)]);
  },
  tuple_expression: (node, file) => file.facts.term(['tuple', argumentsOf(node).map((item) => file.term(item))]),
  array_expression: (node, file) => file.facts.builtin('Slice', [file.term(argumentsOf(node)[0])]),

  block(node, file) {
    const last = childrenOf(node).at(-1);
    if (last?.type !== 'expression_statement') return file.term(last);
    return file.text[last.endIndex - 1] === ';' ? NONE : inner(last, file);
  },
  loop_expression(node, file) {
    const values = node.descendantsOfType('break_expression').map((exit) => inner(exit, file));
    return file.facts.combine('first', values);
  },
  unsafe_block: inner,
  const_block: inner,
  else_clause: inner,
  async_block: (node, file) => file.facts.builtin('Future', [file.term(childOfType(node, 'block'))]),
  if_expression(node, file) {
    return file.facts.combine('first', [file.fieldTerm(node, 'consequence'), file.fieldTerm(node, 'alternative')]);
  },
  match_expression(node, file) {
    const arms = childrenOf(node.childForFieldName('body')).slice(0, BRANCHES_TRIED);
    const values = arms.map((arm) => arm.childForFieldName('value')).filter((value) => value?.text !== 'None');
    return file.facts.combine(
      'first',
      values.map((value) => file.term(value)),
    );
  },

  string_literal: text,
  raw_string_literal: text,
  char_literal: (_node, file) => file.facts.builtin('char'),
  boolean_literal: (_node, file) => file.facts.builtin('bool'),
  float_literal: (_node, file) => file.facts.builtin('f64'),
  integer_literal: (node, file) => file.facts.builtin(/[iu](?:\d+|size)$/.exec(file.textOf(node))?.[0] ?? 'ǂInteger'),
};

function fieldArgument(initializer: Node, file: Extraction): TermId[] {
  if (initializer.type !== 'field_initializer' && initializer.type !== 'shorthand_field_initializer') return [];
  const value = initializer.lastNamedChild;
  const name = initializer.childForFieldName('field') ?? value;
  return name ? [file.facts.term(['keyword', name.text, file.term(value)])] : [];
}

/** `value.0`, of a tuple struct or a tuple. */
function tupleField(owner: TermId, index: number, file: Extraction): TermId {
  if (owner === NONE) return NONE;
  return file.facts.combine('first', [file.facts.member(owner, String(index)), file.facts.position(owner, index)]);
}
