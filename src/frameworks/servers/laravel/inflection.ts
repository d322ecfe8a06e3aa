// Laravel names tables and the parameters of resources as Rails does, but for these words.
import { pluralize, singularize } from 'inflected';

const UNCOUNTABLE = /(?<![a-z])(?:audio|data|equipment|feedback|information|media|metadata|staff)$/;

export function singular(word: string): string {
  if (UNCOUNTABLE.test(word) || word.endsWith('us')) return word;
  return /(cookie|cache)s$/.test(word) ? word.slice(0, -1) : singularize(word);
}

export function plural(word: string): string {
  return UNCOUNTABLE.test(word) ? word : word.endsWith('us') ? `${word}es` : pluralize(word);
}
