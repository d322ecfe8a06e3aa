const SCRIPT_BLOCK = /<!--[^]*?-->|(<script(?=[\s>])(?:"[^"]*"|'[^']*'|[^>"'])*>)([^]*?)<\/script\s*>/gi;

/**
 * A file as the checker gets it. Of a Vue or Svelte component that is the script blocks, with all else blanked so that
 * offsets stay, under a name that has a script's ending.
 */
export function checkedForm(path: string, text: string): { name: string; text: string } {
  if (!/\.(vue|svelte)$/.test(path)) return { name: path, text };
  let script = '';
  let language = 'js';
  for (const { 1: tag, 2: body, index } of text.matchAll(SCRIPT_BLOCK)) {
    if (tag === undefined || body === undefined || /\stype=["']?[^"'\s>]*json/.test(tag)) continue;
    language = /\slang=["']?([jt]sx|ts)\b/.exec(tag)?.[1] ?? language;
    script += text.slice(script.length, index + tag.length).replace(/[^\n]/g, ' ') + body;
  }
  // `Card.svelte.ts` could be a real file.
  return { name: `${path}.trigpoint.${language}`, text: script };
}
