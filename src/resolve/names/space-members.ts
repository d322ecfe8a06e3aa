import { Flag } from '../../model/facts.js';
import type { Alias, Glob } from '../../model/facts.js';
import { aliasValue } from '../core/evaluation.js';
import type { Declared, FileView } from '../core/file-view.js';
import { GLOBS, spaceKey } from '../core/keys.js';
import { fitting, merged } from '../core/meaning.js';
import type { Wanted } from '../core/meaning.js';
import { declaredInSpace, filesInSpaceWith, spaceOfScope } from '../core/spaces.js';
import { firstKnown, named } from '../core/values.js';
import type { Known, Value } from '../core/values.js';
import { globbedFromType } from '../types/declared-members.js';
import { typeOf } from '../types/declared-values.js';

/** What a name means in a space that many files add to: a package, a namespace, the globals. */
export function spaceMember(asker: FileView, space: string, name: string, wanted: Wanted): Known {
  const { repository, language } = asker;
  return repository.memo.getIn(
    repository.spaceNames(language)(space)(wanted),
    name,
    () => ownMember(asker, space, name, wanted) ?? importedIntoSpace(asker, space, name, wanted),
  );
}

function ownMember(asker: FileView, space: string, name: string, wanted: Wanted): Known {
  const declarations = withoutAnnouncements(fitting(declaredInSpace(asker, space, name), wanted));
  return named(declarations) ?? (wanted === 'generic' ? undefined : innerSpace(asker, space, name));
}

function innerSpace({ repository, language }: FileView, space: string, name: string): Known {
  const key = space === '' ? name : `${space}.${name}`;
  return repository.isOffered(spaceKey(language, key)) ? { kind: 'space', key } : undefined;
}

/** A file may put imports into a namespace for all who use it. Two namespaces may import each other. */
function importedIntoSpace(asker: FileView, start: string, name: string, wanted: Wanted): Known {
  const spaces = new Set([start]);
  for (const space of spaces) {
    const own = space === start ? undefined : ownMember(asker, space, name, wanted);
    const aliases = filesInSpaceWith(asker, space, name).flatMap((file) =>
      file
        .aliasesNamed(name)
        .flatMap((alias) => (isOffered(file, alias, space) ? [aliasValue(file, alias, wanted)] : [])),
    );
    const value = own ?? merged(aliases);
    if (value) return value;

    for (const target of globbedInto(asker, space)) {
      if (target.kind === 'space') spaces.add(target.key);
      const member = target.kind === 'space' ? undefined : globbedFromType(target, name, wanted);
      if (member) return member;
    }
  }
  return undefined;
}

function globbedInto(asker: FileView, space: string): Value[] {
  return filesInSpaceWith(asker, space, GLOBS).flatMap((file) =>
    file.globs().flatMap((glob) => (isOffered(file, glob, space) && typeOf(file, glob.target)) || []),
  );
}

function isOffered(file: FileView, { reach, scope }: Alias | Glob, space: string): boolean {
  return (reach === 'both' || reach === 'outside') && spaceOfScope(file, scope) === space;
}

/** Drops forward declarations of types where the definition is among them. */
function withoutAnnouncements(declarations: readonly Declared[]): readonly Declared[] {
  const isAnnouncement = (declared: Declared): boolean => declared.has(Flag.Prototype) && declared.isType;
  if (!declarations.some(isAnnouncement)) return declarations;
  const defined = declarations.filter((declared) => !isAnnouncement(declared));
  return defined.length > 0 ? defined : declarations;
}

/** What only this file sees of a space, together with the overloads that all files see. */
export function fileLocal(file: FileView, space: string, name: string, wanted: Wanted): Known {
  const namesakes = file.named(name);
  return file.repository.memo.getFor(namesakes, `local ${space} ${wanted}`, () => {
    const own = fitting(namesakes, wanted).filter(
      (declared) =>
        declared.has(Flag.FileLocal) && (declared.parent ? declared.parent.data.space : file.space) === space,
    );
    if (!own[0]?.isFunction || !file.profile.overloads.haveBodies) return named(own);
    return merged([named(own), spaceMember(file, space, name, wanted)]);
  });
}

export function inSpaces(file: FileView, spaces: readonly string[], name: string, wanted: Wanted): Known {
  return firstKnown(spaces, (space) => spaceMember(file, space, name, wanted));
}
