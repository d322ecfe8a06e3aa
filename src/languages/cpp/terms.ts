import { NONE } from '../../model/terms.js';
import type { Protocol, TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { isComparison, operation } from '../shared/operators.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { closureTerm } from '../shared/values.js';
import { identifierOf, qualifiersOf, spellingOf } from './declarators.js';
import { givenForms } from './forms.js';
import { declaratorOf, signatureOf } from './signatures.js';
import { sourceOf } from './source.js';
import { stateOf } from './state.js';
import { pathTerm, pointerTo, templateArguments, typeTerm } from './types.js';
import { CAST } from './words.js';

/** Macros that lead from a field to the struct around it, whose type is their second argument. */
const CONTAINER_MACRO = /^(?:container_of|CONTAINING_RECORD|\w*list\w*_entry|va_arg)$/;

const inner = (node: Node, file: Extraction): TermId => file.term(node.lastNamedChild);
const ofType = (node: Node, file: Extraction): TermId => typeTerm(node.childForFieldName('type'), file);
const builtin =
  (name: string) =>
  (_node: Node, file: Extraction): TermId =>
    file.facts.builtin(name);

export const terms: TermMakers = {
  identifier: (node, file) => platformTwin(node, file) ?? file.lookUp(node, sourceOf(file).isC ? 'value' : 'any'),
  qualified_identifier: (node, file) => pathTerm(node, 'any', file),
  template_function: (node, file) => pathTerm(node, 'any', file),
  this(node, file) {
    const owner = file.enclosing(
      node,
      ({ kind, type }) => kind === 'class' || kind === 'struct' || (kind === 'block' && type !== undefined),
    );
    return owner === NONE ? NONE : file.facts.self(owner);
  },
  field_expression(node, file) {
    const field = node.childForFieldName('field');
    if (!field) return NONE;
    if (qualifiersOf(field).length > 0) return pathTerm(field, 'value', file);
    const receiver = node.childForFieldName('argument');
    const isArrow = node.childForFieldName('operator')?.type === '->';
    return file.facts.member(
      isArrow ? through(file.term(receiver), 'pointee', file) : file.term(receiver),
      spellingOf(field, file),
      'value',
    );
  },
  call_expression(node, file) {
    const callee = calleeOf(node);
    if (callee?.type === 'primitive_type') return file.term(callee);
    const name = callee ? file.textOf(identifierOf(callee)) : '';
    if (CAST.test(name)) return templateArguments(callee!, file)[0] ?? NONE;
    const position = name === 'get' && /^std::get<(\d)>$/.exec(callee!.text)?.[1];
    if (position) return file.facts.position(file.term(node.lastChild?.firstNamedChild), Number(position));
    const type = CONTAINER_MACRO.test(name) ? childrenOf(node.childForFieldName('arguments'))[1] : undefined;
    return type ? file.facts.instance(pathTerm(type, 'type', file)) : callTerm(node, file);
  },
  new_expression: (node, file) => pointerTo(ofType(node, file), file),
  compound_literal_expression: ofType,
  cast_expression: ofType,
  lambda_expression(node, file) {
    const declarator = declaratorOf(node) ?? { node, isFunction: true, pointers: 0 };
    return closureTerm(node, signatureOf(node, declarator, file), file);
  },

  parenthesized_expression: inner,
  comma_expression: inner,
  update_expression: inner,
  parameter_pack_expansion: (node, file) => file.facts.term(['spread', file.term(node.firstNamedChild)]),
  assignment_expression: (node, file) => file.fieldTerm(node, 'left'),
  pointer_expression(node, file) {
    return file.text[node.startIndex] === '*' ? through(inner(node, file), 'pointee', file) : addressOf(node, file);
  },
  subscript_expression: (node, file) => through(file.term(node.firstNamedChild), 'indexed', file),
  unary_expression: (node, file) =>
    file.text[node.startIndex] === '!' ? file.facts.builtin('ǂbool') : inner(node, file),
  binary_expression(node, file) {
    const operator = node.childForFieldName('operator')?.type ?? '';
    if (isComparison(operator)) return file.facts.builtin('ǂbool');
    // Text that is added to something takes that thing's type.
    const isText = operator === '+' && node.firstChild?.type === 'string_literal';
    const left = file.fieldTerm(node, isText ? 'right' : 'left');
    if (sourceOf(file).isC) return left;
    const right = file.fieldTerm(node, 'right');
    const result = operation(left, `operator${operator}`, [right], file);
    const isArithmetic = /^[-+*/]$/.test(operator) && left !== NONE && right !== NONE;
    return isArithmetic
      ? file.facts.combine('first', [file.facts.term(['binary', operator, left, right]), result])
      : result;
  },
  conditional_expression(node, file) {
    const branches = [node.childForFieldName('consequence'), node.childForFieldName('alternative')];
    return file.facts.combine(
      'first',
      branches.map((branch) => (branch?.type === 'null' ? NONE : file.term(branch))),
    );
  },

  string_literal(node, file) {
    const text = file.textOf(node);
    return text.startsWith('L')
      ? pointerTo(file.facts.builtin('wchar_t'), file)
      : file.facts.literal('ǂtext', text.replace(/^\w*"|"$/g, ''));
  },
  raw_string_literal: builtin('ǂtext'),
  null: builtin('ǂnull'),
  concatenated_string: builtin('ǂtext'),
  char_literal: builtin('ǂchar'),
  true: builtin('ǂbool'),
  false: builtin('ǂbool'),
  sizeof_expression: builtin('ǂulong'),
  number_literal: (node, file) => numberType(file.textOf(node), file),
};

export function numberType(text: string, { facts }: Extraction): TermId {
  // The mask writes a raw string of several lines as a number.
  if (!/^[-+.\d]/.test(text)) return facts.builtin('ǂtext');
  if (/^[^x]*[.e]/i.test(text)) return facts.builtin(/f$/i.test(text) ? 'ǂfloat' : 'ǂdouble');
  if (/ll/i.test(text)) return facts.builtin(/u/i.test(text) ? 'ǂullong' : 'ǂllong');
  if (/l/i.test(text)) return facts.builtin(/u/i.test(text) ? 'ǂulong' : 'ǂlong');
  return facts.builtin(/u/i.test(text) ? 'ǂunsigned' : 'ǂint');
}

/** The function of a call, without parentheses and the `*` before a function pointer. */
export function calleeOf(call: Node): Node | null {
  let callee = call.childForFieldName('function');
  while (callee?.type === 'parenthesized_expression') {
    callee = callee.lastNamedChild;
    if (callee?.type === 'pointer_expression') callee = callee.lastNamedChild;
  }
  return callee;
}

export function argumentTerms(list: Node | null | undefined, file: Extraction): TermId[] {
  return childrenOf(list).map((argument) => pointerTo(file.term(argument), file, Number(argument.type === 'this')));
}

export function callTerm(call: Node, file: Extraction): TermId {
  const callee = calleeOf(call);
  const list = call.childForFieldName('arguments');
  const args = argumentTerms(list, file);
  if (sourceOf(file).isC) return file.facts.term(['call', file.term(callee), args]);
  const named = callee?.type === 'field_expression' ? callee.childForFieldName('field') : callee;
  const typeArgs = named ? templateArguments(named, file) : [];
  return file.facts.term(['call', file.term(callee), args, typeArgs, givenForms(callee, list, file)]);
}

export function constructionTerm(
  type: Node,
  list: Node | null | undefined,
  file: Extraction,
  args = argumentTerms(list, file),
): TermId {
  return file.facts.term([
    'new',
    pathTerm(type, 'type', file),
    args,
    templateArguments(type, file),
    givenForms(null, list, file),
  ]);
}

/** In `auto run = &function`, the variable holds that function, so that a call of it finds the function. */
function addressOf(node: Node, file: Extraction): TermId {
  const operand = inner(node, file);
  const isHeld = node.parent?.type === 'init_declarator' && file.facts.terms[operand]?.[0] === 'name';
  return isHeld ? operand : pointerTo(operand, file);
}

/** An operator that a class may define. On a plain pointer or array, it gives the type itself. */
export function through(value: TermId, protocol: Protocol, file: Extraction): TermId {
  if (file.dialect === 'c' || file.facts.terms[value]?.[0] === 'self') return value;
  return file.facts.combine('first', [file.facts.unwrap(value, protocol), value]);
}

/** Code for another platform means the function that the same branch defines, whatever twins that has. */
function platformTwin(name: Node, file: Extraction): TermId | undefined {
  const branch = sourceOf(file).inactiveBranchAt(name.startIndex);
  const spelling = file.textOf(name);
  if (!branch || file.localAt(spelling, name.startIndex) !== undefined) return undefined;
  const twins = (stateOf(file).inactiveFunctions.get(spelling) ?? []).filter((id) => {
    const { offset } = file.facts.declaration(id);
    return branch.start <= offset && offset < branch.end;
  });
  return twins.length > 0 ? file.facts.declared(...twins) : undefined;
}
