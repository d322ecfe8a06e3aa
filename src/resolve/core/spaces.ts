// A space is what many files add to: a package, a namespace, the globals.
import { Flag, OWN_PROJECT } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import type { Declared, FileView } from './file-view.js';
import { spaceMemberKey } from './keys.js';
import type { OutlinedFile } from './source.js';

/** The space that a scope's declarations join, if any. */
export function spaceOfScope(file: OutlinedFile, scope: DeclarationId): string | undefined {
  return scope === NONE ? file.space : file.facts.declarations[scope]!.space;
}

/** `a.b.c`, `a.b`, `a`. */
export function spacesAround(space: string): string[] {
  const spaces: string[] = [];
  for (let end = space.length; end > 0; end = space.lastIndexOf('.', end - 1)) spaces.push(space.slice(0, end));
  return spaces;
}

export function declaredInSpace(asker: FileView, space: string, name: string): Declared[] {
  const files = filesInSpaceWith(asker, space, name);
  // The key of the space's member changes with each of these declarations, so their files need no record.
  return files.flatMap((file) =>
    file.named(name, true).filter(({ data }) => {
      const isOffered = data.kind !== 'block' && data.space === undefined && !(data.flags & Flag.FileLocal);
      return isOffered && spaceOfScope(file, data.parent) === space;
    }),
  );
}

export function filesInSpaceWith({ repository, language }: FileView, space: string, name: string): FileView[] {
  return repository.filesOffering(spaceMemberKey(language, space, name), language);
}

export function projectOf(file: FileView): string | undefined {
  const target = file.repository.moduleTarget(file, OWN_PROJECT);
  return target.kind === 'folder' ? target.path : undefined;
}
