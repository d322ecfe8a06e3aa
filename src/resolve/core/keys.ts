// The keys under which look-ups are recorded and changes are announced. Names that are no identifier start with a space.
import { Flag, hasFlag } from '../../model/facts.js';
import type { Declaration, FileFacts } from '../../model/facts.js';
import { containerSeed, keyOf, keyWithin } from '../../model/keys.js';
import { familyOf } from '../../model/language.js';
import type { Language } from '../../model/language.js';
import { memoize } from '../../model/memoize.js';

/** Within a file: that it exists. */
export const EXISTENCE = ' exists';

/** Within a file: anything at all, such as a position. Every edit changes it. */
export const CONTENT = ' content';

/** Within a file or a space: its globs. */
export const GLOBS = ' globs';

/** Ways to ask for a declaration's children other than by name. */
export const CHILD_GROUPS = {
  all: (): boolean => true,
  constructors: (child: Declaration): boolean => child.kind === 'constructor',
  embedded: (child: Declaration): boolean => hasFlag(child, Flag.Embedded),
  statics: (child: Declaration): boolean => hasFlag(child, Flag.Static),
  typeParameters: (child: Declaration): boolean => child.kind === 'typeParameter',
};

export type ChildGroup = keyof typeof CHILD_GROUPS;

export function groupName(group: ChildGroup, parent: Declaration): string {
  return ` ${group} ${parent.name}`;
}

/** Something that a file's facts show or not. What asks for it is spared the edits that leave it as it is. */
export interface Trait {
  name: string;
  test(facts: FileFacts): boolean;
}

export function traitKey(path: string, { name }: Trait): number {
  return keyOf(path, ` trait ${name}`);
}

/** What a specifier of a file resolves to. */
export function moduleKey(path: string, specifier: string): number {
  return keyOf(path, ` import ${specifier}`);
}

/** Which source files lie below a folder. */
export function folderKey(folder: string): number {
  return keyOf(folder, ' files');
}

/** The names and folders of the packages. */
export const PACKAGES = keyOf(' all', ' packages');

/** The main entries of the packages with a name. */
export function mainEntryKey(name: string): number {
  return keyOf(name, ' main entry');
}

/** Which files any file's globs and includes lead to. It stands for the many steps of a walk along them. */
export const MODULE_GRAPH = keyOf(' module', ' graph');

/** A name at the top of any file. It stands for the many files that a search through globs finds nothing in. */
export function anyModuleKey(name: string): number {
  return keyOf(' module', name);
}

const spaceSeed = memoize((language: Language) => containerSeed(` ${familyOf(language)}`));

export function spaceMemberKey(language: Language, space: string, name: string): number {
  return keyWithin(keyWithin(spaceSeed(language), space), name);
}

/** That some file is in this space, or in one below it. */
export function spaceKey(language: Language, space: string): number {
  return spaceMemberKey(language, space, EXISTENCE);
}

/** A name in a list that all files of a family add to, such as the blocks by the name of their type. */
export function registryKey(language: Language, registry: string, name = ''): number {
  return keyOf(` ${registry} ${familyOf(language)}`, name);
}
