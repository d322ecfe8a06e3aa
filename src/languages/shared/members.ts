import { Flag, Use } from '../../model/facts.js';
import { isTypeKind } from '../../model/symbols.js';
import type { EdgeKind, Visibility } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from './extraction.js';
import type { Region } from './regions.js';
import type { Node } from './syntax-tree.js';

/** The class, interface or other type whose body holds the node. */
function enclosingType(node: Node, file: Extraction): DeclarationId {
  return file.enclosing(node, (declaration) => isTypeKind(declaration.kind));
}

/** The term of `this` or `super` at a node. */
export function ownInstance(tag: 'self' | 'super', node: Node, file: Extraction): TermId {
  const owner = enclosingType(node, file);
  if (owner === NONE) return NONE;
  return tag === 'self' ? file.facts.self(owner) : file.facts.term(['super', owner]);
}

/** What `this(…)` or `super(…)` in a constructor constructs: the enclosing type, or its first base. */
export function delegatedType(toBase: boolean, node: Node, file: Extraction): TermId {
  const owner = enclosingType(node, file);
  if (owner === NONE) return NONE;
  return toBase ? typeNamedBy(file.facts.declaration(owner).bases?.[0] ?? NONE, file) : file.facts.declared(owner);
}

/** The term of the type itself, given that of an annotation. */
export function typeNamedBy(instance: TermId, file: Extraction): TermId {
  const term = file.facts.terms[instance];
  return term?.[0] === 'instance' ? term[1] : NONE;
}

/** The construction of the type that an annotation names, with its type arguments. */
export function construction(instance: TermId, args: TermId[], file: Extraction): TermId {
  const term = file.facts.terms[instance];
  if (!term) return NONE;
  if (term[0] !== 'instance') return file.facts.term(['new', file.facts.term(['typeOf', instance]), args]);
  return file.facts.term(term[2].length > 0 ? ['new', term[1], args, term[2]] : ['new', term[1], args]);
}

/** The flags that follow from where a declaration stands: it is exported only if all around it is. */
export function placementFlags(parent: DeclarationId, visibility: Visibility, file: Extraction): number {
  const outer = parent === NONE ? undefined : file.facts.declaration(parent);
  const isAtTop = !outer || outer.kind === 'namespace';
  if (!isAtTop && !isTypeKind(outer.kind)) return Flag.Local;
  const isOffered = visibility === 'public' || visibility === 'protected';
  return isOffered && (isAtTop || outer.flags & Flag.Exported) ? Flag.Exported : 0;
}

/** `bounds` is asked once terms can be made. */
export function declareTypeParameter(
  name: Node,
  parent: DeclarationId,
  file: Extraction,
  bounds: () => TermId[],
): DeclarationId {
  const id = file.declareOnly(name, name, { kind: 'typeParameter', parent });
  file.complete(id, () => {
    const type = file.facts.combine('intersection', bounds());
    return type === NONE ? {} : { type };
  });
  return id;
}

/** A type as it appears in the id of an overload: no spaces and no qualifiers. */
export function typeInId(written: string): string {
  return written.replace(/[\p{L}\p{N}_$]+(?:\.(?!\.)|::)|\s+/gu, '');
}

/** Reports a use of a name that has a second role too, like the base of an anonymous class, which is also constructed. */
export function referAlso(kind: EdgeKind, name: Node, term: TermId, from: DeclarationId, file: Extraction): void {
  if (term === NONE) return;
  const place = { name: file.textOf(name), line: name.line, col: name.col, offset: name.startIndex };
  file.facts.references.push({ ...place, kind, term, from, flags: kind === 'call' ? Use.New : 0 });
}

/** Makes a member win over a local of its name further out: a captured variable, a primary constructor's parameter. */
export function hideOuterLocal(member: DeclarationId, file: Extraction): void {
  const { name, offset, parent } = file.facts.declaration(member);
  let body: Region | undefined = file.regions.at(offset);
  while (body && !(body.owner === parent && body.locals)) body = body.parent;
  if (!body || !file.regions.bindingAt(name, offset)) return;
  body.locals!.set(name, [{ from: 0, term: file.facts.declared(member) }]);
}
