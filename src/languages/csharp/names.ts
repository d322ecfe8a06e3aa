import { NONE } from '../../model/terms.js';
import type { Meaning, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';

const KEYWORD_TYPES: Readonly<Record<string, string>> = {
  bool: 'Boolean',
  byte: 'Byte',
  sbyte: 'SByte',
  char: 'Char',
  short: 'Int16',
  ushort: 'UInt16',
  int: 'Int32',
  uint: 'UInt32',
  long: 'Int64',
  ulong: 'UInt64',
  nint: 'IntPtr',
  nuint: 'UIntPtr',
  float: 'Single',
  double: 'Double',
  decimal: 'Decimal',
  string: 'String',
  object: 'Object',
  void: 'Void',
};

/** The hidden method that stands for an indexer. */
export const INDEX_GETTER = 'get_Item';

/** The identifier that a name or member access ends with. */
export function lastName(node: Node | null | undefined): Node | undefined {
  const last = lastPart(node);
  return last?.type === 'generic_name' ? (last.firstNamedChild ?? undefined) : last;
}

/** The type arguments that a name or member access ends with. */
export function typeArgumentsOf(node: Node, file: Extraction): TermId[] {
  const list = childOfType(lastPart(node), 'type_argument_list');
  if (!list) return [];
  const written = childrenOf(list);
  // `typeof(Pair<,>)` has only commas.
  if (written.length === 0) return Array.from({ length: list.children.length - 1 }, () => NONE);
  return written.map((argument) => typeTerm(argument, file));
}

/** What a name or member access means, without its last type arguments. */
export function namedTerm(node: Node | null | undefined, meaning: Meaning, file: Extraction): TermId {
  const name = lastName(node);
  if (!node || !name) return NONE;
  if (node.type === 'generic_name' && meaning === 'type')
    return file.facts.name(name.text, file.ownerAt(name), 'generic');
  if (node.type === 'identifier' || node.type === 'generic_name') return file.lookUp(name, meaning);
  return file.facts.member(qualifierOf(node, file), file.textOf(name), meaning);
}

/** What stands before the last dot. */
export function qualifierOf(access: Node, file: Extraction): TermId {
  const qualifier = access.firstChild;
  if (access.type === 'alias_qualified_name') return file.facts.term(['space', '']);
  if (access.type !== 'qualified_name' || !qualifier) return file.term(qualifier);
  return withTypeArguments(qualifier, 'type', file);
}

/** A name in an expression or a qualifier. With type arguments it is a generic type itself, as in `Pool<Item>.Shared`. */
export function withTypeArguments(node: Node, meaning: Meaning, file: Extraction): TermId {
  if (lastPart(node)?.type !== 'generic_name') return namedTerm(node, meaning, file);
  return file.facts.term(['typeOf', typeTerm(node, file)]);
}

/** A value of the written type. Types and expressions share their nodes, so the caller must know which it has. */
export function typeTerm(type: Node | null | undefined, file: Extraction): TermId {
  switch (type?.type) {
    case undefined:
      return NONE;
    case 'predefined_type':
      return file.facts.builtin(KEYWORD_TYPES[file.textOf(type)] ?? 'Object');
    case 'array_type':
      return file.facts.builtin(/,[^[]*$/.test(file.textOf(type.lastChild!)) ? '__Grid' : '__Array', [
        writtenType(type, file),
      ]);
    case 'nullable_type':
      return isLibraryValueType(type, file)
        ? file.facts.builtin('Nullable', [writtenType(type, file)])
        : writtenType(type, file);
    case 'pointer_type':
    case 'ref_type':
    case 'scoped_type':
      return writtenType(type, file);
    case 'tuple_type': {
      const elements = childrenOf(type);
      return tupleOf(
        elements,
        elements.map((element) => writtenType(element, file)),
        file,
      );
    }
    default:
      if (!type || file.textOf(type) === 'dynamic') return NONE;
      return file.facts.instance(namedTerm(type, 'type', file), typeArgumentsOf(type, file));
  }
}

/** The type in a node's `type` field. */
export function writtenType(node: Node | null | undefined, file: Extraction): TermId {
  return typeTerm(node?.childForFieldName('type'), file);
}

export function hasInferredType(node: Node): boolean {
  const type = node.childForFieldName('type');
  return !type || (type.type === 'ref_type' ? hasInferredType(type) : type.type === 'implicit_type');
}

export function arrayOf(element: TermId, file: Extraction): TermId {
  return file.facts.builtin('__Array', [element]);
}

/** A tuple's items are reached by their names, and as `Item1`, `Item2` and so on. */
export function tupleOf(elements: readonly Node[], items: TermId[], file: Extraction): TermId {
  const names = items.map((_item, index) => `Item${index + 1}`);
  const values = [...items];
  elements.forEach((element, index) => {
    const name = element.childForFieldName('name') ?? (element.type === 'argument' && lastName(element.lastChild));
    if (!name) return;
    names.push(file.textOf(name));
    values.push(items[index]!);
  });
  return file.facts.term(['object', names, values]);
}

/** Whether `T?` is sure to be `Nullable<T>`. Otherwise it is read as `T`. */
function isLibraryValueType(nullable: Node, file: Extraction): boolean {
  const name = file.textOf(nullable).slice(0, -1);
  if (Object.hasOwn(KEYWORD_TYPES, name)) return name !== 'string' && name !== 'object';
  if (/^(DateTime|DateTimeOffset|TimeSpan|Guid)$/.test(name)) return true;
  return file.enclosing(nullable, ({ signature }) => signature?.includes(`where ${name} : struct`) ?? false) !== NONE;
}

function lastPart(node: Node | null | undefined): Node | undefined {
  switch (node?.type) {
    case 'identifier':
    case 'generic_name':
      return node;
    case 'qualified_name':
    case 'alias_qualified_name':
    case 'member_access_expression':
    case 'conditional_access_expression':
    case 'member_binding_expression':
      return lastPart(node.lastChild);
    default:
      return undefined;
  }
}
