import type { FileFacts } from '../../model/facts.js';
import { read } from './read.js';
import { MODULE_OR_COMMONJS } from './sketch.js';
import { offerScriptFunctions } from './walk/shared-objects.js';
import { finish, walkProgram } from './walk/program.js';
import { Walk } from './walk/walk.js';

export async function extract(text: string, dialect: string, name = 'default'): Promise<FileFacts> {
  if (dialect === 'vue' || dialect === 'svelte') {
    return (await import('./components/index.js')).extractComponent(text, dialect, name);
  }
  if (dialect === 'astro') return (await import('./components/astro.js')).extractAstro(text, name);
  if (dialect === 'mdx') return (await import('./components/mdx.js')).extractMdx(text);
  if (dialect === 'angular') return (await import('./angular/template.js')).extractTemplate(text, name);
  const grammar = dialect === 'ts' || dialect === 'tsx' || dialect === 'dts' ? dialect : 'jsx';
  const { program, comments, problem } = await read(text, grammar);
  const walk = new Walk({ text, comments, isJavaScript: grammar === 'jsx' });
  walk.isAmbient = grammar === 'dts';
  if (problem) walk.facts.file.problem = problem;
  walkProgram(walk, program.body);
  if (dialect === 'js' && !MODULE_OR_COMMONJS.test(text)) offerScriptFunctions(walk, program.body);
  if (text.includes('@angular/')) await (await import('./angular/index.js')).readAngularClasses(walk);
  return finish(walk);
}
