import { Flag } from '../model/facts.js';
import { NONE } from '../model/terms.js';
import type { DeclarationId } from '../model/terms.js';
import type { Declared, FileView } from './file-view.js';
import { GLOBS, spaceKey, spaceMemberKey } from './keys.js';
import { fitting, merged } from './meaning.js';
import type { Wanted } from './meaning.js';
import { searchGlobs } from './modules.js';
import { aliasValue } from './names.js';
import { spaceOfScope } from './offers.js';
import { withoutAnnouncements } from './prototypes.js';
import { firstKnown, named } from './values.js';
import type { Known } from './values.js';

/** What a name means in a space that many files add to: a package, a namespace, the globals. */
export function spaceMember(asker: FileView, space: string, name: string, wanted: Wanted): Known {
  const { repository, language } = asker;
  return repository.shared(`space ${language.id} ${space} ${wanted} ${name}`, () => {
    const declarations = withoutAnnouncements(fitting(declaredInSpace(asker, space, name), wanted));
    return named(declarations) ?? innerSpace(asker, space, name) ?? importedIntoSpace(asker, space, name, wanted);
  });
}

export function declaredInSpace(asker: FileView, space: string, name: string): Declared[] {
  const files = asker.repository.filesOffering(spaceMemberKey(asker.language, space, name), asker.language);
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

/** C++ lets a header put imports into a namespace for all who use it. */
function importedIntoSpace(asker: FileView, space: string, name: string, wanted: Wanted): Known {
  const { repository, language } = asker;
  const offering = (offered: string): FileView[] =>
    repository.filesOffering(spaceMemberKey(language, space, offered), language);
  const isOffered = (file: FileView, entry: { reach: string; scope: DeclarationId }): boolean =>
    (entry.reach === 'both' || entry.reach === 'outside') && spaceOfScope(file, entry.scope) === space;

  const aliased = offering(name).flatMap((file) =>
    file.aliasesNamed(name).flatMap((alias) => (isOffered(file, alias) ? [aliasValue(file, alias, wanted)] : [])),
  );
  return (
    merged(aliased) ??
    firstKnown(offering(GLOBS), (file) => {
      const globs = file.globs().filter((glob) => isOffered(file, glob));
      return searchGlobs(file, NONE, globs, name, wanted);
    })
  );
}
