// What templates and classic scripts find without an import.
import type { Import } from '../../../model/facts.js';
import { sharedFolders } from '../../../model/paths.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { CONTENT } from '../../../resolve/core/keys.js';
import type { NameSearch } from '../../../resolve/core/profile.js';
import { combined, LIBRARY, preferring, weakened } from '../../../resolve/core/values.js';
import type { External, Known } from '../../../resolve/core/values.js';
import { registrationsOf } from '../../../resolve/names/registry.js';
import type { Registration } from '../../../resolve/names/registry.js';
import { typeOf } from '../../../resolve/types/declared-values.js';
import { addedMember, holderOfAdded, inScript, isTemplateOwner, onWindow, templateOwner } from '../registered-names.js';

/** An Angular template's component, or a directive or pipe. One that the repository lacks is a library's. */
export function inAngularTemplate({ file, name }: NameSearch): Known {
  if (isTemplateOwner(name))
    return combined(
      'union',
      ownersOf(file).map(({ value }) => value),
    );
  const candidates = inReach(file, name);
  if (candidates.length < 2) return candidates[0]?.value ?? LIBRARY;
  // Of namesakes: one in the component's own file, one that this imports, the nearest.
  const components = file.path.endsWith('.html') ? ownersOf(file).map((owner) => owner.file) : [file];
  const imported = new Set(components.flatMap(importedPaths));
  const own = preferring(candidates, (each) => components.includes(each.file));
  const likeliest = nearest(
    preferring(own, (each) => imported.has(each.file.path)),
    file,
  );
  return weakened(
    combined(
      'union',
      likeliest.map(({ value }) => value),
    ),
    'inferred',
  );
}

/** A global that scripts of the repository make. Where several are as near as each other, the page decides. */
export function browserGlobal(asker: FileView, name: string): Known {
  const declared = asker.path.endsWith('.js') ? inReach(asker, inScript(name)) : [];
  const isScript = declared.length > 0 && importsOf(asker).length === 0;
  const candidates = [...inReach(asker, onWindow(name)), ...(isScript ? declared : [])];
  const [first, ...others] = nearest(candidates, asker);
  return first && others.every(({ file }) => file === first.file) ? weakened(first.value, 'inferred') : undefined;
}

/** A function that the repository adds to an object of this dependency. */
export function addedTo(dependency: External, asker: FileView, name: string): Known {
  const isExtended = ({ file }: Registration): boolean =>
    file.aliasesNamed(holderOfAdded(name)).some(({ target }) => {
      const holder = typeOf(file, target);
      return holder?.kind === 'external' && holder.package === dependency.package;
    });
  const functions = inReach(asker, addedMember(name)).filter(
    ({ value }) => value?.kind === 'named' && value.found[0]!.declared.isFunction,
  );
  return weakened(nearest(functions.filter(isExtended), asker)[0]?.value, 'inferred');
}

/** What a test registers is a stand-in for itself alone. */
function inReach(asker: FileView, name: string): Registration[] {
  return registrationsOf(asker, name).filter(({ file }) => file === asker || !file.language.isTestFile(file.path));
}

function nearest(candidates: readonly Registration[], asker: FileView): Registration[] {
  const closeness = ({ file }: Registration): number =>
    file === asker ? Infinity : sharedFolders(file.path, asker.path);
  const best = candidates.reduce((most, each) => Math.max(most, closeness(each)), 0);
  return candidates.filter((each) => closeness(each) === best);
}

function ownersOf(template: FileView): Registration[] {
  return registrationsOf(template, templateOwner(template.path)).filter(({ file }) =>
    importedPaths(file).includes(template.path),
  );
}

function importsOf(file: FileView): readonly Import[] {
  file.record(CONTENT);
  return file.facts.imports;
}

function importedPaths(file: FileView): string[] {
  return importsOf(file).flatMap(({ specifier }) => {
    const target = file.repository.moduleTarget(file, specifier);
    return target.kind === 'file' ? [target.path] : [];
  });
}
