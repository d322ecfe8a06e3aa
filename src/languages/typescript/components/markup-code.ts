import { blank, blankRange } from '../syntax/blank.js';
import { Walk } from '../walk/walk.js';
import { Markup } from './markup.js';
import type { Block } from './scripts.js';

/** At the start of a statement, these would be read as a block or a declaration. */
const NEEDS_PARENTHESES = /^\s*(?:\{|(?:async\s+)?function\b|class\b)/;

/** Walks all of a component but its scripts and styles. Only the parser of its dialect is loaded. */
export async function walkMarkup(walk: Walk, dialect: 'vue' | 'svelte', blocks: readonly Block[]): Promise<Markup> {
  const markup = new Markup(walk);
  const bare = blocks.reduce((rest, { start, end }) => blankRange(rest, start, end), walk.text);
  if (dialect === 'vue') (await import('./vue.js')).walkVueMarkup(markup, bare);
  else (await import('./svelte.js')).walkSvelteMarkup(markup, bare);
  return markup;
}

/** The code in a component's markup as a script, with each piece a statement at its true offset. */
export async function markupAsScript(
  text: string,
  dialect: 'vue' | 'svelte',
  blocks: readonly Block[],
): Promise<{ script: string; problem?: string }> {
  const walk = new Walk({ text, comments: [], isJavaScript: false });
  const { code } = await walkMarkup(walk, dialect, blocks);
  let script = '';
  for (const piece of code.toSorted((a, b) => a.start - b.start)) {
    const isWrapped = piece.isExpression && NEEDS_PARENTHESES.test(piece.text);
    const start = piece.start - Number(isWrapped);
    if (start < script.length) continue;
    script += blank(text.slice(script.length, start)) + (isWrapped ? `(${piece.text})` : piece.text);
    // A semicolon after a line comment would be part of it.
    script += /\/\/.*$/.test(piece.text) ? '\n;' : ';';
  }
  return { script, problem: walk.facts.file.problem };
}
