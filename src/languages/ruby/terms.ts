// The terms of names and calls. A member's meaning is `type` for a constant and `data` for a variable. For a method
// it is `value` where no receiver is written, and else `any`.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import { typedValue } from '../shared/values.js';
import { blockTerm, resultOfBlock } from './blocks.js';
import { madeClassesOf } from './classes.js';
import { classOf, contextAt, localAt, selfIn } from './context.js';
import { callOnSelf } from './members.js';
import { BLOCK } from './methods.js';
import { argumentsOf, methodNameOf, outcomesOf, wordOf } from './syntax.js';
import type { Word } from './syntax.js';
import { anyOf } from './values.js';

const SENDS: ReadonlySet<string> = new Set(['send', '__send__', 'public_send', 'try', 'try!']);
const MAPS: ReadonlySet<string> = new Set(['map', 'collect', 'filter_map']);

const BODIES = `body_statement block_body begin parenthesized_statements interpolation if unless conditional case
  case_match if_modifier unless_modifier rescue_modifier`.split(/\s+/);

const callsOf = perFile(() => new Map<Node, TermId>());

export const terms: TermMakers = {
  ...Object.fromEntries(BODIES.map((type) => [type, bodyTerm])),
  identifier: bareName,
  self: (node, file) => selfIn(contextAt(node, file), file, 'receiver'),
  super: (node, file) => file.facts.term(['call', superMethod(node, file), []]),
  constant: (node, file) => file.facts.name(node.text, contextAt(node, file).nesting, 'type'),
  scope_resolution(node, file) {
    const scope = node.childForFieldName('scope');
    const owner = scope ? file.term(scope) : file.facts.term(['space', '']);
    return file.facts.member(owner, node.lastChild!.text, 'type');
  },
  instance_variable: (node, file) => file.facts.member(selfIn(contextAt(node, file), file), node.text, 'data'),
  class_variable: (node, file) =>
    file.facts.member(selfIn({ ...contextAt(node, file), isClassSide: true }, file), node.text, 'data'),
  element_reference(node, file) {
    const object = node.childForFieldName('object');
    return file.facts.term([
      'unwrap',
      receiverTerm(object, node, file),
      'indexed',
      file.term(object?.nextNamedSibling),
    ]);
  },
  assignment: (node, file) => file.fieldTerm(node, 'right'),
  operator_assignment(node, file) {
    const left = node.childForFieldName('left');
    if (left?.type === 'identifier') return file.localAt(left.text, node.endIndex) ?? NONE;
    const isField = left?.type.endsWith('_variable') && contextAt(node, file).owner !== NONE;
    return file.fieldTerm(node, isField ? 'left' : 'right');
  },
  binary(node, file) {
    const operator = node.childForFieldName('operator')?.type ?? '';
    if (operator === '&&' || operator === 'and') return file.fieldTerm(node, 'right');
    if (!/^(?:\|\||or|\+)$/.test(operator)) return NONE;
    const [left, right] = [file.fieldTerm(node, 'left'), file.fieldTerm(node, 'right')];
    return operator === '+' ? file.facts.term(['binary', '+', left, right]) : anyOf([left, right], file);
  },
  lambda: blockTerm,
  block: blockTerm,
  do_block: blockTerm,
  block_argument: (node, file) => file.facts.term(['keyword', BLOCK, file.term(node.firstNamedChild)]),
  call: valueOfCall,
};

function bodyTerm(node: Node, file: Extraction): TermId {
  return anyOf(
    outcomesOf(node).map((outcome) => file.term(outcome)),
    file,
  );
}

/** A local, or else a call on `self`. */
export function bareName(node: Node, file: Extraction): TermId {
  const name = node.text;
  const local = localAt(name, node, file);
  if (local !== undefined) return local;
  const context = contextAt(node, file);
  if (name === 'described_class' && context.group?.described) return file.term(context.group.described);
  if (name === 'new' && context.isClassSide) return file.facts.term(['new', selfIn(context, file, 'receiver'), []]);
  return callOnSelf(name, context, file);
}

export function receiverTerm(receiver: Node | null, at: Node, file: Extraction): TermId {
  return receiver && receiver.type !== 'self' ? file.term(receiver) : selfIn(contextAt(at, file), file);
}

/** The method that `send(:name)` and its like call. */
export function sentWordOf(call: Node): Word | undefined {
  return SENDS.has(methodNameOf(call)) ? wordOf(argumentsOf(call)[0]) : undefined;
}

export function calleeOf(call: Node, file: Extraction): [tag: 'call' | 'new', callee: TermId] {
  const receiver = call.childForFieldName('receiver');
  const name = sentWordOf(call)?.name ?? methodNameOf(call);
  if (name === 'super' && !receiver) return ['call', superMethod(call, file)];
  if (name === 'new' && receiver) return ['new', file.term(receiver)];
  const context = contextAt(call, file);
  if (name === 'new' && context.isClassSide) return ['new', selfIn(context, file, 'receiver')];
  return ['call', file.facts.member(receiverTerm(receiver, call, file), name, receiver ? 'any' : 'value')];
}

/** The call as it is written, whatever is known of its value. */
export function callTerm(call: Node, file: Extraction): TermId {
  let term = callsOf(file).get(call);
  if (term === undefined) {
    const [tag, callee] = calleeOf(call, file);
    const args = argumentsOf(call)
      .slice(sentWordOf(call) ? 1 : 0)
      .map((argument) => file.term(argument));
    const block = call.childForFieldName('block');
    if (block) args.push(file.facts.term(['keyword', BLOCK, file.term(block)]));
    callsOf(file).set(call, (term = file.facts.term([tag, callee, args])));
  }
  return term;
}

function valueOfCall(call: Node, file: Extraction): TermId {
  const { facts } = file;
  const made = madeClassesOf(file).get(call);
  if (made !== undefined) return classOf(facts.self(made), file);
  const name = methodNameOf(call);
  const [receiver, block] = [call.childForFieldName('receiver'), call.childForFieldName('block')];
  if (name === 'class' && receiver) return classOf(file.term(receiver), file);
  if (block && !receiver && (name === 'lambda' || name === 'proc')) return file.term(block);
  const term = callTerm(call, file);
  return block && MAPS.has(name) ? typedValue(facts.term(['array', [resultOfBlock(block, file)]]), term, file) : term;
}

function superMethod(at: Node, file: Extraction): TermId {
  const context = contextAt(at, file);
  return context.method ? file.facts.member(selfIn(context, file, 'super'), context.method.name, 'any') : NONE;
}
