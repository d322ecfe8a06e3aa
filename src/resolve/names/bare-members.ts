// What a bare name means inside a type, for a language's `inType`.
import { termsWithin } from '../../model/term-parts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Declared } from '../core/file-view.js';
import { fitting } from '../core/meaning.js';
import type { NameSearch } from '../core/profile.js';
import { named } from '../core/values.js';
import type { Found, Known } from '../core/values.js';
import { declaredMember } from '../types/declared-members.js';
import { selfOf } from '../types/declared-values.js';
import { partsOf } from '../types/parts.js';

/** Any member of the type, inherited ones too. */
export function inheritedMember({ name, wanted, term }: NameSearch, scope: Declared): Known {
  // The names in a type's head decide what it inherits, so they cannot be inherited.
  if (isInHead(scope, term)) return scope.isType ? named(fitting(scope.childrenNamed(name), wanted)) : undefined;
  const subject = selfOf(scope);
  if (subject?.kind !== 'instance') return named(fitting(scope.childrenNamed(name), wanted));
  return declaredMember(subject, name, wanted);
}

/** The same where a private member is not inherited, and so hides nothing further out. */
export function accessibleMember(search: NameSearch, scope: Declared): Known {
  const member = inheritedMember(search, scope);
  const isOutOfReach = ({ declared, holder }: Found): boolean =>
    declared.data.visibility === 'private' &&
    declared.file !== search.file &&
    !(holder?.kind === 'instance' && holder.type === partsOf(scope)[0]);
  return member?.kind === 'named' && member.found.every(isOutOfReach) ? undefined : member;
}

/** What the type itself declares, for code that stands directly in its body. */
export function memberInBody({ name, wanted, term, from }: NameSearch, scope: Declared): Known {
  return scope.id !== from || isInHead(scope, term) ? undefined : named(fitting(scope.childrenNamed(name), wanted));
}

const headTerms = new WeakMap<Declared, Set<TermId>>();

/** Whether a term is part of the supertypes of a type, or of the type that a block adds to. */
export function isInHead(scope: Declared, term: TermId): boolean {
  const { bases = [], type, initializer } = scope.touch().data;
  if (!headTerms.has(scope))
    headTerms.set(scope, termsWithin(scope.file.facts.terms, [...bases, type ?? initializer ?? NONE]));
  return headTerms.get(scope)!.has(term);
}
