import cpp from 'highlight.js/lib/languages/cpp';
import csharp from 'highlight.js/lib/languages/csharp';
import go from 'highlight.js/lib/languages/go';
import java from 'highlight.js/lib/languages/java';
import kotlin from 'highlight.js/lib/languages/kotlin';
import php from 'highlight.js/lib/languages/php';
import plaintext from 'highlight.js/lib/languages/plaintext';
import python from 'highlight.js/lib/languages/python';
import ruby from 'highlight.js/lib/languages/ruby';
import rust from 'highlight.js/lib/languages/rust';
import sql from 'highlight.js/lib/languages/sql';
import typescript from 'highlight.js/lib/languages/typescript';
import { createLowlight } from 'lowlight';

const highlighter = createLowlight({
  cpp,
  c: cpp,
  csharp,
  go,
  java,
  kotlin,
  php,
  plaintext,
  python,
  ruby,
  rust,
  sql,
  typescript,
});
highlighter.registerAlias({ typescript: ['javascript', 'vue', 'svelte', 'astro'] });

type Tree = ReturnType<typeof highlighter.highlight>['children'];

/** A piece of one line. */
export interface Token {
  text: string;
  style?: string;
}

function tokensOf(tree: Tree, style?: string): Token[] {
  return tree.flatMap((node) => {
    if (node.type === 'text') return [{ text: node.value, style }];
    return node.type === 'element' ? tokensOf(node.children, [node.properties.className].flat()[0] as string) : [];
  });
}

export function highlightLines(language: string, lines: readonly string[]): Token[][] {
  const grammar = highlighter.registered(language) ? language : 'plaintext';
  const highlighted: Token[][] = [[]];
  for (const { text, style } of tokensOf(highlighter.highlight(grammar, lines.join('\n')).children)) {
    text.split('\n').forEach((piece, index) => {
      if (index > 0) highlighted.push([]);
      highlighted.at(-1)!.push({ text: piece, style });
    });
  }
  return highlighted;
}

/** The tokens between two offsets of their line. */
export function sliceTokens(tokens: readonly Token[], start: number, end: number): Token[] {
  let offset = 0;
  return tokens.flatMap(({ text, style }) => {
    const piece = text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += text.length;
    return piece === '' ? [] : [{ text: piece, style }];
  });
}
