import type { FileFacts } from '../../model/facts.js';
import { read } from './read.js';
import { finish, walkProgram } from './walk/program.js';
import { Walk } from './walk/walk.js';

export async function extract(text: string, dialect: string, name = 'default'): Promise<FileFacts> {
  if (dialect === 'vue' || dialect === 'svelte') {
    return (await import('./components/index.js')).extractComponent(text, dialect, name);
  }
  const grammar = dialect === 'ts' || dialect === 'tsx' || dialect === 'dts' ? dialect : 'jsx';
  const { program, comments, problem } = await read(text, grammar);
  const walk = new Walk({ text, comments, isJavaScript: grammar === 'jsx' });
  walk.isAmbient = grammar === 'dts';
  if (problem) walk.facts.file.problem = problem;
  walkProgram(walk, program.body);
  return finish(walk);
}
