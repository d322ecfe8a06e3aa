// Each way in which code runs a constructor. Where the type is not written with arguments, as in `Gauge idle;`, the call
// stands at the variable or bracket, and counts only if the resolver finds a class with constructors.
import { Use } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { referAt } from '../shared/masking.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { hasSpecifier, identifierOf, nameIn, unqualified } from './declarators.js';
import type { Declarator } from './declarators.js';
import { givenForms } from './forms.js';
import { declaratorOf } from './signatures.js';
import { sourceOf } from './source.js';
import { argumentTerms, calleeOf, constructionTerm, through } from './terms.js';
import { baseType, pathTerm, typeTerm } from './types.js';

const MAKER = /^make_(?:unique|shared|optional)$/;
const EMPLACER = /^emplace(?:_back|_front)?$/;

export const constructions: Handlers = {
  construction(node, file) {
    const list = node.childForFieldName('arguments') ?? node.childForFieldName('value');
    const [type, size] = [node.childForFieldName('type'), node.childForFieldName('declarator')];
    if (!type || file.text[node.startIndex] === '(') return;
    if (!size) referToConstructor(type, list, file);
    else if (!file.text.slice(type.endIndex, size.startIndex).includes('*'))
      referToImplied(identifierOf(type), typeTerm(type, file), [], null, file);
  },

  /** Outside its class, only its spelling tells a base class from a field. */
  memberInitializer(node, file) {
    const [target, list] = [node.firstNamedChild, node.lastNamedChild];
    if (!target) return;
    const name = identifierOf(target);
    const term = pathTerm(target, 'any', file);
    const delegates = file.facts.declarations[file.ownerAt(node)]?.name === file.textOf(name);
    const isType =
      delegates ||
      isBaseOf(file.ownerAt(node), name.text, file) ||
      target.type !== 'field_identifier' ||
      /^[A-Z]\w*[^_]$/.test(file.textOf(name));
    if (isType) return file.refer('call', name, constructionTerm(target, list, file), Use.New);
    file.refer('write', name, term);
    referToImplied(name, term, argumentTerms(list, file), list, file);
  },

  bracedResult(list, file) {
    let definition = list.parent;
    while (definition && !/^(?:function_definition|lambda_expression)$/.test(definition.type))
      definition = definition.parent;
    const type = definition ? baseType(definition, declaratorOf(definition), file) : NONE;
    referToImplied(list.firstChild!, type, argumentTerms(list, file), list, file);
  },

  bracedArgument(list, file) {
    const index = childrenOf(list.parent).indexOf(list);
    const type = file.facts.term(['expectedArgument', file.term(list.parent!.parent), index]);
    referToImplied(list.firstChild!, type, argumentTerms(list, file), list, file);
  },
};

/** The standard library constructs what `make_unique` and `emplace_back` are given the arguments for. */
export function referToForwarded(call: Node, name: string, file: Extraction): void {
  const [callee, list] = [calleeOf(call)!, call.childForFieldName('arguments')];
  if (MAKER.test(name))
    referToConstructor(unqualified(callee).childForFieldName('arguments')?.firstNamedChild, list, file);
  const member = EMPLACER.test(name) ? file.facts.terms[file.term(callee)] : undefined;
  if (member?.[0] !== 'member' || !list) return;
  const element = file.facts.instance(file.facts.member(member[1], 'value_type', 'type'));
  referToImplied(list.firstChild!, element, argumentTerms(list, file), list, file);
}

/** What the declaration of a variable runs. */
export function referToConstruction(declaration: Node, declarator: Declarator, file: Extraction): void {
  const type = classIn(declaration);
  const written = writtenConstruction(declaration, declarator, file);
  if (written !== undefined) return file.refer('call', identifierOf(type!), written, Use.New);
  const value = valueOf(declaration, declarator);
  if (!type || declarator.callable || /[*&]/.test(file.text.slice(type.endIndex, declarator.name!.startIndex))) return;
  const refer = (args: TermId[], list: Node | null): void =>
    referToImplied(identifierOf(declarator.name!), typeTerm(type, file), args, list, file);
  if (!value) {
    if (declaration.type === 'declaration' && !hasSpecifier(declaration, 'extern', file)) refer([], null);
  } else if (declarator.pointers === 0) {
    if (value.type === 'initializer_list') refer(argumentTerms(value, file), value);
    else if (/(?<!compound)_literal$/.test(value.type)) refer([file.term(value)], null);
  }
}

/** `T x(y)` and `T x{y}` */
export function writtenConstruction(declaration: Node, declarator: Declarator, file: Extraction): TermId | undefined {
  const type = classIn(declaration);
  if (!type || declarator.pointers > 0) return undefined;
  const list = declarator.isFunction
    ? declarator.callable?.childForFieldName('parameters')
    : valueOf(declaration, declarator);
  if (!list?.type.endsWith('_list') || /=\s*$/.test(file.text.slice(declarator.node.startIndex, list.startIndex)))
    return undefined;
  const args = declarator.isFunction
    ? childrenOf(list).map((each) => misreadArgument(each, file))
    : argumentTerms(list, file);
  return constructionTerm(type, list, file, args);
}

function classIn(declaration: Node): Node | undefined {
  const type = declaration.childForFieldName('type');
  return type && /identifier$|^template_type$/.test(type.type) ? type : undefined;
}

function valueOf(declaration: Node, declarator: Declarator): Node | null {
  const next = declarator.node.nextNamedSibling;
  return declarator.value ?? (next && declaration.childrenForFieldName('default_value').includes(next) ? next : null);
}

/** An argument that the parser took for a parameter: `name`, `a::b`, `f(x)` or `a[0]`. */
function misreadArgument(parameter: Node, file: Extraction): TermId {
  const type = parameter.childForFieldName('type');
  if (!type || !type.type.endsWith('identifier')) return NONE;
  const name = identifierOf(type);
  const value = type.type === 'type_identifier' ? file.lookUp(type) : file.term(type);
  const declarator = declaratorOf(parameter);
  if (declarator?.node.type !== 'abstract_function_declarator') {
    file.refer('reference', name, value);
    if (declarator?.node.type === 'abstract_array_declarator') return through(value, 'indexed', file);
    return declarator ? NONE : value;
  }
  const args = childrenOf(declarator.node.childForFieldName('parameters')).map((inner) => misreadArgument(inner, file));
  const call = file.facts.term(['call', value, args]);
  file.refer('call', name, call);
  return call;
}

function referToConstructor(written: Node | null | undefined, list: Node | null, file: Extraction): void {
  const type = written?.type === 'type_descriptor' ? written.childForFieldName('type') : written;
  const name = nameIn(type ?? null);
  if (type && name) file.refer('call', name, constructionTerm(type, list, file), Use.New);
}

function referToImplied(at: Node, made: TermId, args: TermId[], list: Node | null, file: Extraction): void {
  if (made === NONE || sourceOf(file).isC) return;
  const term = file.facts.term(['new', file.facts.term(['typeOf', made]), args, [], givenForms(null, list, file)]);
  referAt(at.startIndex, { kind: 'call', name: file.textOf(at), term, flags: Use.New | Use.Indirect }, file);
}

function isBaseOf(constructor: DeclarationId, name: string, { facts }: Extraction): boolean {
  const head = facts.declarations[facts.declarations[constructor]?.parent ?? NONE]?.signature ?? '';
  return head.split(/\W+/).includes(name);
}
