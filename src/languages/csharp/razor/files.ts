import { registeredName } from '../../../model/facts.js';

/** The specifier, listed as an `implied` import, of the namespace that a Razor file is compiled into. */
export const OWN_NAMESPACE = '<namespace>';

/** The class that a Razor file is compiled to; nothing for any other file. */
export function razorClassName(path: string): string | undefined {
  if (!path.endsWith('.razor') && !path.endsWith('.cshtml')) return undefined;
  const name = path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
  return name.replace(/[^\p{L}\p{N}_]|^(?=\d)/gu, '_');
}

/** Its namespace depends on its path, which facts do not know, so a component is found by its name alone. */
export function componentNamed(name: string): string {
  return registeredName(`component ${name}`);
}

/** Its directives hold for all files of its kind in and below its folder. */
export function importsFileFor(path: string): string {
  return path.endsWith('.razor') ? '_Imports.razor' : '_ViewImports.cshtml';
}

export function isImportsFile(path: string): boolean {
  return `/${path}`.endsWith(`/${importsFileFor(path)}`);
}
