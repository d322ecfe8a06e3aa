// The tests of RSpec and Minitest. A group is a class without a name, which inherits from the group around it.
import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import { resultOfBlock } from './blocks.js';
import { addBaseTerm, anonymousClass } from './classes.js';
import { enter } from './context.js';
import type { Context } from './context.js';
import { declareReader } from './members.js';
import { argumentsOf, bareWordOf, isConstant, wordOf } from './syntax.js';

const OUTER_GROUP = /^(?:[xf]?describe|feature|shared_(?:examples(?:_for)?|context))$/;
const INNER_GROUP = /^(?:[xf]?context|it_behaves_like)$/;
const EXAMPLE = /^(?:[xf]?it|its|specify|example|scenario|test|should)$/;

export function isTestMethod(name: string, context: Context, file: Extraction): boolean {
  return name.startsWith('test_') && !context.definesOnClass && holdsTests(context, file);
}

function holdsTests({ owner, group }: Context, file: Extraction): boolean {
  return group !== undefined || (owner !== NONE && /Test|Spec\b/.test(file.facts.declaration(owner).signature ?? ''));
}

/** Tells whether the call, which has a block, is a group, a test or a `let`. */
export function readTestCall(name: string, call: Node, block: Node, context: Context, file: Extraction): boolean {
  const receiver = call.childForFieldName('receiver')?.text;
  if (context.method || (receiver !== undefined && !receiver.endsWith('RSpec'))) return false;
  const isInTests = holdsTests(context, file);
  if (OUTER_GROUP.test(name) ? isInTests || context.owner === NONE || receiver : isInTests && INNER_GROUP.test(name)) {
    declareGroup(name, call, block, context, file);
    return true;
  }
  if (isInTests && EXAMPLE.test(name)) declareTest(name, call, block, file);
  else if (isInTests && /^(?:let|subject|let_it_be)!?$/.test(name)) declareLet(name, call, block, context, file);
  else return false;
  enter(block, { ...context, isClassSide: false }, file);
  return true;
}

function declareTest(keyword: string, call: Node, block: Node, file: Extraction): void {
  const [title] = argumentsOf(call);
  const signature = file.headOf(call, block);
  // A group that was called like the class it describes would be taken for that class.
  const name =
    title?.type === 'string' ? title.text.slice(1, -1) : title ? `${keyword} ${file.headOf(title)}` : file.headOf(call);
  file.declare(call, call, { kind: 'test', name: name || keyword, flags: Flag.Test, signature });
}

function declareGroup(keyword: string, call: Node, block: Node, around: Context, file: Extraction): void {
  const { facts } = file;
  declareTest(keyword, call, block, file);
  const [first] = argumentsOf(call);
  const described = isConstant(first) ? first : around.group?.described;
  const context = { ...anonymousClass(block, around, file), isClassSide: false, group: { described } };
  if (around.owner !== NONE) addBaseTerm(context.owner, 'superclass', facts.self(around.owner), file);
  enter(block, context, file);
  if (!isConstant(first)) return;
  const subject = { name: 'subject', node: first, distance: 0 };
  declareReader(call, subject, () => facts.instance(file.term(first)), { flags: Flag.Hidden }, context, file);
}

/** `subject(:cart)` gives both names. */
function declareLet(keyword: string, call: Node, block: Node, context: Context, file: Extraction): void {
  const own = wordOf(argumentsOf(call)[0]);
  const subject = keyword.startsWith('subject') ? { ...bareWordOf(call.firstChild!), name: 'subject' } : undefined;
  const result = () => resultOfBlock(block, file);
  const word = own ?? subject;
  if (subject) file.claim(subject.node);
  if (word) declareReader(call, word, result, { ownsText: true }, context, file);
  if (own && subject) declareReader(call, subject, result, { flags: Flag.Hidden }, context, file);
}
