import type { Sketch } from '../../model/language.js';
import { withExpansions } from './expansions.js';
import { scan } from './scan.js';

/** Only pasting makes a name that the text does not hold. */
export function sketch(text: string): Sketch {
  const expanded = /\w\s*##\s*\w/.test(text) ? withExpansions(text, scan(text), () => true) : undefined;
  if (!expanded) return {};
  const written = new Set(text.match(/\w+/g));
  return { implied: [...new Set(expanded.text.match(/\w+/g))].filter((word) => !written.has(word)) };
}
