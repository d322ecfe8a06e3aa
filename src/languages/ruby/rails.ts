// What the macros of Rails declare, and the methods that they name.
import { camelize, singularize } from 'inflected';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import { classOf, enter, instanceSide, selfIn } from './context.js';
import type { Context } from './context.js';
import { constantNamed } from './docs.js';
import type { Macro } from './macros.js';
import { callOnSelf, classMethodsIn, declareReader, referByWord } from './members.js';
import { RELATION } from './rules/members.js';
import { argumentsOf, isConstant, methodNameOf, optionOf, wordOf, wordsAmong } from './syntax.js';
import type { Word } from './syntax.js';

/** Their arguments are methods to run. */
const CALLBACK =
  /^(?:(?:(?:prepend|append|skip)_)?(?:before|after|around)_\w+|validate|helper_method|layout|setup|teardown)$/;

const MACROS: Readonly<Record<string, Macro>> = {
  belongs_to: association,
  has_one: association,
  has_many: association,
  has_and_belongs_to_many: association,
  included: inHost,
  prepended: inHost,

  class_methods(call, context, file) {
    const block = call.childForFieldName('block');
    if (block)
      enter(block, { ...context, owner: classMethodsIn(context.owner, call, file), visibility: undefined }, file);
    return true;
  },

  scope(call, context, file) {
    const [name, body] = argumentsOf(call);
    const word = body && wordOf(name);
    const result = (): TermId =>
      file.facts.builtin(RELATION, [context.runsInHost ? NONE : selfIn(instanceSide(context), file, 'receiver')]);
    if (word)
      declareReader(
        call,
        word,
        result,
        { ownsText: true, visibility: 'public' },
        { ...context, definesOnClass: true },
        file,
      );
    return true;
  },

  delegate(call, context, file) {
    const target = optionOf(call, 'to');
    const words = target ? wordsAmong(argumentsOf(call)) : [];
    // With a prefix, the new name stands nowhere in the text.
    if (optionOf(call, 'prefix')) return;
    for (const word of words) declareDelegation(call, word, word, target, context, file);
  },

  attribute: (call, context, file) => declareSettings(call, wordsAmong(argumentsOf(call).slice(0, 1)), context, file),
};

export function railsMacroOf(name: string): Macro | undefined {
  if (Object.hasOwn(MACROS, name)) return MACROS[name];
  if (/^(?:class_attribute|(?:thread_)?[cm]attr_(?:accessor|reader))$/.test(name)) return classAttributes;
  return CALLBACK.test(name) || /^validates|^rescue_from$/.test(name) ? callbacks : undefined;
}

function inHost(call: Node, context: Context, file: Extraction): boolean {
  const block = call.childForFieldName('block');
  if (block) enter(block, { ...context, runsInHost: true, visibility: undefined }, file);
  return true;
}

function association(call: Node, context: Context, file: Extraction): void {
  const { facts } = file;
  const word = wordOf(argumentsOf(call)[0]);
  if (!word) return;
  const isMany = methodNameOf(call).endsWith('many');
  const option = (name: string): string | undefined => wordOf(optionOf(call, name))?.name;
  const stem = option('source') ?? word.name;
  const className = option('class_name') ?? option('source_type') ?? camelize(isMany ? singularize(stem) : stem);
  const result = (): TermId => {
    const record = optionOf(call, 'polymorphic') ? NONE : facts.instance(constantNamed(className, context, file));
    return isMany ? facts.builtin(RELATION, [record]) : record;
  };
  declareReader(call, word, result, { isWritable: true, ownsText: true, visibility: 'public' }, context, file);
  // A scope among the arguments runs on the other class.
  for (const scope of argumentsOf(call).filter(({ type }) => type === 'lambda'))
    enter(scope, { ...context, otherSelf: result }, file);
  referToMethods(wordsAmong([optionOf(call, 'through')]), context, file);
}

function classAttributes(call: Node, context: Context, file: Extraction): void {
  const words = wordsAmong(argumentsOf(call));
  declareSettings(call, words, { ...context, definesOnClass: true }, file);
}

function declareSettings(call: Node, words: readonly Word[], context: Context, file: Extraction): void {
  for (const word of words)
    declareReader(call, word, () => NONE, { isWritable: true, visibility: 'public' }, context, file);
}

function callbacks(call: Node, context: Context, file: Extraction): void {
  const conditions = ['if', 'unless', 'with'].map((name) => optionOf(call, name));
  const values = [...(CALLBACK.test(methodNameOf(call)) ? argumentsOf(call) : []), ...conditions];
  referToMethods(wordsAmong(values.filter((value) => value?.type !== 'string')), context, file);
  for (const value of values) {
    if (value?.type === 'lambda' || value?.childForFieldName('block')) enter(value, instanceSide(context), file);
  }
}

function referToMethods(words: readonly Word[], context: Context, file: Extraction): void {
  const member = (name: string): TermId => file.facts.member(selfIn(instanceSide(context), file), name, 'any');
  file.later(() => words.forEach((word) => referByWord('reference', word, member(word.name), file)));
}

/** A method that calls `original` on what `target` names: a method, a variable or a constant. */
export function declareDelegation(
  call: Node,
  name: Word,
  original: Word,
  target: Node | null | undefined,
  context: Context,
  file: Extraction,
): void {
  const { facts } = file;
  const inside = instanceSide(context);
  const holder = wordOf(target);
  const receiver = (from: number): TermId => {
    if (!holder) return isConstant(target) ? file.term(target) : NONE;
    if (holder.name === 'class') return classOf(selfIn(inside, file), file);
    if (/^[A-Z:]/.test(holder.name)) return constantNamed(holder.name, context, file);
    const isVariable = holder.name.startsWith('@');
    const term = isVariable
      ? facts.member(selfIn(inside, file), holder.name, 'data')
      : callOnSelf(holder.name, inside, file);
    if (!holder.name.includes('.')) referByWord(isVariable ? 'reference' : 'call', holder, term, file, from);
    return term;
  };
  const result = (id: number): TermId => {
    const term = facts.term(['call', facts.member(receiver(id), original.name, 'any'), []]);
    referByWord('call', original, term, file, id);
    return term;
  };
  declareReader(call, name, result, { visibility: 'public' }, context, file);
}
