import { NONE } from '../../../model/terms.js';
import { matchTypes } from '../../../resolve/calls/inference.js';
import { instance, isSame } from '../../../resolve/core/values.js';
import type { Found, Known, Named, Value } from '../../../resolve/core/values.js';
import { instanceByArity, instanceOfDeclared, typeOf } from '../../../resolve/types/declared-values.js';

export function instanceOfTemplate(namesakes: Named, args: readonly Known[]): Known {
  const types = namesakes.found.filter(({ declared }) => declared.isType);
  if (!types.some(isSpecialization)) return instanceByArity(namesakes, args);
  const primary = types.find((found) => !isSpecialization(found)) ?? (args.length === 0 ? types[0] : undefined);
  return specializedInstance(types, args) ?? (primary && instanceOfDeclared(primary, args));
}

/** A class that stands in for a template where its arguments match those in its `initializer`. */
function isSpecialization({ declared }: Found): boolean {
  return declared.isType && declared.data.initializer !== undefined;
}

/** An instance of the specialization that these arguments plainly select: a full one, or else a partial one. */
function specializedInstance(types: readonly Found[], args: readonly Known[]): Known {
  const matches = types.filter(isSpecialization).flatMap(({ declared }) => {
    const pattern = typeOf(declared.file, declared.data.initializer ?? NONE);
    const given: Value = { kind: 'tuple', items: args };
    if (pattern?.kind !== 'tuple' || !pattern.items.some((item) => item?.kind === 'instance')) return [];
    if (!allMatch(pattern.items, args)) return [];
    const open = declared.children('typeParameters');
    const found = matchTypes(declared.file, open, pattern, given);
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
