import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { declarations } from './declarations.js';
import { locals } from './locals.js';
import { markAlternatives } from './mask-directives.js';
import { mask } from './mask.js';
import { members } from './members.js';
import { namespaces, settleSpace } from './namespaces.js';
import query from './queries.scm';
import { terms } from './terms.js';
import { uses } from './uses.js';

export async function createExtractor(): Promise<Extractor> {
  const extract = await createQueryExtractor({
    grammar: 'c-sharp',
    query,
    mask,
    structure: { ...namespaces, ...declarations, ...members, ...locals },
    uses,
    terms,
    finish(root, file) {
      settleSpace(root, file);
      markAlternatives(file);
    },
    mayMisread: true,
  });
  return async (text, dialect, name = '') =>
    dialect === 'csharp'
      ? extract(text, dialect)
      : (await import('./razor/index.js')).extractRazor(text, dialect, name, extract);
}
