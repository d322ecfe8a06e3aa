import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { closureTerm, typedValue } from '../shared/values.js';
import { calleeTerm, callTerm, makesClosure, receiverOf } from './calls.js';
import { nameTerm } from './names.js';
import { narrowedPath } from './narrowing.js';
import { signatureOf } from './signatures.js';
import { classAround, classTerm, relativeScope } from './types.js';
import { entryTerm } from './values.js';
import { variableAt } from './variables.js';

type Maker = TermMakers[string];

const last: Maker = (node, file) => file.term(childrenOf(node).at(-1));
const closure: Maker = (node, file) => closureTerm(node, signatureOf(node, file), file);
const property: Maker = (node, file) => narrowedPath(node, file) ?? propertyTerm(node, file);
const call: Maker = (node, file) =>
  makesClosure(node) ? calleeTerm(node, file) : (narrowedPath(node, file) ?? callTerm(node, file));
const inclusion: Maker = (node, file) => file.facts.term(['call', file.facts.prelude('ǂrequire'), [last(node, file)]]);

const constant: Maker = (node, file) => {
  const name = file.textOf(node);
  if (name === '__CLASS__') return ownClass(node, file, (owner) => file.facts.declared(owner));
  return /^__[A-Z]+__$/.test(name) ? file.facts.prelude(name) : nameTerm(name, 'const', node.startIndex, file);
};

export const terms: TermMakers = {
  name: constant,
  qualified_name: constant,
  relative_name: constant,
  variable_name(node, file) {
    const held = variableAt(node, file);
    const isThis = held === NONE && file.textOf(node) === '$this';
    return isThis ? ownClass(node, file, (owner) => file.facts.self(owner)) : held;
  },
  member_access_expression: property,
  nullsafe_member_access_expression: property,
  scoped_property_access_expression: property,
  class_constant_access_expression(node, file) {
    const name = node.lastChild!;
    // The name of a class stands for the class, as it does after `new` and before `::`.
    if (/^class$/i.test(file.textOf(name))) return classTerm(node.firstChild, file);
    return name.type === 'name' ? file.facts.member(receiverOf(node, file), file.textOf(name), 'data') : NONE;
  },
  subscript_expression(node, file) {
    const [array, key] = childrenOf(node);
    return narrowedPath(node, file) ?? entryTerm(file.term(array), key, file);
  },

  function_call_expression: call,
  member_call_expression: call,
  nullsafe_member_call_expression: call,
  scoped_call_expression: call,
  attribute: (node, file) => callTerm(node, file),
  object_creation_expression(node, file) {
    const { facts } = file;
    const made = node.firstNamedChild;
    const body = made?.childForFieldName('body');
    if (body && made?.type === 'anonymous_class') return facts.instance(facts.declared(file.ownerAt(body)));
    if (!made || relativeScope(made, file) !== 'static') return callTerm(node, file);
    return ownClass(node, file, (owner) => typedValue(facts.term(['receiver', owner]), callTerm(node, file), file));
  },
  argument(node, file) {
    const name = node.childForFieldName('name');
    return name ? file.facts.term(['keyword', file.textOf(name), last(node, file)]) : last(node, file);
  },
  variadic_unpacking: (node, file) => file.facts.term(['spread', last(node, file)]),
  anonymous_function: closure,
  arrow_function: closure,
  include_expression: inclusion,
  include_once_expression: inclusion,
  require_expression: inclusion,
  require_once_expression: inclusion,

  parenthesized_expression: last,
  clone_expression: last,
  error_suppression_expression: last,
  assignment_expression: last,
  reference_assignment_expression: last,
  by_ref: last,
  augmented_assignment_expression: (node, file) =>
    node.childForFieldName('operator')?.type === '??=' ? anyOf([node.firstChild, node.lastChild], file) : NONE,
  binary_expression(node, file) {
    const operator = node.childForFieldName('operator')?.type;
    if (operator === '.') return file.facts.term(['concat', [file.term(node.firstChild), last(node, file)]]);
    return operator === '??' ? anyOf([node.firstChild, node.lastChild], file) : NONE;
  },
  conditional_expression: (node, file) =>
    anyOf([node.childForFieldName('body') ?? node.firstChild, node.lastChild], file),
  match_expression: (node, file) =>
    anyOf(
      childrenOf(node.childForFieldName('body')).map((arm) => arm.lastChild),
      file,
    ),
};

/** The identifier of a property that is accessed, unless its name is computed. */
export function propertyName(access: Node): Node | undefined {
  const written = access.childForFieldName('name');
  const name = access.type === 'scoped_property_access_expression' ? written?.lastChild : written;
  return name?.type === 'name' ? name : undefined;
}

/** The property itself, whatever a test has shown of its value. */
export function propertyTerm(access: Node, file: Extraction): TermId {
  const name = propertyName(access);
  return name ? file.facts.member(receiverOf(access, file), file.textOf(name), 'data') : NONE;
}

function ownClass(node: Node, file: Extraction, termOf: (owner: number) => TermId): TermId {
  const owner = classAround(file.ownerAt(node), file);
  return owner === NONE ? NONE : termOf(owner);
}

function anyOf(outcomes: readonly (Node | null)[], file: Extraction): TermId {
  return file.facts.combine(
    'union',
    outcomes.map((outcome) => file.term(outcome)),
  );
}
