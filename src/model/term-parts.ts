import type { DeclarationId, Signature, Term, TermId } from './terms.js';

export interface TermVisitor<Part> {
  term(id: TermId): Part;
  declaration(id: DeclarationId): Part;
}

/** All that a term means to the resolver, with each index replaced by what the visitor makes of it. */
export function termParts<Part>(term: Term, visitor: TermVisitor<Part>): unknown[] {
  const all = (ids: readonly TermId[] = []): Part[] => ids.map(visitor.term);
  const optional = (id: TermId | undefined): Part | undefined => (id === undefined ? undefined : visitor.term(id));
  switch (term[0]) {
    case 'module':
    case 'space':
    case 'prelude':
    case 'pending':
    case 'literal':
      return term;
    case 'declared':
      return [term[0], term[1].map(visitor.declaration)];
    case 'name':
      return [term[0], term[1], visitor.declaration(term[2]), term[3], optional(term[4])];
    case 'member':
      return [term[0], visitor.term(term[1]), term[2], term[3], optional(term[4])];
    case 'self':
    case 'super':
    case 'receiver':
      return [term[0], visitor.declaration(term[1])];
    case 'local':
      return [term[0], visitor.term(term[1])];
    case 'unwrap':
      return [term[0], visitor.term(term[1]), term[2]];
    case 'spread':
    case 'typeOf':
    case 'pointer':
    case 'position':
    case 'callbackParameter':
    case 'expectedArgument':
    case 'expectedParameter':
      return [term[0], visitor.term(term[1]), ...term.slice(2)];
    case 'call':
    case 'new':
      return [term[0], visitor.term(term[1]), all(term[2]), all(term[3]), term[4]];
    case 'instance':
      return [term[0], visitor.term(term[1]), all(term[2])];
    case 'keyword':
      return [term[0], term[1], visitor.term(term[2])];
    case 'function':
      return [term[0], signatureParts(term[1], visitor)];
    case 'object':
      return [term[0], term[1], all(term[2])];
    case 'filtered':
      return [term[0], visitor.term(term[1]), visitor.term(term[2]), term[3], term[4]];
    case 'binary':
      return [term[0], term[1], visitor.term(term[2]), visitor.term(term[3])];
    default:
      return [term[0], all(term[1])];
  }
}

export function signatureParts<Part>(signature: Signature, visitor: TermVisitor<Part>): unknown[] {
  return [
    signature.parameters.map((parameter) => ({
      ...parameter,
      local: undefined,
      fallback: undefined,
      type: visitor.term(parameter.type),
      markers: parameter.markers?.map(visitor.term),
    })),
    visitor.term(signature.returns),
    signature.typeParameters?.map(visitor.declaration),
    signature.forms,
    signature.receiver === undefined ? undefined : visitor.term(signature.receiver),
  ];
}

/** These terms and all that they are made of. */
export function termsWithin(terms: readonly Term[], roots: readonly TermId[]): Set<TermId> {
  const reached = new Set(roots);
  const visitor = { term: (id: TermId) => reached.add(id), declaration: () => reached };
  // Iterating a Set also visits the entries that are added on the way.
  for (const id of reached) {
    const term = terms[id];
    if (term) termParts(term, visitor);
  }
  return reached;
}
