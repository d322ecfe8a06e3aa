import type { ModuleHost, PackageInfo } from '../../../model/language.js';
import { baseName, folderOf, isUnder } from '../../../model/paths.js';
import { joinPath } from '../paths.js';
import { elementsAt, readXml, textAt } from '../xml.js';

type Manifest = Pick<PackageInfo, 'name' | 'dependencies'>;

const GRADLE_PROJECT = /\bproject\s*\(\s*(?:path\s*[:=]\s*)?["'][^"']*?([^"':]+)["']/g;
/** `projects.core.dataTest` is the project `:core:data-test`. */
const GRADLE_ACCESSOR = /\bprojects\.(?:\w+\.)*(\w+)/g;
const GRADLE_ARTIFACT = /["'][\w.-]+:([\w.-]+)(?::[^"']*)?["']/g;
const MAIN_CLASS = /(?:mainClass|Main-Class|start-class)(?:Name|\.set)?["']?\s*[>=:(]\s*["']?([\w.]+)/g;

/** The Maven and Gradle projects of the repository, each by the name of its artifact. */
export function readBuildFiles(host: ModuleHost, notes: Set<string>): PackageInfo[] {
  const byFolder = new Map<string, PackageInfo>();
  for (const manifest of host.files) {
    const isMaven = baseName(manifest) === 'pom.xml';
    if (!isMaven && !/^build\.gradle(\.kts)?$/.test(baseName(manifest))) continue;
    const read = isMaven ? readPom(host, manifest, notes) : readGradle(host, manifest);
    const folder = folderOf(manifest);
    if (read)
      byFolder.set(folder, { ...read, folder, manifest, entries: [], executables: mainClasses(host, manifest) });
  }
  return [...byFolder.values()];
}

function readPom(host: ModuleHost, manifest: string, notes: Set<string>): Manifest | undefined {
  const project = readXml(host, manifest, notes);
  const name = textAt(project, 'artifactId');
  if (!name) return undefined;
  const dependencies = elementsAt(project, 'dependencies', 'dependency', 'artifactId');
  return { name, dependencies: dependencies.map((artifact) => artifact.text.trim()) };
}

/** A Gradle script is a program, so only the usual ways to write a dependency are seen. */
function readGradle(host: ModuleHost, manifest: string): Manifest {
  const folder = folderOf(manifest);
  const script = (host.read(manifest) ?? '').replace(/^\s*\/\/.*/gm, '');
  const settings = host.read(joinPath(folder, 'settings.gradle')) ?? host.read(joinPath(folder, 'settings.gradle.kts'));
  const rootName = /rootProject\.name\s*=\s*["']([^"']+)/.exec(settings ?? '')?.[1];
  const matches = [...script.matchAll(GRADLE_PROJECT), ...script.matchAll(GRADLE_ARTIFACT)];
  const accessed = [...script.matchAll(GRADLE_ACCESSOR)].map(([, name]) =>
    name!.replace(/[A-Z]/g, '-$&').toLowerCase(),
  );
  return {
    name: rootName ?? baseName(folder || host.root.replaceAll('\\', '/')),
    dependencies: [...new Set([...matches.map((match) => match[1]!), ...accessed])],
  };
}

function mainClasses(host: ModuleHost, manifest: string): string[] {
  const endings = [...(host.read(manifest) ?? '').matchAll(MAIN_CLASS)].map(
    ([, name]) => `/${name!.replaceAll('.', '/')}`,
  );
  if (endings.length === 0) return [];
  const isMain = (file: string): boolean =>
    endings.some((end) => file.endsWith(`${end}.java`) || file.endsWith(`${end.replace(/Kt$/, '')}.kt`));
  return host.files.filter((file) => isUnder(file, folderOf(manifest)) && isMain(file));
}
