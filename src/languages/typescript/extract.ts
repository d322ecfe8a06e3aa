import type { FileFacts } from '../../model/facts.js';
import { parse } from './syntax/parse.js';
import type { Grammar } from './syntax/parse.js';
import { finish, walkProgram } from './walk/program.js';
import { Walk } from './walk/walk.js';

export function extract(text: string, dialect: string): FileFacts | Promise<FileFacts> {
  const grammar: Grammar = dialect === 'ts' || dialect === 'tsx' || dialect === 'dts' ? dialect : 'jsx';
  const { program, comments, errors } = parse(text, grammar);
  const walk = new Walk({ text, comments, isJavaScript: grammar === 'jsx' });
  walk.isAmbient = grammar === 'dts';
  if (errors.length > 0)
    walk.facts.file.problem = `syntax error at line ${walk.lines.lineAt(errors[0]!.labels[0]?.start ?? 0)}`;
  walkProgram(walk, program.body);
  return finish(walk, comments);
}
