import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { blocks } from './blocks.js';
import { classes, onlyDeclares } from './classes.js';
import { macros } from './macros.js';
import { methods } from './methods.js';
import query from './queries.scm';
import { terms } from './terms.js';
import { uses } from './uses.js';
import { values } from './values.js';
import { variables } from './variables.js';

export function createExtractor(): Promise<Extractor> {
  return createQueryExtractor({
    grammar: 'ruby',
    query,
    structure: { ...classes, ...methods, ...macros, ...blocks, ...variables },
    uses,
    terms: { ...values, ...terms },
    finish(root, file) {
      const runsCode = root.children.some((child) => child.type !== 'method' && !onlyDeclares(child));
      if (runsCode) file.facts.file.hasTopLevelEffects = true;
    },
  });
}
