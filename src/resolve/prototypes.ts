import { Flag } from '../model/facts.js';
import { blocksNamed, blockSubject } from './blocks.js';
import { overloadsOfFunction } from './declared-values.js';
import type { Declared, FileView } from './file-view.js';
import { nearestFirst } from './meaning.js';
import { ownMembers } from './members.js';
import { ownConstructors } from './callables.js';
import { spaceOfScope } from './offers.js';
import { haveSameParameters } from './overloads.js';
import { declaredInSpace } from './spaces.js';
import { named } from './values.js';

/** Drops forward declarations of types and variables where the definition is among them. */
export function withoutAnnouncements(declarations: readonly Declared[]): readonly Declared[] {
  const isAnnouncement = (declared: Declared): boolean => declared.has(Flag.Prototype) && !declared.isFunction;
  if (!declarations.some(isAnnouncement)) return declarations;
  const defined = declarations.filter((declared) => !isAnnouncement(declared));
  return defined.length > 0 ? defined : declarations;
}

/** The definition of what a prototype announces, nearest to the asking file; any other declaration is its own. */
export function definitionOf(declared: Declared, asker: FileView): Declared {
  if (!declared.has(Flag.Prototype)) return declared;
  const definitions = namesakesOf(declared).filter(
    (other) => !other.has(Flag.Prototype) && other.isFunction === declared.isFunction,
  );
  const [announced] = overloadsOfFunction({ declared });
  const matching = definitions.filter((other) => {
    const [defined] = overloadsOfFunction({ declared: other });
    return !announced || !defined || haveSameParameters(announced, defined);
  });
  const nearest = nearestFirst(named(matching), asker);
  return nearest?.kind === 'named' ? nearest.found[0]!.declared : declared;
}

function namesakesOf(declared: Declared): readonly Declared[] {
  const { file, parent, data } = declared;
  if (parent?.isType)
    return data.kind === 'constructor' ? ownConstructors(parent) : ownMembers(parent, data.name, 'any', false);
  const inFile = file.childrenNamed(data.parent, data.name);
  const space = spaceOfScope(file, data.parent);
  if (space === undefined || declared.has(Flag.FileLocal)) return inFile;
  const qualified = blocksNamed(file, space.slice(space.lastIndexOf('.') + 1)).flatMap((block) => {
    const members = block.childrenNamed(data.name);
    const subject = members.length > 0 ? blockSubject(block) : undefined;
    return subject?.kind === 'space' && subject.key === space ? members : [];
  });
  return [...inFile, ...declaredInSpace(file, space, data.name), ...qualified];
}
