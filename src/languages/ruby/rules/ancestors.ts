// The order in which Ruby searches for a method.
import type { Declared } from '../../../resolve/core/file-view.js';
import { instance } from '../../../resolve/core/values.js';
import type { Instance, Known } from '../../../resolve/core/values.js';
import { force, typeOf } from '../../../resolve/types/declared-values.js';
import { isSameType, MOST_ANCESTORS } from '../../../resolve/types/hierarchy.js';
import { constantIn, partsOf, pathOf } from './constants.js';

/** A module `lend`s another as class methods to each class that includes it. */
export type Mixing = 'superclass' | 'include' | 'prepend' | 'extend' | 'lend';

/** An instance stands for a class's instance methods, and a `static` for its own. Anything else is not in the repository. */
export type Line = readonly Known[];

/** As `ancestors` gives it: what is prepended, the class, what is included, and the line of the superclass. */
export function instanceLine(written: Declared): Line {
  const type = partsOf(written)[0]!;
  const line = type.file.memoised(`line ${type.id}`, () => {
    const inherited = basesOf(type, 'superclass').slice(0, 1).flatMap(lineFrom);
    const included = mixedIn(type, 'include', inherited);
    return [...mixedIn(type, 'prepend', []), instance(type), ...included, ...inherited].slice(0, MOST_ANCESTORS);
  });
  return line ?? [instance(type), undefined];
}

/** The same for the class as an object: its own methods, what it extends, and what its concerns give it. */
export function classLine(written: Declared): Line {
  const type = partsOf(written)[0]!;
  const own: Known = { kind: 'static', instance: instance(type) };
  const line = type.file.memoised(`class line ${type.id}`, () => {
    const superclass = basesOf(type, 'superclass').slice(0, 1);
    const inherited = superclass.flatMap((base) => (base?.kind === 'instance' ? classLine(base.type) : [base]));
    const modules = [...mixedIn(type, 'prepend', []), instance(type), ...mixedIn(type, 'include', [])];
    const lent = modules.flatMap((module) => (module?.kind === 'instance' ? lentBy(module.type) : []));
    return [own, ...mixedIn(type, 'extend', []), ...lent.flatMap(lineFrom), ...inherited].slice(0, MOST_ANCESTORS);
  });
  return line ?? [own, undefined];
}

/** For the parts of the resolver that ask for supertypes. */
export function order({ type }: Instance): Line {
  return instanceLine(type).filter((ancestor) => !isSameType(ancestor, instance(type)));
}

/** By convention, a module's `ClassMethods` extend the classes that include it. */
function lentBy(module: Declared): Known[] {
  if (module.data.kind === 'class' || module.file.isPrelude) return [];
  const nested = force(constantIn(module.file, pathOf(module), 'ClassMethods'));
  return [...basesOf(module, 'lend').toReversed(), ...(nested?.kind === 'static' ? [nested.instance] : [])];
}

/** The last comes first, and one that is in the line already keeps its place. */
function mixedIn(type: Declared, how: Mixing, inherited: Line): Known[] {
  let line: Known[] = [];
  for (const module of basesOf(type, how)) {
    const isNew = (next: Known): boolean => ![...line, ...inherited].some((known) => isSameType(known, next));
    line = [...lineFrom(module).filter(isNew), ...line];
  }
  return line;
}

function lineFrom(base: Known): Line {
  return base?.kind === 'instance' ? instanceLine(base.type) : [base];
}

function basesOf(type: Declared, how: Mixing): Known[] {
  return partsOf(type).flatMap((part) =>
    (part.touch().data.bases ?? []).flatMap((id) => {
      const term = part.file.term(id);
      return (term?.[0] === 'keyword' ? term[1] : 'superclass') === how ? [typeOf(part.file, id)] : [];
    }),
  );
}
