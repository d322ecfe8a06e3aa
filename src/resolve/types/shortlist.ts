// A name may have thousands of overloads, one for each type of the repository: `visit`, `print`, `from`. Weighing them
// all for each call would take quadratic time, so they are indexed by the types of their parameters.
import { groupBy } from '../../model/groups.js';
import type { Declared } from '../core/file-view.js';
import { LONG_LIST } from '../core/memo.js';
import type { Found, Known } from '../core/values.js';
import { overloadsOfFunction, typeOf } from './declared-values.js';
import { ancestorsOf } from './hierarchy.js';
import { openParameters } from './signatures.js';

/**
 * Leaves out functions that want a type of the repository which an argument is not, and keeps the order. Where no
 * function names an argument's type, all stay, since a conversion may apply.
 */
export function shortlist(functions: readonly Found[], argumentTypes: () => readonly Known[]): readonly Found[] {
  if (functions.length < LONG_LIST) return functions;
  const choices = argumentTypes().flatMap((type, position) => {
    const line = type?.kind === 'instance' ? [type, ...ancestorsOf(type.type)] : [];
    if (line.length === 0 || line.includes(undefined)) return [];
    const byType = indexOf(functions, position);
    const related = line.flatMap((each) =>
      each?.kind === 'instance' && byType?.has(each.type) ? [byType.get(each.type)!] : [],
    );
    return related.length > 0 ? [[...related, byType!.get(undefined) ?? []]] : [];
  });
  const sizeOf = (groups: readonly number[][]): number => groups.reduce((sum, group) => sum + group.length, 0);
  const [fewest] = choices.sort((a, b) => sizeOf(a) - sizeOf(b));
  return fewest ? [...new Set(fewest.flat())].sort((a, b) => a - b).map((index) => functions[index]!) : functions;
}

/** Positions in the list, by the type of the repository that each function wants for an argument, if it wants one. */
function indexOf(functions: readonly Found[], position: number): Map<Declared | undefined, number[]> | undefined {
  return functions[0]!.declared.file.repository.memo.getFor(functions, position, () =>
    groupBy(functions.keys(), (index) => wantedType(functions[index]!, position)),
  );
}

function wantedType(found: Found, position: number): Declared | undefined {
  const [overload, ...others] = found.declared.isFunction ? overloadsOfFunction(found) : [];
  const parameters = overload && others.length === 0 ? openParameters(overload) : [];
  if (!parameters[position] || parameters.some(({ variadic }) => variadic)) return undefined;
  const type = typeOf(overload!.file, parameters[position].type);
  return type?.kind === 'instance' && !type.type.file.isPrelude ? type.type : undefined;
}
