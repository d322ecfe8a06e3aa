// Puts methods into their class, whether `def` or a macro declares them.
import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, Signature, TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { DeclarationDetails, Extraction } from '../shared/extraction.js';
import { placementFlags } from '../shared/members.js';
import type { Node } from '../shared/syntax-tree.js';
import { instanceSide, selfIn } from './context.js';
import type { Context } from './context.js';
import { docAbove, documentedResult } from './docs.js';
import type { Word } from './syntax.js';

const ONE_VALUE: Signature = { parameters: [{ type: NONE }], returns: NONE };

/** The last method of each name so far, by `keyOf`. */
const methodsOf = perFile(() => new Map<string, DeclarationId>());
const classMethodsOf = perFile(() => new Map<DeclarationId, DeclarationId>());

function keyOf({ owner, definesOnClass }: Context, name: string): string {
  return `${owner}${definesOnClass ? '.' : '#'}${name}`;
}

export function earlierMethod(name: string, context: Context, file: Extraction): DeclarationId | undefined {
  return methodsOf(file).get(keyOf(context, name));
}

/** `name=` is a setter called `name`. With `ownsText`, what `node` holds counts as the method's code. */
export function declareMethod(
  node: Node,
  { name: written, node: at, distance }: Word,
  details: Partial<DeclarationDetails> & { ownsText?: boolean },
  context: Context,
  file: Extraction,
): DeclarationId {
  const { ownsText, flags = 0, ...given } = details;
  const name = written.replace(/(?<=\w)=$/, '');
  const isLent = context.runsInHost && context.definesOnClass;
  const parent = isLent ? classMethodsIn(context.owner, node, file) : context.owner;
  const isStatic = context.definesOnClass && !isLent;
  const kind = parent === NONE ? 'function' : name === 'initialize' && !isStatic ? 'constructor' : 'method';
  const visibility = details.visibility ?? context.visibility ?? 'public';
  const all: DeclarationDetails = {
    kind: name === written ? kind : 'setter',
    name,
    parent,
    offset: at.startIndex + distance,
    col: at.col + distance,
    doc: docAbove(node, file),
    ...given,
    signature: details.signature ?? file.headOf(node, node.childForFieldName('block')),
    visibility: visibility === 'public' ? undefined : visibility,
    flags: flags | placementFlags(context.owner, visibility, file) | (isStatic ? Flag.Static : 0),
  };
  const id = ownsText ? file.declare(node, at, all) : file.declareOnly(node, at, all);
  methodsOf(file).set(keyOf(context, written), id);
  return id;
}

/** A method that a macro declares. One that can be assigned too has a second signature. */
export function declareReader(
  macro: Node,
  word: Word,
  result: (id: DeclarationId) => TermId,
  details: Parameters<typeof declareMethod>[2] & { isWritable?: boolean },
  context: Context,
  file: Extraction,
): void {
  const { isWritable, ...rest } = details;
  const id = declareMethod(macro, word, rest, context, file);
  file.complete(id, () => {
    const documented = documentedResult(file.facts.declaration(id).doc, instanceSide(context), file);
    const returns = file.facts.combine('first', [documented, result(id)]);
    return { signatures: [{ parameters: [], returns }, ...(isWritable ? [ONE_VALUE] : [])] };
  });
}

export function declareAttribute(
  macro: Node,
  word: Word,
  access: 'reader' | 'writer' | 'accessor',
  context: Context,
  file: Extraction,
): void {
  const variable = (): TermId => file.facts.member(selfIn(instanceSide(context), file), `@${word.name}`, 'data');
  const named = access === 'writer' ? { ...word, name: `${word.name}=` } : word;
  declareReader(macro, named, variable, { isWritable: access === 'accessor' }, context, file);
}

/** The call, on `self`, of a method that a macro names. */
export function callOnSelf(name: string, context: Context, file: Extraction): TermId {
  return file.facts.term(['call', file.facts.member(selfIn(context, file), name, 'value'), []]);
}

/** Reports the use of a method by a symbol. It belongs to `from`, if that is given. */
export function referByWord(
  kind: 'call' | 'reference',
  { name, node, distance }: Word,
  term: TermId,
  file: Extraction,
  from?: DeclarationId,
): void {
  const { references } = file.facts;
  const count = references.length;
  file.referWithin(node, distance, name.replace(/(?<=\w)=$/, ''), kind, term);
  if (from !== undefined && references.length > count) references.at(-1)!.from = from;
}

/** The hidden module that holds the class methods which a concern gives to the classes that include it. */
export function classMethodsIn(concern: DeclarationId, at: Node, file: Extraction): DeclarationId {
  const { facts } = file;
  let id = classMethodsOf(file).get(concern);
  if (id === undefined) {
    const flags = Flag.Hidden | Flag.Silent | Flag.Local;
    id = file.declareOnly(at, at, { kind: 'trait', name: '', parent: concern, flags, bases: [] });
    (facts.declaration(concern).bases ??= []).push(facts.term(['keyword', 'lend', facts.self(id)]));
    classMethodsOf(file).set(concern, id);
  }
  return id;
}
