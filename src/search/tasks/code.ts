import { dialectOf, languageOf } from '../../languages/index.js';
import type { EmbeddedCode } from '../../model/language.js';
import { grammarOfDialect, type Grammar } from '../grammars.js';

/** What is parsed of a file, and how: its whole text, or the code within it. */
export interface Code extends Omit<EmbeddedCode, 'dialect'> {
  grammar: Grammar;
}

export async function codeOf(path: string, text: string, grammar: Grammar): Promise<Code> {
  const dialect = dialectOf(path) ?? '';
  const embedded = await languageOf(path)?.embeddings?.[dialect]?.(text, dialect);
  return embedded ? { ...embedded, grammar: grammarOfDialect(embedded.dialect)! } : { grammar, parts: [text] };
}
