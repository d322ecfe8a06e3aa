import { ANY_TYPE, Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { evaluate } from '../../../resolve/core/evaluation.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { CALLED } from '../../../resolve/core/library.js';
import { fitting } from '../../../resolve/core/meaning.js';
import type { Wanted } from '../../../resolve/core/meaning.js';
import { firstKnown, preferring } from '../../../resolve/core/values.js';
import type { Found, Known, Named, Value } from '../../../resolve/core/values.js';
import { blocksNamed } from '../../../resolve/types/blocks.js';
import { declaredMember } from '../../../resolve/types/declared-members.js';
import { blockSubject, boundOf, typeOf } from '../../../resolve/types/declared-values.js';
import { ancestorsOf, viewedAs } from '../../../resolve/types/hierarchy.js';

/** The name under which a trait is imported for its methods alone. */
const UNNAMED_IMPORT = '_';

/** By trait, the standard library's types that have it. A block for all types may ask for one. */
const LIBRARY_IMPLEMENTORS = new Map([
  ['Write', /^(?:String|Formatter|Vec|File|Std(?:out|err)(?:Lock)?|BufWriter|Cursor|TcpStream)$/],
  ['Read', /^(?:File|Stdin(?:Lock)?|BufReader|Cursor|TcpStream)$/],
  ['BufRead', /^(?:StdinLock|BufReader|Cursor)$/],
]);

/** Traits that are mostly derived, so that no block shows which types have them. */
const DERIVED_TRAITS = new Set(['Clone', 'Debug', 'Default', 'Eq', 'Hash', 'Ord', 'PartialEq', 'PartialOrd']);

/**
 * Of the members that a type has by one name, those that apply: their block fits the type's arguments, the type's own
 * come before a trait's, and a trait must be imported to count on a library's type.
 */
export function applicableMembers(asker: FileView, members: Named | undefined, subject: Value): Named | undefined {
  if (!members) return members;
  const isLibrary = subject.kind !== 'instance' || subject.type.file.isPrelude;
  if (members.found.length === 1 && !isLibrary) return members;
  const isImported = ({ declared }: Found): boolean => isInScope(asker, traitOf(declared));
  const usable = isLibrary
    ? members.found.filter((found) => fitsHolder(found) && isImported(found) && !isConversion(found))
    : members.found;
  const isInherent = ({ declared }: Found): boolean => !declared.parent?.data.bases;
  const isByValue = ({ declared }: Found): boolean => !declared.parent?.has(Flag.Borrowed);
  const isActive = ({ declared }: Found): boolean => !declared.parent?.has(Flag.Inactive);
  const tests = [fitsHolder, isInherent, isImported, isActive, isByValue];
  const found = tests.reduce(preferring, usable);
  return found.length > 0 ? { ...members, found } : undefined;
}

/** `<Type as Trait>::name` is in the block that implements the trait for the type, or else in the trait itself. */
export function qualifiedMember([type, trait]: readonly Value[], name: string, wanted: Wanted): Named | undefined {
  if (type?.kind !== 'instance' || type.type.data.kind === 'trait') return undefined;
  const members = declaredMember(type, name, wanted);
  const isOfTrait = ({ declared: { parent, file } }: Found): boolean => {
    const implemented = parent?.data.kind === 'block' ? typeOf(file, parent.data.bases?.[0] ?? NONE) : undefined;
    if (implemented?.kind === 'instance') return trait?.kind === 'instance' && implemented.type === trait.type;
    return implemented !== undefined && externalTypeName(implemented) === externalTypeName(trait);
  };
  const found = preferring(members?.found.filter(isOfTrait) ?? [], fitsHolder);
  if (found.length > 0) return { kind: 'named', found, link: 'exact' };
  const isOwnTrait = trait?.kind === 'instance' && viewedAs(type, trait.type) !== undefined;
  return members && isOwnTrait ? declaredMember(trait, name, wanted, false, type) : undefined;
}

/** A member that a block gives to a type of a dependency, or to every type that meets its bounds. */
export function memberFromTrait(asker: FileView, subject: Value, name: string, wanted: Wanted): Known {
  const bound = boundOf(subject);
  const isTypeItself = bound?.kind === 'external' && !bound.path.includes(CALLED);
  const typeName = isTypeItself ? bound.path.at(-1) : externalTypeName(bound);
  const blankets = blanketsOf(asker);
  const blocks = typeName === undefined ? blankets : [...blocksNamed(asker, typeName), ...blankets];
  return firstKnown(blocks, (block): Known => {
    const trait = typeOf(block.file, block.data.bases?.[0] ?? NONE);
    const inherited = trait?.kind === 'instance' ? declaredMember(trait, name, wanted, false, subject) : undefined;
    if (trait?.kind !== 'instance' || inherited?.found[0]!.declared.parent !== trait.type) return undefined;
    // The library's own traits have other implementations for its types, which are not seen.
    if (isTypeItself && trait.type.file.isPrelude) return undefined;
    const target = blockSubject(block);
    const applies =
      block.data.name === ANY_TYPE ? meets(bound, boundOf(target)) : externalTypeName(target) === typeName;
    if (!applies || !isInScope(asker, trait.type)) return undefined;
    const [own] = fitting(block.childrenNamed(name), wanted);
    return own ? { ...inherited, found: [{ declared: own, holder: subject, receiver: subject }] } : inherited;
  });
}

export function traitOf({ parent }: Declared): Declared | undefined {
  if (parent?.data.kind === 'block') return implementedBy(parent);
  return parent?.data.kind === 'trait' ? parent : undefined;
}

function implementedBy({ file, data }: Declared): Declared | undefined {
  const trait = typeOf(file, data.bases?.[0] ?? NONE);
  return trait?.kind === 'instance' ? trait.type : undefined;
}

/** Any `use` in the file counts, whatever its scope, and a glob may bring in any trait. */
function isInScope(asker: FileView, trait: Declared | undefined): boolean {
  if (!trait || trait.file.isPrelude || trait.file === asker) return true;
  const namesakes = asker.aliasesNamed(trait.data.name);
  const isImported = [...namesakes, ...asker.aliasesNamed(UNNAMED_IMPORT)].some(({ target }) => {
    const value = evaluate(asker, target);
    return value?.kind === 'named' && value.found.some(({ declared }) => declared === trait);
  });
  return isImported || (namesakes.length === 0 && asker.globs().some(({ target }) => mayBringTraits(asker, target)));
}

/** The `use super::*` of an inner module adds nothing to its file, and `use Color::*` only variants. */
function mayBringTraits(asker: FileView, glob: TermId): boolean {
  const source = typeOf(asker, glob);
  if (source?.kind === 'module') return source.file !== asker;
  if (source?.kind !== 'static') return source?.kind !== 'external';
  return source.instance.kind !== 'instance' || source.instance.type.data.kind !== 'enum';
}

/** `String::from(x)` has many implementations in the library for each one in the repository. */
function isConversion({ declared }: Found): boolean {
  return (
    declared.parent?.data.kind === 'block' && declared.has(Flag.Static) && traitOf(declared)?.file.isPrelude !== false
  );
}

/** `impl Cell<u8>` gives nothing to a `Cell<String>`. */
function fitsHolder({ declared, holder }: Found): boolean {
  return declared.parent?.data.kind !== 'block' || mayMatch(blockSubject(declared.parent), holder);
}

function mayMatch(pattern: Known, actual: Known): boolean {
  if (pattern?.kind === 'typeParameter') return !lacksTrait(actual, boundOf(pattern));
  if (pattern?.kind !== 'instance' || actual?.kind !== 'instance') return true;
  // A literal number may be of any of the types that it converts to.
  const { widenings } = actual.type.file.profile.conversions;
  if (pattern.type !== actual.type)
    return widenings?.[actual.type.data.name]?.includes(pattern.type.data.name) ?? false;
  return pattern.args.every((argument, index) => mayMatch(argument, actual.args[index]));
}

/** Whether a type of the repository plainly lacks one of its traits: no block gives it, not even one for all types. */
function lacksTrait(value: Known, trait: Known): boolean {
  if (trait?.kind === 'intersection') return trait.parts.some((part) => lacksTrait(value, part));
  if (value?.kind !== 'instance' || trait?.kind !== 'instance') return false;
  if (value.type.file.isPrelude || trait.type.file.isPrelude || viewedAs(value, trait.type)) return false;
  return !blanketsOf(trait.type.file).some((block) => implementedBy(block) === trait.type);
}

function blanketsOf(asker: FileView): readonly Declared[] {
  return asker.repository.shared(`blankets ${asker.language.id}`, () => blocksNamed(asker, ANY_TYPE)) ?? [];
}

function meets(value: Known, bound: Known): boolean {
  if (bound?.kind === 'intersection') return bound.parts.every((part) => meets(value, part));
  if (!value) return false;
  if (value.kind === 'intersection') return value.parts.some((part) => meets(part, bound));
  if (!bound) return true;
  if (bound.kind === 'instance') return value.kind === 'instance' && viewedAs(value, bound.type) !== undefined;
  if (bound.kind === 'callable') return value.kind === 'callable';
  const needed = externalTypeName(bound);
  if (needed === undefined || DERIVED_TRAITS.has(needed)) return true;
  const isDescribed = value.kind === 'instance' && value.type.file.isPrelude;
  const name = isDescribed ? value.type.data.name : (externalTypeName(value) ?? '');
  if (LIBRARY_IMPLEMENTORS.get(needed)?.test(name)) return true;
  return (value.kind === 'instance' ? ancestorsOf(value.type) : [value]).some(
    (has) => externalTypeName(has) === needed,
  );
}

export function externalTypeName(value: Known): string | undefined {
  if (value?.kind === 'library') return value.typeName;
  if (value?.kind !== 'external' || value.path.at(-1) !== CALLED) return undefined;
  // A dependency's `Type::new()` is taken to give a `Type`.
  const names = value.path.slice(0, -1);
  return names.includes(CALLED) ? undefined : names.slice(-2).find((name) => /^\p{Lu}/u.test(name));
}
