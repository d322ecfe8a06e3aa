import { NONE } from '../../model/terms.js';
import type { Declared } from '../core/file-view.js';
import { builtin } from '../core/library.js';
import { Cell } from '../core/memo.js';
import { substitute, substitutionOf } from '../core/substitution.js';
import type { Instance, Known } from '../core/values.js';
import { blocksOf } from './blocks.js';
import { blockSubstitution, selfOf, typeOf } from './declared-values.js';
import { partsOf } from './parts.js';

/** Lines of supertypes are cut here, which bounds the work on generated and on cyclic hierarchies. */
export const MOST_ANCESTORS = 200;

/** The direct supertypes of an instance, with its arguments filled in. An unknown one is `undefined`. */
export function basesOf(subject: Instance): Known[] {
  const declared = partsOf(subject.type).flatMap((part) => {
    const embedded = part.children('embedded');
    const terms = [...(part.touch().data.bases ?? []), ...embedded.map((field) => field.data.type ?? NONE)];
    const substitution = terms.length === 0 ? undefined : substitutionOf(part, subject.args);
    return terms.map((term) => substitute(typeOf(part.file, term), substitution));
  });
  const added = blocksOf(subject.type).flatMap((block) =>
    (block.data.bases ?? []).map((term) =>
      substitute(typeOf(block.file, term), blockSubstitution(block, subject, subject)),
    ),
  );
  return [...declared, ...added].flatMap((base): readonly Known[] =>
    base?.kind === 'intersection' ? base.parts : [base],
  );
}

/** All supertypes of a type in the order in which members are searched, in terms of its own type parameters. */
export function ancestorsOf(type: Declared): readonly Known[] {
  const { file } = type;
  const ancestors = file.repository.memo.get((type.ancestors ??= new Cell()), () => {
    const self = selfOf(type);
    if (self?.kind !== 'instance') return [];
    const { members, types } = file.profile;
    const line = members.order(self);
    const root = types.root === undefined ? undefined : builtin(file, types.root);
    const withoutRoot = line.filter((ancestor) => !(root && isSameType(ancestor, root))).slice(0, MOST_ANCESTORS);
    return root && !isSameType(root, self) ? [...withoutRoot, root] : withoutRoot;
  });
  return ancestors ?? [undefined];
}

/** The same for an instance, with its arguments filled in. */
export function ancestorsOfInstance(subject: Instance): readonly Known[] {
  const ancestors = ancestorsOf(subject.type);
  const substitution = ancestors.length === 0 ? undefined : substitutionOf(subject.type, subject.args);
  return substitution ? ancestors.map((ancestor) => substitute(ancestor, substitution)) : ancestors;
}

/** An instance seen as one of its supertypes, or as itself. */
export function viewedAs(subject: Instance, type: Declared): Instance | undefined {
  if (subject.type === type) return subject;
  const ancestor = ancestorsOf(subject.type).find((each) => each?.kind === 'instance' && each.type === type);
  return ancestor && (substitute(ancestor, substitutionOf(subject.type, subject.args)) as Instance);
}

export function isSameType(a: Known, b: Known): boolean {
  return a?.kind === 'instance' && b?.kind === 'instance' ? a.type === b.type : a === b;
}
