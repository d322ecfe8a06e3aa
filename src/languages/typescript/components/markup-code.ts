import type { EmbeddedCode } from '../../../model/language.js';
import { blank, blankSpans } from '../../shared/blank.js';
import { Walk } from '../walk/walk.js';
import { walkJsxMarkup } from './jsx-markup.js';
import { Markup } from './markup.js';
import type { Code } from './markup.js';
import { astroPage, mdxPage } from './pages.js';
import { scriptsOf } from './scripts.js';
import type { Block } from './scripts.js';

/** At the start of a statement, these would be read as a block or a declaration. */
const NEEDS_PARENTHESES = /^\s*(?:\{|(?:async\s+)?function\b|class\b)/;

/** Walks all of a component but its scripts and styles. Only the parser of its dialect is loaded. */
export async function walkMarkup(walk: Walk, dialect: 'vue' | 'svelte', blocks: readonly Block[]): Promise<Markup> {
  const markup = new Markup(walk);
  const bare = blankSpans(walk.text, blocks);
  if (dialect === 'vue') (await import('./vue.js')).walkVueMarkup(markup, bare);
  else (await import('./svelte.js')).walkSvelteMarkup(markup, bare);
  return markup;
}

/** The scripts of a component or page, and the code in its markup. */
export async function embeddedCode(text: string, dialect: string): Promise<EmbeddedCode> {
  const walk = new Walk({ text, comments: [], isJavaScript: false });
  if (dialect === 'vue' || dialect === 'svelte') {
    const scripts = scriptsOf(text);
    const { code } = await walkMarkup(walk, dialect, scripts.blocks);
    // A render function in plain JavaScript may use JSX without saying so.
    const hasJsx = scripts.dialect === 'js' ? /<\/\w|\/>/.test(scripts.text) : scripts.dialect.endsWith('x');
    const parts = [scripts.text, asScript(text, code)];
    return { dialect: hasJsx ? 'tsx' : 'ts', parts, problem: walk.facts.file.problem };
  }
  const page = dialect === 'astro' ? astroPage(text) : mdxPage(text);
  const markup = new Markup(walk);
  walkJsxMarkup(markup, page.markup);
  const inBrowser = page.browserScripts.map(({ start, end }) => blank(text.slice(0, start)) + text.slice(start, end));
  return { dialect: 'tsx', parts: [page.script, asScript(text, markup.code), ...inBrowser] };
}

/** Each piece becomes a statement at its true offset. */
function asScript(text: string, code: readonly Code[]): string {
  let script = '';
  for (const piece of code.toSorted((a, b) => a.start - b.start)) {
    const isWrapped = piece.isExpression && NEEDS_PARENTHESES.test(piece.text);
    const start = piece.start - Number(isWrapped);
    if (start < script.length) continue;
    script += blank(text.slice(script.length, start)) + (isWrapped ? `(${piece.text})` : piece.text);
    // A semicolon after a line comment would be part of it.
    script += /\/\/.*$/.test(piece.text) ? '\n;' : ';';
  }
  return script;
}
