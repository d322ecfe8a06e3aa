import { posix } from 'node:path';
import { OWN_PROJECT } from '../../model/facts.js';
import type { ModuleHost, ModuleRules, PackageInfo } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { memoize } from '../../model/memoize.js';
import { baseName, folderOf, foldersAround } from '../../model/paths.js';
import { joinPath } from '../shared/paths.js';
import { elementsAt, readXml, textAt } from '../shared/xml.js';
import { OWN_NAMESPACE } from './razor/files.js';

/** A specifier is the dotted path of a `using`. A file belongs to the project in the nearest folder above it. */
export function createCSharpModuleRules(host: ModuleHost): ModuleRules {
  const notes = new Set<string>();
  const namespaces = new Set(host.files.flatMap((file) => (file.endsWith('.cs') ? (host.spaceOf(file) ?? []) : [])));
  const manifests = host.files.filter((file) => file.endsWith('.csproj'));
  const referencesOf = memoize((manifest: string) => projectReferences(host, manifest, notes));
  const projects = new Map(
    manifests.map((manifest) => [folderOf(manifest), projectTarget(host, manifest, referencesOf, notes)]),
  );

  /** Razor's compiler adds a file's folders to the root namespace of its project. */
  function namespaceByFolder(file: string): string {
    const manifest = foldersAround(file).flatMap((folder) => manifests.filter((it) => folderOf(it) === folder))[0];
    if (manifest === undefined) return '';
    const root = textAt(readXml(host, manifest, notes), 'PropertyGroup', 'RootNamespace') ?? projectName(manifest);
    const folders = posix.relative(`/${folderOf(manifest)}`, `/${folderOf(file)}`).split('/');
    return [root, ...folders]
      .filter(Boolean)
      .join('.')
      .replace(/[^\w.]/g, '_');
  }

  function resolve(specifier: string, from: string): ModuleTarget {
    if (specifier === OWN_NAMESPACE) {
      const key = host.spaceOf(`${from}.cs`) || namespaceByFolder(from);
      return { kind: 'space', key, name: key, files: [] };
    }
    if (specifier === OWN_PROJECT) {
      return (
        foldersAround(from)
          .map((folder) => projects.get(folder))
          .find(Boolean) ?? { kind: 'folder', path: '' }
      );
    }
    const outerSpaces = (host.spaceOf(from) ?? '')
      .split('.')
      .map((_part, index, parts) => parts.slice(0, index + 1).join('.'));
    const paths = [specifier, ...outerSpaces.map((space) => `${space}.${specifier}`)];
    // An alias or a `using static` ends with a type, which is in the namespace before it.
    const withoutType = specifier.split('.').slice(0, -1).join('.');
    const key = [...paths, withoutType].find((path) => path !== '' && namespaces.has(path));
    if (key === undefined) return { kind: 'package', name: specifier, installed: false };
    return { kind: 'space', key, name: key, files: [] };
  }

  return {
    resolve,
    packages: () => manifests.map((manifest) => readProject(host, manifest, notes)),
    notes: () => [...notes],
  };
}

/** The project's folder, with the namespaces and classes that its `<Using>` items import. */
function projectTarget(
  host: ModuleHost,
  manifest: string,
  referencesOf: (manifest: string) => string[],
  notes: Set<string>,
): ModuleTarget {
  const settings = [manifest, ...foldersAround(manifest).map((folder) => joinPath(folder, 'Directory.Build.props'))];
  const importedSpaces = settings
    .flatMap((file) => elementsAt(readXml(host, file, notes), 'ItemGroup', 'Using'))
    .flatMap(({ attributes }) => (attributes.Alias ? [] : (attributes.Include ?? [])));
  const reached = new Set([manifest]);
  for (const project of reached) for (const other of referencesOf(project)) reached.add(other);
  return { kind: 'folder', path: folderOf(manifest), importedSpaces, sees: [...reached].map(folderOf) };
}

function projectReferences(host: ModuleHost, manifest: string, notes: Set<string>): string[] {
  return elementsAt(readXml(host, manifest, notes), 'ItemGroup', 'ProjectReference').flatMap(({ attributes }) =>
    attributes.Include ? [posix.join(folderOf(manifest), attributes.Include.replaceAll('\\', '/'))] : [],
  );
}

/** A project goes by the name of its file, as it does in a `ProjectReference`. */
function readProject(host: ModuleHost, manifest: string, notes: Set<string>): PackageInfo {
  const project = readXml(host, manifest, notes);
  const included = (item: string): string[] =>
    elementsAt(project, 'ItemGroup', item).flatMap((element) => element.attributes.Include ?? []);
  const folder = folderOf(manifest);
  const program = joinPath(folder, 'Program.cs');
  const isLibrary = textAt(project, 'PropertyGroup', 'OutputType') === 'Library';
  return {
    name: projectName(manifest),
    folder,
    manifest,
    dependencies: [...new Set([...included('ProjectReference').map(projectName), ...included('PackageReference')])],
    entries: [],
    executables: !isLibrary && host.isSource(program) ? [program] : [],
  };
}

function projectName(path: string): string {
  return baseName(path.replaceAll('\\', '/')).replace(/\.\w+proj$/, '');
}
