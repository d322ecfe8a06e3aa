import { Flag } from '../../model/facts.js';
import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { declarations } from './declarations.js';
import { locals } from './locals.js';
import { isExcluded } from './platforms.js';
import query from './queries.scm';
import { terms } from './terms.js';
import { uses } from './uses.js';

export function createExtractor(): Promise<Extractor> {
  return createQueryExtractor({
    grammar: 'go',
    query,
    structure: { ...declarations, ...locals },
    uses,
    terms,
    finish(_root, file) {
      if (!isExcluded(file.text)) return;
      for (const declaration of file.facts.declarations) declaration.flags |= Flag.Inactive;
    },
  });
}
