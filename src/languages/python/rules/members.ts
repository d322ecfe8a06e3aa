import type { EdgeKind } from '../../../model/symbols.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { overloadsOf } from '../../../resolve/calls/callables.js';
import { evaluate } from '../../../resolve/core/evaluation.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { isTarget } from '../../../resolve/core/meaning.js';
import { Cell } from '../../../resolve/core/memo.js';
import type { Meant } from '../../../resolve/core/profile.js';
import { combined, isSame, weakened } from '../../../resolve/core/values.js';
import type { Instance, Known } from '../../../resolve/core/values.js';
import { declaredMember } from '../../../resolve/types/declared-members.js';
import { typeOf } from '../../../resolve/types/declared-values.js';
import { ancestorsOf, isSameType } from '../../../resolve/types/hierarchy.js';
import { resultOfOverload } from '../../../resolve/types/signatures.js';

/** A function's outermost decorator may put an object of the repository in its place: a command, a task. */
export function withDecorator(declared: Declared, value: Known): Known {
  const { file, data } = declared;
  if (!data.markers || !declared.isFunction || (data.type ?? NONE) !== NONE) return value;
  const wrapper = file.repository.memo.get((declared.held ??= new Cell()), () => {
    const [decorator] = overloadsOf(file, evaluate(file, declared.touch().data.markers![0]!));
    const result = decorator && resultOfOverload(decorator);
    return result?.kind === 'instance' && !result.type.file.isPrelude ? result : undefined;
  });
  return wrapper ? combined('intersection', [value, wrapper]) : value;
}

/** Assigning a field declares it, so a class and its supertypes that assign one name share one field. */
export function withFieldInBases(_file: FileView, _id: TermId, kind: EdgeKind, meant: Meant): Meant {
  const [field] = meant.value?.kind === 'named' && (kind === 'write' || kind === 'reference') ? meant.targets : [];
  if (field?.data.kind !== 'field' || !field.parent?.touch().data.bases) return meant;
  const inBases = ancestorsOf(field.parent).flatMap((base) =>
    base?.kind === 'instance'
      ? base.type.childrenNamed(field.data.name).filter(({ data }) => data.kind === 'field')
      : [],
  );
  return { ...meant, targets: [field, ...inBases] };
}

/**
 * The bases whose method would win. One that the holder shares comes after it, a field wins over any method, and a
 * private name is the repository's own.
 */
export function earlierBases(subtype: Instance, holder: Instance, member: Declared): Known[] {
  const line = member.isFunction && !/^_(?!_.*__$)/.test(member.data.name) ? ancestorsOf(subtype.type) : [];
  const position = line.findIndex((base) => isSameType(base, holder));
  const isShared = (base: Known): boolean => line.slice(position).some((later) => isSame(later, base));
  return line.slice(0, Math.max(0, position)).filter((base) => !isShared(base));
}

/** Calling an instance runs its `__call__`, and reads the variable that holds it. */
export function throughCallMethod(file: FileView, id: TermId, kind: EdgeKind, meant: Meant): Meant | undefined {
  const [held] = meant.targets;
  const call = kind === 'call' && !held?.isFunction && !held?.isType ? file.term(id) : undefined;
  const subject = call?.[0] === 'call' ? typeOf(file, call[1]) : undefined;
  const method = subject?.kind === 'instance' ? declaredMember(subject, '__call__', 'callable') : undefined;
  if (!method || !isTarget(method.found[0]!.declared)) return undefined;
  return { targets: [method.found[0]!.declared], isExact: false, value: weakened(method, 'indirect'), read: held };
}
