import { groupBy } from '../../model/groups.js';
import { NONE } from '../../model/terms.js';
import type { TermOf } from '../../model/terms.js';
import { evaluate } from '../core/evaluation.js';
import type { FileView } from '../core/file-view.js';
import { builtin, CALLED, externalMember } from '../core/library.js';
import { asSeenFrom } from '../core/meaning.js';
import type { Wanted } from '../core/meaning.js';
import type { MemberSearch } from '../core/profile.js';
import { substitute, substitutionOf } from '../core/substitution.js';
import { combined, LIBRARY, weakened } from '../core/values.js';
import type { External, Instance, Known, Value } from '../core/values.js';
import { asModuleScope, moduleMember, submodule } from '../names/modules.js';
import { spaceMember } from '../names/space-members.js';
import { declaredMember } from '../types/declared-members.js';
import { boundOf, force, typeOf } from '../types/declared-values.js';
import { ancestorsOf } from '../types/hierarchy.js';

/** Spreads within spreads are followed this far, since two objects may spread each other. */
const DEEPEST_SPREAD = 8;

/** What `owner.name` means in the asking file. */
export function memberOf(asker: FileView, owner: Known, name: string, wanted: Wanted): Known {
  const subject = force(owner);
  return subject && asker.profile.members.find({ asker, name, wanted }, subject);
}

export function withoutLending(search: MemberSearch, subject: Value): Known {
  return directMember(search, subject, subject);
}

/** A member is exact where scoping rules alone find it: in a module, on a type itself, or on `this`. */
export function memberTerm(file: FileView, [, ownerTerm, name]: TermOf<'member'>, wanted: Wanted): Known {
  const owner = evaluate(file, ownerTerm);
  const subject = force(owner);
  const value = memberOf(file, subject, name, wanted);
  if (value?.kind !== 'named' && value?.kind !== 'union') return value;
  const tag = file.term(ownerTerm)?.[0];
  const namesType =
    owner?.kind === 'named' && owner.link === 'exact' && owner.found[0]!.declared.data.type === undefined;
  const isExact =
    tag === 'self' ||
    tag === 'super' ||
    subject?.kind === 'module' ||
    subject?.kind === 'space' ||
    (subject?.kind === 'static' && namesType);
  return isExact ? value : weakened(value, 'inferred');
}

/** A member without what wrappers, extensions and blanket blocks lend. */
export function directMember(search: MemberSearch, subject: Known, receiver: Value): Known {
  return subject && search.asker.profile.members.findDirect(search, subject, receiver);
}

export function memberByKind(search: MemberSearch, subject: Value, receiver: Value): Known {
  const { asker, name, wanted } = search;
  const module = asModuleScope(subject);
  if (module) return moduleMember(module, name, wanted);
  switch (subject.kind) {
    case 'instance':
      return declaredMember(subject, name, wanted, search.isStatic, receiver) ?? undeclaredMember(search, subject);
    case 'static':
      return directMember({ ...search, isStatic: true }, subject.instance, subject.instance);
    case 'typeParameter':
    case 'receiver':
      return directMember(search, boundOf(subject) ?? builtin(asker, asker.profile.types.defaultBound ?? ''), receiver);
    case 'object':
      return objectMember(search, subject);
    case 'tuple':
      if (/^\d+$/.test(name)) return subject.items[Number(name)];
      return directMember(
        search,
        builtin(asker, asker.profile.types.array, [combined('union', subject.items)]),
        receiver,
      );
    case 'union':
      return unionMember(subject.parts.map((part) => directMember(search, part, part)));
    case 'intersection': {
      const members = subject.parts.map((part) => directMember(search, part, receiver));
      return (
        members.find((member) => member && member.kind !== 'external' && member.kind !== 'library') ??
        members.find(Boolean)
      );
    }
    case 'space':
      return asSeenFrom(asker, spaceMember(asker, subject.key, name, wanted)) ?? outsideSpace(search, subject.key);
    case 'folder':
      // Folders without a file of their own may nest.
      return (
        submodule(asker, subject.path, name) ?? {
          ...subject,
          path: `${subject.path}/${name}`,
        }
      );
    case 'external':
      return externalMember(asker, mayBeOwn(search, subject) ? { ...subject, opaque: true } : subject, name, wanted);
    case 'unbound':
      return outsideSpace(search, subject.name);
    case 'library':
      return subject.typeName === undefined ? undefined : LIBRARY;
    case 'callable':
      return LIBRARY;
    default:
      return undefined;
  }
}

/**
 * Whether a member of a dependency's generic may be the repository's own: a field of the generic may hold a type
 * argument, and the generic itself may show an argument's members, as `Mocked<Store>` and `Guard<Store>` do.
 */
function mayBeOwn(search: MemberSearch, { typeArguments, path }: External): boolean {
  if (!typeArguments) return false;
  if (path.at(-1) !== CALLED) return true;
  const depth = (search.depth ?? 0) + 1;
  // A class that extends the generic has only the generic's members.
  if (depth > 1 || !search.asker.profile.library.genericsWrap) return false;
  return typeArguments.some((argument) => {
    const member = argument && directMember({ ...search, depth }, argument, argument);
    return member?.kind === 'named' && !member.found[0]!.declared.file.isPrelude;
  });
}

/** A qualified name that leaves the repository's spaces belongs to a dependency. */
function outsideSpace({ asker, name, wanted }: MemberSearch, space: string): Known {
  if (asker.profile.names.roots !== 'spaces') return undefined;
  const path = space === '' ? [] : space.split('.');
  return externalMember(asker, { kind: 'external', package: undefined, path, installed: false }, name, wanted);
}

/** The repository's own members matter most; the library's are kept only where there is no other. */
function unionMember(members: readonly Known[]): Known {
  const described = members.filter((member) => member && member.kind !== 'library' && member.kind !== 'external');
  return described.length > 0 ? combined('union', described) : members.every(Boolean) ? members[0] : undefined;
}

/** What is left when no type in the line declares the name: supertypes that are no classes, or the library. */
export function undeclaredMember(search: MemberSearch, subject: Instance): Known {
  const { catchAll } = subject.type.file.profile.members;
  const indexed = catchAll === undefined || search.isStatic ? undefined : declaredMember(subject, catchAll, 'any');
  if (indexed) return force(indexed) ?? UNTYPED_PROPERTY;
  if (subject.type.file.isPrelude) return LIBRARY;
  const depth = (search.depth ?? 0) + 1;
  if (depth > DEEPEST_SPREAD) return undefined;
  const ancestors = ancestorsOf(subject.type);
  const substitution = substitutionOf(subject.type, subject.args);
  const members = ancestors.flatMap((ancestor) =>
    ancestor && ancestor.kind !== 'instance'
      ? [directMember({ ...search, depth }, substitute(ancestor, substitution), subject)]
      : [],
  );
  const member = members.find((each) => each?.kind === 'named') ?? members.find(Boolean);
  // A compiler may know of a narrower type, even where the base's package is missing.
  return member?.kind === 'external' ? { ...member, installed: true } : member;
}

/** The last property of a name wins, spreads included. */
function objectMember(search: MemberSearch, object: Extract<Value, { kind: 'object' }>): Known {
  const { file, substitution } = object;
  const term = file.term(object.term);
  const depth = (search.depth ?? 0) + 1;
  if (term?.[0] !== 'object' || depth > DEEPEST_SPREAD) return undefined;
  const [, names, values] = term;
  const positions = file.repository.memo.getFor(names, 'positions', () =>
    groupBy(names.keys(), (index) => names[index]),
  )!;
  for (const index of [...(positions.get(search.name) ?? []), ...(positions.get('') ?? [])].sort((a, b) => b - a)) {
    const value = values[index] ?? NONE;
    const written = file.term(value);
    if (written?.[0] === 'spread') {
      const spread = substitute(typeOf(file, written[1]), substitution);
      const member = spread && directMember({ ...search, depth }, spread, spread);
      if (member && member.kind !== 'library' && member.kind !== 'external') return member;
    } else if (names[index] === search.name) {
      const member = evaluate(file, value);
      if (member?.kind !== 'named') return weakened(substitute(member, substitution), 'indirect') ?? UNTYPED_PROPERTY;
      const isProperty = written?.[0] === 'declared' && member.found[0]!.declared.data.name === search.name;
      const found = member.found.map((each) => (each.holder ? each : { ...each, holder: object }));
      return weakened({ ...member, found }, isProperty ? 'inferred' : 'indirect');
    }
  }
  const indexSignature =
    file.profile.members.catchAll === undefined ? -1 : names.indexOf(file.profile.members.catchAll);
  return indexSignature < 0
    ? undefined
    : (substitute(typeOf(file, values[indexSignature]!), substitution) ?? UNTYPED_PROPERTY);
}

/** The property exists, so no namesake is meant, and nothing else is known of it. */
const UNTYPED_PROPERTY = LIBRARY;
