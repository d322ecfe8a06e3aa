import { blank } from '../../shared/blank.js';

/** A script tag inside one of these is content: a comment, an attribute, a string, the page's head, documentation. */
const QUOTING =
  /<!--[^]*?-->|="[^"\n]*"|\{[^{}`<\n]*`(?:[^`\\]|\\[^])*`|<svelte:head>[^]*?<\/svelte:head>|<docs[\s>][^]*?<\/docs>/;
const ELEMENT = /(?<!["'`])(<(script|style)(?=[\s>])(?:"[^"]*"|'[^']*'|[^>"'])*>)(?<!\/>)([^]*?)(?:<\/\2\s*>|$)/;
const BLOCK = new RegExp(`${QUOTING.source}|${ELEMENT.source}`, 'g');

/** The content of a `<script>` or `<style>` element. */
export interface Block {
  /** The opening tag, as written. */
  tag: string;
  start: number;
  end: number;
  isScript: boolean;
}

export interface Scripts {
  /** The component's text with everything but its scripts blanked: offsets and lines are those of the file. */
  text: string;
  dialect: 'js' | 'jsx' | 'ts' | 'tsx';
  blocks: Block[];
}

/** Finds the scripts of a Vue or Svelte component, however broken its markup is. */
export function scriptsOf(component: string): Scripts {
  const scripts: Scripts = { text: '', dialect: 'js', blocks: [] };
  for (const { 1: tag, 2: name, 3: content, index } of component.matchAll(BLOCK)) {
    if (tag === undefined || content === undefined) continue;
    const start = index + tag.length;
    const isScript = name === 'script' && holdsCode(tag);
    scripts.blocks.push({ tag, start, end: start + content.length, isScript });
    if (!isScript) continue;
    const lang = /\slang=["']?(jsx|tsx|ts|typescript)\b/.exec(tag)?.[1]?.replace('typescript', 'ts');
    if (lang && scripts.dialect !== 'tsx') scripts.dialect = lang as Scripts['dialect'];
    scripts.text += blank(component.slice(scripts.text.length, start)) + content;
  }
  return scripts;
}

function holdsCode(tag: string): boolean {
  const type = /\stype=["']?([^"'\s>]+)/.exec(tag)?.[1];
  return (type === undefined || /^module$|(?:java|type)script$|babel$/.test(type)) && !/\slang=["']?coffee/.test(tag);
}
