import { Flag } from '../model/facts.js';
import { groupBy } from '../model/groups.js';
import { NONE } from '../model/terms.js';
import { blocksOf } from './blocks.js';
import { boundOf, force } from './declared-values.js';
import { evaluate, typeOf } from './evaluate.js';
import { extensionMethods, withExtensions } from './extensions.js';
import { builtin, CALLED, externalMember, libraryMethodsOf } from './externals.js';
import type { Declared, FileView } from './file-view.js';
import { ancestorsOf, partsOf } from './hierarchy.js';
import { fits, nearestFirst } from './meaning.js';
import type { Wanted } from './meaning.js';
import { asModuleScope, moduleMember, submodule } from './modules.js';
import { asSeenFrom, fileLocal } from './names.js';
import { followChains } from './protocols.js';
import { inheritedByModel } from './rows.js';
import { spaceMember } from './spaces.js';
import { substitute, substitutionOf } from './substitution.js';
import { applicableMembers, memberFromTrait, qualifiedMember } from './traits.js';
import { combined, LIBRARY, weakened } from './values.js';
import type { External, Found, Instance, Known, Named, Value } from './values.js';

/** Wrappers around wrappers are opened this often. */
const MOST_DEREFERENCES = 6;

/** Spreads within spreads are followed this far, since two objects may spread each other. */
const DEEPEST_SPREAD = 8;

const WAYS: Record<Wanted, number> = { value: 0, any: 4, type: 8, callable: 12, data: 16, generic: 20, onValue: 24 };

interface MemberSearch {
  asker: FileView;
  name: string;
  wanted: Wanted;
  isStatic?: boolean;
  depth?: number;
}

/** What `owner.name` means in the asking file. */
export function memberOf(asker: FileView, owner: Known, name: string, wanted: Wanted): Known {
  const search = { asker, name, wanted };
  const subject = force(owner);
  if (!subject) return undefined;
  const direct = directMember(search, subject, subject);
  // A Go method may have a twin in the file for each platform.
  if (direct?.kind === 'named' && asker.profile.structuralInterfaces) return nearestFirst(direct, asker);
  if (direct?.kind === 'named') return withExtensions(asker, subject, direct);
  if (direct?.kind === 'union') return direct;
  return lentMember(search, subject) ?? direct;
}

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

/** A member without what wrappers, extensions and blanket blocks lend. */
export function directMember(search: MemberSearch, subject: Known, receiver: Value): Known {
  const { asker, name, wanted } = search;
  const module = asModuleScope(subject);
  if (module) return moduleMember(module, name, wanted);
  switch (subject?.kind) {
    case 'instance':
      return (
        applicableMembers(asker, declaredMember(subject, name, wanted, search.isStatic, receiver), subject) ??
        undeclaredMember(search, subject)
      );
    case 'static':
      return directMember({ ...search, isStatic: true }, subject.instance, subject.instance);
    case 'typeParameter':
    case 'receiver':
      return directMember(search, boundOf(subject) ?? rootObject(asker), receiver);
    case 'object':
      return objectMember(search, subject);
    case 'tuple':
      if (/^\d+$/.test(name)) return subject.items[Number(name)];
      return directMember(
        search,
        builtin(asker, asker.profile.arrayType, [combined('union', subject.items)]),
        receiver,
      );
    case 'union':
      return unionMember(subject.parts.map((part) => directMember(search, part, part)));
    case 'intersection': {
      const qualified = asker.profile.autoDereference && qualifiedMember(subject.parts, name, wanted);
      if (qualified) return qualified;
      const members = subject.parts.map((part) => directMember(search, part, receiver));
      return (
        members.find((member) => member && member.kind !== 'external' && member.kind !== 'library') ??
        members.find(Boolean)
      );
    }
    case 'space': {
      const local = asker.profile.isHeader && fileLocal(asker, subject.key, name, wanted);
      const value = local ?? spaceMember(asker, subject.key, name, wanted);
      return asSeenFrom(asker, value) ?? outsideSpace(search, subject.key);
    }
    case 'folder':
      // Folders without a file of their own may nest.
      return (
        submodule(asker.repository, subject.language, subject.path, name) ?? {
          ...subject,
          path: `${subject.path}/${name}`,
        }
      );
    case 'external':
      return externalMember(asker, mayBeOwn(search, subject) ? { ...subject, opaque: true } : subject, name, wanted);
    case 'unbound':
      return asker.profile.rootNames === 'none' ? undefined : outsideSpace(search, subject.name);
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
  // A class that extends the generic has only the generic's members, and so has any instance in Java or C#.
  if (depth > 1 || search.asker.profile.overloads === 'inherited') return false;
  return typeArguments.some((argument) => {
    const member = argument && directMember({ ...search, depth }, argument, argument);
    return member?.kind === 'named' && !member.found[0]!.declared.file.isPrelude;
  });
}

/** In a typed language, a value of unknown type still has the members of the root type. */
function rootObject(asker: FileView): Known {
  const { objectType, overloads } = asker.profile;
  return objectType !== undefined && overloads !== 'none' ? builtin(asker, objectType) : undefined;
}

/** A qualified name that leaves the repository's spaces belongs to a dependency. */
function outsideSpace({ asker, name, wanted }: MemberSearch, space: string): Known {
  if (asker.profile.rootNames !== 'space') return undefined;
  const path = space === '' ? [] : space.split('.');
  return externalMember(asker, { kind: 'external', package: undefined, path, installed: false }, name, wanted);
}

/** The repository's own members matter most; the library's are kept only where there is no other. */
function unionMember(members: readonly Known[]): Known {
  const described = members.filter((member) => member && member.kind !== 'library' && member.kind !== 'external');
  return described.length > 0 ? combined('union', described) : members.every(Boolean) ? members[0] : undefined;
}

/** What is left when no type in the line declares the name: supertypes that are no classes, or the library. */
function undeclaredMember(search: MemberSearch, subject: Instance): Known {
  const { anyMember } = subject.type.file.profile;
  const indexed = anyMember === undefined || search.isStatic ? undefined : declaredMember(subject, anyMember, 'any');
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
  return member?.kind === 'external' ? inheritedByModel(search.asker, { ...member, installed: true }, subject) : member;
}

function lentMember(search: MemberSearch, subject: Value): Known {
  const { asker, name, wanted } = search;
  const { autoDereference } = asker.profile;
  if (subject.kind === 'static' || subject.kind === 'module' || subject.kind === 'space') return undefined;
  let current: Known = subject;
  for (let step = 0; current && step < MOST_DEREFERENCES; step++) {
    const direct = step === 0 ? undefined : directMember(search, current, current);
    if (direct?.kind === 'named') return direct;
    const lent =
      extensionMethods(asker, current, name) ?? (autoDereference && memberFromTrait(asker, current, name, wanted));
    if (lent) return lent;
    current = autoDereference && followChains(asker, current, autoDereference);
  }
  return undefined;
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
  const indexSignature = file.profile.anyMember === undefined ? -1 : names.indexOf(file.profile.anyMember);
  return indexSignature < 0
    ? undefined
    : (substitute(typeOf(file, values[indexSignature]!), substitution) ?? UNTYPED_PROPERTY);
}

/** The property exists, so no namesake is meant, and nothing else is known of it. */
const UNTYPED_PROPERTY = LIBRARY;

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
    // C++'s `using Base::name` lets the base's overloads join the type's own.
    const ownCount = found.length;
    const joinsBase =
      found.some(({ declared }) => declared.has(Flag.Hidden) && declared.has(Flag.Forwards)) &&
      found.some(({ declared }) => declared.isFunction);
    const isComplete = (): boolean =>
      found.length > (joinsBase ? ownCount : 0) &&
      (profile.overloads !== 'inherited' || !found.some(({ declared }) => declared.isFunction));
    // Supertypes are asked for only when needed, as finding them may need a type nested in this one.
    for (const holder of isComplete() ? [] : ancestorsOf(type)) {
      const inherited = holder?.kind === 'instance' ? ownOf(holder.type).filter((each) => isInherited(each, type)) : [];
      found.push(...inherited.map((declared) => ({ declared, holder })));
      if (isComplete() || libraryMethodsOf(type.file, holder).includes(name)) break;
    }
    return found;
  });
  return members ?? [];
}

function isInherited({ parent, file }: Declared, heir: Declared): boolean {
  if (file.profile.separateInterfaces && parent?.data.kind === 'interface') {
    return file.isPrelude || heir.data.kind === 'interface';
  }
  // Go's `type Celsius Degrees` has the fields of `Degrees`, and none of the methods declared for it.
  if (heir.data.kind !== 'type' || !heir.file.profile.structuralInterfaces || parent?.data.kind !== 'block')
    return true;
  const [underlying] = ancestorsOf(heir);
  return underlying?.kind !== 'instance' || !blocksOf(underlying.type).includes(parent);
}

/** The members of a name in the parts of a type and the blocks that add to it. */
export function ownMembers(type: Declared, name: string, wanted: Wanted, isStatic: boolean): Declared[] {
  const isMember = (member: Declared): boolean => {
    if (member.data.kind === 'typeParameter' || member.has(Flag.Explicit) || !fits(member, wanted)) return false;
    if (!type.file.profile.separateStatics) return true;
    const owner = member.parent!;
    if (member.data.kind === 'constructor') return false;
    if (member.has(Flag.Local) && !owner.isType && !member.has(Flag.Static)) return false;
    if (member.has(Flag.Static) || owner.data.kind === 'namespace' || owner.data.kind === 'enum') return isStatic;
    return !isStatic && owner.data.kind !== 'variable' && owner.data.kind !== 'constant';
  };
  const inParts = partsOf(type).flatMap((part) => part.childrenNamed(name).filter(isMember));
  // Looking for blocks evaluates their heads, which may name a type nested in this one.
  if (inParts.some((member) => member.isType)) return inParts;
  const inBlocks = blocksOf(type).flatMap((block) => block.childrenNamed(name).filter(isMember));
  return inBlocks.length === 0 ? inParts : [...inParts, ...inBlocks];
}
