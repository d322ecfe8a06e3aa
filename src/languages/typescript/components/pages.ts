// Splits an Astro or MDX file into its script and its markup. Both keep the offsets of the file.
import { blank, blankSpans } from '../../shared/blank.js';
import type { Span } from '../../shared/blank.js';
import { scriptsOf } from './scripts.js';

export interface Page {
  script: string;
  markup: string;
  /** The `<script>` elements of the markup. */
  browserScripts: Span[];
}

const FRONT_MATTER = /^(\s*---[ \t]*\n)([^]*?)^---/my;
const FENCED = /^[ \t>]*(`{3,}|~{3,})[^`\n]*\n[^]*?(?:^[ \t>]*\1|(?![^]))/gm;
const INLINE_CODE = /(?<!`)(`+)[^`\n](?:.*?[^`\n])?\1(?!`)/g;
/** It ends at an empty line, unless what follows is indented or closes a bracket. */
const ESM_BLOCK =
  /^(?:import\s*(?:["'{*]|[\w$]+(?:,|\s+from\b))|export\s+(?:[{*]|(?:const|let|var|default|function|async|class)\b)).*(?:\n.+|\n+[ \t})\]].*)*/gm;

function frontMatterOf(text: string): Span {
  const [, fence = '', content = ''] = new RegExp(FRONT_MATTER).exec(text) ?? [];
  return { start: fence.length, end: fence.length + content.length };
}

export function astroPage(text: string): Page {
  const { start, end } = frontMatterOf(text);
  const body = blank(text.slice(0, end)) + text.slice(end);
  const { blocks } = scriptsOf(body);
  return {
    script: blank(text.slice(0, start)) + text.slice(start, end),
    markup: blankSpans(body, blocks).replace(/<!--[^]*?(?:-->|$)/g, blank),
    browserScripts: blocks.filter(({ isScript }) => isScript),
  };
}

export function mdxPage(text: string): Page {
  const { end } = frontMatterOf(text);
  const body = blank(text.slice(0, end)) + text.slice(end).replace(FENCED, blank);
  let script = '';
  for (const { 0: block, index } of body.matchAll(ESM_BLOCK)) script += blank(body.slice(script.length, index)) + block;
  // A template literal follows a brace or a bracket, and inline code does not.
  const withoutCode = (code: string, _fence: string, at: number): string =>
    /[{(]/.test(body[at - 1] ?? '') && code.includes('${') ? code : blank(code);
  return { script, markup: body.replace(ESM_BLOCK, blank).replace(INLINE_CODE, withoutCode), browserScripts: [] };
}
