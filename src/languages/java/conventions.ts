import type { Conventions } from '../../model/conventions.js';
import { methodsLike } from '../shared/methods.js';

export const conventions: Conventions = {
  qualifiesBySpace: true,
  callsUnasked: methodsLike(/^(?:toString|equals|hashCode|compareTo|iterator|close)$/),
};
