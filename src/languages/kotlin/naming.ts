import type { Naming } from '../../model/naming.js';
import { accessorNames, getterName, propertyNames, setterName } from '../shared/jvm/accessors.js';
import { identifierRule } from '../shared/naming.js';
import { HARD_KEYWORDS } from './syntax/keywords.js';

const ofName = identifierRule(HARD_KEYWORDS);

export const naming: Naming = {
  objection: (name, { signature = '' }) =>
    /^(?:\w+ )*operator /.test(signature) ? 'would take the place of the name that makes it an operator' : ofName(name),

  // Java uses a property through its accessors.
  derivedName(used, { name }, newName) {
    if (used === getterName(name)) return getterName(newName);
    if (used === setterName(name)) return setterName(newName);
    const index = propertyNames(name).indexOf(used);
    return index < 0 ? undefined : (propertyNames(newName)[index] ?? null);
  },

  dependentText: ({ kind, name }) =>
    ['property', 'variable', 'getter'].includes(kind) && /^\w+$/.test(name)
      ? new RegExp(String.raw`\b(?:${accessorNames(name).join('|')})\b`)
      : undefined,
};
