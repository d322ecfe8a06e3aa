import type { Conventions } from '../../model/conventions.js';
import { methodsLike } from '../shared/methods.js';

export const conventions: Conventions = {
  duckTyping: true,
  callsUnasked: methodsLike(
    /^(?:__(?!construct$)\w+|offset(?:Get|Set|Exists|Unset)|getIterator|jsonSerialize|scope[A-Z]\w*|[gs]et\w+Attribute)$/,
  ),
};
