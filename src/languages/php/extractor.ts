import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { assignments } from './assignments.js';
import { classes } from './classes.js';
import { functions } from './functions.js';
import { members } from './members.js';
import { namespaces, settleSpace } from './names.js';
import { narrowing } from './narrowing.js';
import query from './queries.scm';
import { terms } from './terms.js';
import { types } from './types.js';
import { uses } from './uses.js';
import { values } from './values.js';

export function createExtractor(): Promise<Extractor> {
  return createQueryExtractor({
    grammar: 'php',
    query,
    structure: { ...namespaces, ...classes, ...functions, ...members, ...assignments, ...narrowing },
    uses,
    terms: { ...types, ...values, ...terms },
    finish(root, file) {
      settleSpace(file);
      const runsCode = root.children.some(({ type }) => /^(?:expression|echo|foreach)_statement$/.test(type));
      if (runsCode) file.facts.file.hasTopLevelEffects = true;
    },
  });
}
