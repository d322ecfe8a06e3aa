import { Flag } from '../model/facts.js';
import { NONE } from '../model/terms.js';
import { blocksOf, blockSubstitution } from './blocks.js';
import { selfOf } from './declared-values.js';
import { typeOf } from './evaluate.js';
import { builtin } from './externals.js';
import type { Declared } from './file-view.js';
import { Cell } from './memo.js';
import { projectOf } from './names.js';
import { spaceOfScope } from './offers.js';
import { declaredInSpace } from './spaces.js';
import { substitute, substitutionOf } from './substitution.js';
import type { Instance, Known, Value } from './values.js';

/** Lines of supertypes are cut here, which bounds the work on generated and on cyclic hierarchies. */
const MOST_ANCESTORS = 200;

/** The declarations that together make a type: partial classes, merged interfaces. The first stands for all. */
export function partsOf(type: Declared): readonly Declared[] {
  const mergesByName = type.file.profile.moduleOffers === 'aliases';
  if (!mergesByName && !type.has(Flag.Partial)) return [type];
  const parts = type.file.repository.memo.get((type.parts ??= new Cell()), () => {
    const arity = (part: Declared): number => part.children('typeParameters').length;
    const candidates = namesakesOf(type);
    const isPart = (part: Declared): boolean =>
      part.has(Flag.Partial) && arity(part) === arity(type) && projectOf(part.file) === projectOf(type.file);
    if (!mergesByName) return candidates.filter(isPart);
    const merging = candidates.filter(
      (part) => (part.isType && part.data.kind !== 'type') || part.data.kind === 'namespace',
    );
    return merging.toSorted((a, b) => Number(b.isType) - Number(a.isType));
  });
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
  const isGlobal = space === '' && file.profile.moduleOffers === 'aliases';
  const builtIn = isGlobal ? file.repository.prelude(file.language).topLevelNamed(data.name) : [];
  return [...builtIn, ...declaredInSpace(file, space, data.name)];
}

/** The direct supertypes of an instance, with its arguments filled in. An unknown one is `undefined`. */
export function basesOf(subject: Instance): Known[] {
  const declared = partsOf(subject.type).flatMap((part) => {
    const embedded = part.file.profile.memberOrder === 'shallowest' ? part.children('embedded') : [];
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
    const { memberOrder, objectType } = file.profile;
    const line = memberOrder === 'c3' ? linearised(self) : walked(self, memberOrder === 'shallowest');
    const root = objectType === undefined ? undefined : builtin(file, objectType);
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

/** Where assigning a field declares it, a class and its supertypes that assign one name share one field. */
export function sameFieldInBases({ data, file, parent }: Declared): Declared[] {
  if (data.kind !== 'field' || file.profile.bareMembers !== 'body' || !parent?.touch().data.bases) return [];
  return ancestorsOf(parent).flatMap((base) =>
    base?.kind === 'instance' ? base.type.childrenNamed(data.name).filter((other) => other.data.kind === 'field') : [],
  );
}

/** An instance seen as one of its supertypes, or as itself. */
export function viewedAs(subject: Instance, type: Declared): Instance | undefined {
  if (subject.type === type) return subject;
  const ancestor = ancestorsOf(subject.type).find((each) => each?.kind === 'instance' && each.type === type);
  return ancestor && (substitute(ancestor, substitutionOf(subject.type, subject.args)) as Instance);
}

function isSameType(a: Known, b: Known): boolean {
  return a?.kind === 'instance' && b?.kind === 'instance' ? a.type === b.type : a === b;
}

function walked(self: Instance, breadthFirst: boolean): Known[] {
  const line: Known[] = [];
  const seen = new Set([self.type]);
  const pending = basesOf(self);
  while (pending.length > 0 && line.length < MOST_ANCESTORS) {
    const next = pending.shift();
    if (next?.kind === 'instance') {
      if (seen.has(next.type)) continue;
      seen.add(next.type);
      pending.splice(breadthFirst ? pending.length : 0, 0, ...basesOf(next));
    }
    line.push(next);
  }
  return breadthFirst ? line : mostSpecificFirst(line);
}

/** Classes come before interfaces, and an interface before those that it extends. */
function mostSpecificFirst(line: readonly Known[]): Known[] {
  const isInterface = (value: Known): value is Instance =>
    value?.kind === 'instance' && (value.type.data.kind === 'interface' || value.type.data.kind === 'trait');
  const interfaces: Instance[] = [];
  for (const next of line.filter(isInterface)) {
    const bases = basesOf(next);
    const firstBase = interfaces.findIndex((placed) => bases.some((base) => isSameType(base, placed)));
    interfaces.splice(firstBase < 0 ? interfaces.length : firstBase, 0, next);
  }
  // Where two unrelated interfaces declare a method, Java leaves the choice open: the repository's own tells more.
  const isLibrary = ({ type: { file } }: Instance): number =>
    Number(file.isPrelude && file.profile.boxes !== undefined);
  return [...line.filter((value) => !isInterface(value)), ...interfaces.sort((a, b) => isLibrary(a) - isLibrary(b))];
}

/** Python's method order. Where the bases allow none, the first candidate is taken. */
function linearised(self: Instance): Known[] {
  const bases = basesOf(self);
  const lineOf = (base: Known): Known[] => (base?.kind === 'instance' ? [base, ...ancestorsOfInstance(base)] : [base]);
  if (bases.length === 1) return lineOf(bases[0]);
  let lines = bases.map(lineOf);
  const order: Known[] = [];
  const isInSomeTail = (head: Known): boolean =>
    head?.kind === 'instance' &&
    lines.some((line) => line.some((later, index) => index > 0 && isSameType(later, head)));
  while (lines.length > 0) {
    const chosen = lines.find((line) => !isInSomeTail(line[0])) ?? lines[0]!;
    const head: Value | undefined = chosen.shift();
    order.push(head);
    const others = (line: Known[]): Known[] =>
      head?.kind === 'instance' ? line.filter((each) => !isSameType(each, head)) : line;
    lines = lines.map(others).filter((line) => line.length > 0);
  }
  return order;
}
