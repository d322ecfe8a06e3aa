import { endingOfScript, hasNoEnding } from '../files/shebang.js';
import { astroPage, mdxPage } from '../languages/typescript/components/pages.js';
import { scriptsOf } from '../languages/typescript/components/scripts.js';
import type { SettleSource } from './source.js';

/**
 * A file as the checker gets it, with every offset kept. A made-up name has `.trigpoint` in it, because
 * `Card.svelte.ts` could be a real file.
 */
export function checkedForm(source: SettleSource, path: string, written: string): { name: string; text: string } {
  if (/\.(vue|svelte)$/.test(path)) {
    const { text, dialect } = scriptsOf(written);
    return { name: `${path}.trigpoint.${dialect}`, text: withoutDirectives(text, false) };
  }
  if (/\.(astro|mdx)$/.test(path)) {
    const [page, ending] = path.endsWith('.mdx') ? [mdxPage, 'tsx'] : [astroPage, 'ts'];
    return {
      name: `${path}.trigpoint.${ending}`,
      text: withoutDirectives(`${page(written).script}\nexport {};`, false),
    };
  }
  // The checker knows nothing of Angular's templates.
  if (path.endsWith('.html')) return { name: `${path}.trigpoint.ts`, text: '' };
  if (hasNoEnding(path)) {
    return {
      name: `${path}.trigpoint${endingOfScript(Buffer.from(written))}`,
      text: withoutDirectives(written, false),
    };
  }
  const isGlobal = source.isGlobal(path);
  // Only in a declaration file does the checker take top-level names for globals.
  const isGlobalScript = isGlobal && !/\.d\.[cm]?ts$/.test(path) && source.outlineOf(path)?.space !== undefined;
  return { name: isGlobalScript ? `${path}.trigpoint.d.ts` : path, text: withoutDirectives(written, isGlobal) };
}

/**
 * Makes plain comments of `/// <reference>` lines. A path could lead anywhere on disk, and the globals that the other
 * kinds bring would come and go with the file, unless it is part of every program.
 */
function withoutDirectives(text: string, isInEveryProgram: boolean): string {
  return text.replace(/\/\/\/\s*<reference\s.*/g, (line) =>
    isInEveryProgram && !/\spath\s*=/.test(line) ? line : `// ${line.slice(3)}`,
  );
}
