import { Flag } from '../../model/facts.js';
import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { declarations } from './declarations.js';
import { locals } from './locals.js';
import { conditionIn, holdsByDefault } from './platforms.js';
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
      const condition = conditionIn(file.text);
      if (!condition) return;
      file.facts.file.condition = condition;
      if (holdsByDefault(condition)) return;
      for (const declaration of file.facts.declarations) declaration.flags |= Flag.Inactive;
    },
  });
}
