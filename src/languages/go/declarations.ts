import { Flag, NAMED_BY_TARGET } from '../../model/facts.js';
import type { SymbolKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import type { DeclarationDetails, Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { typedValue } from '../shared/values.js';
import { bindParameters, declareTypeParameters, signatureOf } from './signatures.js';
import { assignedValue, typeNameIn } from './terms.js';

const TEST_NAME = /^(Test|Benchmark|Fuzz)($|[^a-z])/;

export const declarations: Handlers = {
  package(name, file) {
    file.facts.file.space = file.textOf(name);
  },

  import(node, file) {
    const path = node.childForFieldName('path');
    if (!path) return;
    const name = node.childForFieldName('name');
    const form = name?.type === 'blank_identifier' ? 'sideEffect' : 'static';
    const target = file.importModule(file.textOf(path).slice(1, -1), path, form);
    const place = { target, scope: NONE, reach: 'inside', line: path.line } as const;
    if (name?.type === 'dot') file.facts.globs.push(place);
    else if (form === 'static') file.facts.aliases.push({ ...place, name: name ? file.textOf(name) : NAMED_BY_TARGET });
  },

  function(node, file) {
    const name = node.childForFieldName('name');
    if (!name) return;
    const receiver = childrenOf(node.childForFieldName('receiver'))[0]?.childForFieldName('type');
    const parent = receiver ? declareReceiverBlock(node, receiver, file) : NONE;
    const signature = file.headOf(node, node.childForFieldName('body'));
    const isTest = isTestFunction(file.textOf(name), signature, Boolean(receiver), file);
    const kind = receiver ? 'method' : 'function';
    const details = describe(node, name, file, isTest ? Flag.Test : 0);
    const id = file.declare(node, name, { ...details, kind, parent, signature }, { scope: true });
    const typeParameters = declareTypeParameters(node, id, file);
    bindParameters(node, file);
    file.complete(id, () => ({ signatures: [signatureOf(node, file, typeParameters)] }));
  },

  type(node, file) {
    const name = node.childForFieldName('name');
    const type = node.childForFieldName('type');
    if (!name || !type) return;
    const kind = kindOfType(node, type);
    const hasBody = kind === 'struct' || kind === 'interface';
    const signature = `type ${hasBody ? `${file.headOf(node, type)} ${kind}` : file.headOf(node)}`;
    const isLocal = file.ownerAt(node) !== NONE;
    const id = file.declare(node, name, { ...describe(node, name, file, isLocal ? Flag.Local : 0), kind, signature });
    declareTypeParameters(node, id, file);
    if (kind === 'struct') declareFields(type, id, file);
    else if (kind === 'interface') declareInterfaceElements(type, id, file);
    else if (node.type === 'type_alias') file.complete(id, () => ({ type: file.term(type) }));
    else if (type.type === 'function_type') file.complete(id, () => ({ signatures: [signatureOf(type, file)] }));
    // A defined type keeps the fields and elements of what it is made from.
    else file.complete(id, () => ({ bases: [file.term(type)] }));
  },

  variables(node, file) {
    const names = node.childrenForFieldName('name').filter((name) => name.isNamed);
    const isLocal = file.regions.scopeAt(node.startIndex) !== undefined;
    const isConstant = node.type === 'const_spec';
    names.forEach((name, index) => {
      const valueOf = (): number => {
        const spec = isConstant ? specWithValue(node) : node;
        const type = spec.childForFieldName('type');
        const written = spec.childForFieldName('value');
        const value = written ? assignedValue(written, index, names.length, file) : NONE;
        return type ? typedValue(file.term(type), value, file) : value;
      };
      if (isLocal) return file.bind(name, valueOf, node.endIndex);
      if (file.textOf(name) === '_') return file.claim(name);
      const closure = childOfType(node.childForFieldName('value'), 'func_literal', 'composite_literal');
      const details: DeclarationDetails = {
        ...describe(node, name, file),
        kind: isConstant ? 'constant' : 'variable',
        parent: NONE,
        signature: `${isConstant ? 'const' : 'var'} ${file.headOf(node, closure?.childForFieldName('body'))}`,
      };
      const id = index === 0 ? file.declare(node, name, details) : file.declareOnly(node, name, details);
      file.complete(id, () => ({ type: valueOf() }));
    });
  },
};

/** Besides plain tests: the methods of a testify suite, and examples whose output is checked. */
function isTestFunction(name: string, signature: string, isMethod: boolean, { text }: Extraction): boolean {
  const isBare = signature.endsWith(`${name}()`);
  if (isMethod) return isBare && TEST_NAME.test(name) && text.includes('/testify/');
  if (TEST_NAME.test(name)) return signature.includes('testing.');
  return isBare && name.startsWith('Example') && /\/\/ (?:Unordered o|O)utput:/.test(text);
}

function kindOfType(spec: Node, type: Node): SymbolKind {
  if (type.type === 'struct_type') return 'struct';
  return type.type === 'interface_type' && spec.type === 'type_spec' ? 'interface' : 'type';
}

/** The doc and visibility, which Go gives to every kind of declaration in the same way. */
function describe(node: Node, name: Node, file: Extraction, flags = 0): Partial<DeclarationDetails> {
  const statement = node.parent?.line === node.line ? node.parent : node;
  const commented = statement.type === 'source_file' ? node : statement;
  const doc = file.commentAbove(commented, (comment) => !/^\/\/(go:|nolint)/.test(comment));
  const isExported = /^\p{Lu}/u.test(file.textOf(name));
  return isExported ? { doc, flags: flags | Flag.Exported } : { doc, flags, visibility: 'internal' };
}

/** A constant without a value repeats the type and value of the one above. */
function specWithValue(spec: Node): Node {
  for (let above: Node | null = spec; above; above = above.previousNamedSibling) {
    if (above.childForFieldName('value')) return above;
  }
  return spec;
}

/** A method belongs to a block of its own, whose type parameters are those that the receiver names. */
function declareReceiverBlock(method: Node, receiver: Node, file: Extraction): DeclarationId {
  const typeName = typeNameIn(receiver);
  if (!typeName) return NONE;
  const block = file.declare(method, typeName, { kind: 'block', name: file.textOf(typeName), parent: NONE });
  for (const name of typeName.parent?.childForFieldName('type_arguments')?.descendantsOfType('type_identifier') ?? []) {
    file.declareOnly(name, name, { kind: 'typeParameter', parent: block });
  }
  file.complete(block, () => ({ type: file.term(receiver) }));
  return block;
}

function declareFields(struct: Node, owner: DeclarationId, file: Extraction): void {
  for (const field of childrenOf(childOfType(struct, 'field_declaration_list'))) {
    const type = field.childForFieldName('type');
    if (!type) continue;
    const signature = file.headOf(field, field.childForFieldName('tag'));
    const names = field.childrenForFieldName('name');
    const embedded = names.length === 0 ? typeNameIn(type) : undefined;
    for (const name of embedded ? [embedded] : names) {
      const details = describe(field, name, file, embedded ? Flag.Embedded : 0);
      const id = file.declareOnly(field, name, {
        ...details,
        kind: 'field',
        name: file.textOf(name),
        parent: owner,
        signature,
      });
      file.complete(id, () => ({ type: file.term(type) }));
    }
    if (embedded) file.later(() => referToEmbedded(embedded, type, file));
  }
}

function declareInterfaceElements(type: Node, owner: DeclarationId, file: Extraction): void {
  const embedded: Node[] = [];
  for (const element of childrenOf(type)) {
    const name = element.childForFieldName('name');
    if (name) {
      const details = describe(element, name, file, Flag.Abstract);
      const id = file.declare(element, name, {
        ...details,
        kind: 'method',
        parent: owner,
        signature: file.headOf(element),
      });
      file.complete(id, () => ({ signatures: [signatureOf(element, file)] }));
    } else if (element.namedChildren.length === 1) {
      embedded.push(element.firstNamedChild!);
    }
  }
  file.complete(owner, () => {
    for (const base of embedded) referToEmbedded(typeNameIn(base), base, file);
    return { bases: embedded.map((base) => file.term(base)) };
  });
}

function referToEmbedded(name: Node | undefined, type: Node, file: Extraction): void {
  if (name) file.refer('extends', name, file.term(type));
}
