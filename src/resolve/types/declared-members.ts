import { Flag } from '../../model/facts.js';
import type { Declared } from '../core/file-view.js';
import { libraryMethodsOf } from '../core/library.js';
import { fits } from '../core/meaning.js';
import type { Wanted } from '../core/meaning.js';
import { substitute, substitutionOf } from '../core/substitution.js';
import type { Found, Instance, Known, Named, Value } from '../core/values.js';
import { blocksOf } from './blocks.js';
import { ancestorsOf } from './hierarchy.js';
import { partsOf } from './parts.js';

const WAYS: Record<Wanted, number> = { value: 0, any: 4, type: 8, callable: 12, data: 16, generic: 20, onValue: 24 };

/** A member that a type or one of its supertypes declares. */
export function declaredMember(
  subject: Instance,
  name: string,
  wanted: Wanted,
  isStatic = false,
  receiver: Value = subject,
): Named | undefined {
  const members = membersOfType(subject.type, name, wanted, isStatic, subject.isSuper ?? false);
  if (members.length === 0) return undefined;
  const seen = (): Named => foundOn(subject, members, receiver);
  const isPlain = receiver === subject && subject.args.length === 0 && subject.literal === undefined;
  return isPlain ? subject.type.file.repository.memo.getFor(members, subject.pointers, seen) : seen();
}

function foundOn(subject: Instance, members: readonly Found[], receiver: Value): Named {
  const substitution = substitutionOf(subject.type, subject.args);
  const asked = receiver.kind === 'instance' && receiver.isSuper ? { ...receiver, isSuper: false } : receiver;
  const found = members.map(({ declared, holder }) => ({
    declared,
    holder: holder ? substitute(holder, substitution) : subject,
    receiver: asked,
  }));
  return { kind: 'named', found, link: 'exact' };
}

/** The members of a name in a type's line. `holder` is absent for the type's own. */
function membersOfType(
  type: Declared,
  name: string,
  wanted: Wanted,
  isStatic: boolean,
  skipOwn: boolean,
): readonly Found[] {
  const { profile, repository } = type.file;
  // A table for each way of asking, since a key put together from strings would be hashed anew every time.
  const way = WAYS[wanted] + (isStatic ? 1 : 0) + (skipOwn ? 2 : 0);
  const members = repository.memo.getIn(((type.members ??= [])[way] ??= new Map()), name, (): Found[] => {
    const ownOf = (owner: Declared): Declared[] => ownMembers(owner, name, wanted, isStatic);
    const found: Found[] = skipOwn ? [] : ownOf(type).map((declared) => ({ declared }));
    // A member that forwards to a base's, as `using Base::name` does, lets those overloads join the type's own.
    const ownCount = found.length;
    const joinsBase =
      found.some(({ declared }) => declared.has(Flag.Hidden) && declared.has(Flag.Forwards)) &&
      found.some(({ declared }) => declared.isFunction);
    const isComplete = (): boolean =>
      found.length > (joinsBase ? ownCount : 0) &&
      (!profile.overloads.areInherited || !found.some(({ declared }) => declared.isFunction));
    // Supertypes are asked for only when needed, as finding them may need a type nested in this one.
    for (const holder of isComplete() ? [] : ancestorsOf(type)) {
      const inherited =
        holder?.kind === 'instance'
          ? ownOf(holder.type).filter((each) => each.file.profile.members.isInherited?.(each, type) ?? true)
          : [];
      found.push(...inherited.map((declared) => ({ declared, holder })));
      if (isComplete() || libraryMethodsOf(type.file, holder).includes(name)) break;
    }
    return found;
  });
  return members ?? [];
}

/** The members of a name in the parts of a type and the blocks that add to it. */
export function ownMembers(type: Declared, name: string, wanted: Wanted, isStatic: boolean): Declared[] {
  const isMember = (member: Declared): boolean => {
    if (member.data.kind === 'typeParameter' || member.has(Flag.Explicit) || !fits(member, wanted)) return false;
    return type.file.profile.members.isMember?.(member, isStatic) ?? true;
  };
  const inParts = partsOf(type).flatMap((part) => part.childrenNamed(name).filter(isMember));
  // Looking for blocks evaluates their heads, which may name a type nested in this one.
  if (inParts.some((member) => member.isType)) return inParts;
  const inBlocks = blocksOf(type).flatMap((block) => block.childrenNamed(name).filter(isMember));
  return inBlocks.length === 0 ? inParts : [...inParts, ...inBlocks];
}

/** What a glob over a type takes from it. */
export function globbedFromType(target: Value, name: string, wanted: Wanted): Known {
  const type = target.kind === 'static' ? target.instance : target;
  return type.kind === 'instance' ? declaredMember(type, name, wanted) : undefined;
}
