// Where Kotlin looks for a name, from the nearest level to the farthest. The first level with something that fits
// decides, so what fits is left to `callees.ts` and `properties.ts`.
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { registryKey } from '../../../resolve/core/keys.js';
import { libraryTypeName } from '../../../resolve/core/library.js';
import { asSeenFrom } from '../../../resolve/core/meaning.js';
import type { NameSearch } from '../../../resolve/core/profile.js';
import { named } from '../../../resolve/core/values.js';
import type { Known, Named, Value } from '../../../resolve/core/values.js';
import { isStandIn } from '../../../resolve/links/stand-ins.js';
import { directMember } from '../../../resolve/members/members.js';
import { inPrelude } from '../../../resolve/names/scopes.js';
import { inGlobs, inImports, inOwnFile, inOwnSpace } from '../../../resolve/names/top-level.js';
import { Cost, passingCost } from '../../../resolve/overloads/cost.js';
import { declaredMember } from '../../../resolve/types/declared-members.js';
import { boundOf, typeOf } from '../../../resolve/types/declared-values.js';
import { ancestorsOf } from '../../../resolve/types/hierarchy.js';
import { getterName } from '../../shared/jvm/accessors.js';
import { asValue, objectOf } from './objects.js';

export interface Search {
  file: FileView;
  name: string;
  wanted: 'callable' | 'data';
  /** The list of the receivers around the name. */
  receivers: TermId;
}

/** The receivers of a list that are known, the innermost first. */
export function receiversIn(file: FileView, list: TermId): readonly Value[] {
  const term = file.term(list);
  if (term?.[0] === 'local') return receiversIn(file, term[1]);
  if (term?.[0] !== 'tuple') return [];
  const receiver = known(file, typeOf(file, term[1][0]!));
  const outer = receiversIn(file, term[1][1]!);
  return receiver ? [receiver, ...outer] : outer;
}

/** A type parameter of another file without a bound is one that inference left open, and may be anything. */
export function known(asker: FileView, value: Known): Known {
  const isOpen = value?.kind === 'typeParameter' && value.declared.file !== asker && !boundOf(value);
  const isBlank = value?.kind === 'library' && value.typeName === undefined;
  return isOpen || isBlank ? undefined : value;
}

/** The levels for a name without a receiver. What is not `named` says that a library may have it. */
export function levelsAround(search: Search, from: DeclarationId): Known[] {
  const { file, name, wanted, receivers } = search;
  const levels: Known[] = [];
  const inFile = file.named(name);
  for (let scope = inFile.length > 0 && from !== NONE ? file.declared(from) : undefined; scope; scope = scope.parent) {
    if (!scope.isType) levels.push(without(named(scope.childrenNamed(name)), isExtension));
  }
  const extensions = extensionsInReach(search);
  for (const receiver of receiversIn(file, receivers)) {
    const isType = receiver.kind === 'static';
    if (isType) levels.push(staticMembers(search, receiver.instance));
    for (const value of isType ? companionsOf(receiver.instance) : [receiver]) {
      levels.push(membersOf(search, value), ...accepting(file, extensions, value));
    }
    // A property has no arguments that could rule it out.
    if (wanted === 'data' && levels.some((level) => level?.kind === 'named' && !level.found[0]!.declared.isFunction))
      return levels;
  }
  for (const level of topLevels(file, name)) levels.push(without(level, isExtension));
  // In `val logger = logger()`, asking whether the property can be called would make its type rest on itself.
  const itself =
    wanted === 'callable' && inFile.find(({ id, isFunction, isType }) => id === from && !isFunction && !isType);
  return itself ? levels.map((level) => without(level, (each) => each === itself)) : levels;
}

/** The levels for a name on a receiver: its members, then the extensions in reach. */
export function levelsOn(search: Search, subject: Value): Known[] {
  const receiver = asValue(subject)!;
  const levels = [membersOf(search, receiver)];
  if (receiver !== subject) levels.push(membersOf(search, subject));
  const extensions = subject.kind === 'space' ? [] : extensionsInReach(search);
  levels.push(...accepting(search.file, extensions, receiver));
  // `Type::name` and `Color.entries` name the type, and mean what its instances have.
  if (subject.kind === 'static') levels.push(...accepting(search.file, extensions, subject.instance));
  return levels;
}

/** What a class offers to the code in it without an instance: nested types, entries, and Java's static members. */
function staticMembers({ file, name }: Search, type: Value): Known {
  const members = type.kind === 'instance' ? declaredMember(type, name, 'any') : undefined;
  return without(members, (each) => (!each.isType && !each.has(Flag.Static)) || isOutOfReach(each, file));
}

/** Those of a class and of its supertypes. */
function companionsOf(self: Value): readonly Value[] {
  if (self.kind !== 'instance') return [];
  const { type } = self;
  const companions = type.file.memoised(`companions ${type.id}`, () =>
    [self, ...ancestorsOf(type)].flatMap((owner) => (owner?.kind === 'instance' && objectOf(owner.type)) || []),
  );
  return companions ?? [];
}

/** A property may be called, and a getter of Java's may be read. */
function membersOf({ file, name, wanted }: Search, receiver: Value): Known {
  const members = reachableMembers(file, receiver, name, wanted);
  if (members?.kind === 'named' || receiver.kind === 'external') return members;
  const other = wanted === 'data' ? getterName(name) : name;
  if (receiver.kind === 'instance' && !declaredMember(receiver, other, 'any')) return members;
  const others =
    wanted === 'data' ? javaAccessors(file, receiver, other, 0) : reachableMembers(file, receiver, name, 'data');
  return others?.kind === 'named' ? others : members;
}

/** The methods of a name, if Java declares one of them. */
export function javaAccessors(file: FileView, receiver: Value, name: string, parameterCount: number): Known {
  const methods = without(
    reachableMembers(file, receiver, name, 'callable'),
    ({ data }) => data.signatures?.[0]?.parameters.length !== parameterCount,
  );
  const isJava =
    methods?.kind === 'named' && methods.found.some(({ declared }) => declared.file.language !== file.language);
  return isJava ? methods : undefined;
}

function reachableMembers(file: FileView, receiver: Value, name: string, wanted: Search['wanted']): Known {
  return without(directMember({ asker: file, name, wanted }, receiver, receiver), (member) =>
    isOutOfReach(member, file),
  );
}

/** Kotlin sees neither what its compiler adds for Java, nor the methods of Java's `String`. */
function isOutOfReach(member: Declared, asker: FileView): boolean {
  const { file, data } = member;
  if (file.isPrelude) return member.parent?.data.name === asker.profile.types.string;
  if (data.visibility === 'private' && file !== asker) return true;
  return isExtension(member) || (file.language === asker.language && isStandIn(member));
}

/** By level: local ones, those that a receiver declares, and those at the top level. */
export function extensionsInReach({ file, name, wanted, receivers }: Search): Known[] {
  const top = topLevels(file, name);
  // Most names are no extension's anywhere.
  if (!file.repository.isOffered(registryKey(file.language, 'extension', name)))
    return top.filter(({ kind }) => kind === 'named');
  // A property is read without the list of receivers, so there all of the file's own count.
  const inFile = file.named(name).filter((each) => each.has(Flag.Local) || (wanted === 'data' && each.parent));
  const declared = receiversIn(file, receivers)
    .flatMap((receiver) => (receiver.kind === 'static' ? companionsOf(receiver.instance) : [receiver]))
    .map((owner) => directMember({ asker: file, name, wanted: 'any' }, owner, owner));
  return [named(inFile), ...declared, ...top];
}

/** Of each level, the extensions that take the receiver. */
export function accepting(asker: FileView, levels: readonly Known[], receiver: Value): Named[] {
  const accepted: Named[] = [];
  for (const level of levels) {
    if (level?.kind !== 'named') continue;
    const found = level.found.filter(({ declared }) => isExtension(declared) && accepts(asker, declared, receiver));
    if (found.length > 0)
      accepted.push({ kind: 'named', found: found.map(({ declared }) => ({ declared, receiver })), link: 'inferred' });
  }
  return accepted;
}

/** Imports by name, the own package, imports with a star, the standard library. */
export function topLevels(file: FileView, name: string): readonly Value[] {
  const levels = file.memoised(`top ${name}`, () => {
    const search: NameSearch = { file, name, wanted: 'any', from: NONE, term: NONE };
    const values = [inImports(search), inOwnFile(search), inOwnSpace(search), inGlobs(search), inPrelude(search)];
    return values.flatMap((value) => (value && value.kind !== 'space' ? [asSeenFrom(file, value)!] : []));
  });
  return levels ?? [];
}

function isExtension(declared: Declared): boolean {
  return declared.has(Flag.Extension);
}

export function without(value: Known, isLeftOut: (declared: Declared) => boolean): Known {
  if (value?.kind !== 'named' || !value.found.some(({ declared }) => isLeftOut(declared))) return value;
  const found = value.found.filter(({ declared }) => !isLeftOut(declared));
  return found.length > 0 ? { ...value, found } : undefined;
}

export function receiverTypeOf({ file, data }: Declared): Known {
  return typeOf(file, data.signatures![0]!.parameters[0]!.type);
}

/** Of the standard library's extensions, only those for any type are taken on trust: a library has its own `map`. */
function accepts(asker: FileView, extension: Declared, receiver: Value): boolean {
  const wanted = receiverTypeOf(extension);
  const cost = passingCost(asker, receiver, wanted);
  if (receiver.kind === 'static') return cost < Cost.Plausible;
  const isTyped = boundOf(receiver)?.kind === 'instance' || libraryTypeName(receiver) !== undefined;
  return cost < (extension.file.isPrelude && !isTyped ? Cost.Plausible : Cost.Impossible);
}
