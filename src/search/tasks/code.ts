import { scriptsOf } from '../../languages/typescript/components/scripts.js';
import { isComponent, type Grammar } from '../grammars.js';

/** What is parsed of a file, and how. Every offset in it is that of the file. */
export interface Code {
  grammar: Grammar;
  /** The whole text, or the scripts and the markup's expressions of a component. */
  parts: string[];
  /** Why some of the markup is missing. */
  problem?: string;
}

export async function codeOf(path: string, text: string, grammar: Grammar): Promise<Code> {
  if (!isComponent(path)) return { grammar, parts: [text] };
  const scripts = scriptsOf(text);
  const { markupAsScript } = await import('../../languages/typescript/components/markup-code.js');
  const { script, problem } = await markupAsScript(text, /\.vue$/i.test(path) ? 'vue' : 'svelte', scripts.blocks);
  // A render function in plain JavaScript may use JSX without saying so.
  const hasJsx = scripts.dialect === 'js' ? /<\/\w|\/>/.test(scripts.text) : scripts.dialect.endsWith('x');
  return { grammar: hasJsx ? 'tsx' : grammar, parts: [scripts.text, script], problem };
}
