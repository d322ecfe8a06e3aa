import { Flag, NAMED_BY_TARGET, OWN_PROJECT } from '../model/facts.js';
import type { Alias, Glob } from '../model/facts.js';
import { termsWithin } from '../model/term-parts.js';
import { NONE } from '../model/terms.js';
import type { DeclarationId, TermId } from '../model/terms.js';
import { autoImported } from './auto-imports.js';
import { blockSubject } from './blocks.js';
import { force, selfOf } from './declared-values.js';
import { evaluate } from './evaluate.js';
import { guessedPackageName, preludeNamed } from './externals.js';
import type { Declared, FileView } from './file-view.js';
import { ancestorsOf } from './hierarchy.js';
import { includedSources, narrowToIncluded } from './includes.js';
import { registryKey } from './keys.js';
import { fitting, isFallback, merged, narrowed, nearestFirst } from './meaning.js';
import type { Wanted } from './meaning.js';
import { declaredMember } from './members.js';
import { globbedMember, moduleOf, searchGlobs } from './modules.js';
import { spaceOfScope, spacesAround } from './offers.js';
import { spaceMember } from './spaces.js';
import { firstKnown, named } from './values.js';
import type { Found, Known, Value } from './values.js';

interface Search {
  file: FileView;
  name: string;
  wanted: Wanted;
  /** The term that is being resolved. What is itself defined by that term cannot be its meaning. */
  term: TermId;
}

/** Finds what a bare name means, from a scope outward. */
export function lookUpName(file: FileView, term: TermId, name: string, from: DeclarationId, wanted: Wanted): Value {
  const search = { file, name, wanted, term };
  const value =
    inScopes(search, from) ??
    baseNamed(search, from) ??
    preludeNamed(file, name, wanted) ??
    rootName(search) ??
    autoImported(file, name, wanted);
  return asSeenFrom(file, value) ?? inIncludedSources(search) ?? { kind: 'unbound', name };
}

/** Of the namesakes that were found, those that a file sees, the nearest first. */
export function asSeenFrom(file: FileView, value: Known): Known {
  if (value?.kind !== 'named') return value;
  const seen = (): Known => nearestFirst(narrowToIncluded(value, file), file);
  return value.link === 'exact' ? file.repository.memo.getFor(value.found, file, seen) : seen();
}

function inScopes(search: Search, from: DeclarationId): Known {
  const { file } = search;
  for (let scope = from === NONE ? undefined : file.declared(from); scope; scope = scope.parent) {
    const value = inScope(search, scope, scope.id === from);
    if (value) return value;
    if (scope.data.kind === 'module' && !file.profile.modulesNest) return undefined;
  }
  return atTopLevel(search);
}

/** A C++ class can name its bases without their namespaces. */
function baseNamed({ file, name, wanted, term }: Search, from: DeclarationId): Known {
  if (!file.profile.isHeader || file.isPrelude || wanted === 'value' || from === NONE) return undefined;
  let scope: Declared | undefined = file.declared(from);
  while (scope && !scope.isType && scope.data.kind !== 'block') scope = scope.parent;
  const self = scope && !headTerms(scope.touch()).has(term) ? selfOf(scope) : undefined;
  const line = self?.kind === 'instance' ? ancestorsOf(self.type) : [];
  return firstKnown(line, (base) =>
    base?.kind === 'instance' && base.type.data.name === name ? named([base.type]) : undefined,
  );
}

function inScope(search: Search, scope: Declared, isInnermost: boolean): Known {
  const { file, name, wanted } = search;
  if (scope.data.space !== undefined) return file.isPrelude ? undefined : inNamespace(search, scope, scope.data.space);
  const children = fitting(scope.childrenNamed(name), wanted);
  const isTypeLike = scope.isType || scope.data.kind === 'block';
  const own = isTypeLike
    ? (named(children.filter((child) => child.data.kind === 'typeParameter')) ?? bareMember(search, scope, isInnermost))
    : named(children);
  return own ?? throughAliases(search, scope.id) ?? throughGlobs(search, scope.id);
}

function bareMember({ file, name, wanted, term }: Search, scope: Declared, isInnermost: boolean): Known {
  const { bareMembers } = file.profile;
  if (bareMembers === 'never' || (bareMembers === 'body' && !isInnermost)) return undefined;
  // The names in a type's head decide what it inherits, so they cannot be inherited.
  const isInHead = headTerms(scope.touch()).has(term);
  if (isInHead && (bareMembers === 'body' || !scope.isType)) return undefined;
  if (isInHead || bareMembers === 'body') return named(fitting(scope.childrenNamed(name), wanted));
  const subject = scope.data.kind === 'block' ? blockSubject(scope) : selfOf(scope);
  if (subject?.kind === 'space') return inSpaces(file, spacesAround(subject.key), name, wanted);
  if (subject?.kind !== 'instance') return named(fitting(scope.childrenNamed(name), wanted));
  const member = declaredMember(subject, name, wanted);
  // A private member is not inherited, so it hides nothing further out.
  const isOutOfReach = ({ declared, holder }: Found): boolean =>
    declared.data.visibility === 'private' && declared.file !== file && holder !== subject;
  if (file.profile.overloads === 'inherited' && member?.found.every(isOutOfReach)) return undefined;
  if (member || scope.isType) return member;
  // A definition outside its class sees all that the class sees.
  const around = subject.type.data.parent;
  if (around === NONE) return undefined;
  const value = inScopes({ file: subject.type.file, name, wanted, term: NONE }, around);
  const nearest = value?.kind === 'named' ? value.found[0]!.declared : undefined;
  const space = nearest && spaceOfScope(nearest.file, nearest.data.parent);
  return (space === undefined ? undefined : fileLocal(file, space, name, wanted)) ?? value;
}

const headTermsByScope = new WeakMap<Declared, Set<TermId>>();

function headTerms(scope: Declared): Set<TermId> {
  let terms = headTermsByScope.get(scope);
  if (!terms) {
    const { bases = [], type, initializer } = scope.data;
    terms = termsWithin(scope.file.facts.terms, [...bases, type ?? initializer ?? NONE]);
    headTermsByScope.set(scope, terms);
  }
  return terms;
}

/** `namespace A.B` puts both `A.B` and `A` in reach, and its own imports between the two. */
function inNamespace(search: Search, scope: Declared, space: string): Known {
  const { file, name, wanted } = search;
  const outer = scope.parent?.data.space ?? '';
  const between = spacesAround(space).filter((key) => key !== space && key.length > outer.length);
  return (
    fileLocal(file, space, name, wanted) ??
    spaceMember(file, space, name, wanted) ??
    throughAliases(search, scope.id) ??
    throughGlobs(search, scope.id) ??
    inSpaces(file, between, name, wanted)
  );
}

function inSpaces(file: FileView, spaces: readonly string[], name: string, wanted: Wanted): Known {
  return firstKnown(spaces, (space) => spaceMember(file, space, name, wanted));
}

function atTopLevel(search: Search): Known {
  const { file, name, wanted } = search;
  if (file.isPrelude) return named(fitting(file.topLevelNamed(name), wanted)) ?? throughAliases(search, NONE);
  // Such an extractor binds the names of its own file, whose top level also holds tests and nested functions.
  if (file.profile.moduleOffers === 'aliases') return spaceMember(file, '', name, wanted);
  const own =
    file.space === undefined
      ? named(fitting(file.childrenNamed(NONE, name), wanted))
      : fileLocal(file, file.space, name, wanted);
  return (
    (isFallback(own) ? throughAliases(search, NONE) : undefined) ??
    own ??
    throughAliases(search, NONE) ??
    (file.space === undefined ? undefined : spaceMember(file, file.space, name, wanted)) ??
    throughGlobs(search, NONE) ??
    throughProjectImports(search) ??
    (file.space === '' ? undefined : spaceMember(file, '', name, wanted))
  );
}

/** What only this file sees of a space, together with the overloads that all files see. */
export function fileLocal(file: FileView, space: string, name: string, wanted: Wanted): Known {
  const namesakes = file.named(name);
  return file.repository.memo.getFor(namesakes, `local ${space} ${wanted}`, () => {
    const own = fitting(namesakes, wanted).filter(
      (declared) =>
        declared.has(Flag.FileLocal) && (declared.parent ? declared.parent.data.space : file.space) === space,
    );
    if (!own[0]?.isFunction || file.profile.overloads === 'none') return named(own);
    return merged([named(own), spaceMember(file, space, name, wanted)]);
  });
}

/** A file that includes a source file, as tests and unity builds do, sees what is `static` there. */
function inIncludedSources({ file, name, wanted }: Search): Known {
  const { isHeader } = file.profile;
  if (!isHeader || file.isPrelude) return undefined;
  return firstKnown(includedSources(file), (source) => fileLocal(source, '', name, wanted));
}

function throughAliases({ file, name, wanted, term }: Search, scope: DeclarationId): Known {
  if (file.facts.aliases.length === 0) return undefined;
  const isInReach = (alias: Alias): boolean => alias.scope === scope && alias.reach !== 'outside';
  const candidates = [
    ...file.aliasesNamed(name).filter(isInReach),
    ...file.aliasesNamed(NAMED_BY_TARGET).filter((alias) => isInReach(alias) && nameOfTarget(file, alias) === name),
  ];
  const usable = candidates.filter((alias) => pathHead(file, alias.target) !== term);
  return usable.length === 0 ? undefined : merged(usable.map((alias) => aliasValue(file, alias, wanted)));
}

/** An import that leads nowhere still hides the names further out. */
export function aliasValue(file: FileView, alias: Alias, wanted: Wanted): Known {
  const isOtherMeaning = alias.meaning === 'type' ? wanted === 'value' : alias.meaning === 'value' && wanted === 'type';
  if (isOtherMeaning) return undefined;
  return narrowed(evaluate(file, alias.target) ?? { kind: 'unbound', name: alias.name }, wanted);
}

function nameOfTarget(file: FileView, alias: Alias): string | undefined {
  const term = file.term(alias.target);
  if (term?.[0] !== 'module') return undefined;
  const target = file.repository.moduleTarget(file, term[1]);
  return target.kind === 'space' ? target.name : guessedPackageName(term[1]);
}

function throughGlobs(search: Search, scope: DeclarationId): Known {
  const { file, name, wanted, term } = search;
  let globs = file.globs().filter((glob) => glob.scope === scope && glob.reach !== 'outside');
  const own = globs.findIndex((glob) => pathHead(file, glob.target) === term);
  if (own >= 0) {
    // The start of a glob's own path can only come from the globs above it.
    const root = file.profile.rootNames === 'module' ? rootName(search) : undefined;
    if (root || file.profile.rootNames === 'space') return root;
    globs = globs.slice(0, own);
  }
  return globs.length === 0 ? undefined : searchGlobs(file, scope, globs, name, wanted);
}

function throughProjectImports({ file, name, wanted, term }: Search): Known {
  if (file.facts.globs.some((glob) => pathHead(file, glob.target) === term)) return undefined;
  const values = projectFiles(file).map((other) => {
    const aliases = other.aliasesNamed(name).filter((alias) => alias.reach === 'project' && other !== file);
    const globs = other.globs().filter((glob: Glob) => glob.reach === 'project');
    return (
      merged(aliases.map((alias) => aliasValue(other, alias, wanted))) ?? searchGlobs(other, NONE, globs, name, wanted)
    );
  });
  const inManifest = manifestImports(file).map((target) => globbedMember(file, target, name, wanted));
  return merged([...values, ...inManifest.filter((value) => value?.kind === 'named')]);
}

/** The spaces and classes that the manifest of the file's project imports. */
export function manifestImports(file: FileView): readonly Value[] {
  if (!file.facts.imports.some(({ specifier }) => specifier === OWN_PROJECT)) return [];
  const project = file.repository.moduleTarget(file, OWN_PROJECT);
  const paths = (project.kind === 'folder' && project.importedSpaces) || [];
  return paths.flatMap((path) => {
    const dot = path.lastIndexOf('.');
    return force(spaceMember(file, path.slice(0, Math.max(dot, 0)), path.slice(dot + 1), 'type')) ?? [];
  });
}

/** The files of the same project that have imports for all of it. */
export function projectFiles(file: FileView): FileView[] {
  const others = file.repository.filesOffering(registryKey(file.language, 'project'), file.language);
  return others.filter((other) => projectOf(other) === projectOf(file));
}

export function projectOf(file: FileView): string | undefined {
  const target = file.repository.moduleTarget(file, OWN_PROJECT);
  return target.kind === 'folder' ? target.path : undefined;
}

function rootName({ file, name, wanted }: Search): Known {
  if (file.profile.rootNames !== 'module' || wanted === 'value') return undefined;
  return moduleOf(file, name);
}

/** The first name of a path such as `a::b::c`. */
function pathHead(file: FileView, path: TermId): TermId {
  let head = path;
  for (let term = file.term(head); term?.[0] === 'member' || term?.[0] === 'instance'; term = file.term(head)) {
    head = term[1];
  }
  return head;
}
