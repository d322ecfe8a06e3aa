import { Flag } from '../../model/facts.js';
import type { SymbolKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { hideOuterLocal } from '../shared/members.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { initializerOf, withBody } from '../shared/values.js';
import { describe } from './modifiers.js';
import type { Description } from './modifiers.js';
import { INDEX_GETTER, typeTerm, writtenType } from './names.js';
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

/** The attributes of xUnit, NUnit, MSTest and TUnit, and those derived from xUnit's by name. */
const TEST_ATTRIBUTE =
  /^([\w.]+\.)?(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(Data)?TestMethod)(Attribute)?($|[(<\s])/;
const LONGEST_CONSTANT = 80;

export const members: Handlers = {
  method(node, file) {
    const name = nameOfMethod(node, file);
    if (!name) return;
    const body = node.childForFieldName('body');
    const description = describe(node, childOfType(node, 'constructor_initializer') ?? body, file);
    const isInBlock = isExtensionBlock(node.parent?.parent, file) && !(description.flags & Flag.Static);
    const parameters = [...(isInBlock ? parametersIn(node.parent!.parent!, file) : []), ...parametersIn(node, file)];
    let { flags } = description;
    if (!body) flags |= /\bpartial /.test(description.signature!) ? Flag.Prototype : Flag.Abstract;
    if (isInBlock || parameters[0]?.modifiers.includes('this')) flags |= Flag.Extension;
    if (isTest(description)) flags |= Flag.Test;
    if (file.ownerAt(node) === NONE) flags |= Flag.FileLocal;

    const parameterTypes = parameterTypesOf(parameters, file);
    const details = { ...description, name: name.text, kind: kindOfMethod(node), flags, parameterTypes };
    file.claim(name.at);
    const id = file.declare(node, name.at, details, { scope: true });
    const shared = isInBlock ? typeParametersOf(file.facts.declaration(id).parent, file) : [];
    const typeParameters = [...shared, ...declareTypeParameters(node, id, file)];
    bindParameters(parameters, node, file);
    file.complete(id, () => {
      const returns = typeTerm(node.childForFieldName('returns') ?? node.childForFieldName('type'), file);
      const signature = withBody(signatureOf(parameters, returns, file, typeParameters), body, file);
      return { signatures: [signature], ...markersOf(node, file) };
    });
  },

  /** An indexer is the property `this`. */
  property(node, file) {
    const name = node.childForFieldName('name') ?? node.children.find((child) => child.type === 'this');
    if (!name) return;
    const accessors = node.childForFieldName('accessors');
    const description = describe(node, accessors ?? node.childForFieldName('value'), file);
    const parameters = parametersIn(node, file);
    const details = {
      ...description,
      kind: node.type === 'event_declaration' ? 'event' : 'property',
      flags: description.flags | Flag.Annotated,
      signature: `${description.signature} { ${accessors ? accessorHeads(accessors, file) : 'get;'} }`,
      parameterTypes: parameters.length > 0 ? parameterTypesOf(parameters, file) : undefined,
    } as const;
    const id = file.declare(node, name, details, { scope: true });
    hideOuterLocal(id, file);
    bindParameters(parameters, node, file);
    file.bindName(
      'value',
      () => writtenType(node, file),
      0,
      accessors ? file.open(accessors, { scope: true }) : undefined,
    );
    file.complete(id, () => ({ type: writtenType(node, file) }));
    if (name.type === 'this') declareIndexGetter(node, id, parameters, file);
  },

  fields(node, file) {
    const variables = childOfType(node, 'variable_declaration');
    const declarators = childrenOf(variables).filter((child) => child.type === 'variable_declarator');
    const description = describe(node, declarators[0], file);
    const kind = kindOfField(node, description);
    const parent = file.ownerAt(node);
    declarators.forEach((declarator, index) => {
      const name = declarator.childForFieldName('name');
      if (!name) return;
      const showsValue = kind === 'constant' && declarator.endIndex - name.endIndex <= LONGEST_CONSTANT;
      const signature = `${description.signature} ${file.headOf(showsValue ? declarator : name)}`;
      const details = { ...description, kind, parent, signature, flags: description.flags | Flag.Annotated };
      const id = file.declare(index === 0 ? node : declarator, name, details);
      hideOuterLocal(id, file);
      const value = declarator.children.length > 1 ? declarator.lastChild : undefined;
      file.complete(id, () => ({ type: writtenType(variables, file), ...initializerOf(value, file) }));
    });
  },
};

/** As a method, an indexer is told from its overloads by the arguments. */
function declareIndexGetter(
  node: Node,
  indexer: DeclarationId,
  parameters: WrittenParameter[],
  file: Extraction,
): void {
  const { parent, flags } = file.facts.declaration(indexer);
  const details = { kind: 'method', name: INDEX_GETTER, parent, flags: Flag.Hidden | (flags & Flag.Explicit) } as const;
  const id = file.declareOnly(node, node, details);
  file.complete(id, () => ({ signatures: [signatureOf(parameters, writtenType(node, file), file)] }));
}

function typeParametersOf(owner: DeclarationId, { facts }: Extraction): DeclarationId[] {
  return facts.declarations.flatMap(({ kind, parent }, id) => (kind === 'typeParameter' && parent === owner ? id : []));
}

function nameOfMethod(node: Node, file: Extraction): { at: Node; text: string } | undefined {
  const name = node.childForFieldName('name');
  if (name) return { at: name, text: (node.type === 'destructor_declaration' ? '~' : '') + file.textOf(name) };
  const keyword = node.children.find((child) => child.type === 'operator');
  if (!keyword) return undefined;
  const operator = node.childForFieldName('operator');
  if (operator) return { at: keyword, text: `operator ${file.textOf(operator)}` };
  return {
    at: keyword,
    text: node.children.some((child) => child.type === 'implicit') ? 'operator implicit' : 'operator explicit',
  };
}

function kindOfMethod(node: Node): SymbolKind {
  if (node.type === 'constructor_declaration') return 'constructor';
  return node.type === 'local_function_statement' ? 'function' : 'method';
}

function kindOfField(node: Node, { signature = '' }: Description): SymbolKind {
  if (node.type === 'event_field_declaration') return 'event';
  return /\bconst /.test(signature) ? 'constant' : 'field';
}

function isTest({ decorators = [] }: Description): boolean {
  return decorators.some((attribute) => TEST_ATTRIBUTE.test(attribute));
}

/** Such as `get; private set;`. */
function accessorHeads(list: Node, file: Extraction): string {
  const heads = childrenOf(list).map((accessor) => {
    const words = [childOfType(accessor, 'modifier'), accessor.childForFieldName('name')];
    return `${words.flatMap((word) => (word ? [file.textOf(word)] : [])).join(' ')};`;
  });
  return heads.join(' ');
}
