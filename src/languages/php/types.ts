import { isTypeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { isName, nameTerm } from './names.js';

/** No member is ever asked of these, so they have no term. Those after `void` exist only in doc comments. */
const BUILTIN_TYPE = /^(?:array|bool|callable|false|float|int|iterable|mixed|never|null|object|string|true|void)$/i;
const DOC_TYPE = /^(?:boolean|callback|double|empty|integer|max|min|number|numeric|resource|scalar)$/;

/** The templates and type aliases of doc comments, by their owner and name. */
export const templatesOf = perFile(() => new Map<string, DeclarationId>());

/** For each class, the term of the class that it extends. */
export const parentsOf = perFile(() => new Map<DeclarationId, TermId>());

const combining =
  (tag: 'union' | 'intersection'): TermMakers[string] =>
  (node, file) =>
    file.facts.combine(
      tag,
      childrenOf(node).map((part) => file.term(part)),
    );

export const types: TermMakers = {
  named_type(node, file) {
    const name = file.textOf(node);
    const own = ownType(name, file.ownerAt(node), file);
    return own ?? (BUILTIN_TYPE.test(name) ? NONE : file.facts.instance(classTerm(node.firstNamedChild, file)));
  },
  optional_type: combining('union'),
  union_type: combining('union'),
  type_list: combining('union'),
  disjunctive_normal_form_type: combining('union'),
  intersection_type: combining('intersection'),
};

export function isBuiltinType(name: string): boolean {
  return BUILTIN_TYPE.test(name) || DOC_TYPE.test(name);
}

export function arrayOf(element: TermId, file: Extraction, key: TermId = NONE): TermId {
  return element === NONE && key === NONE ? NONE : file.facts.builtin('ǂarray', [element, key]);
}

/** `self`, `static` or `parent` in lower case, if that is what a node says. */
export function relativeScope(node: Node, file: Extraction): string | undefined {
  const text = node.endIndex - node.startIndex <= 'parent'.length ? file.textOf(node).toLowerCase() : '';
  return text === 'self' || text === 'static' || text === 'parent' ? text : undefined;
}

/** The class itself that is written after `new` or `instanceof`, or before `::`. It may be any expression. */
export function classTerm(node: Node | null | undefined, file: Extraction): TermId {
  if (!node) return NONE;
  const relative = relativeScope(node, file);
  if (!relative) return isName(node) ? nameTerm(file.textOf(node), 'class', node.startIndex, file) : file.term(node);
  const owner = classAround(file.ownerAt(node), file);
  if (owner === NONE) return NONE;
  return relative === 'parent' ? (parentsOf(file).get(owner) ?? NONE) : file.facts.declared(owner);
}

/** The type that `self`, `static`, `$this` or `parent` is. Nothing for any other name. */
export function ownType(name: string, from: DeclarationId, file: Extraction, args: TermId[] = []): TermId | undefined {
  if (!/^(?:self|static|\$this|parent)$/i.test(name)) return undefined;
  const { facts } = file;
  const owner = classAround(from, file);
  if (owner === NONE) return NONE;
  if (/^parent$/i.test(name)) return facts.instance(parentsOf(file).get(owner) ?? NONE);
  if (args.length > 0) return facts.instance(facts.declared(owner), args);
  // In a trait, `self` is the class that uses it.
  const isFixed = /^self$/i.test(name) && facts.declaration(owner).kind !== 'trait';
  return isFixed ? facts.self(owner) : facts.term(['receiver', owner]);
}

export function templateNamed(name: string, from: DeclarationId, file: Extraction): DeclarationId | undefined {
  const templates = templatesOf(file);
  for (let id = from; id !== NONE && templates.size > 0; id = file.facts.declaration(id).parent) {
    const template = templates.get(`${id} ${name}`);
    if (template !== undefined) return template;
  }
  return undefined;
}

export function classAround(from: DeclarationId, { facts }: Extraction): DeclarationId {
  let id = from;
  while (id !== NONE && (!isTypeKind(facts.declaration(id).kind) || facts.declaration(id).kind === 'type')) {
    id = facts.declaration(id).parent;
  }
  return id;
}
