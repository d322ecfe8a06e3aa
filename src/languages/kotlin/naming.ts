import type { Naming } from '../../model/naming.js';
import { accessorNames } from '../shared/jvm/accessors.js';
import { identifierRule } from '../shared/naming.js';
import { HARD_KEYWORDS } from './syntax/keywords.js';

export const naming: Naming = {
  objection: identifierRule(HARD_KEYWORDS),

  // Java uses a property through its accessors.
  dependentText: ({ kind, name }) =>
    ['property', 'variable', 'getter'].includes(kind) && /^\w+$/.test(name)
      ? new RegExp(String.raw`\b(?:${accessorNames(name).join('|')})\b`)
      : undefined,
};
