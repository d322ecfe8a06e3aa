import { Flag } from '../../../model/facts.js';
import type { Declared } from '../../../resolve/core/file-view.js';
import type { Known } from '../../../resolve/core/values.js';
import { typeOf } from '../../../resolve/types/declared-values.js';

/** The hidden fields that hold the one instance of an `object`, and the companion of a class. */
export const INSTANCE = 'INSTANCE';
export const COMPANION = '$companion';

/** The value that the name of a type stands for, if any: the object itself, or the companion. */
export function objectOf(type: Declared): Known {
  const field = [...type.childrenNamed(INSTANCE), ...type.childrenNamed(COMPANION)].find((each) =>
    each.has(Flag.Hidden),
  );
  return field && typeOf(field.file, field.data.type!);
}

/** The same for any value. One that is no type stays as it is. */
export function asValue(value: Known): Known {
  if (value?.kind !== 'static' || value.instance.kind !== 'instance') return value;
  return objectOf(value.instance.type) ?? value;
}
