import type { FileFacts } from '../../../model/facts.js';
import { read } from '../read.js';
import { parseFragment } from '../syntax/fragments.js';
import { hoist } from '../walk/hoist.js';
import { finish, walkProgram } from '../walk/program.js';
import { statement } from '../walk/statements.js';
import { Walk } from '../walk/walk.js';
import { adoptSetupCode, declareComponent } from './component.js';
import { walkJsxMarkup } from './jsx-markup.js';
import { Markup } from './markup.js';
import { astroPage } from './pages.js';

/** `name` is the file's name without its ending. */
export async function extractAstro(text: string, name: string): Promise<FileFacts> {
  const page = astroPage(text);
  const { program, comments, problem } = await read(page.script, 'ts');
  const walk = new Walk({ text, comments, isJavaScript: false });
  if (problem) walk.facts.file.problem = problem;
  const id = declareComponent(walk, name);
  walkProgram(walk, program.body);
  walk.facts.file.space = undefined;
  walk.offer('default', walk.facts.declared(id), 0);
  walk.owner = id;

  const markup = new Markup(walk);
  walkJsxMarkup(markup, page.markup);
  // Each script is a module of its own, for the browser.
  for (const { start, end } of page.browserScripts) {
    const body = parseFragment('', text.slice(start, end), '', start);
    if (!body) markup.complain(start);
    markup.scope(false, () => {
      hoist(walk, body ?? [], false);
      for (const node of body ?? []) statement(walk, node);
    });
  }
  adoptSetupCode(walk, id);
  return finish(walk, true);
}
