/**
 * The specifiers that Rust facts use: `crate`, `self`, `super` (repeated with `::`), the name of a crate, and the file
 * of a `mod name;` item as `./a/name` (inside the inline module `a`) or `./a/#file.rs` (with a `path` attribute).
 */
export const CRATE_ROOT = 'crate';
export const OWN_FILE = 'self';

const PATH_MARK = '#';

export interface ChildModule {
  /** The inline modules around the item, as a relative folder; empty at the top of a file. */
  folder: string;
  name: string;
  /** `name` is the value of a `path` attribute. */
  isPath: boolean;
}

export function childSpecifier({ folder, name, isPath }: ChildModule): string {
  return `./${folder === '' ? '' : `${folder}/`}${isPath ? PATH_MARK : ''}${name}`;
}

export function parseChildSpecifier(specifier: string): ChildModule | undefined {
  if (!specifier.startsWith('./')) return undefined;
  const mark = specifier.indexOf(PATH_MARK);
  const start = mark < 0 ? specifier.lastIndexOf('/') + 1 : mark;
  return {
    folder: specifier.slice(2, start - 1),
    name: specifier.slice(mark < 0 ? start : start + 1),
    isPath: mark >= 0,
  };
}

export function ancestorSpecifier(levels: number): string {
  return levels === 0 ? OWN_FILE : Array.from({ length: levels }, () => 'super').join('::');
}

/** How many files up the module tree a specifier leads, if it is of that kind. */
export function parseAncestorSpecifier(specifier: string): number | undefined {
  if (specifier === OWN_FILE) return 0;
  const parts = specifier.split('::');
  return parts[0] === 'super' ? parts.length : undefined;
}
