import type { Grammar } from '../grammars.js';

/** What is parsed of a file, and how. Of a component that is its scripts, at their true offsets. */
export async function codeOf(
  path: string,
  text: string,
  grammar: Grammar,
): Promise<{ code: string; grammar: Grammar }> {
  const dialect = /\.(vue|svelte)$/i.exec(path)?.[1]?.toLowerCase();
  if (dialect === undefined) return { code: text, grammar };
  const hasJsx = /<script[^>]*\blang=["']?[jt]sx/.test(text);
  return {
    code: text.replace(/(?:^|<\/script>)[^]*?(?:<script(?:"[^"]*"|[^>])*>|$)/g, (markup) =>
      markup.replace(/[^\n]/g, ' '),
    ),
    grammar: hasJsx ? 'tsx' : grammar,
  };
}
