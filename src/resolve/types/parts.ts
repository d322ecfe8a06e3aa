import { Flag } from '../../model/facts.js';
import type { Declared } from '../core/file-view.js';
import { Cell } from '../core/memo.js';
import { declaredInSpace, projectOf, spaceOfScope } from '../core/spaces.js';

/** The declarations that together make a type: partial classes, merged interfaces. The first stands for all. */
export function partsOf(type: Declared): readonly Declared[] {
  return type.file.profile.types.partsOf(type);
}

/** Declarations that say that they are `Partial` make one type within a project. */
export function partialParts(type: Declared): readonly Declared[] {
  if (!type.has(Flag.Partial)) return [type];
  const arity = (part: Declared): number => part.children('typeParameters').length;
  const isPart = (part: Declared): boolean =>
    part.has(Flag.Partial) && arity(part) === arity(type) && projectOf(part.file) === projectOf(type.file);
  return partsAmongNamesakes(type, (namesakes) => namesakes.filter(isPart));
}

/** Remembers the parts that `pick` takes from the declarations of the type's name in its scope or space. */
export function partsAmongNamesakes(
  type: Declared,
  pick: (namesakes: readonly Declared[]) => readonly Declared[],
): readonly Declared[] {
  const parts = type.file.repository.memo.get((type.parts ??= new Cell()), () => pick(namesakesOf(type)));
  return parts?.includes(type) ? parts : [type];
}

function namesakesOf(type: Declared): readonly Declared[] {
  const { file, parent, data } = type;
  const space = file.isPrelude && !parent ? '' : spaceOfScope(file, data.parent);
  if (space === undefined) {
    if (parent?.has(Flag.Partial)) return partsOf(parent).flatMap((part) => part.childrenNamed(data.name));
    // Locals of one name in separate blocks are separate types.
    return type.has(Flag.Local) ? [type] : file.childrenNamed(data.parent, data.name);
  }
  return declaredInSpace(file, space, data.name);
}
