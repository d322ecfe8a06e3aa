import type { FileFacts } from '../../../model/facts.js';
import { read } from '../read.js';
import { finish, walkProgram } from '../walk/program.js';
import { Walk } from '../walk/walk.js';
import { walkJsxMarkup } from './jsx-markup.js';
import { Markup } from './markup.js';
import { mdxPage } from './pages.js';

/** A page is no symbol: it is mostly named after the component that it describes, and would be taken for that. */
export async function extractMdx(text: string): Promise<FileFacts> {
  const { script, markup } = mdxPage(text);
  const { program, comments, problem } = await read(script, 'tsx');
  const walk = new Walk({ text, comments, isJavaScript: false });
  if (problem) walk.facts.file.problem = problem;
  walk.marks.mark('comment', 0, text.length);
  for (const { start, end } of program.body) walk.marks.mark('unresolved', start, end);
  walkProgram(walk, program.body);
  walk.facts.file.space = undefined;
  walkJsxMarkup(new Markup(walk), markup);
  return finish(walk, true);
}
