// What `global using` and a project file bring into every file, and which extension methods a file has in reach.
import { Flag, OWN_PROJECT } from '../../../model/facts.js';
import type { Alias, Glob } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import { aliasValue } from '../../../resolve/core/evaluation.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { registryKey } from '../../../resolve/core/keys.js';
import { merged } from '../../../resolve/core/meaning.js';
import type { NameSearch } from '../../../resolve/core/profile.js';
import { projectOf, spaceOfScope, spacesAround } from '../../../resolve/core/spaces.js';
import type { Known, Value } from '../../../resolve/core/values.js';
import { pathHead } from '../../../resolve/names/imports.js';
import { globbedMember, searchGlobs } from '../../../resolve/names/modules.js';
import { spaceMember } from '../../../resolve/names/space-members.js';
import { force, typeOf } from '../../../resolve/types/declared-values.js';
import { isImportsFile } from '../razor/files.js';
import { importsFilesOf, namespacesOf } from './razor.js';

export function inProjectImports({ file, name, wanted, term }: NameSearch): Known {
  if (file.facts.globs.some((glob) => pathHead(file, glob.target) === term)) return undefined;
  const values = projectFiles(file).map((other) => {
    const aliases = other.aliasesNamed(name).filter((alias) => isShared(other, alias) && other !== file);
    const globs = other.globs().filter((glob) => isShared(other, glob));
    return (
      merged(aliases.map((alias) => aliasValue(other, alias, wanted))) ?? searchGlobs(other, NONE, globs, name, wanted)
    );
  });
  const inManifest = manifestImports(file).map((target) => globbedMember(file, target, name, wanted));
  return merged([...values, ...inManifest.filter((value) => value?.kind === 'named')]);
}

function isShared({ path }: FileView, { reach }: Alias | Glob): boolean {
  return reach === 'project' || isImportsFile(path);
}

/** The spaces and classes that the manifest of the file's project imports. */
function manifestImports(file: FileView): readonly Value[] {
  if (!file.facts.imports.some(({ specifier }) => specifier === OWN_PROJECT)) return [];
  const project = file.repository.moduleTarget(file, OWN_PROJECT);
  const paths = (project.kind === 'folder' && project.importedSpaces) || [];
  return paths.flatMap((path) => {
    const dot = path.lastIndexOf('.');
    return force(spaceMember(file, path.slice(0, Math.max(dot, 0)), path.slice(dot + 1), 'type')) ?? [];
  });
}

/** The files of the same project that have imports for all of it, or for this Razor file. */
function projectFiles(file: FileView): FileView[] {
  const others = file.repository.filesOffering(registryKey(file.language, 'project'), file.language);
  return [...others.filter((other) => projectOf(other) === projectOf(file)), ...importsFilesOf(file)];
}

export function isExtensionInReach(method: Declared, asker: FileView): boolean {
  const reach = reachOf(asker);
  // An `extension` block lies between the method and its class.
  const owner = method.parent?.has(Flag.Hidden) ? method.parent.parent : method.parent;
  return owner !== undefined && (reach.has(owner) || reach.has(spaceOfScope(owner.file, owner.data.parent) ?? ''));
}

/**
 * Spaces by their keys, and the classes of `using static`. Imports of all the file's namespaces count, since a member
 * term does not say in which it stands.
 */
function reachOf(asker: FileView): ReadonlySet<string | Declared> {
  const reach = asker.memoised('reach', () => {
    const own = asker
      .allDeclared()
      .flatMap((declared) => spacesAround(declared.data.space === undefined ? '' : declared.touch().data.space!));
    const globbed = [asker, ...projectFiles(asker)].flatMap((file) =>
      file.globs().map((glob) => (file === asker || isShared(file, glob) ? typeOf(file, glob.target) : undefined)),
    );
    const imported = [...globbed, ...manifestImports(asker)].flatMap((target): (string | Declared)[] => {
      const type = target?.kind === 'static' ? target.instance : target;
      if (type?.kind === 'instance') return [type.type];
      return target?.kind === 'space' ? [target.key] : [];
    });
    return new Set(['', ...own, ...namespacesOf(asker), ...imported]);
  });
  return reach ?? new Set();
}
