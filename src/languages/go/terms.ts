import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { contentOf, closureTerm, typedValue } from '../shared/values.js';
import { signatureOf } from './signatures.js';
import { literalValue } from './values.js';

const inner = (node: Node, file: Extraction): TermId => file.term(childrenOf(node)[0]);
const ofType = (node: Node, file: Extraction): TermId => file.fieldTerm(node, 'type');
const slice = (node: Node, file: Extraction): TermId => file.facts.builtin('ǂslice', [file.fieldTerm(node, 'element')]);
const text = (node: Node, file: Extraction): TermId => file.facts.literal('string', contentOf(node, file));

/** Pointers make no difference to which member a name means, so `*` and `&` are passed over. */
export const terms: TermMakers = {
  type_identifier: (node, file) => file.facts.instance(file.lookUp(node, 'type')),
  qualified_type: (node, file) => file.facts.instance(namedType(node, file)),
  generic_type: (node, file) => file.facts.instance(namedType(node, file), typeArgumentsOf(node, file)),
  pointer_type: inner,
  parenthesized_type: inner,
  type_elem: inner,
  type_constraint: inner,
  negated_type: inner,
  slice_type: slice,
  array_type: slice,
  implicit_length_array_type: slice,
  map_type: (node, file) => file.facts.builtin('ǂmap', [file.fieldTerm(node, 'key'), file.fieldTerm(node, 'value')]),
  channel_type: (node, file) => file.facts.builtin('ǂchan', [file.fieldTerm(node, 'value')]),
  function_type: (node, file) => file.facts.term(['function', signatureOf(node, file)]),
  struct_type: anonymousStruct,
  interface_type(node, file) {
    const embedded = childrenOf(node).filter(
      (element) => element.type === 'type_elem' && element.children.length === 1,
    );
    const parts = embedded.map((element) => file.term(element));
    return parts.length > 0 ? file.facts.combine('intersection', parts) : file.facts.builtin('any');
  },

  identifier: (node, file) => file.lookUp(node),
  selector_expression(node, file) {
    const field = node.childForFieldName('field');
    return field ? file.facts.member(file.fieldTerm(node, 'operand'), file.textOf(field)) : NONE;
  },
  call_expression: call,
  func_literal(node, file) {
    return closureTerm(node, signatureOf(node, file), file);
  },
  composite_literal(node, file) {
    const value = literalValue(node.childForFieldName('body'), node.childForFieldName('type'), file);
    return typedValue(ofType(node, file), value, file);
  },
  literal_value: typeOfLiteralBody,
  type_assertion_expression: ofType,
  type_conversion_expression(node, file) {
    const type = node.childForFieldName('type');
    // The grammar cannot tell `f[T](x)` from a conversion. Calling a type gives an instance too.
    if (type?.type !== 'generic_type') return file.term(type);
    return file.facts.term([
      'call',
      namedType(type, file),
      [file.fieldTerm(node, 'operand')],
      typeArgumentsOf(type, file),
    ]);
  },
  type_instantiation_expression: (node, file) => namedType(node, file),
  parenthesized_expression: inner,
  variadic_argument: (node, file) => file.facts.term(['spread', inner(node, file)]),
  unary_expression(node, file) {
    const operand = file.fieldTerm(node, 'operand');
    return file.text.startsWith('<-', node.startIndex) ? file.facts.unwrap(operand, 'element') : operand;
  },
  binary_expression(node, file) {
    const [left, right] = [file.fieldTerm(node, 'left'), file.fieldTerm(node, 'right')];
    const sum = node.children.some(({ type }) => type === '+') ? file.facts.term(['binary', '+', left, right]) : NONE;
    return typedValue(file.facts.combine('first', [left, right]), sum, file);
  },
  index_expression: (node, file) => file.facts.unwrap(file.fieldTerm(node, 'operand'), 'indexed'),
  slice_expression: (node, file) => file.fieldTerm(node, 'operand'),
  interpreted_string_literal: text,
  raw_string_literal: text,
};

/** What the name at `index`, one of `count` on the left of an assignment, receives. */
export function assignedValue(right: Node | null, index: number, count: number, file: Extraction): TermId {
  const values = right?.type === 'expression_list' ? childrenOf(right) : [right];
  if (values.length === count) return file.term(values[index]);
  if (values[0]?.type.startsWith('call') || values[0]?.type === 'type_conversion_expression') {
    return file.facts.position(file.term(values[0]), index);
  }
  // The second value of an assertion, an index or a receive says whether it worked.
  return index === 0 ? file.term(values[0]) : file.facts.builtin('bool');
}

/** The identifier that names a type, under any pointer, package and type arguments. */
export function typeNameIn(type: Node | null | undefined): Node | undefined {
  switch (type?.type) {
    case 'type_identifier':
      return type;
    case 'qualified_type':
      return type.childForFieldName('name') ?? undefined;
    case 'generic_type':
    case 'pointer_type':
    case 'parenthesized_type':
      return typeNameIn(type.firstNamedChild);
    default:
      return undefined;
  }
}

/** The term of a type's name itself, as opposed to a value of the type. */
export function namedType(type: Node | null, file: Extraction): TermId {
  if (!type) return NONE;
  if (type.type === 'type_identifier') return file.lookUp(type);
  if (type.type !== 'qualified_type') return namedType(type.childForFieldName('type'), file);
  const [owner, name] = [type.childForFieldName('package'), type.childForFieldName('name')];
  return owner && name ? file.facts.member(file.lookUp(owner), file.textOf(name)) : NONE;
}

/** The function of a call. In `f[T](…)` and `fs[i](…)` it is told from the brackets only by the resolver. */
export function calleeOf(node: Node): Node | null {
  let callee = node.childForFieldName('function');
  while (callee?.type === 'parenthesized_expression') callee = callee.firstNamedChild;
  return callee;
}

function typeArgumentsOf(node: Node, file: Extraction): TermId[] {
  return childrenOf(node.childForFieldName('type_arguments')).map((argument) => file.term(argument));
}

function call(node: Node, file: Extraction): TermId {
  const callee = calleeOf(node);
  const args = childrenOf(node.childForFieldName('arguments')).map((argument) => file.term(argument));
  if (callee?.type === 'identifier' && /^(make|new)$/.test(file.textOf(callee))) {
    const first = args[0] ?? NONE;
    const isBareName = first !== NONE && file.facts.terms[first]![0] !== 'instance';
    return isBareName ? file.facts.instance(first) : first;
  }
  if (callee?.type === 'index_expression') {
    const typeArgument = file.facts.instance(file.fieldTerm(callee, 'index'));
    const target = file.facts.combine('first', [file.term(callee), file.fieldTerm(callee, 'operand')]);
    return file.facts.term(['call', target, args, [typeArgument]]);
  }
  const typeArgs = typeArgumentsOf(node, file);
  return file.facts.term(
    typeArgs.length > 0 ? ['call', file.term(callee), args, typeArgs] : ['call', file.term(callee), args],
  );
}

/** The type of `{…}`, which inside a slice or map literal is left to the outer type. */
function typeOfLiteralBody(body: Node, file: Extraction): TermId {
  let outer = body.parent;
  if (outer?.type === 'composite_literal') return file.term(outer);
  while (outer && outer.type !== 'literal_value') outer = outer.parent;
  return file.facts.unwrap(file.term(outer), 'element');
}

function anonymousStruct(struct: Node, file: Extraction): TermId {
  const names: string[] = [];
  const types: TermId[] = [];
  const embedded: TermId[] = [];
  for (const field of childrenOf(childOfType(struct, 'field_declaration_list'))) {
    const type = file.fieldTerm(field, 'type');
    const fieldNames = field.childrenForFieldName('name');
    if (fieldNames.length === 0) embedded.push(type);
    for (const name of fieldNames) {
      names.push(file.textOf(name));
      types.push(type);
    }
  }
  return file.facts.combine('intersection', [file.facts.term(['object', names, types]), ...embedded]);
}
