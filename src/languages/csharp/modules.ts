import type { ModuleHost, ModuleRules, PackageInfo } from '../../model/language.js';
import { baseName, folderOf, joinPath } from '../shared/paths.js';
import { elementsAt, readXml, textAt } from '../shared/xml.js';

export function createCSharpModuleRules(host: ModuleHost): ModuleRules {
  const notes = new Set<string>();
  const manifests = host.files.filter((file) => file.endsWith('.csproj'));
  return {
    resolve: (specifier) => ({ kind: 'package', name: specifier, installed: false }),
    packages: () => manifests.map((manifest) => readProject(host, manifest, notes)),
    notes: () => [...notes],
  };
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
