import type { Naming } from '../../model/naming.js';
import { identifierRule } from '../shared/naming.js';

export const naming: Naming = {
  objection: identifierRule(
    `False None True and as assert async await break class continue def del elif else except finally for from global if
     import in is lambda nonlocal not or pass raise return try while with yield`,
  ),
  // The fields of data classes and models are set, and queried, by keyword arguments.
  dependentText: ({ kind, name }) =>
    (kind === 'field' || kind === 'property') && /^\w+$/.test(name)
      ? new RegExp(String.raw`(?<![\w.])${name}(?:__\w+)?=(?!=)`)
      : undefined,
};
