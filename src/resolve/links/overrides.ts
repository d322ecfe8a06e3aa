import { Flag } from '../../model/facts.js';
import type { Declared } from '../core/file-view.js';
import { isTarget } from '../core/meaning.js';
import type { Relation } from '../core/profile.js';
import type { Found, Instance, Known } from '../core/values.js';
import { directMember } from '../members/members.js';
import { declaredMember } from '../types/declared-members.js';
import { overloadsOfFunction, selfOf, typeOf } from '../types/declared-values.js';
import { basesOf } from '../types/hierarchy.js';
import { shortlist } from '../types/shortlist.js';
import { haveSameParameters, parameterTypesOf } from '../types/signatures.js';
import { definitionOf } from './prototypes.js';

const OVERRIDING_KINDS: ReadonlySet<string> = new Set(['method', 'property', 'getter', 'setter', 'event']);

/** Conformance where a type names its supertypes: a member overrides its counterpart in each. */
export function declaredOverrides(declared: Declared): Relation[] {
  if (OVERRIDING_KINDS.has(declared.data.kind)) return [{ kind: 'overrides', targets: overriddenBy(declared) }];
  const inherited = declared.data.kind === 'class' ? inheritedImplementations(declared) : [];
  return inherited.map(([subject, required]) => ({ kind: 'overrides', targets: [required], subject }));
}

/** The nearest member in each line of supertypes that this one takes the place of. */
function overriddenBy(member: Declared): Declared[] {
  const { file, parent, data } = member;
  const isBlock = parent?.data.kind === 'block';
  if (!parent || !(parent.isType || isBlock) || data.visibility === 'private') return [];
  if (member.has(Flag.Static) && !isBlock && file.profile.overloads.haveBodies) return [];
  const self = selfOf(parent);
  const traits = isBlock ? parent.data.bases : undefined;
  const bases = traits ? traits.map((base) => typeOf(file, base)) : self?.kind === 'instance' ? basesOf(self) : [];
  return bases.flatMap((base) => counterpartIn(base, { declared: member }) ?? []);
}

/** The member of a supertype that has this one's name and, where there are overloads, its parameters. */
function counterpartIn(base: Known, member: Found): Declared | undefined {
  const { file, data } = member.declared;
  const search = { asker: file, name: data.name, wanted: 'any', isStatic: member.declared.has(Flag.Static) } as const;
  const value = base && directMember(search, base, base);
  if (value?.kind !== 'named' || value.link === 'indirect') return undefined;
  const [own] = overloadsOfFunction(member);
  const candidates = shortlist(value.found, () => parameterTypesOf(member.declared)).filter((other) => {
    if (!file.profile.overloads.haveBodies) return true;
    const [theirs] = overloadsOfFunction(other);
    return (
      other.declared.data.visibility !== 'private' && (own && theirs ? haveSameParameters(own, theirs) : own === theirs)
    );
  });
  const counterpart = candidates.find(({ declared }) => declared.data.kind === data.kind) ?? candidates[0];
  return counterpart && definitionOf(counterpart.declared, counterpart.declared.file);
}

/** In `class C extends B implements I`, B's methods implement I's although B does not name I. */
function inheritedImplementations(type: Declared): [inherited: Declared, required: Declared][] {
  const self = (type.data.bases?.length ?? 0) > 1 ? selfOf(type) : undefined;
  if (self?.kind !== 'instance') return [];
  const bases = basesOf(self).filter((base): base is Instance => base?.kind === 'instance');
  const interfaces = bases.filter((base) => base.type.data.kind === 'interface' && isTarget(base.type));
  if (interfaces.length === bases.length) return [];
  return interfaces.flatMap((base) => {
    const names = new Set(base.type.children('all').flatMap((child) => (child.isFunction ? [child.data.name] : [])));
    return [...names].flatMap((name) =>
      (declaredMember(self, name, 'any')?.found ?? []).flatMap((found): [Declared, Declared][] => {
        const owner = found.declared.parent;
        const isInherited = owner !== type && owner?.data.kind === 'class' && isTarget(found.declared);
        const required = isInherited ? counterpartIn(base, found) : undefined;
        return required && !overriddenBy(found.declared).includes(required) ? [[found.declared, required]] : [];
      }),
    );
  });
}
