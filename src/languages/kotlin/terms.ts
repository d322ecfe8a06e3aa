import { NONE } from '../../model/terms.js';
import type { Parameter, TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { ownInstance } from '../shared/members.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { closureTerm, typedValue } from '../shared/values.js';
import { callTerm } from './calls.js';
import { bareName, calledMember, listAt, RECEIVERS } from './receivers.js';
import { nameIn, parametersIn, signatureOf } from './signatures.js';
import { narrowed } from './smart-casts.js';
import { fieldTerms } from './types.js';

type Maker = TermMakers[string];

const BOOLEAN_OPERATOR = /^(?:[<>=!&|]|in$)/;
const OPERATORS: Readonly<Record<string, string>> = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'div', '%': 'rem' };
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b' };

const call: Maker = (node, file) => callTerm(node, file);
const inner: Maker = (node, file) => file.fieldTerm(node, 'value');
const ofType =
  (name: string): Maker =>
  (_node, file) =>
    file.facts.builtin(name);
const path: Maker = (node, file) => narrowed(node, pathTerm(node, file), file);

export const terms: TermMakers = {
  number_literal: (node, file) =>
    /uL?$/i.test(node.text) ? NONE : file.facts.literal(numberType(node.text), node.text),
  boolean_literal: (node, file) => file.facts.literal('Boolean', node.text),
  character_literal: ofType('Character'),
  null_literal: ofType('$null'),
  string_literal(node, file) {
    const parts = fieldTerms(node, 'items', file);
    const isPlain = node.children.every((part) => part.type === 'string_content');
    return isPlain ? (parts[0] ?? file.facts.literal('String')) : file.facts.term(['concat', parts]);
  },
  string_content(node, file) {
    const isRaw = node.parent!.text.endsWith('"""');
    const text = isRaw ? node.text : node.text.replace(/\\([^u])/g, (_all, sign: string) => ESCAPES[sign] ?? sign);
    return file.facts.literal('String', text);
  },
  interpolation: inner,
  class_literal: (node, file) => file.facts.builtin('KClass', [file.facts.instance(inner(node, file))]),
  array: (node, file) => file.facts.term(['array', fieldTerms(node, 'items', file)]),

  identifier: path,
  navigation: path,
  this: (node, file) => thisTerm(node, file),
  super: (node, file) =>
    node.childForFieldName('type') ? file.fieldTerm(node, 'type') : ownInstance('super', node, file),
  index(node, file) {
    const getter = calledMember(inner(node, file), 'get', node, file);
    return file.facts.term(['call', getter, fieldTerms(node, 'items', file)]);
  },

  call,
  infix_call: call,
  annotation: call,
  supertype: call,
  delegation: call,
  enum_entry: call,
  spread: (node, file) => file.facts.term(['spread', inner(node, file)]),
  object: (node, file) => file.facts.self(file.ownerAt(node)),
  lambda: (node, file) =>
    closureTerm(node, { parameters: lambdaParameters(node, file), returns: lastValue(node, file) }, file),
  anonymous_function: (node, file) => closureTerm(node, signatureOf(node, file), file),
  reference(node, file) {
    const referenced = referencedCall(node, file);
    const property = node.childForFieldName('value') ? pathTerm(node, file) : NONE;
    const returns = file.facts.combine('first', [referenced, property]);
    return file.facts.term(['function', { parameters: [{ type: NONE, variadic: true }], returns }]);
  },

  wrapped: inner,
  cast: (node, file) => file.fieldTerm(node, 'type'),
  type_test: ofType('Boolean'),
  unary: (node, file) => (node.firstChild!.text === '!' ? file.facts.builtin('Boolean') : inner(node, file)),
  binary(node, file) {
    const { facts } = file;
    const operator = node.childForFieldName('operator')!.text;
    if (BOOLEAN_OPERATOR.test(operator)) return facts.builtin('Boolean');
    const [left, right] = [file.fieldTerm(node, 'left'), file.fieldTerm(node, 'right')];
    if (operator === '?:') return facts.combine('first', [left, right]);
    if (operator.startsWith('..')) return facts.builtin('ClosedRange', [left]);
    const plain = facts.term(['binary', operator, left, right]);
    if (/^(?:literal|concat|binary)$/.test(facts.terms[left]?.[0] ?? '')) return plain;
    const own = facts.term(['call', calledMember(left, OPERATORS[operator]!, node, file), [right]]);
    return typedValue(facts.combine('first', [own, plain]), plain, file);
  },
  block: (node, file) => lastValue(node, file),
  if: (node, file) => anyOutcome([node.childForFieldName('consequence'), node.childForFieldName('alternative')], file),
  when: (node, file) =>
    anyOutcome(
      node.childrenForFieldName('items').map((entry) => entry.childForFieldName('body')),
      file,
    ),
  try: (node, file) => file.fieldTerm(node, 'body'),
};

/** What a name or `owner.name` means, whatever has been checked of its type. */
export function pathTerm(node: Node, file: Extraction): TermId {
  if (node.type !== 'identifier') return file.facts.member(inner(node, file), nameIn(node).text, 'data');
  const { text } = node;
  return file.localAt(text, node.startIndex) ?? bareName(text, node, 'data', file);
}

/** The call that `::name` or `owner::name` stands for, with any arguments. */
export function referencedCall(node: Node, file: Extraction): TermId {
  const [owner, { text }] = [node.childForFieldName('value'), nameIn(node)];
  const callee = owner ? calledMember(file.term(owner), text, node, file) : bareName(text, node, 'value', file);
  return file.facts.term(['call', callee, [file.facts.term(['spread', NONE])]]);
}

/** Directly in a class it is that class. In a lambda, only the resolver knows whether that has a receiver. */
function thisTerm(node: Node, file: Extraction): TermId {
  const { terms: made } = file.facts;
  const label = node.childForFieldName('label');
  if (label) return file.localAt(`this@${label.text}`, node.startIndex) ?? NONE;
  const list = made[listAt(RECEIVERS, node.startIndex, file)];
  const pair = list?.[0] === 'local' ? made[list[1]] : undefined;
  const innermost = pair?.[0] === 'tuple' ? pair[1][0]! : NONE;
  return made[innermost]?.[0] === 'self' ? innermost : bareName('this', node, 'data', file);
}

function numberType(text: string): string {
  if (text.endsWith('L')) return 'Long';
  if (/^0[xb]/i.test(text) || !/[.eEfF]/.test(text)) return 'Integer';
  return /f$/i.test(text) ? 'Float' : 'Double';
}

function lambdaParameters(lambda: Node, file: Extraction): Parameter[] {
  const local = (name: string): TermId | undefined => file.localAt(name, lambda.startIndex);
  if (!lambda.childForFieldName('parameters')) return [{ type: NONE, name: 'it', optional: true, local: local('it') }];
  return parametersIn(lambda).map((variable) => {
    const name = variable.childForFieldName('name')?.text;
    return { type: file.fieldTerm(variable, 'type'), name, local: name === undefined ? undefined : local(name) };
  });
}

function lastValue(body: Node, file: Extraction): TermId {
  const last = childrenOf(body).at(-1);
  if (last?.type === 'jump') return last.childForFieldName('label') ? inner(last, file) : NONE;
  return last?.field === 'items' && last.type !== 'assignment' ? file.term(last) : file.facts.builtin('$void');
}

/** The type of an expression with several outcomes, of which `null` says nothing. */
function anyOutcome(outcomes: readonly (Node | null)[], file: Extraction): TermId {
  const typed = outcomes.map((outcome) => file.term(outcome)).filter((term) => term !== file.facts.builtin('$null'));
  return file.facts.combine('union', typed);
}
