// `def`, and the parameters that it shares with blocks.
import { Flag } from '../../model/facts.js';
import type { Visibility } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { Parameter, Signature, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { LONGEST_SIGNATURE, oneLine } from '../shared/text.js';
import { anonymousClass, isOwner } from './classes.js';
import { contextAt, enter, instanceSide } from './context.js';
import type { Context, Method } from './context.js';
import { documentedParameter, documentedResult } from './docs.js';
import { callOnSelf, declareMethod, earlierMethod, referByWord } from './members.js';
import { bareWordOf, isConstant, methodNameOf, outcomesOf } from './syntax.js';
import type { Word } from './syntax.js';
import { isTestMethod } from './tests.js';
import { anyOf } from './values.js';

/** The keyword under which a call passes its block. */
export const BLOCK = '&';

export const methods: Handlers = {
  method(node, file) {
    const name = node.childForFieldName('name');
    if (!name) return;
    const context = homeOf(node, file);
    const parameters = node.childForFieldName('parameters');
    const head = file.textWithoutComments(node, node.startIndex, (parameters ?? name).endIndex);
    const isInBranch = file.regions.at(node.startIndex).conditional;
    const details = {
      signature: oneLine(head, LONGEST_SIGNATURE),
      visibility: visibilityBefore(node) ?? (node.type === 'singleton_method' ? 'public' : undefined),
      flags: (isTestMethod(name.text, context, file) ? Flag.Test : 0) | (isInBranch ? Flag.Alternative : 0),
      ownsText: true,
    };
    file.claim(name);
    const id = declareMethod(node, bareWordOf(name), details, context, file);
    const method: Method = { name: name.text, returns: [], yields: [] };
    const inside = { ...instanceSide(context), method, localsFrom: name.endIndex };
    enter(node, inside, file, name.endIndex);
    const { doc } = file.facts.declaration(id);
    bindParameters(parameters, file, (parameter) => documentedParameter(parameter.text, doc, inside, file));
    file.complete(id, () => ({ signatures: [signatureOf(node, method, documentedResult(doc, inside, file), file)] }));
  },

  exit(node, file) {
    const { method } = contextAt(node, file);
    const values = node.firstNamedChild;
    if (values) (node.type === 'return' ? method?.returns : method?.yields)?.push(values);
  },

  alias(node, file) {
    const [name, original] = childrenOf(node);
    if (!name || !original || name.type === 'global_variable') return;
    file.claim(name);
    declareAlias(node, bareWordOf(name), bareWordOf(original), contextAt(node, file), file);
  },
};

/** An alias is a method that calls the original. */
export function declareAlias(node: Node, name: Word, original: Word, context: Context, file: Extraction): void {
  const earlier = earlierMethod(original.name, context, file);
  const id = declareMethod(node, name, {}, context, file);
  file.complete(id, () => {
    const { facts } = file;
    // The name may be defined anew below, and the alias keeps what it meant here.
    const call =
      earlier === undefined
        ? callOnSelf(original.name, instanceSide(context), file)
        : facts.term(['call', facts.declared(earlier), []]);
    referByWord('call', original, call, file, id);
    return {
      signatures: earlier === undefined ? [{ parameters: [], returns: call }] : facts.declaration(earlier).signatures,
    };
  });
}

/** `private def …` */
export function visibilityBefore({ parent }: Node): Visibility | undefined {
  const macro = parent?.type === 'argument_list' ? methodNameOf(parent.parent!) : '';
  return /^(private|protected|public)(?:_class_method)?$/.exec(macro)?.[1] as Visibility | undefined;
}

/** A method of one object, as in `def socket.close`, belongs to a class without a name. */
function homeOf(node: Node, file: Extraction): Context {
  const around = contextAt(node, file);
  const object = node.childForFieldName('object');
  if (!object || (object.type === 'self' && around.owner === NONE)) return around;
  return isOwner(object, around, file) ? { ...around, definesOnClass: true } : anonymousClass(node, around, file);
}

/** A parameter without a known type has that of its default, if that is an object of some class. */
export function bindParameters(
  list: Node | null,
  file: Extraction,
  typeOf: (name: Node, index: number) => TermId,
): void {
  childrenOf(list).forEach((parameter, index) => {
    const name = nameOf(parameter);
    if (!name) {
      for (const part of parameter.descendantsOfType('identifier')) file.bind(part, () => NONE);
      return;
    }
    const fallback = parameter.childForFieldName('value');
    const isTelling = isConstant(fallback) || (fallback?.type === 'call' && methodNameOf(fallback) === 'new');
    const isOne = !/splat|block/.test(parameter.type);
    file.bind(name, () =>
      file.facts.combine('first', [isOne ? typeOf(name, index) : NONE, isTelling ? file.term(fallback) : NONE]),
    );
  });
}

export function parametersOf(list: Node | null, file: Extraction): Parameter[] {
  return childrenOf(list).map((node) => {
    const name = nameOf(node);
    const parameter: Parameter = { type: NONE, name: node.type === 'block_parameter' ? BLOCK : name?.text };
    const fallback = node.childForFieldName('value');
    if (name) parameter.local = file.localAt(name.text, name.startIndex);
    if (fallback) Object.assign(parameter, { optional: true, fallback: file.term(fallback) });
    if (node.type === 'splat_parameter') parameter.variadic = true;
    return parameter;
  });
}

function nameOf(parameter: Node): Node | null {
  return parameter.type === 'identifier' ? parameter : parameter.childForFieldName('name');
}

function signatureOf(node: Node, { name, returns, yields }: Method, documented: TermId, file: Extraction): Signature {
  const { facts } = file;
  const parameters = parametersOf(node.childForFieldName('parameters'), file);
  if (yields[0]) {
    const yielded = childrenOf(yields[0]).map((value) => ({ type: file.term(value) }));
    const type = facts.term(['function', { parameters: yielded, returns: NONE }]);
    const block = parameters.find((parameter) => parameter.name === BLOCK);
    if (block) block.type = type;
    else parameters.push({ name: BLOCK, type, optional: true });
  }
  // A recursive call adds nothing to the result, and would make all of it unknown.
  const isRecursive = (value: Node): boolean => value.type === 'call' && value.firstChild!.text === name;
  const early = returns.flatMap((values) =>
    childrenOf(values).length > 1 ? [values] : outcomesOf(values.firstNamedChild),
  );
  const outcomes = [...outcomesOf(node.childForFieldName('body')), ...early].filter((value) => !isRecursive(value));
  const returned = anyOf(
    outcomes.map((value) => file.term(value)),
    file,
  );
  return documented === NONE ? { parameters, returns: returned } : { parameters, returns: documented, returned };
}
