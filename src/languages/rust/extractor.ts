import { Parser } from 'web-tree-sitter';
import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { loadGrammar } from '../shared/tree-sitter.js';
import { preferDefaultConfiguration } from './configuration.js';
import { declarations } from './declarations.js';
import { imports } from './imports.js';
import { locals } from './locals.js';
import { declareMacroItems } from './macros/declared-items.js';
import { unwrapMacros } from './macros/mask.js';
import query from './queries.scm';
import { terms } from './terms.js';
import { types } from './types.js';
import { referToMacros, uses } from './uses.js';

export async function createExtractor(): Promise<Extractor> {
  const grammar = await loadGrammar('rust');
  const parser = new Parser().setLanguage(grammar);
  const parses = (code: string): boolean => {
    const tree = parser.parse(code);
    const isValid = tree?.rootNode.hasError === false;
    tree?.delete();
    return isValid;
  };
  return createQueryExtractor({
    grammar: 'rust',
    query,
    mask: (text) => unwrapMacros(text, parses),
    structure: { ...declarations, ...imports, ...locals },
    uses,
    terms: { ...types, ...terms },
    finish(_root, file) {
      referToMacros(file);
      declareMacroItems(file);
      preferDefaultConfiguration(file);
    },
  });
}
