import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { BOXES } from '../shared/jvm/types.js';
import { firstKnown, inferredParameter, lambdaTerm, resultOf } from '../shared/lambdas.js';
import { construction, ownInstance } from '../shared/members.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { contentOf, typedValue } from '../shared/values.js';
import { callTerm, FUNCTIONS, targetTyping } from './calls.js';
import { parametersIn, signatureOf } from './signatures.js';
import { arrayOf, withDimensions } from './types.js';

type Maker = TermMakers[string];

/** In `List::stream` and `Map.Entry::getValue`, only the receiver says what the container holds. */
const CONTAINER = /^(?:Collection|List|Set|Map|(?:Map\.)?Entry|Optional|Supplier|\w*Future)$/;

const inner: Maker = (node, file) => file.term(childrenOf(node)[0]);
const ofType =
  (name: string): Maker =>
  (_node, file) =>
    file.facts.builtin(name);
const integer: Maker = (node, file) => file.facts.builtin(/l$/i.test(file.textOf(node)) ? '$long' : '$int');
const fraction: Maker = (node, file) => file.facts.builtin(/f$/i.test(file.textOf(node)) ? '$float' : '$double');

export const terms: TermMakers = {
  decimal_integer_literal: (node, file) =>
    /l$/i.test(file.textOf(node)) ? integer(node, file) : file.facts.literal('$int', file.textOf(node)),
  hex_integer_literal: integer,
  octal_integer_literal: integer,
  binary_integer_literal: integer,
  decimal_floating_point_literal: fraction,
  hex_floating_point_literal: fraction,
  true: (_node, file) => file.facts.literal('$boolean', 'true'),
  false: (_node, file) => file.facts.literal('$boolean', 'false'),
  null_literal: ofType('$null'),
  character_literal: ofType('$char'),
  string_literal: (node, file) => file.facts.literal('String', contentOf(node, file)),
  class_literal(node, file) {
    const box = BOXES[`$${file.textOf(node.firstChild!)}`];
    return file.facts.builtin('Class', [box ? file.facts.builtin(box) : inner(node, file)]);
  },

  identifier: (node, file) => file.lookUp(node, 'data'),
  this: (node, file) => ownInstance('self', node, file),
  super: (node, file) => ownInstance('super', node, file),
  field_access(node, file) {
    const [owner, field] = [node.childForFieldName('object'), node.childForFieldName('field')];
    if (!owner || !field) return NONE;
    if (field.type !== 'this') return file.facts.member(file.term(owner), file.textOf(field), 'data');
    const outer = file.enclosing(node, ({ name, kind }) => name === file.textOf(owner) && kind !== 'constructor');
    return outer === NONE ? file.facts.instance(file.term(owner)) : file.facts.self(outer);
  },
  array_access: (node, file) => file.facts.unwrap(file.fieldTerm(node, 'array'), 'indexed'),

  method_invocation: (node, file) => callTerm(node, file),
  object_creation_expression(node, file) {
    const body = node.lastNamedChild;
    const isAnonymous = body?.type === 'class_body' && file.ownerAt(body) !== file.ownerAt(node);
    return isAnonymous ? file.facts.instance(file.facts.declared(file.ownerAt(body))) : callTerm(node, file);
  },
  array_creation_expression(node, file) {
    const addDimensions = (type: TermId, brackets: Node): TermId =>
      brackets.type === 'dimensions' ? withDimensions(type, brackets, file) : arrayOf(type, file);
    const type = node.childrenForFieldName('dimensions').reduce(addDimensions, file.fieldTerm(node, 'type'));
    return typedValue(type, file.fieldTerm(node, 'value'), file);
  },
  lambda_expression(node, file) {
    const { parameters } = signatureOf(parametersIn(node), NONE, file);
    const returns = resultOf(node.lastChild, FUNCTIONS, file) ?? file.facts.builtin('$void');
    return lambdaTerm(node, parameters, returns, file);
  },
  method_reference(node, file) {
    // On a value, it takes what the method takes. On a type, it may take the receiver too.
    const owner = file.textOf(node.firstChild!);
    if (owner === 'this' || owner === 'super' || file.localAt(owner, node.startIndex) !== undefined) {
      return file.facts.member(file.term(node.firstChild), file.textOf(node.lastChild!), 'value');
    }
    const parameters = [{ type: NONE, variadic: true as const }];
    const receiver = CONTAINER.test(owner) ? inferredParameter(node, 0, targetTyping, file) : NONE;
    const method = receiver === NONE ? NONE : file.facts.member(receiver, file.textOf(node.lastChild!), 'value');
    const onReceiver = method === NONE ? NONE : file.facts.term(['call', method, []]);
    const returns = file.facts.combine('first', [onReceiver, referencedCall(node, NONE, file)]);
    return file.facts.term(['function', { parameters, returns }]);
  },

  parenthesized_expression: inner,
  update_expression: inner,
  assignment_expression: (node, file) => file.fieldTerm(node, 'left'),
  instanceof_expression: ofType('$boolean'),
  cast_expression(node, file) {
    return file.facts.combine(
      'intersection',
      node.childrenForFieldName('type').map((type) => file.term(type)),
    );
  },
  unary_expression(node, file) {
    if (file.text[node.startIndex] === '!') return file.facts.builtin('$boolean');
    return file.facts.term(['binary', '-', file.facts.builtin('$int'), file.fieldTerm(node, 'operand')]);
  },
  binary_expression(node, file) {
    const operator = node.childForFieldName('operator')?.type ?? '';
    return file.facts.term(['binary', operator, file.fieldTerm(node, 'left'), file.fieldTerm(node, 'right')]);
  },
  ternary_expression: (node, file) =>
    firstKnown([node.childForFieldName('consequence'), node.childForFieldName('alternative')], file),
  switch_expression(node, file) {
    const arms = childrenOf(node.childForFieldName('body')).map((rule) => rule.lastNamedChild);
    const results = arms.map((arm) => (arm?.type === 'block' ? arm.lastNamedChild : arm));
    return firstKnown(
      results.map((result) =>
        /^(expression|yield)_statement$/.test(result?.type ?? '') ? result!.firstNamedChild : null,
      ),
      file,
    );
  },
};

/** The call that `Type::method`, `value::method` or `Type::new` stands for. It gets the parameters of the type `wanted`. */
export function referencedCall(reference: Node, wanted: TermId, file: Extraction): TermId {
  const [owner, name] = [reference.firstNamedChild, reference.lastChild];
  const args = [file.facts.term(['spread', wanted])];
  if (name?.type === 'identifier') {
    return file.facts.term(['call', file.facts.member(file.term(owner), file.textOf(name), 'value'), args]);
  }
  return construction(
    owner?.type.endsWith('_type') ? file.term(owner) : file.facts.instance(file.term(owner)),
    args,
    file,
  );
}
