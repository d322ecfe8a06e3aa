import { Flag } from '../model/facts.js';
import type { Alias, Glob } from '../model/facts.js';
import { typeOf } from './evaluate.js';
import type { Declared, FileView } from './file-view.js';
import { GLOBS, spaceKey, spaceMemberKey } from './keys.js';
import { fitting, merged } from './meaning.js';
import type { Wanted } from './meaning.js';
import { globbedMember } from './modules.js';
import { aliasValue } from './names.js';
import { spaceOfScope } from './offers.js';
import { withoutAnnouncements } from './prototypes.js';
import { named } from './values.js';
import type { Known, Value } from './values.js';

/** What a name means in a space that many files add to: a package, a namespace, the globals. */
export function spaceMember(asker: FileView, space: string, name: string, wanted: Wanted): Known {
  const { repository, language } = asker;
  return repository.shared(
    `space ${language.id} ${space} ${wanted} ${name}`,
    () => ownMember(asker, space, name, wanted) ?? importedIntoSpace(asker, space, name, wanted),
  );
}

function ownMember(asker: FileView, space: string, name: string, wanted: Wanted): Known {
  const declarations = withoutAnnouncements(fitting(declaredInSpace(asker, space, name), wanted));
  return named(declarations) ?? (wanted === 'generic' ? undefined : innerSpace(asker, space, name));
}

export function declaredInSpace(asker: FileView, space: string, name: string): Declared[] {
  const files = offering(asker, space, name);
  // The key of the space's member changes with each of these declarations, so their files need no record.
  return files.flatMap((file) =>
    file.named(name, true).filter(({ data }) => {
      const isOffered = data.kind !== 'block' && data.space === undefined && !(data.flags & Flag.FileLocal);
      return isOffered && spaceOfScope(file, data.parent) === space;
    }),
  );
}

function innerSpace({ repository, language }: FileView, space: string, name: string): Known {
  const key = space === '' ? name : `${space}.${name}`;
  return repository.isOffered(spaceKey(language, key)) ? { kind: 'space', key, language } : undefined;
}

/** C++ lets a header put imports into a namespace for all who use it. Two namespaces may import each other. */
function importedIntoSpace(asker: FileView, start: string, name: string, wanted: Wanted): Known {
  const spaces = new Set([start]);
  for (const space of spaces) {
    const own = space === start ? undefined : ownMember(asker, space, name, wanted);
    const aliases = offering(asker, space, name).flatMap((file) =>
      file
        .aliasesNamed(name)
        .flatMap((alias) => (isOffered(file, alias, space) ? [aliasValue(file, alias, wanted)] : [])),
    );
    const value = own ?? merged(aliases);
    if (value) return value;

    for (const target of globbedInto(asker, space)) {
      if (target.kind === 'space') spaces.add(target.key);
      const member = target.kind === 'space' ? undefined : globbedMember(asker, target, name, wanted);
      if (member) return member;
    }
  }
  return undefined;
}

function globbedInto(asker: FileView, space: string): Value[] {
  return offering(asker, space, GLOBS).flatMap((file) =>
    file.globs().flatMap((glob) => (isOffered(file, glob, space) && typeOf(file, glob.target)) || []),
  );
}

function offering({ repository, language }: FileView, space: string, name: string): FileView[] {
  return repository.filesOffering(spaceMemberKey(language, space, name), language);
}

function isOffered(file: FileView, { reach, scope }: Alias | Glob, space: string): boolean {
  return (reach === 'both' || reach === 'outside') && spaceOfScope(file, scope) === space;
}
