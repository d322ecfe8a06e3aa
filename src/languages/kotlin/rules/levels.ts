// Where Kotlin looks for a name, from the nearest level to the farthest. The first level with something that fits
// decides, so what fits is left to `callees.ts` and `properties.ts`.
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { libraryTypeName } from '../../../resolve/core/library.js';
import { asSeenFrom } from '../../../resolve/core/meaning.js';
import type { NameSearch } from '../../../resolve/core/profile.js';
import { named } from '../../../resolve/core/values.js';
import type { Found, Known, Named, Value } from '../../../resolve/core/values.js';
import { isStandIn } from '../../../resolve/links/stand-ins.js';
import { directMember } from '../../../resolve/members/members.js';
import { inPrelude } from '../../../resolve/names/scopes.js';
import { inGlobs, inImports, inOwnFile, inOwnSpace } from '../../../resolve/names/top-level.js';
import { Cost, passingCost } from '../../../resolve/overloads/cost.js';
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
export function* levelsAround(search: Search, from: DeclarationId): Generator<Known> {
  // In `val logger = logger()`, asking whether the property can be called would make its type rest on itself.
  const isItself = ({ file, id, isFunction, isType }: Declared): boolean =>
    file === search.file && id === from && !isFunction && !isType && search.wanted === 'callable';
  for (const level of allLevelsAround(search, from)) yield without(level, isItself);
}

function* allLevelsAround(search: Search, from: DeclarationId): Generator<Known> {
  const { file, name, receivers } = search;
  for (let scope = from === NONE ? undefined : file.declared(from); scope; scope = scope.parent) {
    const children = scope.isType ? [] : scope.childrenNamed(name);
    if (children.length > 0) yield without(named(children), isExtension);
  }
  for (const receiver of receiversIn(file, receivers)) {
    if (receiver.kind === 'static') yield* staticLevels(search, receiver);
    else yield* levelsOn(search, receiver);
  }
  for (const level of topLevels(file, name)) yield without(level, isExtension);
}

/** The levels for a name on a receiver: its members, then the extensions in reach. */
export function* levelsOn(search: Search, subject: Value): Generator<Known> {
  const receiver = asValue(subject)!;
  yield membersOf(search, receiver);
  if (receiver !== subject) yield membersOf(search, subject);
  if (subject.kind === 'space') return;
  yield* extensionsOn(search, receiver);
  // `Type::name` and `Color.entries` name the type, and mean what its instances have.
  if (subject.kind === 'static') yield* extensionsOn(search, subject.instance);
}

/** What a class offers to the code in it without an instance: nested types, entries, and the companions of its line. */
function* staticLevels(search: Search, type: Extract<Value, { kind: 'static' }>): Generator<Known> {
  if (type.instance.kind !== 'instance') return;
  const members = membersOf(search, type);
  if (members?.kind === 'named') yield without(members, (each) => !each.isType && !each.has(Flag.Static));
  for (const owner of [type.instance, ...ancestorsOf(type.instance.type)]) {
    const companion = owner?.kind === 'instance' && !owner.type.file.isPrelude ? objectOf(owner.type) : undefined;
    if (companion) yield* levelsOn(search, companion);
  }
}

/** A property may be called, and a getter of Java's may be read. */
function membersOf({ file, name, wanted }: Search, receiver: Value): Known {
  const members = reachableMembers(file, receiver, name, wanted);
  if (members?.kind === 'named') return members;
  const others =
    wanted === 'data'
      ? javaAccessors(file, receiver, getterName(name), 0)
      : reachableMembers(file, receiver, name, 'data');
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

/** What the compiler adds for Java is out of Kotlin's reach, and so are the methods of Java's `String`. */
function reachableMembers(file: FileView, receiver: Value, name: string, wanted: Search['wanted']): Known {
  return without(
    directMember({ asker: file, name, wanted }, receiver, receiver),
    (member) =>
      isExtension(member) ||
      (member.file.isPrelude && member.parent?.data.name === file.profile.types.string) ||
      (member.data.visibility === 'private' && member.file !== file) ||
      (isStandIn(member) && member.file.language === file.language),
  );
}

export function* extensionsOn(search: Search, receiver: Value): Generator<Named> {
  const { file, name, receivers } = search;
  const lent = (candidates: Known): Named[] => {
    if (candidates?.kind !== 'named') return [];
    const found = candidates.found.flatMap(({ declared }): Found[] =>
      isExtension(declared) && accepts(file, declared, receiver) ? [{ declared, receiver }] : [],
    );
    return found.length > 0 ? [{ kind: 'named', found, link: 'inferred' }] : [];
  };
  // A property is read without the list of receivers, so there all of the file's own count.
  const inFile = file.named(name).filter((each) => each.has(Flag.Local) || (search.wanted === 'data' && each.parent));
  yield* lent(named(inFile));
  for (const owner of receiversIn(file, receivers)) {
    const value = asValue(owner)!;
    if (value.kind !== 'static') yield* lent(directMember({ asker: file, name, wanted: 'any' }, value, value));
  }
  for (const level of topLevels(file, name)) yield* lent(level);
}

/** Imports by name, the own package, imports with a star, the standard library. */
export function topLevels(file: FileView, name: string): readonly Value[] {
  const levels = file.memoised(`top ${name}`, () => {
    const search: NameSearch = { file, name, wanted: 'any', from: NONE, term: NONE };
    if (file.isPrelude) return [inPrelude(search)!];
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
