import { Use } from '../../model/facts.js';
import { groupBy } from '../../model/groups.js';
import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { constructions } from './constructions.js';
import { declarations } from './declarations.js';
import { markHidden, readDirectives } from './directives.js';
import { referToDoxygenLinks } from './doc-links.js';
import { withExpansions } from './expansions.js';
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

export async function createExtractor(): Promise<Extractor> {
  const extract = await createQueryExtractor({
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
  return async (text, dialect) => {
    const source = sourceOf({ text, dialect });
    const expanded = withExpansions(text, source.scan, (offset) => source.isBetweenDeclarations(offset));
    if (!expanded) return extract(text, dialect);
    const facts = expanded.relocated(await extract(expanded.text, dialect));
    // An argument may stand in its expansion several times.
    facts.references = [...groupBy(facts.references, ({ offset, kind }) => `${offset} ${kind}`).values()].map(
      ([first]) => first!,
    );
    if (facts.problem === undefined) return facts;
    const plain = await extract(text, dialect);
    return plain.problem === undefined ? plain : facts;
  };
}
