import { scriptsOf } from '../../languages/typescript/components/scripts.js';
import { isComponent, type Grammar } from '../grammars.js';

/** What is parsed of a file, and how. Of a component that is its scripts, at their true offsets. */
export function codeOf(path: string, text: string, grammar: Grammar): { code: string; grammar: Grammar } {
  if (!isComponent(path)) return { code: text, grammar };
  const scripts = scriptsOf(text);
  return { code: scripts.text, grammar: scripts.dialect.endsWith('x') ? 'tsx' : grammar };
}
