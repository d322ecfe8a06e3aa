import type { ModuleHost, PackageInfo } from '../../model/language.js';
import { baseName, folderOf, isUnder } from '../../model/paths.js';
import { joinPath } from '../shared/paths.js';

const MANIFESTS = new Set(['CMakeLists.txt', 'meson.build']);
const PROJECT = /^\s*project\s*\(\s*['"]?([\w.+-]+)/im;
const DEPENDENCY = /\b(?:find_package|FetchContent_Declare|dependency)\s*\(\s*['"]?([\w.+-]+)/gi;
const EXECUTABLE = /\b(?:add_)?executable\s*\(([^)]*)/gi;
export const BUILD_FILE = /(?:^|\/)(?:CMakeLists\.txt|meson\.build|(?:GNU)?[mM]akefile(?:\.am)?|compile_flags\.txt)$/;
const INCLUDE_FOLDERS = /include_directories\s*\(([^)]*)|(?<![\w-])-I\s*(\S+)/gi;
/** A leading variable most often stands for the build file's own folder, or for the root. */
const LEADING_VARIABLE = /^\$[{(]\w+[)}]\/?/;

/** The include folders that a build file writes out, among other words. */
export function includeFoldersIn(buildFile: string, host: ModuleHost): string[] {
  const [folder, text] = [folderOf(buildFile), host.read(buildFile) ?? ''];
  return [...text.replace(/#.*/g, '').matchAll(INCLUDE_FOLDERS)]
    .flatMap(([, list, flag]) => (list ?? flag!).match(/[^\s,'"]+/g) ?? [])
    .flatMap((word) => {
      const path = word.replace(LEADING_VARIABLE, '');
      return path === word || /CURRENT/.test(word) ? [joinPath(folder, path)] : [joinPath(folder, path), path];
    });
}

/** The projects that CMake and Meson files declare. Their variables are not evaluated. */
export function readProjects(host: ModuleHost): PackageInfo[] {
  const projects = new Map<string, PackageInfo>();
  for (const manifest of host.files.filter((path) => MANIFESTS.has(baseName(path)))) {
    const text = (host.read(manifest) ?? '').replace(/#.*/g, '');
    const name = PROJECT.exec(text)?.[1];
    const folder = folderOf(manifest);
    if (name === undefined || projects.has(folder)) continue;
    const publicHeaders = joinPath(folder, 'include');
    projects.set(folder, {
      name,
      folder,
      manifest,
      dependencies: [...new Set([...text.matchAll(DEPENDENCY)].map((match) => match[1]!))],
      entries: host.files.filter((path) => isUnder(path, publicHeaders) && host.isSource(path)),
      executables: [...new Set([...text.matchAll(EXECUTABLE)].flatMap((match) => mainFile(match[1]!, folder, host)))],
    });
  }
  return [...projects.values()];
}

/** Of a program's sources, the one called `main`, or else the first. */
function mainFile(argumentList: string, folder: string, host: ModuleHost): string[] {
  const sources = (argumentList.match(/[\w./+-]+\.c(?:c|pp|xx)?\b/g) ?? [])
    .map((path) => joinPath(folder, path))
    .filter((path) => host.isSource(path));
  const main = sources.find((path) => baseName(path).startsWith('main.')) ?? sources[0];
  return main === undefined ? [] : [main];
}
