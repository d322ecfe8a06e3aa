import { folderOf } from '../../../model/paths.js';

export function childOf(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

/** Follows a relative path as people write it. Gives nothing for one that is absolute or leaves the root. */
export function follow(folder: string, relative: string): string | undefined {
  if (/^([/\\]|[a-z]:[/\\])/i.test(relative)) return undefined;
  let place = folder;
  for (const step of relative.replaceAll('\\', '/').split('/')) {
    if (step === '..') {
      if (place === '') return undefined;
      place = folderOf(place);
    } else if (step !== '.' && step !== '') {
      place = childOf(place, step);
    }
  }
  return place;
}

/** The rest of a path below a folder, or nothing if it lies elsewhere. */
export function below(folder: string, file: string): string | undefined {
  if (folder === '') return file;
  if (file === folder) return '';
  return file.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : undefined;
}

/** A folder and those above it, the root last. */
export function* upwards(folder: string): Generator<string> {
  for (let current = folder; current !== ''; current = folderOf(current)) yield current;
  yield '';
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?([/\\]|$)/.test(specifier);
}

export function isInDependency(file: string): boolean {
  return `/${file}/`.includes('/node_modules/');
}

/** Splits `@scope/name/sub/path` into the package's name and the rest. */
export function splitPackage(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split('/');
  const length = specifier.startsWith('@') ? 2 : 1;
  return { name: parts.slice(0, length).join('/'), subpath: parts.slice(length).join('/') };
}
