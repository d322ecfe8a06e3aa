import { Flag } from '../../model/facts.js';
import type { SymbolKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { construction, referAlso } from '../shared/members.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { argumentsOf } from './calls.js';
import { describe } from './modifiers.js';
import { lastName, typeArgumentsOf, typeTerm, writtenType } from './names.js';
import {
  bindParameters,
  declareTypeParameters,
  isExtensionBlock,
  parametersIn,
  parameterTypesOf,
  signatureOf,
} from './signatures.js';
import type { WrittenParameter } from './signatures.js';
import { markersOf } from './values.js';

const INTERFACE_NAME = /^I\p{Lu}/u;

export const declarations: Handlers = {
  type(node, file) {
    const name = node.childForFieldName('name');
    if (!name) return;
    if (isExtensionBlock(node, file)) return declareExtensionBlock(node, name, file);
    const description = describe(node, node.childForFieldName('body'), file);
    const id = file.declare(node, name, { ...description, kind: kindOf(node) }, { scope: true });
    declareTypeParameters(node, id, file);
    declarePrimaryConstructor(node, id, file);
    if (kindOf(node) === 'struct') file.later(() => declareDefaultConstructor(name, id, file));
    file.complete(id, () => ({ bases: basesOf(node, id, file), ...markersOf(node, file) }));
  },

  delegate(node, file) {
    const name = node.childForFieldName('name');
    if (!name) return;
    const id = file.declare(node, name, { ...describe(node, null, file), kind: 'type' });
    declareTypeParameters(node, id, file);
    const invoke = file.declareOnly(node, name, { kind: 'method', name: 'Invoke', parent: id, flags: Flag.Hidden });
    const parameters = parametersIn(node, file);
    for (const parameter of parameters) file.claim(parameter.name);
    file.later(() => {
      const signatures = [signatureOf(parameters, writtenType(node, file), file)];
      file.facts.declaration(invoke).signatures = signatures;
      Object.assign(file.facts.declaration(id), { signatures, bases: [file.facts.builtin('Delegate')] });
    });
  },

  enumMember(node, file) {
    const name = node.childForFieldName('name');
    const owner = file.ownerAt(node);
    if (!name || owner === NONE) return;
    const description = describe(node, null, file);
    const type = file.facts.instance(file.facts.declared(owner));
    file.declare(node, name, { ...description, kind: 'enumMember', flags: description.flags | Flag.Static, type });
  },
};

/** It stays a class without a name, which holds the type parameters and the receiver that its methods share. */
function declareExtensionBlock(node: Node, name: Node, file: Extraction): void {
  const outer = file.facts.declarations[file.ownerAt(node)];
  const flags = Flag.Hidden | Flag.Silent | ((outer?.flags ?? 0) & Flag.Exported);
  file.claim(name);
  const id = file.declare(node, name, { kind: 'class', name: '', flags }, { scope: true });
  declareTypeParameters(node, id, file);
  bindParameters(parametersIn(node, file), node, file);
}

function kindOf(node: Node): SymbolKind {
  const keywords = node.children.map((child) => child.type);
  return (['interface', 'enum', 'struct'] as const).find((kind) => keywords.includes(kind)) ?? 'class';
}

/** `T?` is read as `T`, so value types also get the members of `Nullable<T>`. */
function basesOf(node: Node, id: DeclarationId, file: Extraction): TermId[] {
  const { kind } = file.facts.declaration(id);
  const nullable = (): TermId => file.facts.builtin('Nullable', [file.facts.instance(file.facts.declared(id))]);
  if (kind === 'enum') return [file.facts.builtin('Enum'), nullable()];

  const list = childOfType(node, 'base_list');
  const written = childrenOf(list).filter((base) => base.type !== 'argument_list');
  const bases = written.map((base, index) => {
    const hasArguments = base.type === 'primary_constructor_base_type';
    const type = hasArguments ? base.firstNamedChild : base;
    const term = baseType(type, id, file);
    const name = lastName(type);
    if (!name) return term;
    // The syntax does not tell a base class from an interface. Only the first can be a class, and names are conventional.
    const isBaseClass = kind === 'class' && index === 0 && !INTERFACE_NAME.test(file.textOf(name));
    file.refer(isBaseClass || kind === 'interface' ? 'extends' : 'implements', name, term);
    const call = hasArguments ? base : list!;
    if (index === 0 && childOfType(call, 'argument_list')) {
      referAlso('call', name, construction(term, argumentsOf(call, file), file), id, file);
    }
    return term;
  });
  return kind === 'struct' ? [...bases, nullable()] : bases;
}

/** A type's own members are not in scope in its head. The prelude also derives types from their type parameters. */
function baseType(type: Node | null, derived: DeclarationId, file: Extraction): TermId {
  const name = type?.type === 'identifier' || type?.type === 'generic_name' ? lastName(type) : undefined;
  if (!type || !name || name.endIndex - name.startIndex === 1) return typeTerm(type, file);
  const meaning = type.type === 'generic_name' ? 'generic' : 'type';
  const named = file.facts.name(file.textOf(name), file.facts.declaration(derived).parent, meaning);
  return file.facts.instance(named, typeArgumentsOf(type, file));
}

/** A struct can always be made without arguments. It comes last, so that one which is written wins. */
function declareDefaultConstructor(at: Node, parent: DeclarationId, file: Extraction): void {
  const signatures = [{ parameters: [], returns: NONE }];
  file.declareOnly(at, at, { kind: 'constructor', parent, flags: Flag.Hidden, signatures });
}

/** The parameters are in scope in the whole body, and those of a record are properties too. */
function declarePrimaryConstructor(node: Node, parent: DeclarationId, file: Extraction): void {
  const list = childOfType(node, 'parameter_list');
  if (!list) return;
  const parameters = parametersIn(node, file);
  const { name, flags: typeFlags } = file.facts.declaration(parent);
  const flags = typeFlags & Flag.Exported;
  const parameterTypes = parameterTypesOf(parameters, file);
  const signature = name + file.headOf(list);
  const id = file.declareOnly(list, list, { kind: 'constructor', name, parent, flags, signature, parameterTypes });
  file.complete(id, () => ({ signatures: [signatureOf(parameters, NONE, file)] }));

  if (node.type !== 'record_declaration') return bindParameters(parameters, node, file);
  const written = childrenOf(node.childForFieldName('body')).map((member) => member.childForFieldName('name')?.text);
  for (const parameter of parameters) {
    if (written.includes(file.textOf(parameter.name))) file.claim(parameter.name);
    else declarePositionalProperty(parameter, parent, flags, file);
  }
  declareDeconstruction(parameters, list, parent, file);
}

function declarePositionalProperty(
  parameter: WrittenParameter,
  parent: DeclarationId,
  flags: number,
  file: Extraction,
): void {
  const { name, type } = parameter;
  const signature = `${type ? file.headOf(type) : ''} ${file.textOf(name)}`;
  const id = file.declareOnly(name, name, { kind: 'property', parent, flags: flags | Flag.Annotated, signature });
  file.complete(id, () => ({ type: typeTerm(type, file) }));
}

/** `var (a, b) = pair` is read as `pair.Item1` and `pair.Item2`, which a record therefore gets as hidden fields. */
function declareDeconstruction(
  parameters: WrittenParameter[],
  at: Node,
  parent: DeclarationId,
  file: Extraction,
): void {
  parameters.forEach(({ type }, index) => {
    const id = file.declareOnly(at, at, { kind: 'field', name: `Item${index + 1}`, parent, flags: Flag.Hidden });
    file.complete(id, () => ({ type: typeTerm(type, file) }));
  });
}
