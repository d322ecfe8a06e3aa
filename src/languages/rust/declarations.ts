import { ANY_TYPE, Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { DeclarationDetails, Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { isInactive } from './configuration.js';
import { declareItem, preambleOf } from './describe.js';
import { declareArgumentScopes } from './macros/arguments.js';
import { macroAround } from './macros/scan.js';
import { MACRO_SPACE } from './macros/names.js';
import { rulesIn } from './macros/rules.js';
import { tokensOf } from './macros/tokens.js';
import { declareValues } from './macros/values.js';
import { lastSegment, pathTerm } from './paths.js';
import { bindParameters, declareTypeParameters, signatureOf } from './signatures.js';
import { stateOf } from './state.js';
import { boundsTerm } from './types.js';

/** The associated types that the prelude's traits take as their type argument. */
const PRELUDE_ASSOCIATED_TYPES = ['Item', 'Output', 'Target'];

export const declarations: Handlers = {
  function(node, file) {
    const owner = file.ownerAt(node);
    const ownerKind = owner === NONE ? undefined : file.facts.declaration(owner).kind;
    const isMember = ownerKind === 'block' || ownerKind === 'trait';
    const first = childrenOf(node.childForFieldName('parameters')).find(({ type }) => type !== 'attribute_item');
    const takesSelf = first?.type === 'self_parameter' || first?.childForFieldName('pattern')?.type === 'self';
    const modifiers = childOfType(node, 'function_modifiers');
    const isAsync = modifiers !== undefined && file.textOf(modifiers).includes('async');
    const flags =
      (isMember && !takesSelf ? Flag.Static : 0) |
      (isAsync ? Flag.Async : 0) |
      (isMember && node.type === 'function_signature_item' ? Flag.Abstract : 0);
    const id = declareItem(node, { kind: isMember ? 'method' : 'function', flags }, file);
    if (id === undefined) return;
    const typeParameters = declareTypeParameters(node, id, file);
    bindParameters(node, file);
    file.complete(id, () => ({ signatures: [signatureOf(node, file, typeParameters, isAsync)] }));
  },

  struct(node, file) {
    const body = node.childForFieldName('body');
    const isTuple = body?.type === 'ordered_field_declaration_list';
    const signature = file.headOf(node, isTuple ? undefined : body).replace(/;$/, '');
    const id = declareItem(node, { kind: 'struct', signature }, file);
    if (id === undefined) return;
    const isGeneric = declareTypeParameters(node, id, file).length > 0;
    if (!body) return declareUnitValue(node, id, file);
    if (isGeneric) declareConstructor(body, id, file);
    if (isTuple) return declareHiddenFields(body, id, '', file);
    for (const field of childrenOf(body).filter(({ type }) => type === 'field_declaration')) {
      const fieldId = declareItem(field, { kind: 'field', flags: Flag.Annotated }, file);
      if (fieldId !== undefined) file.complete(fieldId, () => ({ type: file.fieldTerm(field, 'type') }));
    }
  },

  enum(node, file) {
    const id = declareItem(node, { kind: 'enum' }, file);
    if (id !== undefined) declareTypeParameters(node, id, file);
  },

  variant(node, file) {
    const owner = file.ownerAt(node);
    const signature = file.headOf(node);
    const id = declareItem(node, { kind: 'enumMember', flags: Flag.Static, signature }, file);
    if (id === undefined || owner === NONE) return;
    const body = node.childForFieldName('body');
    if (body) declareHiddenFields(body, owner, `${file.facts.declaration(id).name}.`, file);
    file.complete(id, () => {
      const value = file.facts.instance(file.facts.declared(owner));
      if (body?.type !== 'ordered_field_declaration_list') return { type: value };
      const parameters = body.childrenForFieldName('type').map((type) => ({ type: file.term(type) }));
      return { type: file.facts.term(['function', { parameters, returns: value }]) };
    });
  },

  trait(node, file) {
    const id = declareItem(node, { kind: 'trait' }, file);
    if (id === undefined) return;
    declareTypeParameters(node, id, file);
    const bounds = childrenOf(node.childForFieldName('bounds')).filter((bound) => lastSegment(bound));
    if (bounds.length === 0) return;
    file.complete(id, () => {
      for (const bound of bounds) file.refer('extends', lastSegment(bound)!, pathTerm(bound, file, 'type'));
      return { bases: bounds.map((bound) => file.term(bound)) };
    });
  },

  impl(node, file) {
    const type = node.childForFieldName('type');
    if (!type) return;
    const trait = node.childForFieldName('trait');
    const name = implementedTypeName(node, type, file);
    const flags =
      (isInactive(node, preambleOf(node, file).attributes, file) ? Flag.Inactive : 0) |
      (type.type === 'reference_type' ? Flag.Borrowed : 0);
    const id = file.declare(node, type, { kind: 'block', name, flags, ...(trait && { bases: [] }) });
    declareTypeParameters(node, id, file);
    if (trait) stateOf(file).traitHeads.set(id, `impl ${file.headOf(trait)}`);
    const isNegative = trait !== null && file.text[trait.startIndex - 1] === '!';
    file.complete(id, () => ({
      type: file.term(type),
      ...(trait && !isNegative && { bases: [implementedTrait(trait, id, file)] }),
    }));
  },

  typeAlias(node, file) {
    const owner = file.ownerAt(node);
    const id = declareItem(node, { kind: 'type' }, file);
    if (id === undefined) return;
    declareTypeParameters(node, id, file);
    const type = node.childForFieldName('type');
    const { associatedTypes } = stateOf(file);
    const siblings = associatedTypes.get(owner) ?? new Map<string, Node>();
    if (type) associatedTypes.set(owner, siblings.set(file.facts.declaration(id).name, type));
    file.complete(id, () => ({
      type: type ? file.term(type) : boundsTerm(childrenOf(node.childForFieldName('bounds')), file),
    }));
  },

  constant(node, file) {
    const signature = file.headOf(node, node.childForFieldName('value')).replace(/\s*[=;]$/, '');
    const kind = node.type === 'const_item' ? 'constant' : 'variable';
    const isUnnamed = node.childForFieldName('name')?.text === '_';
    const id = declareItem(node, { kind, signature, flags: Flag.Annotated | (isUnnamed ? Flag.Hidden : 0) }, file);
    if (id === undefined) return;
    const macroName = macroAround(file.text, node.startIndex)?.name ?? '';
    // Other macros of this kind wrap the value in a type of their own.
    if (macroName.endsWith('_local') && macroName !== 'thread_local') return;
    const isKey = macroName === 'thread_local';
    file.complete(id, () => {
      const type = file.fieldTerm(node, 'type');
      const isText = /\bstr\b/.test(signature);
      return {
        type: isKey ? file.facts.builtin('LocalKey', [type]) : type,
        ...(isText && { initializer: file.fieldTerm(node, 'value') }),
      };
    });
  },

  macro(node, file) {
    const name = node.childForFieldName('name');
    if (!name) return;
    const state = stateOf(file);
    const flags = Flag.Hidden | Flag.Silent;
    const namespace = { kind: 'namespace', name: MACRO_SPACE, space: MACRO_SPACE, parent: NONE, flags } as const;
    state.macroNamespace ??= file.declareOnly(node, name, namespace);
    const spelling = file.textOf(name);
    const details: DeclarationDetails = {
      kind: 'macro',
      parent: state.macroNamespace,
      signature: `macro_rules! ${spelling}`,
      signatures: [{ parameters: [], returns: NONE }],
    };
    const id = declareItem(node, details, file)!;
    state.macros.set(spelling, [...(state.macros.get(spelling) ?? []), id]);
    const rules = rulesIn(tokensOf(file.text, name.endIndex, node.endIndex)[0]?.inside ?? []);
    state.macroRules.set(id, rules);
    declareValues(rules, id, node, file);
    declareArgumentScopes(rules, id, node, file);
  },
};

/** The name of a struct without fields is a value of it too. */
function declareUnitValue(node: Node, struct: DeclarationId, file: Extraction): void {
  const { name, parent, flags } = file.facts.declaration(struct);
  const type = file.facts.instance(file.facts.declared(struct));
  file.declareOnly(node, node, { kind: 'constant', name, parent, flags: flags | Flag.Hidden, type });
}

/** Lets the values that a generic struct is made of decide its type arguments. */
function declareConstructor(body: Node, parent: DeclarationId, file: Extraction): void {
  const { name } = file.facts.declaration(parent);
  const id = file.declareOnly(body, body, { kind: 'constructor', name, parent, flags: Flag.Hidden });
  file.complete(id, () => {
    const positional = body.childrenForFieldName('type').map((type) => ({ type: file.term(type) }));
    const named = childrenOf(body)
      .filter(({ type }) => type === 'field_declaration')
      .map((field) => ({ name: field.childForFieldName('name')?.text, type: file.fieldTerm(field, 'type') }));
    return { signatures: [{ parameters: [...positional, ...named], returns: NONE }] };
  });
}

/** Fields that are no symbols: `0` of a tuple struct, and `Variant.0` or `Variant.name`, which the enum itself holds. */
function declareHiddenFields(body: Node, parent: DeclarationId, prefix: string, file: Extraction): void {
  const isTuple = body.type === 'ordered_field_declaration_list';
  const fields = isTuple ? body.childrenForFieldName('type') : childrenOf(body);
  fields.forEach((field, index) => {
    const label = isTuple ? index : field.childForFieldName('name')?.text;
    if (label === undefined) return;
    const id = file.declareOnly(field, field, { kind: 'field', name: prefix + label, parent, flags: Flag.Hidden });
    file.complete(id, () => ({ type: isTuple ? file.term(field) : file.fieldTerm(field, 'type') }));
  });
}

function implementedTypeName(impl: Node, type: Node, file: Extraction): string {
  if (type.type === 'reference_type' || type.type === 'dynamic_type') {
    const inner = type.childForFieldName('type') ?? type.childForFieldName('trait');
    if (inner) return implementedTypeName(impl, inner, file);
  }
  if (type.type === 'array_type' && !type.childForFieldName('length')) return 'Slice';
  const name = lastSegment(type);
  // A method that takes `self: Pin<&mut Self>` is that of the pinned type, so a block for `Pin` must not be found.
  if (!name || name.text === 'Pin') return file.headOf(type);
  const parameters = childrenOf(impl.childForFieldName('type_parameters'));
  const isBlanket = parameters.some(
    (parameter) => parameter.descendantsOfType('type_identifier')[0]?.text === name.text,
  );
  if (isBlanket && type.type === 'type_identifier') return ANY_TYPE;
  return (aliasedName(name.text, impl, file) ?? name).text;
}

/** A block for an alias that is declared beside it adds to the type behind that alias. */
function aliasedName(name: string, impl: Node, file: Extraction): Node | undefined {
  if (!file.text.includes(`type ${name}`)) return undefined;
  const alias = impl.parent?.children.find(
    (item) => item.type === 'type_item' && item.childForFieldName('name')?.text === name,
  );
  return lastSegment(alias?.childForFieldName('type'));
}

function implementedTrait(trait: Node, block: DeclarationId, file: Extraction): TermId {
  const name = lastSegment(trait);
  const path = pathTerm(trait, file, 'type');
  if (name) file.refer('implements', name, path);
  if (trait.type === 'generic_type') return file.term(trait);
  const defined = stateOf(file).associatedTypes.get(block);
  const argument = PRELUDE_ASSOCIATED_TYPES.map((key) => defined?.get(key)).find((type) => type !== undefined);
  return file.facts.instance(path, argument ? [file.term(argument)] : []);
}
