import { OWN_PROJECT } from '../../model/facts.js';
import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { declarations } from './declarations.js';
import { imports } from './imports.js';
import { locals } from './locals.js';
import { declareLombokMembers } from './lombok/index.js';
import { members } from './members.js';
import query from './queries.scm';
import { terms } from './terms.js';
import { hidePatternQualifiers, types } from './types.js';
import { uses } from './uses.js';
import { values } from './values.js';

export function createExtractor(): Promise<Extractor> {
  return createQueryExtractor({
    grammar: 'java',
    query,
    mask: hidePatternQualifiers,
    structure: { ...imports, ...declarations, ...members, ...locals },
    uses,
    terms: { ...types, ...terms, ...values },
    finish(_root, file) {
      file.facts.file.space ??= '';
      file.impliedModule(OWN_PROJECT);
      declareLombokMembers(file);
    },
  });
}
