import { Flag } from '../../model/facts.js';
import { ownConstructors } from '../calls/callables.js';
import { nameTermOf } from '../core/evaluation.js';
import type { Declared, FileView } from '../core/file-view.js';
import { nearestFirst } from '../core/meaning.js';
import { declaredInSpace, spaceOfScope } from '../core/spaces.js';
import { named, preferring } from '../core/values.js';
import { blocksNamed } from '../types/blocks.js';
import { ownMembers } from '../types/declared-members.js';
import { blockSubject, overloadsOfFunction } from '../types/declared-values.js';
import { shortlist } from '../types/shortlist.js';
import { haveSameParameters, parameterTypesOf } from '../types/signatures.js';

/** The definition of what a prototype announces, nearest to the asking file; any other declaration is its own. */
export function definitionOf(declared: Declared, asker: FileView): Declared {
  if (!declared.has(Flag.Prototype)) return declared;
  const definitions = definitionsOf(declared);
  const nearest = nearestFirst(
    named(asker.profile.names.visibility?.builtWith(asker, definitions) ?? definitions),
    asker,
  );
  return nearest?.kind === 'named' ? nearest.found[0]!.declared : declared;
}

/** All definitions of what a prototype announces. There may be one for each platform or program. */
export function definitionsOf(prototype: Declared): readonly Declared[] {
  const definitions = prototype.file.memoised(`definitions ${prototype.id}`, () => {
    const { file, data } = prototype.touch();
    const way = `${data.parent} ${data.kind} ${prototype.has(Flag.FileLocal)} ${data.name}`;
    const all = file.memoised(`namesakes ${way}`, () => named(namesakesOf(prototype)))?.found ?? [];
    const namesakes = shortlist(all, () => parameterTypesOf(prototype))
      .map(({ declared }) => declared)
      .filter((other) => other.isFunction === prototype.isFunction);
    const candidates = namesakes.filter((other) => !other.has(Flag.Prototype) && other.data.kind !== 'macro');
    const isOverloaded = namesakes.some((other) => writtenParameters(other) !== undefined);
    const matching = candidates.filter(
      (other) => takeTheSame(prototype, other) || (!isOverloaded && typeNames(other) === typeNames(prototype)),
    );
    // Types may be spelt differently for each platform, and an old-style `f()` says nothing of them.
    const isUnannounced = (other: Declared): boolean =>
      [0, parameterCount(other)].includes(parameterCount(prototype)) &&
      !namesakes.some(
        (rival) => rival.has(Flag.Prototype) && rival.file === prototype.file && takeTheSame(rival, other),
      );
    const found = matching.length > 0 || prototype.parent?.isType ? matching : candidates.filter(isUnannounced);
    return preferring(
      preferring(
        preferring(found, (other) => other.data.signatures?.[0]?.forms === prototype.data.signatures?.[0]?.forms),
        (other) => writtenParameters(other) === writtenParameters(prototype),
      ),
      (other) => file.profile.names.visibility?.sees(other.file, file) ?? true,
    );
  });
  return definitions ?? [];
}

function takeTheSame(a: Declared, b: Declared): boolean {
  const [[first], [second]] = [overloadsOfFunction({ declared: a }), overloadsOfFunction({ declared: b })];
  return !first || !second || haveSameParameters(first, second);
}

/** One name may be another type on each platform. */
function typeNames({ file, data }: Declared): string {
  const names = (data.signatures?.[0]?.parameters ?? []).map(({ type }) => {
    let pointee = type;
    for (let outer = file.term(type); outer?.[0] === 'pointer'; outer = file.term(pointee)) pointee = outer[1];
    const term = file.term(nameTermOf(file, pointee));
    return term?.[0] === 'name' || term?.[0] === 'prelude' ? term[1] : term?.[0] === 'member' ? term[2] : term?.[0];
  });
  return names.join();
}

export function parameterCount({ data }: Declared): number {
  return data.signatures?.[0]?.parameters.length ?? 0;
}

/** An overload's id tells apart what its types do not, such as `T&` and `T&&`. */
function writtenParameters({ data }: Declared): string | undefined {
  return /\(.*\)/.exec(data.key)?.[0];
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
