import { Flag } from '../../../model/facts.js';
import type { Declared } from '../../../resolve/core/file-view.js';
import type { Relation } from '../../../resolve/core/profile.js';
import { firstKnown } from '../../../resolve/core/values.js';
import { classLine, instanceLine } from './ancestors.js';
import type { Line } from './ancestors.js';
import { partsOf } from './constants.js';
import { declaredBy, typeIn } from './members.js';

/** A member overrides the next of its name in the line. A subclass's variable is that of its superclass in the same way. */
export function relationsOf(declared: Declared): Relation[] {
  const { parent, data } = declared;
  if (data.kind === 'class') return mixedOverrides(declared);
  if (!parent?.isType || !/^(?:method|setter|field)$/.test(data.kind)) return [];
  const line = declared.has(Flag.Static) ? classLine(parent) : instanceLine(parent);
  const owner = partsOf(parent)[0];
  const position = line.findIndex((ancestor) => ancestor && typeIn(ancestor) === owner);
  return [{ kind: 'overrides', targets: nextInLine(line, position, declared) }];
}

/** A module overrides what comes after it in the line of a class that mixes it in, although it does not name that. */
function mixedOverrides(type: Declared): Relation[] {
  const isMixin = (id: number): boolean => type.file.term(id)?.[0] === 'keyword';
  const line = type.data.bases?.some(isMixin) ? instanceLine(type) : [];
  const owner = partsOf(type)[0];
  const superclass = line.findIndex(
    (each) => each?.kind === 'instance' && each.type !== owner && each.type.data.kind === 'class',
  );
  return (superclass < 0 ? line : line.slice(0, superclass)).flatMap((module, position) => {
    if (module?.kind !== 'instance' || module.type === owner || position === line.length - 1) return [];
    const members = partsOf(module.type).flatMap((part) => part.children('all'));
    return members.flatMap((subject): Relation[] => {
      const isMethod = subject.data.kind === 'method' && !subject.has(Flag.Static);
      const isKnown = !isMethod || nextInLine(instanceLine(module.type), 0, subject).length > 0;
      return isKnown ? [] : [{ kind: 'overrides', subject, targets: nextInLine(line, position, subject) }];
    });
  });
}

function nextInLine(line: Line, position: number, { data }: Declared): Declared[] {
  const name = data.kind === 'setter' ? `${data.name}=` : data.name;
  const next = firstKnown(line.slice(position + 1), (ancestor) => declaredBy(ancestor, name)[0]);
  return next ? [next] : [];
}
