import { NONE } from '../model/terms.js';
import { typeOf } from './evaluate.js';
import type { Declared } from './file-view.js';
import { inferTypes } from './inference.js';
import { instance, isSame } from './values.js';
import type { Found, Known, Value } from './values.js';

/** A C++ class that stands in for a template where its arguments match those in its `initializer`. */
export function isSpecialization({ declared }: Found): boolean {
  return declared.isType && declared.data.initializer !== undefined && declared.file.profile.isHeader !== undefined;
}

/** An instance of the specialization that these arguments plainly select: a full one, or else a partial one. */
export function specializedInstance(types: readonly Found[], args: readonly Known[]): Known {
  const matches = types.filter(isSpecialization).flatMap(({ declared }) => {
    const pattern = typeOf(declared.file, declared.data.initializer ?? NONE);
    const given: Value = { kind: 'tuple', items: args };
    if (pattern?.kind !== 'tuple' || !pattern.items.some((item) => item?.kind === 'instance')) return [];
    if (!allMatch(pattern.items, args)) return [];
    const open = declared.children('typeParameters');
    const found = new Map<Declared, Value>();
    inferTypes({ asker: declared.file, open, types: found }, pattern, given);
    return [
      instance(
        declared,
        open.map((parameter) => found.get(parameter)),
      ),
    ];
  });
  return matches.find((match) => match.args.length === 0) ?? matches[0];
}

function allMatch(patterns: readonly Known[], args: readonly Known[]): boolean {
  return patterns.every((pattern, index) => {
    const given = args[index];
    if (pattern?.kind === 'typeParameter') return true;
    if (pattern?.kind !== 'instance' || given?.kind !== 'instance')
      return pattern !== undefined && isSame(pattern, given);
    return pattern.type === given.type && allMatch(pattern.args, given.args);
  });
}
