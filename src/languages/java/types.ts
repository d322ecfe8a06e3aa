import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { blank } from '../shared/blank.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';

const primitive = (node: Node, file: Extraction): TermId => file.facts.builtin(`$${file.textOf(node)}`);
const plain = (node: Node, file: Extraction): TermId => file.facts.instance(namedType(node, file));

export const types: TermMakers = {
  integral_type: primitive,
  floating_point_type: primitive,
  boolean_type: primitive,
  void_type: primitive,
  type_identifier: (node, file) => (isInferred(node, file) ? NONE : plain(node, file)),
  scoped_type_identifier: plain,
  generic_type: (node, file) => file.facts.instance(namedType(node, file), typeArgumentsOf(node, file)),
  array_type: (node, file) =>
    withDimensions(file.fieldTerm(node, 'element'), node.childForFieldName('dimensions'), file),
  annotated_type: (node, file) => file.term(node.lastNamedChild),
  /** A wildcard is read as its bound, which is what a value taken from it, or a lambda's parameter, has. */
  wildcard: (node, file) => file.term(node.lastNamedChild),
  catch_type: (node, file) => file.term(node.firstNamedChild),
};

/** `var`, and Lombok's `val`. */
export function isInferred(type: Node | null | undefined, file: Extraction): boolean {
  return !type || (type.endIndex - type.startIndex === 3 && /^va[rl]$/.test(file.textOf(type)));
}

export function arrayOf(element: TermId, file: Extraction): TermId {
  return file.facts.builtin('$Array', [element]);
}

export function withDimensions(element: TermId, dimensions: Node | null | undefined, file: Extraction): TermId {
  if (!dimensions) return element;
  return dimensions.children.reduce((type, child) => (child.type === '[' ? arrayOf(type, file) : type), element);
}

/** The type written before a name, with the brackets written after it. */
export function declaredType(statement: Node, file: Extraction, declarator = statement): TermId {
  return withDimensions(file.fieldTerm(statement, 'type'), declarator.childForFieldName('dimensions'), file);
}

export function typeArgumentsOf(node: Node, file: Extraction): TermId[] {
  return childrenOf(childOfType(node, 'type_arguments')).map((argument) => file.term(argument));
}

/** The identifier that names a type, under any qualifier and type arguments. */
export function typeNameIn(type: Node | null | undefined): Node | undefined {
  switch (type?.type) {
    case 'type_identifier':
    case 'identifier':
      return type;
    case 'generic_type':
      return typeNameIn(type.firstNamedChild);
    case 'scoped_type_identifier':
    case 'scoped_identifier':
    case 'annotated_type':
      return typeNameIn(type.lastNamedChild);
    default:
      return undefined;
  }
}

/** The term of a type's name itself, as opposed to a value of the type. */
export function namedType(type: Node | null | undefined, file: Extraction, scope?: DeclarationId): TermId {
  switch (type?.type) {
    case 'type_identifier':
    case 'identifier':
      return simpleType(type, scope ?? file.ownerAt(type), file);
    case 'annotated_type':
      return namedType(type.lastNamedChild, file, scope);
    case 'generic_type':
      return namedType(type.firstNamedChild, file, scope);
    case 'scoped_type_identifier':
    case 'scoped_identifier':
      return file.facts.member(namedType(type.firstNamedChild, file, scope), file.textOf(type.lastNamedChild!), 'type');
    default:
      return NONE;
  }
}

/** The grammar takes no qualified name in a record pattern, as in `case Shape.Box(var item)`. */
export function hidePatternQualifiers(text: string): string {
  return text.replace(/(?<=\b(?:instanceof|case) )(?:\w+\.)+(?=[A-Z]\w*\()/g, blank);
}

function simpleType(name: Node, scope: DeclarationId, file: Extraction): TermId {
  const isQualified = name.parent?.type === 'record_pattern' && file.text[name.startIndex - 1] === '.';
  const start = isQualified ? file.text.lastIndexOf(' ', name.startIndex) + 1 : name.startIndex;
  const [first = '', ...rest] = file.text.slice(start, name.endIndex).split('.');
  return rest.reduce((owner, next) => file.facts.member(owner, next, 'type'), file.facts.name(first, scope, 'type'));
}
