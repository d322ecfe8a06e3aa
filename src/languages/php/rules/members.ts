// Methods and properties have names of their own, so a method is asked for as a `value` and a property as `data`.
import { Flag } from '../../../model/facts.js';
import type { Declared } from '../../../resolve/core/file-view.js';
import type { MemberSearch, Relation } from '../../../resolve/core/profile.js';
import { combined, firstKnown } from '../../../resolve/core/values.js';
import type { Instance, Known, Named, Value } from '../../../resolve/core/values.js';
import { declaredOverrides } from '../../../resolve/links/overrides.js';
import { unwrap } from '../../../resolve/members/containers.js';
import { directMember, memberByKind, undeclaredMember } from '../../../resolve/members/members.js';
import { declaredMember } from '../../../resolve/types/declared-members.js';
import { force, selfOf } from '../../../resolve/types/declared-values.js';
import { ancestorsOf, ancestorsOfInstance, basesOf } from '../../../resolve/types/hierarchy.js';
import { classesFirst, walked } from '../../../resolve/types/member-order.js';
import { modelMember } from './eloquent.js';
import { fullName } from './names.js';
import { MIXINS } from './special-names.js';

/** Mixins may name each other. */
const DEEPEST_MIXIN = 3;

/** The meaning `any` asks for the entry under a key. */
export function find(search: MemberSearch, subject: Value): Known {
  if (search.wanted !== 'any' || subject.kind === 'object') return directMember(search, subject, subject);
  if (subject.kind !== 'union') return unwrap(search.asker, subject, 'indexed');
  return combined(
    'union',
    subject.parts.map((part) => force(find(search, part))),
  );
}

export function findDirect(search: MemberSearch, subject: Value, receiver: Value): Known {
  const { asker, name } = search;
  if (subject.kind === 'space') return fullName(asker, subject.key, name, search.wanted);
  // An array has no methods, so it cannot be the option of a union that a call is made on.
  if (subject.kind === 'object' && search.wanted === 'value') return undefined;
  if (subject.kind === 'external') return modelMember(search, subject) ?? memberByKind(search, subject, receiver);
  if (subject.kind !== 'instance') return memberByKind(search, subject, receiver);
  const wanted = search.wanted === 'value' || search.wanted === 'any' ? 'callable' : search.wanted;
  const declared = (on: Instance, spelling?: string): Known =>
    spelling === undefined
      ? undefined
      : implemented(declaredMember(on, spelling, wanted, false, receiver), on, receiver);
  const inherited = subject.isSuper && search.wanted === 'value' ? withoutTraits(subject) : subject;
  return (
    declared(inherited, name) ??
    declared(inherited, wanted === 'callable' ? spellingOf(name, subject.type) : undefined) ??
    (search.wanted === 'any' ? undefined : (mixedIn(search, subject) ?? modelMember(search, subject))) ??
    undeclaredMember(search, subject)
  );
}

/** A class's traits come before its parent, and interfaces last. */
export function traitsFirst(self: Instance): Known[] {
  const isInterface = (type: Known): boolean => type?.kind === 'instance' && type.type.data.kind === 'interface';
  return [...walked(self, false).filter((type) => !isInterface(type)), ...classesFirst(self).filter(isInterface)];
}

export function relationsOf(declared: Declared): Relation[] {
  if (declared.data.kind !== 'property') return declaredOverrides(declared);
  const self = declared.parent && selfOf(declared.parent);
  const targets = (self?.kind === 'instance' ? basesOf(self) : []).flatMap((base) => {
    const other =
      base?.kind === 'instance' ? declaredMember(base, declared.data.name, 'data')?.found[0]?.declared : undefined;
    return other?.data.kind === 'property' && other.data.visibility !== 'private' ? [other] : [];
  });
  return [{ kind: 'overrides', targets }];
}

/** An abstract method of a trait only asks for one, which the class may have from its parent or another trait. */
function implemented(member: Named | undefined, subject: Instance, receiver: Value): Known {
  const asked = member?.found[0]!.declared;
  if (!asked?.has(Flag.Abstract) || asked.parent?.data.kind !== 'trait') return member;
  const given = firstKnown(ancestorsOfInstance(subject), (base) => {
    const other =
      base?.kind === 'instance' ? declaredMember(base, asked.data.name, 'callable', false, receiver) : undefined;
    return other?.found[0]!.declared.has(Flag.Abstract) ? undefined : other;
  });
  return given ?? member;
}

/** `parent::` passes over the traits of the class itself. */
function withoutTraits(self: Instance): Instance {
  const bases = basesOf(self);
  const isTrait = (base: Known): boolean => base?.kind === 'instance' && base.type.data.kind === 'trait';
  const parent = bases.some(isTrait) ? bases.find((base) => base?.kind === 'instance' && !isTrait(base)) : undefined;
  return parent?.kind === 'instance' ? parent : self;
}

/** How the method that a name means in any letter case is declared. */
function spellingOf(name: string, type: Declared): string | undefined {
  const line = [type, ...ancestorsOf(type).flatMap((base) => (base?.kind === 'instance' ? [base.type] : []))];
  return firstKnown(line, (owner) => {
    const spellings = owner.file.memoised(`spellings ${owner.id}`, () => {
      const methods = owner.children('all').filter(({ isFunction }) => isFunction);
      return new Map(methods.map(({ data }) => [data.name.toLowerCase(), data.name]));
    });
    return spellings?.get(name.toLowerCase());
  });
}

function mixedIn(search: MemberSearch, subject: Instance): Known {
  const depth = (search.depth ?? 0) + 1;
  const mixins = depth > DEEPEST_MIXIN ? undefined : force(declaredMember(subject, MIXINS, 'data'));
  const member = mixins && directMember({ ...search, depth }, mixins, mixins);
  return member?.kind === 'named' ? member : undefined;
}
