// A value has the members of its traits, and of whatever it dereferences to.
import type { Protocol } from '../../../model/terms.js';
import { declaredSignatures, overloadsOf } from '../../../resolve/calls/callables.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import type { MemberSearch } from '../../../resolve/core/profile.js';
import type { Instance, Known, Overload, Value } from '../../../resolve/core/values.js';
import { byProtocol, chainFor, followChains, unwrap } from '../../../resolve/members/containers.js';
import { directMember, memberByKind, undeclaredMember } from '../../../resolve/members/members.js';
import { declaredMember } from '../../../resolve/types/declared-members.js';
import { applicableMembers, memberFromTrait, qualifiedMember } from './traits.js';

/** Wrappers around wrappers are opened this often. */
const MOST_DEREFERENCES = 6;

export function throughDereferences(search: MemberSearch, subject: Value): Known {
  const { asker, name, wanted } = search;
  const own = directMember(search, subject, subject);
  if (own?.kind === 'named' || own?.kind === 'union' || subject.kind === 'static' || subject.kind === 'module')
    return own;
  let current: Known = subject;
  for (let step = 0; current && step < MOST_DEREFERENCES; step++) {
    const direct = step === 0 ? undefined : directMember(search, current, current);
    const member = direct?.kind === 'named' ? direct : memberFromTrait(asker, current, name, wanted);
    if (member) return member;
    current = dereferenced(asker, current);
  }
  return own;
}

export function applicableMember(search: MemberSearch, subject: Value, receiver: Value): Known {
  const { asker, name, wanted, isStatic } = search;
  if (subject.kind !== 'instance') {
    const qualified = subject.kind === 'intersection' ? qualifiedMember(subject.parts, name, wanted) : undefined;
    return qualified ?? memberByKind(search, subject, receiver);
  }
  const members = declaredMember(subject, name, wanted, isStatic, receiver);
  const applicable = (): Known => applicableMembers(asker, members, subject);
  const own = members && asker.repository.memo.getFor(members.found, asker, applicable);
  return own ?? undeclaredMember(search, subject);
}

export function unwrapThroughDereferences(asker: FileView, value: Value, protocol: Protocol, wrappers: number): Known {
  if (value.kind === 'external' || protocol === 'pointee' || chainFor(asker, value, protocol))
    return byProtocol(asker, value, protocol, wrappers);
  const inner = unwrap(asker, dereferenced(asker, value), protocol, wrappers + 1);
  return protocol === 'awaited' ? (inner ?? value) : inner;
}

/** A `Box<dyn Fn()>` is called like what it holds. */
export function wrappedSignatures(subject: Instance, asker: FileView): readonly Overload[] {
  const own = declaredSignatures(subject);
  const held = own.length === 0 && subject.type.file.isPrelude ? dereferenced(asker, subject) : undefined;
  return !held || held.kind === 'instance' || held.kind === 'typeParameter' ? own : overloadsOf(asker, held);
}

function dereferenced(asker: FileView, value: Value): Known {
  return followChains(asker, value, [['deref']]);
}
