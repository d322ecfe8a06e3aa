import { Use } from '../../model/facts.js';
import type { EdgeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { identifierOf, qualifiersOf, unqualified } from './declarators.js';
import { declaratorOf } from './signatures.js';
import { calleeOf, callTerm, constructionTerm } from './terms.js';
import { baseType, pathTerm, qualifierTerm } from './types.js';

export const uses: Handlers = {
  parameter(node, file) {
    const name = declaratorOf(node)?.name;
    if (name) file.claim(name);
  },

  attribute(node, file) {
    for (const name of node.descendantsOfType('identifier')) file.claim(name);
  },

  call(node, file) {
    const name = nameIn(calleeOf(node));
    if (!name) return;
    const spelling = file.textOf(name);
    if (/^(?:static|dynamic|reinterpret|const)_cast$/.test(spelling)) return file.claim(name);
    const value = file.term(node);
    const isCall = value !== NONE && file.facts.terms[value]![0] === 'call';
    file.refer('call', name, isCall ? value : callTerm(node, file));
    if (spelling === 'make_unique' || spelling === 'make_shared') {
      const type = unqualified(calleeOf(node)!).childForFieldName('arguments')?.firstNamedChild;
      referToConstructor(type, node.childForFieldName('arguments'), file);
    }
  },

  construction(node, file) {
    const isArray = node.childForFieldName('declarator') !== null;
    const list = node.childForFieldName('arguments') ?? node.childForFieldName('value');
    if (!isArray && file.text[node.startIndex] !== '(') referToConstructor(node.childForFieldName('type'), list, file);
  },

  /** Outside its class, only its spelling tells a base class from a field. */
  memberInitializer(node, file) {
    const target = node.firstNamedChild;
    if (!target) return;
    const name = identifierOf(target);
    const term = pathTerm(target, 'any', file);
    const delegates = file.facts.declarations[file.ownerAt(node)]?.name === file.textOf(name);
    const isType =
      delegates ||
      isBaseOf(file.ownerAt(node), name.text, file) ||
      target.type !== 'field_identifier' ||
      /^[A-Z]\w*[^_]$/.test(file.textOf(name));
    if (isType) file.refer('call', name, constructionTerm(target, node.lastNamedChild, file), Use.New);
    else file.refer('write', name, term);
  },

  designator(node, file) {
    const field = childOfType(node, 'field_designator')?.firstNamedChild;
    if (field)
      file.refer('write', field, file.facts.member(initializedType(node.parent, file), file.textOf(field), 'value'));
  },

  written: (node, file) => referTo('write', node, file),
  field: (node, file) => referTo('reference', node, file),

  path(node, file) {
    const name = identifierOf(node);
    const qualifiers = qualifiersOf(node).map(identifierOf);
    if (qualifiers[0] && file.isClaimed(qualifiers[0])) return;
    qualifiers.forEach((qualifier, index) => {
      // Namespaces, in lower case as a rule, are no uses worth listing.
      if (/^[a-z]/.test(file.textOf(qualifier))) file.claim(qualifier);
      else file.refer('type', qualifier, qualifierTerm(node, file, file.ownerAt(node), index + 1) ?? NONE);
    });
    const isType = name.type === 'type_identifier';
    if (!file.isClaimed(name))
      file.refer(isType ? 'type' : 'reference', name, pathTerm(node, isType ? 'type' : 'any', file));
  },

  typeName(name, file) {
    if (file.isClaimed(name) || file.localAt(file.textOf(name), name.startIndex) !== undefined) return;
    if (!file.text.endsWith('std::', name.startIndex)) file.refer('type', name, file.lookUp(name, 'type'));
  },

  name(name, file) {
    if (file.isClaimed(name)) return;
    // Where the parser lost its way, a name before a parenthesis is still a call.
    const isCalled = file.text[name.endIndex] === '(' && file.regions.scopeAt(name.startIndex) !== undefined;
    if (isCalled)
      file.refer('call', name, file.facts.term(['call', file.term(name), [file.facts.term(['spread', NONE])]]));
    else file.refer('reference', name, file.term(name));
  },
};

function isBaseOf(constructor: DeclarationId, name: string, { facts }: Extraction): boolean {
  const head = facts.declarations[facts.declarations[constructor]?.parent ?? NONE]?.signature ?? '';
  return head.split(/\W+/).includes(name);
}

function nameIn(expression: Node | null): Node | undefined {
  const named = expression?.type === 'field_expression' ? expression.childForFieldName('field') : expression;
  const name = named ? identifierOf(named) : undefined;
  return name && /identifier$|_name$/.test(name.type) ? name : undefined;
}

function referTo(kind: EdgeKind, expression: Node, file: Extraction): void {
  const name = nameIn(expression);
  if (name && !file.isClaimed(name)) file.refer(kind, name, file.term(expression));
}

function referToConstructor(written: Node | null | undefined, list: Node | null, file: Extraction): void {
  const type = written?.type === 'type_descriptor' ? written.childForFieldName('type') : written;
  const name = nameIn(type ?? null);
  if (type && name) file.refer('call', name, constructionTerm(type, list, file), Use.New);
}

/** The type that a braced list initialises. The lists of an array have its type, as arrays are left out of types. */
function initializedType(list: Node | null, file: Extraction): TermId {
  const outer = list?.parent;
  if (outer?.type === 'initializer_list') return initializedType(outer, file);
  if (outer?.type === 'init_declarator' && outer.parent) return baseType(outer.parent, undefined, file);
  if (outer?.type !== 'initializer_pair')
    return outer?.type === 'compound_literal_expression' ? file.term(outer) : NONE;
  const owner = initializedType(outer.parent, file);
  const field = childrenOf(outer).findLast(({ type }) => type === 'field_designator')?.firstNamedChild;
  return field ? file.facts.member(owner, file.textOf(field), 'value') : owner;
}
