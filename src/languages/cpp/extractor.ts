import { Use } from '../../model/facts.js';
import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { constructions } from './constructions.js';
import { declarations } from './declarations.js';
import { markHidden, readDirectives } from './directives.js';
import { referToDoxygenLinks } from './doc-links.js';
import { functions } from './functions.js';
import { readHiddenCode } from './hidden-code.js';
import { initializers } from './initializers.js';
import { locals } from './locals.js';
import { namespaces } from './namespaces.js';
import { foldPrototypes } from './prototypes.js';
import query from './queries.scm';
import { records } from './records.js';
import { repair } from './repair.js';
import { sourceOf } from './source.js';
import { terms } from './terms.js';
import { types } from './types.js';
import { uses } from './uses.js';

export function createExtractor(): Promise<Extractor> {
  return createQueryExtractor({
    grammar: 'cpp',
    query,
    mayMisread: true,
    mask: (text, dialect) => sourceOf({ text, dialect }).masked,
    repair: (root, text, dialect, parser) => repair(root, sourceOf({ text, dialect }), parser),
    structure: { ...namespaces, ...records, ...functions, ...declarations, ...locals },
    uses: { ...constructions, ...initializers, ...uses },
    terms: { ...types, ...terms },
    finish(_root, file) {
      file.facts.file.space = '';
      foldPrototypes(file);
      readHiddenCode(readDirectives(file), file);
      referToDoxygenLinks(file);
      markHidden(file);
      for (const use of file.facts.references) if (sourceOf(file).isSwitchedOff(use.offset)) use.flags |= Use.Inactive;
    },
  });
}
