import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { declarations } from './declarations.js';
import { maskDirectives } from './directives.js';
import { locals } from './locals.js';
import { members } from './members.js';
import { namespaces } from './namespaces.js';
import query from './queries.scm';
import { terms } from './terms.js';
import { uses } from './uses.js';

export function createExtractor(): Promise<Extractor> {
  return createQueryExtractor({
    grammar: 'c-sharp',
    query,
    mask: maskDirectives,
    structure: { ...namespaces, ...declarations, ...members, ...locals },
    uses,
    terms,
    finish(_root, file) {
      file.facts.file.space = '';
    },
  });
}
