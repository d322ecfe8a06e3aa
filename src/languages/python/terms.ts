import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { MOST_ELEMENTS } from '../shared/facts-builder.js';
import { operation } from '../shared/operators.js';
import { anyOf } from '../shared/outcomes.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { closureTerm } from '../shared/values.js';
import { annotationOf } from './annotations.js';
import { stringContent } from './definitions.js';
import { writtenParameters } from './parameters.js';
import { keyName } from './records.js';
import { bodyOwnerOf, nameTerm, stateOf } from './state.js';
import { annotatedTerm, argumentTerm, pairsOf, percentFormatted } from './written-values.js';

/** What Python puts before a private name such as `__load`, and outsiders must write: `_Store__load`. */
const MANGLING = /^_[A-Z][A-Za-z\d]*(?=__\w*[^_]$)/;

const inner = (node: Node, file: Extraction): TermId => file.term(childrenOf(node)[0]);
const itemsOf = (node: Node, file: Extraction): TermId[] =>
  childrenOf(node)
    .filter((item, index) => index < MOST_ELEMENTS || item.type === 'call')
    .map((item) => file.term(item));
const tuple = (node: Node, file: Extraction): TermId => file.facts.term(['tuple', itemsOf(node, file)]);
const builtin =
  (name: string) =>
  (_node: Node, file: Extraction): TermId =>
    file.facts.builtin(name);
const comprehension =
  (name: string) =>
  (node: Node, file: Extraction): TermId =>
    file.facts.builtin(name, [file.fieldTerm(node, 'body')]);

export const terms: TermMakers = {
  identifier: (node, file) => nameTerm(node.text, node, file),
  attribute(node, file) {
    const name = node.childForFieldName('attribute');
    const object = receiverOf(unstarred(node.childForFieldName('object')), file);
    if (!name) return NONE;
    return file.textOf(name) === '__class__'
      ? file.facts.term(['typeOf', object])
      : file.facts.member(object, file.textOf(name).replace(MANGLING, ''));
  },
  dotted_name: (node, file) => pathUpTo(node.lastNamedChild!, file),
  call,
  keyword_argument: (node, file) =>
    file.facts.term([
      'keyword',
      file.textOf(node.firstNamedChild!),
      argumentTerm(node.childForFieldName('value'), file),
    ]),
  list_splat: (node, file) => file.facts.term(['spread', inner(node, file)]),
  dictionary_splat: (_node, file) => file.facts.term(['spread', NONE]),
  subscript(node, file) {
    const annotated = annotatedTerm(node, file);
    if (annotated !== undefined) return annotated;
    const value = file.fieldTerm(node, 'value');
    const index = node.childForFieldName('subscript');
    if (index?.type === 'slice') return value;
    const item = file.facts.unwrap(value, 'indexed');
    if (index?.type === 'string') {
      const isNamed = node.firstChild?.type === 'identifier';
      const lookUp = isNamed
        ? file.facts.term(['call', file.facts.member(value, '__getitem__'), [file.term(index)]])
        : NONE;
      return file.facts.combine('first', [lookUp, item, file.facts.member(value, keyName(stringContent(index, file)))]);
    }
    return index?.type === 'integer'
      ? file.facts.combine('first', [item, file.facts.position(value, Number(file.textOf(index)))])
      : item;
  },
  await: (node, file) => file.facts.unwrap(inner(node, file), 'awaited'),
  parenthesized_expression: inner,
  named_expression: (node, file) => file.fieldTerm(node, 'value'),
  assignment: (node, file) => file.fieldTerm(node, 'right'),
  conditional_expression(node, file) {
    const [consequence, , alternative] = childrenOf(node);
    return anyOf([file.term(consequence), file.term(alternative)], file);
  },
  boolean_operator(node, file) {
    const [left, right] = [file.fieldTerm(node, 'left'), file.fieldTerm(node, 'right')];
    return node.childForFieldName('operator')?.type === 'or' ? anyOf([left, right], file) : right;
  },
  binary_operator: binaryOperation,
  unary_operator(node, file) {
    return operation(
      file.fieldTerm(node, 'argument'),
      node.firstChild?.type === '~' ? '__invert__' : '__neg__',
      [],
      file,
    );
  },
  lambda(node, file) {
    const parameters = writtenParameters(node).map(() => ({ type: NONE }));
    return closureTerm(node, { parameters, returns: file.fieldTerm(node, 'body') }, file);
  },
  string,
  concatenated_string: (node, file) => file.facts.term(['concat', itemsOf(node, file)]),
  integer: (node, file) =>
    node.endIndex - node.startIndex <= 2 ? file.facts.literal('int', file.textOf(node)) : file.facts.builtin('int'),
  float: builtin('float'),
  true: (_node, file) => file.facts.literal('bool', 'True'),
  false: (_node, file) => file.facts.literal('bool', 'False'),
  comparison_operator: builtin('bool'),
  not_operator: builtin('bool'),
  list: (node, file) => file.facts.term(['array', itemsOf(node, file)]),
  tuple,
  expression_list: tuple,
  set: (node, file) => file.facts.builtin('set', [inner(node, file)]),
  dictionary: (node, file) => file.facts.combine('first', [dictionaryOf(childrenOf(node), file), pairsOf(node, file)]),
  dictionary_comprehension: (node, file) => dictionaryOf(childrenOf(node).slice(0, 1), file),
  list_comprehension: comprehension('list'),
  set_comprehension: comprehension('set'),
  generator_expression: comprehension('Iterator'),
};

/** In a list or a subscript, the grammar reads `*a.b()` as if the star belonged to `a` alone. */
export function unstarred(operand: Node | null): Node | null {
  return operand?.type === 'list_splat' ? operand.firstNamedChild : operand;
}

/** What a dotted name means up to one of its names. */
export function pathUpTo(name: Node, file: Extraction): TermId {
  const owner = name.previousNamedSibling;
  return owner ? file.facts.member(pathUpTo(owner, file), name.text) : file.term(name);
}

/** The parameter of a lambda that is passed straight to a call. */
export function callbackParameterOf(lambda: Node, parameter: number, file: Extraction): TermId {
  const { facts } = file;
  const argument = lambda.parent?.type === 'keyword_argument' ? lambda.parent : lambda;
  const list = argument.parent;
  if (list?.type !== 'argument_list' || list.parent?.type !== 'call') return NONE;
  const args = childrenOf(list);
  const terms = args.map((each) => {
    const isKeyword = each.type === 'keyword_argument';
    const value = isKeyword ? each.childForFieldName('value') : each;
    if (value?.type !== 'lambda') return file.term(each);
    const pending = facts.term(['pending', writtenParameters(value).length]);
    return isKeyword ? facts.term(['keyword', file.textOf(each.firstNamedChild!), pending]) : pending;
  });
  const bare = facts.term(['call', file.fieldTerm(list.parent, 'function'), terms]);
  return facts.term(['callbackParameter', bare, args.findIndex((each) => each.id === argument.id), parameter]);
}

function call(node: Node, file: Extraction): TermId {
  const callee = unstarred(node.childForFieldName('function'));
  const list = node.childForFieldName('arguments');
  const args = list?.type === 'generator_expression' ? [list] : childrenOf(list);
  const name = callee && callee.endIndex - callee.startIndex < 12 ? file.textOf(callee) : '';
  if (name === 'super') return superOf(node, args[0], file);
  if (name === 'type' && args.length === 1) return file.facts.term(['typeOf', file.term(args[0])]);
  if (/^(t\.|typing\.)?cast$/.test(name) && args.length === 2) return annotationOf(args[0], file);
  if (name === 'property' && args.length > 0) return file.facts.term(['call', file.term(args[0]), []]);
  if (args.length > 0 && callee?.lastChild?.text === '__new__') return file.facts.instance(file.term(args[0]));
  // `Box[Item]()` makes a box of items.
  const isGeneric = callee?.type === 'subscript' && /^(\w+\.)*[A-Z]\w*[a-z]\w*\[/.test(file.textOf(callee));
  if (isGeneric)
    return file.facts.term([
      'call',
      file.fieldTerm(callee, 'value'),
      args.map((each) => file.term(each)),
      [annotationOf(callee.childForFieldName('subscript'), file)],
    ]);
  return file.facts.term(['call', file.term(callee), args.map((each) => file.term(each))]);
}

/** `super(Other, self)` starts after `Other`, which may be a base of the class around it. */
function superOf(node: Node, start: Node | undefined, file: Extraction): TermId {
  const around = file.enclosing(node, ({ kind }) => kind === 'class');
  const isOwn = start?.type !== 'identifier' || start.text === file.facts.declarations[around]?.name;
  return file.facts.term(['super', isOwn ? around : (stateOf(file).definitions.get(`${NONE} ${start.text}`) ?? NONE)]);
}

/** What an expression is at this very place, where that is not what its declaration says. */
function receiverOf(node: Node | null, file: Extraction): TermId {
  const { narrowedPaths, variables, reassigned } = stateOf(file);
  if (node?.type === 'attribute' && narrowedPaths.has(node.text)) {
    const narrowed = file.localAt(node.text, node.startIndex) ?? NONE;
    if (narrowed !== NONE) return narrowed;
  }
  if (node?.type === 'identifier' && reassigned.has(node.text) && bodyOwnerOf(node, file) === NONE) {
    const { values, annotations } = variables.get(`${NONE} ${node.text}`)!;
    const latest = values.findLast(({ from }) => from <= node.startIndex);
    const isGlobal = annotations.length === 0 && !file.regions.bindingAt(node.text, node.startIndex);
    if (latest && latest !== values[0] && isGlobal) return file.facts.local(latest.value());
  }
  return file.term(node);
}

const OPERATOR_METHODS: Readonly<Record<string, string>> = {
  '-': '__sub__',
  '*': '__mul__',
  '/': '__truediv__',
  '|': '__or__',
  '&': '__and__',
  '+': '__add__',
  '@': '__matmul__',
  '//': '__floordiv__',
  '%': '__mod__',
  '**': '__pow__',
  '^': '__xor__',
  '<<': '__lshift__',
  '>>': '__rshift__',
};

function binaryOperation(node: Node, file: Extraction): TermId {
  const { facts } = file;
  const [left, right] = [file.fieldTerm(node, 'left'), file.fieldTerm(node, 'right')];
  const operator = node.childForFieldName('operator')?.type ?? '';
  const isText = (term: TermId): boolean =>
    (facts.terms[term]?.[0] === 'literal' && facts.terms[term][1] === 'str') || facts.terms[term]?.[0] === 'concat';
  if (operator === '+' && (isText(left) || isText(right))) return facts.term(['concat', [left, right]]);
  if (operator === '%' && isText(left)) return percentFormatted(left, right, file);
  const method = OPERATOR_METHODS[operator];
  if (left === NONE || method === undefined) return NONE;
  const result = facts.term(['call', facts.member(left, method), [right]]);
  return operator === '+' ? facts.combine('first', [result, left]) : result;
}

function string(node: Node, file: Extraction): TermId {
  const { facts } = file;
  const prefix = /^[a-z]*/i.exec(file.text.slice(node.startIndex, node.startIndex + 3))![0].toLowerCase();
  if (prefix.includes('b')) return facts.builtin('bytes');
  if (!prefix.includes('f')) return facts.literal('str', stringContent(node, file));
  const parts = childrenOf(node).flatMap((part) => {
    if (part.type === 'interpolation') return [inner(part, file)];
    return part.type === 'string_content' ? [facts.literal('str', file.textOf(part))] : [];
  });
  return facts.term(['concat', parts]);
}

function dictionaryOf(items: readonly Node[], file: Extraction): TermId {
  const pairs = items.filter(({ type }) => type === 'pair');
  if (pairs.length === 0 || pairs.length > MOST_ELEMENTS) return file.facts.builtin('dict');
  const values = pairs.map((pair) => file.fieldTerm(pair, 'value'));
  return file.facts.builtin('dict', [file.fieldTerm(pairs[0]!, 'key'), file.facts.combine('union', values)]);
}
