import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { classes } from './classes.js';
import { functions } from './functions.js';
import { finishImports, imports } from './imports.js';
import { narrowing } from './narrowing.js';
import query from './queries.scm';
import { terms } from './terms.js';
import { uses } from './uses.js';
import { variables } from './variables.js';

export async function createExtractor(): Promise<Extractor> {
  const structure = { ...imports, ...classes, ...functions, ...variables, ...narrowing };
  const extract = await createQueryExtractor({
    grammar: 'python',
    query,
    structure,
    uses,
    terms,
    finish: finishImports,
  });
  return async (text, dialect) =>
    dialect === 'notebook' ? (await import('./notebook.js')).extractNotebook(text, extract) : extract(text, dialect);
}
