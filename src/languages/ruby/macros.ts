// Calls that declare something, or that run their block with another `self`.
import { Flag } from '../../model/facts.js';
import type { Visibility } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { resultOfBlock } from './blocks.js';
import { addBase, addBaseTerm, anonymousClass, fillMadeClass, madeClassesOf, makesClass } from './classes.js';
import { contextAt, enter, instanceSide, selfIn, startSection } from './context.js';
import type { Context } from './context.js';
import { declareAttribute, declareReader, earlierMethod, referByWord } from './members.js';
import { declareAlias, visibilityBefore } from './methods.js';
import { declareDelegation, railsMacroOf } from './rails.js';
import { argumentsOf, methodNameOf, wordOf, wordsAmong } from './syntax.js';
import { readTestCall } from './tests.js';

/** Reads a call in a class's body. It tells whether it has given the call's block a context. */
export type Macro = (call: Node, context: Context, file: Extraction) => boolean | void;

/** Blocks of these run where they stand. Any other macro keeps its block for an instance. */
const RUNS_IN_PLACE = /^(?:with_options|default_scope|lambda|proc|loop|catch|silence_warnings)$/;

export const macros: Handlers = {
  macro(call, file) {
    const name = methodNameOf(call);
    const [receiver, block] = [call.childForFieldName('receiver'), call.childForFieldName('block')];
    const context = contextAt(call, file);
    if (block && readTestCall(name, call, block, context, file)) return;
    if (receiver && receiver.type !== 'self') return readCallOn(receiver, name, call, context, file);
    if (/^(?:require|require_relative|require_dependency|load|autoload)$/.test(name))
      return readRequire(name, call, file);
    if (context.owner === NONE || context.method) return;
    const macro = Object.hasOwn(MACROS, name) ? MACROS[name] : railsMacroOf(name);
    const isEntered = macro?.(call, context, file);
    if (block && !isEntered && !RUNS_IN_PLACE.test(name)) enter(block, instanceSide(context), file);
  },

  section(word, file) {
    const { text } = word;
    if (text === 'private' || text === 'protected' || text === 'public') startSection(text, word, file);
    else if (text === 'module_function') extendSelf(contextAt(word, file), file);
    else return;
    file.claim(word);
  },
};

const MACROS: Readonly<Record<string, Macro>> = {
  include: mixin,
  prepend: mixin,
  extend: mixin,
  attr: attributes('reader'),
  attr_reader: attributes('reader'),
  attr_writer: attributes('writer'),
  attr_accessor: attributes('accessor'),
  private: restrict,
  protected: restrict,
  public: restrict,
  private_class_method: (call, context, file) => restrict(call, { ...context, definesOnClass: true }, file),
  module_function: (_call, context, file) => extendSelf(context, file),
  define_method: defineMethod,
  define_singleton_method: (call, context, file) => defineMethod(call, { ...context, definesOnClass: true }, file),

  alias_method(call, context, file) {
    const [name, original] = argumentsOf(call).map(wordOf);
    if (name && original) declareAlias(call, name, original, context, file);
  },

  def_delegators(call, context, file) {
    const [target, ...names] = argumentsOf(call);
    for (const word of wordsAmong(names)) declareDelegation(call, word, word, target, context, file);
  },

  def_delegator(call, context, file) {
    const [target, ...names] = argumentsOf(call);
    const [original, name = original] = wordsAmong(names);
    if (name && original) declareDelegation(call, name, original, target, context, file);
  },
};

function mixin(call: Node, { owner, definesOnClass, runsInHost }: Context, file: Extraction): void {
  const written = methodNameOf(call) as 'include' | 'prepend' | 'extend';
  // In a test, `include` is also a matcher.
  if (!/body|^then$|^else$|_modifier$/.test(call.parent!.type)) return;
  const how = written !== 'extend' && !definesOnClass ? written : runsInHost ? 'lend' : 'extend';
  // Of several in one call, the first is mixed in last.
  for (const module of argumentsOf(call).toReversed()) addBase(owner, how, module, file);
}

function extendSelf({ owner }: Context, file: Extraction): void {
  if (owner !== NONE) addBaseTerm(owner, 'extend', file.facts.self(owner), file);
}

function attributes(access: 'reader' | 'writer' | 'accessor'): Macro {
  return (call, context, file) => {
    const inside = { ...context, visibility: visibilityBefore(call) ?? context.visibility };
    for (const word of wordsAmong(argumentsOf(call))) declareAttribute(call, word, access, inside, file);
  };
}

/** `private :name` */
function restrict(call: Node, context: Context, file: Extraction): void {
  const visibility = methodNameOf(call).replace('_class_method', '') as Visibility;
  for (const word of wordsAmong(argumentsOf(call))) {
    const id = earlierMethod(word.name, context, file);
    const method = id === undefined ? undefined : file.facts.declaration(id);
    if (method && visibility === 'public')
      Object.assign(method, { visibility: undefined, flags: method.flags | Flag.Exported });
    else if (method) Object.assign(method, { visibility, flags: method.flags & ~Flag.Exported });
    const term = () => file.facts.member(selfIn(instanceSide(context), file), word.name, 'any');
    file.later(() => referByWord('reference', word, term(), file));
  }
}

function defineMethod(call: Node, context: Context, file: Extraction): boolean {
  const word = wordOf(argumentsOf(call)[0]);
  const block = call.childForFieldName('block');
  if (word) declareReader(call, word, () => resultOfBlock(block, file), { ownsText: true }, context, file);
  if (block)
    enter(block, { ...instanceSide(context), method: { name: word?.name ?? '', returns: [], yields: [] } }, file);
  return true;
}

function readCallOn(receiver: Node, name: string, call: Node, context: Context, file: Extraction): void {
  const block = call.childForFieldName('block');
  const isClassEval = block !== null && /^(?:class|module)_(?:eval|exec)$/.test(name);
  const isHost =
    receiver.type === 'identifier' && context.isClassSide && /^(?:includ|prepend)ed$/.test(context.method?.name ?? '');
  if (isHost) {
    const inHost = { ...context, runsInHost: true, definesOnClass: false, method: undefined };
    if (isClassEval) enter(block, inHost, file);
    else if (name === 'extend' || name === 'include') mixin(call, inHost, file);
  } else if (isClassEval) {
    const inside = anonymousClass(call, context, file);
    addBase(inside.owner, 'superclass', receiver, file);
    enter(block, inside, file);
  } else if (block && /^instance_(?:eval|exec)$/.test(name)) {
    enter(block, { ...anonymousClass(call, context, file), otherSelf: () => file.term(receiver) }, file);
  } else if ((name === 'new' || name === 'define') && makesClass(call) && !madeClassesOf(file).has(call)) {
    fillMadeClass(call, anonymousClass(call, context, file), file);
  }
}

/** The specifier of a relative path starts with a dot. */
function readRequire(name: string, call: Node, file: Extraction): void {
  const path = argumentsOf(call)[name === 'autoload' ? 1 : 0];
  const written = path?.type === 'string' ? wordOf(path)?.name : undefined;
  if (written === undefined) return;
  const specifier = name === 'require_relative' && !written.startsWith('.') ? `./${written}` : written;
  file.importModule(specifier, path!, name === 'autoload' ? 'dynamic' : 'sideEffect');
}
