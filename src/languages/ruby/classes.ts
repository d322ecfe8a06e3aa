// Classes, modules and constants.
import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { DeclarationDetails, Extraction } from '../shared/extraction.js';
import { placementFlags } from '../shared/members.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { contextAt, enter } from './context.js';
import type { Context } from './context.js';
import { docAbove, typeParametersOf } from './docs.js';
import { declareAttribute } from './members.js';
import type { Mixing } from './rules/ancestors.js';
import { argumentsOf, isConstant, lastNameOf, methodNameOf, wordsAmong } from './syntax.js';

const CLASS_MAKER = /^(?:::)?(?:(?:Class|Module|Struct)\.new|Data\.define)$/;
const LOADS_CODE = /^(?:require|require_relative|autoload|private_constant)$/;

/** The class that each call such as `Class.new` makes. */
export const madeClassesOf = perFile(() => new Map<Node, DeclarationId>());

export const classes: Handlers = {
  type(node, file) {
    const name = node.childForFieldName('name');
    if (!name) return;
    const superclass = node.childForFieldName('superclass');
    const body = node.childForFieldName('body');
    // Most openings of a module only nest other constants. They have no `bases`, and no search for a method reads them.
    const addsNothing = !superclass && body !== null && body.children.every(onlyDeclares);
    const kind = node.type === 'class' ? 'class' : addsNothing ? 'namespace' : 'trait';
    const headEnd = (superclass ?? name).endIndex;
    const signature = file.text.slice(node.startIndex, headEnd).replace(/\s+/g, ' ');
    const id = declareConstant(node, name, { kind, signature, bases: addsNothing ? undefined : [] }, file);
    declareTypeParameters(id, node, file);
    const context = { nesting: id, owner: id, isClassSide: true, localsFrom: headEnd };
    enter(node, context, file, headEnd);
    const base = superclass?.firstNamedChild;
    if (base && makesClass(base)) fillMadeClass(base, context, file);
    else if (base) addBase(id, 'superclass', base, file);
  },

  singleton(node, file) {
    const value = node.childForFieldName('value');
    if (!value) return;
    const around = contextAt(node, file);
    const context = isOwner(value, around, file)
      ? { ...around, definesOnClass: true, visibility: undefined }
      : anonymousClass(node, around, file);
    enter(node, { ...context, method: undefined, localsFrom: value.endIndex }, file, value.endIndex);
  },
};

/** Whether a statement adds no method and no ancestor to the class around it. */
export function onlyDeclares(statement: Node): boolean {
  const { type } = statement;
  if (type === 'call') return LOADS_CODE.test(methodNameOf(statement));
  if (type === 'assignment') return isConstant(statement.firstChild);
  return !statement.isNamed || /^(?:class|module|comment|heredoc_body)$/.test(type);
}

/** Whether an expression is the class that is being defined. */
export function isOwner(value: Node, { owner, isClassSide, otherSelf }: Context, file: Extraction): boolean {
  if (owner === NONE) return false;
  return value.type === 'self' ? isClassSide && !otherSelf : value.text === file.facts.declaration(owner).name;
}

/** `NAME = value`. With `Class.new` or its like, it is a class. */
export function assignConstant(statement: Node, name: Node, value: Node | undefined, file: Extraction): DeclarationId {
  if (!value || !makesClass(value)) {
    const flags = isConstant(value) ? Flag.Forwards : 0;
    return declareConstant(statement, name, { kind: 'constant', signature: file.headOf(statement), flags }, file);
  }
  const around = contextAt(statement, file);
  const kind = value.firstChild!.text.endsWith('Module') ? 'trait' : 'class';
  const signature = file.headOf(statement, value.childForFieldName('block'));
  const owner = declareConstant(statement, name, { kind, signature, bases: [] }, file);
  fillMadeClass(value, { nesting: around.nesting, localsFrom: around.localsFrom, owner, isClassSide: true }, file);
  return NONE;
}

export function makesClass(call: Node): boolean {
  const receiver = call.type === 'call' ? call.childForFieldName('receiver') : null;
  return isConstant(receiver) && CLASS_MAKER.test(`${receiver.text}.${methodNameOf(call)}`);
}

export function fillMadeClass(call: Node, context: Context, file: Extraction): void {
  madeClassesOf(file).set(call, context.owner);
  const args = argumentsOf(call);
  if (call.firstChild!.text.endsWith('Class') && args[0]) addBase(context.owner, 'superclass', args[0], file);
  for (const word of wordsAmong(args)) declareAttribute(call, word, 'accessor', context, file);
  const block = call.childForFieldName('block');
  if (block) enter(block, context, file);
}

/** The body of a class that has no name, and so is no symbol. */
export function anonymousClass(node: Node, around: Context, file: Extraction): Context {
  const flags = Flag.Hidden | Flag.Silent | Flag.Local;
  const owner = file.declareOnly(node, node, { kind: 'class', name: '', flags, bases: [] });
  return { nesting: around.nesting, localsFrom: around.localsFrom, group: around.group, owner, isClassSide: true };
}

export function addBase(owner: DeclarationId, how: Mixing, base: Node, file: Extraction): void {
  const { facts } = file;
  file.later(() => {
    // In `class Error < Error` the name means another class, so its term is one that no other place shares.
    const first = base.descendantsOfType('constant')[0];
    if (first?.startIndex === base.startIndex) {
      first.term = facts.term(['name', first.text, contextAt(first, file).nesting, 'type']);
    }
    const term = base.type === 'self' ? facts.self(owner) : facts.instance(file.term(base));
    addBaseTerm(owner, how, term, file);
    const kind = how === 'superclass' ? 'extends' : how === 'include' || how === 'prepend' ? 'implements' : undefined;
    const isNamed = !(facts.declaration(owner).flags & Flag.Hidden);
    if (kind && isNamed && isConstant(base)) file.refer(kind, lastNameOf(base), file.term(base));
  });
}

/** A superclass is a plain term, and a mixin is marked by how it is mixed in. */
export function addBaseTerm(owner: DeclarationId, how: Mixing, instance: TermId, { facts }: Extraction): void {
  (facts.declaration(owner).bases ??= []).push(
    how === 'superclass' ? instance : facts.term(['keyword', how, instance]),
  );
}

function declareConstant(node: Node, name: Node, details: DeclarationDetails, file: Extraction): DeclarationId {
  const parent = ownerWrittenIn(name, contextAt(node, file).nesting, file);
  const flags = placementFlags(parent, 'public', file) | (details.flags ?? Flag.Partial);
  return file.declare(node, lastNameOf(name), { ...details, parent, flags, doc: docAbove(node, file) });
}

/** The `A` of `class A::B` is a hidden namespace. It qualifies `B`, and is not open to the code inside. */
function ownerWrittenIn(name: Node, nesting: DeclarationId, file: Extraction): DeclarationId {
  if (name.type !== 'scope_resolution') return nesting;
  const scope = name.childForFieldName('scope');
  if (!isConstant(scope)) return scope ? nesting : NONE;
  const last = lastNameOf(scope);
  const parent = ownerWrittenIn(scope, nesting, file);
  const space = scope.text.replaceAll('::', '.');
  return file.declareOnly(scope, last, { kind: 'namespace', name: last.text, parent, flags: Flag.Hidden, space });
}

function declareTypeParameters(owner: DeclarationId, node: Node, file: Extraction): void {
  const { facts } = file;
  for (const [, name] of facts.declaration(owner).doc?.matchAll(/^@generic (\w+)/gm) ?? []) {
    const id = file.declareOnly(node, node, { kind: 'typeParameter', name, parent: owner });
    typeParametersOf(file).set(`${owner} ${name}`, facts.instance(facts.declared(id)));
  }
}
