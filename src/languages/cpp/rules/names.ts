import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { ownConstructors } from '../../../resolve/calls/callables.js';
import { evaluate } from '../../../resolve/core/evaluation.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { asSeenFrom, merged } from '../../../resolve/core/meaning.js';
import type { MemberSearch, NameSearch } from '../../../resolve/core/profile.js';
import { spaceOfScope, spacesAround } from '../../../resolve/core/spaces.js';
import { firstKnown, named, weakened } from '../../../resolve/core/values.js';
import type { Known, Value } from '../../../resolve/core/values.js';
import { memberByKind } from '../../../resolve/members/members.js';
import { inheritedMember, isInHead } from '../../../resolve/names/bare-members.js';
import { throughAliases, throughGlobs } from '../../../resolve/names/imports.js';
import { inPrelude, inScopes } from '../../../resolve/names/scopes.js';
import { fileLocal, inSpaces, spaceMember } from '../../../resolve/names/space-members.js';
import { blockSubject, force, selfOf, typeOf } from '../../../resolve/types/declared-values.js';
import { ancestorsOf } from '../../../resolve/types/hierarchy.js';
import { includedSources, includes, narrowToIncluded } from './includes.js';
import { macroAsType, macroLocal } from './macros.js';
import { dependentType } from './templates.js';

export function lookUp(search: NameSearch): Known {
  const value =
    inScopes(search) ?? inEarlierOpenings(search) ?? baseNamed(search) ?? inPrelude(search) ?? macroAsType(search);
  const seen = asSeenFrom(search.file, value);
  return ownInPlaceOf(seen, search) ?? seen ?? inIncludedSources(search) ?? macroLocal(search);
}

/** A nearer namespace may hold a namesake from a header that is not included, which hides none of the file's own functions. */
function ownInPlaceOf(value: Known, { file, name }: NameSearch): Known {
  if (value?.kind !== 'named' || value.link !== 'inferred') return undefined;
  if (value.found.some(({ declared }) => declared.data.kind !== 'function' || includes(file, declared.file)))
    return undefined;
  const own = named(file.named(name).filter((each) => each.data.kind === 'function' && !each.has(Flag.Local)));
  return own && weakened(own, 'inferred');
}

/** A `using` still holds when its namespace is opened again. */
function inEarlierOpenings(search: NameSearch): Known {
  const { file, from } = search;
  for (let scope = from === NONE ? undefined : file.declared(from); scope; scope = scope.parent) {
    const { id, data } = scope;
    if (data.space === undefined) continue;
    const usings = [...file.aliasesNamed(search.name), ...file.globs()];
    const earlier = new Set(usings.map((using) => using.scope).filter((other) => other !== NONE && other < id));
    const value = firstKnown([...earlier], (other) =>
      file.declared(other).data.space === data.space
        ? (throughAliases(search, other) ?? throughGlobs(search, other))
        : undefined,
    );
    if (value) return value;
  }
  return undefined;
}

/** A class can name its bases without their namespaces. */
function baseNamed({ file, name, wanted, term, from }: NameSearch): Known {
  if (file.isPrelude || wanted === 'value' || from === NONE) return undefined;
  let scope: Declared | undefined = file.declared(from);
  while (scope && !scope.isType && scope.data.kind !== 'block') scope = scope.parent;
  const self = scope && !isInHead(scope, term) ? selfOf(scope) : undefined;
  const line = self?.kind === 'instance' ? ancestorsOf(self.type) : [];
  return firstKnown(line, (base) =>
    base?.kind === 'instance' && base.type.data.name === name ? named([base.type]) : undefined,
  );
}

/** A file that includes a source file, as tests and unity builds do, sees what is `static` there. */
function inIncludedSources({ file, name, wanted }: NameSearch): Known {
  return file.isPrelude
    ? undefined
    : firstKnown(includedSources(file), (source) => fileLocal(source, '', name, wanted));
}

/** A definition outside its class or namespace sees all that is seen there. */
export function inClass(search: NameSearch, scope: Declared): Known {
  const { file, name, wanted, term } = search;
  const subject = scope.isType || isInHead(scope, term) ? undefined : blockSubject(scope);
  if (subject?.kind === 'space') return inSpaces(file, spacesAround(subject.key), name, wanted);
  const member = inheritedMember(search, scope);
  if (member || subject?.kind !== 'instance' || subject.type.data.parent === NONE) return member;
  const value = inScopes({ file: subject.type.file, name, wanted, from: subject.type.data.parent, term: NONE });
  const nearest = value?.kind === 'named' ? value.found[0]!.declared : undefined;
  const space = nearest && spaceOfScope(nearest.file, nearest.data.parent);
  return (space === undefined ? undefined : fileLocal(file, space, name, wanted)) ?? value;
}

/** `space::name` may be `static` in the asking file. */
export function withFileLocals(search: MemberSearch, subject: Value, receiver: Value): Known {
  const { asker, name, wanted } = search;
  // An unknown name before `::` is a library's namespace, but one before a dot may be anything.
  if (subject.kind === 'unbound' && wanted === 'value') return undefined;
  const dependent = wanted === 'type' ? dependentType(subject, name) : undefined;
  if (dependent) return dependent;
  const local = subject.kind === 'space' ? fileLocal(asker, subject.key, name, wanted) : undefined;
  return asSeenFrom(asker, local) ?? memberByKind(search, subject, receiver);
}

export function calleeOf(file: FileView, callee: TermId, args: readonly TermId[]): Known {
  const value = evaluate(file, callee);
  const term = file.term(callee);
  if (term?.[0] === 'typeOf') return runsConstructor(evaluate(file, term[1]), args) ? value : undefined;
  return term?.[0] === 'name' ? byArgumentLookup(file, term[1], value, args) : value;
}

/** Whether something that is initialised is an object of a class with constructors, and no pointer or reference. */
function runsConstructor(made: Known, args: readonly TermId[]): boolean {
  if (made?.kind === 'named' && made.found[0]!.declared.has(Flag.Borrowed)) return false;
  const object = force(made);
  if (object?.kind !== 'instance' || object.pointers || object.type.file.isPrelude) return false;
  const takesNone = ({ data }: Declared): boolean =>
    data.signatures![0]!.parameters.every((each) => each.optional || each.variadic);
  return ownConstructors(object.type).some((each) => args.length > 0 || takesNone(each));
}

/** A bare name that means nothing nearer is also looked for beside its arguments' types. */
function byArgumentLookup(file: FileView, name: string, value: Known, args: readonly TermId[]): Known {
  const isOwn = value?.kind === 'named' && !value.found[0]!.declared.file.isPrelude;
  if (isOwn) return value;
  const spaces = new Set(args.flatMap((argument) => spacesOf(typeOf(file, argument))));
  const found = merged(
    [...spaces].map((space) => {
      const member = spaceMember(file, space, name, 'callable');
      return member?.kind === 'named' ? narrowToIncluded(member, file) : member;
    }),
  );
  return found?.kind === 'named' ? weakened(found, 'inferred') : value;
}

function spacesOf(value: Known): string[] {
  if (value?.kind !== 'instance') return [];
  const own = value.type.file.isPrelude ? undefined : spaceAround(value.type);
  return [...(own ? [own] : []), ...value.args.flatMap(spacesOf)];
}

function spaceAround({ data, parent }: Declared): string | undefined {
  return data.space ?? (parent && spaceAround(parent));
}
