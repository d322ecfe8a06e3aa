import { NONE } from '../../model/terms.js';
import type { DeclarationId, Meaning, TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import type { NewDeclaration } from '../shared/facts-builder.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { qualifiersOf, readDeclarator, spellingOf, unqualified } from './declarators.js';
import type { Declarator } from './declarators.js';
import { signatureOf } from './signatures.js';
import { sourceOf } from './source.js';
import { stateOf } from './state.js';

const STANDARD_NUMBER = /^std::(?:u?int\w+|size|ptrdiff|nullptr)_t$/;

/** References are left out of types. A pointer has the members of its type, and none of that type's operators. */
export const types: TermMakers = {
  type_identifier: namedType,
  template_type: namedType,
  dependent_type: (node, file) => typeTerm(node.lastNamedChild, file),
  primitive_type: builtinType,
  sized_type_specifier: builtinType,
  struct_specifier: taggedType,
  class_specifier: taggedType,
  union_specifier: taggedType,
  enum_specifier: taggedType,
  decltype: (node, file) => file.term(node.firstNamedChild),
  type_descriptor(node, file) {
    const declarator = node.childForFieldName('declarator');
    return declaredType(node, declarator ? readDeclarator(declarator) : undefined, file);
  },
};

/** A value of the type that a node names. The grammar has one node for qualified types and qualified values. */
export function typeTerm(node: Node | null | undefined, file: Extraction): TermId {
  return node?.type === 'qualified_identifier' ? namedType(node, file) : file.term(node);
}

/** The type that a declaration gives to one of its declarators. */
export function declaredType(declaration: Node, declarator: Declarator | undefined, file: Extraction): TermId {
  if (declarator?.callable) return file.facts.term(['function', signatureOf(declaration, declarator, file)]);
  return baseType(declaration, declarator, file);
}

export function baseType(declaration: Node, declarator: Declarator | undefined, file: Extraction): TermId {
  const type = declaration.childForFieldName('type');
  const isText =
    declarator !== undefined &&
    declarator.pointers > 0 &&
    type?.type === 'primitive_type' &&
    file.textOf(type) === 'char';
  if (!isText) return pointerTo(typeTerm(type, file), file, declarator?.pointers ?? 0);
  const text = file.facts.builtin('ǂtext');
  return /^\*\s*(?:const\s*)?(?:\*|\w+\s*\[)/.test(declarator.node.text)
    ? file.facts.builtin('ǂpointer', [text])
    : text;
}

/** C has no operators to tell a pointer from its type by. */
export function pointerTo(type: TermId, file: Extraction, count = 1): TermId {
  if (count === 0 || type === NONE || file.dialect === 'c') return type;
  return pointerTo(file.facts.term(['pointer', type]), file, count - 1);
}

/** What a name means, qualified or not, when it is looked for from `scope`. Locals are left out. */
export function pathTerm(name: Node, meaning: Meaning, file: Extraction, scope = file.ownerAt(name)): TermId {
  const qualifier = qualifierTerm(name, file, scope);
  const spelling = spellingOf(name, file);
  return qualifier === undefined
    ? file.facts.name(spelling, scope, meaning)
    : file.facts.member(qualifier, spelling, meaning);
}

/** What stands before the last `::` of a name, or before that of its first `count` qualifiers. */
export function qualifierTerm(
  name: Node,
  file: Extraction,
  scope: DeclarationId,
  count = Infinity,
): TermId | undefined {
  let term = file.text.startsWith('::', name.startIndex) ? file.facts.term(['space', '']) : undefined;
  for (const qualifier of qualifiersOf(name).slice(0, count)) {
    const spelling = spellingOf(qualifier, file);
    term = term === undefined ? file.facts.name(spelling, scope, 'type') : file.facts.member(term, spelling, 'type');
    if (qualifier.type === 'decltype') term = file.term(qualifier);
    else if (unqualified(qualifier).type === 'template_type')
      term = file.facts.instance(term, templateArguments(qualifier, file));
  }
  return term;
}

/** The same for a name that is only known as text. */
export function writtenPath(path: string, scope: DeclarationId, meaning: Meaning, file: Extraction): TermId {
  const [first = '', ...rest] = path.split('::').map((name) => name.trim());
  const meaningAt = (remaining: number): Meaning => (remaining > 0 ? 'type' : meaning);
  const root = first === '' ? file.facts.term(['space', '']) : file.facts.name(first, scope, meaningAt(rest.length));
  return rest.reduce((owner, name, index) => file.facts.member(owner, name, meaningAt(rest.length - index - 1)), root);
}

export function templateArguments(name: Node, file: Extraction): TermId[] {
  const last = unqualified(name);
  if (!last.type.startsWith('template_')) return [];
  return childrenOf(last.childForFieldName('arguments')).map((argument) => file.term(argument));
}

export function namedType(node: Node, file: Extraction, scope = file.ownerAt(node)): TermId {
  if (STANDARD_NUMBER.test(node.text)) return builtinNamed(node.text.slice('std::'.length), file);
  // For the resolver, a `std::function` is the function type that it wraps.
  if (file.text.startsWith('std::function<', node.startIndex)) return templateArguments(node, file)[0] ?? NONE;
  // Inside a template, its bare name has the template's own arguments.
  const isOwnName = ({ kind, name }: NewDeclaration): boolean =>
    name === node.text && (kind === 'class' || kind === 'struct');
  const own = node.type === 'type_identifier' && !sourceOf(file).isC ? file.enclosing(node, isOwnName) : NONE;
  if (own !== NONE && file.facts.declarations[own + 1]?.kind === 'typeParameter') return file.facts.self(own);
  return file.facts.instance(pathTerm(node, 'type', file, scope), templateArguments(node, file));
}

function taggedType(node: Node, file: Extraction): TermId {
  const name = node.childForFieldName('name');
  // The mask has written `enum ` for `std::`.
  if (name && file.text.startsWith('std::', node.startIndex)) {
    const template = writtenPath(`std::${spellingOf(name, file)}`, file.ownerAt(node), 'type', file);
    return file.facts.instance(template, templateArguments(name, file));
  }
  const defined = stateOf(file).records.get(node.startIndex);
  return defined === undefined ? typeTerm(name, file) : file.facts.instance(file.facts.declared(defined));
}

function builtinType(node: Node, file: Extraction): TermId {
  return builtinNamed(file.textOf(node), file);
}

/** Numbers are told apart only as far as overloads commonly do. */
export function builtinNamed(text: string, file: Extraction): TermId {
  if (/^(?:void|bool|char)$/.test(text)) return file.facts.builtin(`ǂ${text}`);
  if (/float|double/.test(text)) return file.facts.builtin(text === 'float' ? 'ǂfloat' : 'ǂdouble');
  if (/char|int8_t/.test(text)) return file.facts.builtin('ǂbyte');
  if (/short|int16_t/.test(text)) return file.facts.builtin(text.startsWith('u') ? 'ǂushort' : 'ǂshort');
  if (text === 'nullptr_t') return file.facts.builtin('ǂnull');
  if (/long\s*long/.test(text)) return file.facts.builtin(text.includes('unsigned') ? 'ǂullong' : 'ǂllong');
  if (/^u|^size_t/.test(text)) return file.facts.builtin(/long|64|ptr|size/.test(text) ? 'ǂulong' : 'ǂunsigned');
  return file.facts.builtin(/long|64|ptr|size/.test(text) ? 'ǂlong' : 'ǂint');
}
