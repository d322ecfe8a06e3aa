// A Razor file is read as the class that it is compiled to: its directives, its `@code`, and a method that renders.
import { Flag } from '../../../model/facts.js';
import type { FileFacts } from '../../../model/facts.js';
import type { Extractor } from '../../../model/language.js';
import { NONE } from '../../../model/terms.js';
import { Excerpt } from '../../shared/excerpt.js';
import { TextMarks } from '../../shared/text-marks.js';
import { componentNamed, OWN_NAMESPACE } from './files.js';
import { Scanner } from './scanner.js';

const RENDER = '__Render';
const DIRECTIVE =
  /(using|namespace|model|inject|inherits|implements|typeparam|attribute|layout|page|rendermode|section|preservewhitespace|\w+TagHelper|tagHelperPrefix)\b(?![.(])[ \t]*/y;

class RazorClass extends Scanner {
  private readonly usings = new Excerpt(this.text);
  private readonly attributes = new Excerpt(this.text);
  private readonly typeParameters = new Excerpt(this.text);
  private readonly bases: Excerpt[] = [];
  private readonly members = new Excerpt(this.text);
  private readonly body = new Excerpt(this.text);
  private hasModel = false;

  source(name: string): Excerpt {
    this.markup(this.body);
    const source = new Excerpt(this.text)
      .append(this.usings)
      .append(this.attributes)
      .add(`public partial class ${name}`);
    if (this.typeParameters.text !== '') source.add('<').append(this.typeParameters).add('>');
    this.bases.forEach((base, index) => source.add(index === 0 ? ' : ' : ', ').append(base));
    source.add('\n{\n').append(this.members);
    // What has no type here must not be taken for a name of a library.
    const untyped = this.hasModel || this.hasComponents ? 'dynamic context' : 'dynamic context, dynamic Model';
    return source.add(`async void ${RENDER}(${untyped}) {\n`).append(this.body).add('}\n}\n');
  }

  protected directive(): boolean {
    if (this.take(/(?:code|functions)\s*\{/y)) {
      this.code(this.members);
      this.members.add('\n');
      return true;
    }
    const isAtLineStart = /(?:^|\n)[ \t]*@$/.test(this.text.slice(Math.max(0, this.at - 40), this.at));
    const keyword = isAtLineStart ? this.match(DIRECTIVE)?.[1] : undefined;
    if (keyword === undefined) return false;
    // The content of a section is markup like any other.
    if (keyword === 'section') return true;
    const start = this.at;
    const written = this.take(/(?:(?!@\*)[^;\n])*/y)!.trimEnd();
    if (written !== '') this.declare(keyword, start, start + written.length);
    return true;
  }

  private declare(keyword: string, start: number, end: number): void {
    const { usings, members, typeParameters } = this;
    if (keyword === 'using' || keyword === 'namespace') usings.add('using ').copy(start, end).add(';\n');
    else if (keyword === 'attribute') this.attributes.copy(start, end).add('\n');
    else if (keyword === 'inject') members.copy(start, end).add(' { get; }\n');
    else if (keyword === 'model') members.copy(start, end).add(' Model { get; }\n');
    else if (keyword === 'layout') this.body.add('__Write(typeof(').copy(start, end).add('));\n');
    else if (keyword === 'implements') this.bases.push(new Excerpt(this.text).copy(start, end));
    else if (keyword === 'inherits') this.bases.unshift(new Excerpt(this.text).copy(start, end));
    else if (keyword === 'typeparam') {
      const length = /^\w*/.exec(this.text.slice(start, end))![0].length;
      typeParameters.add(typeParameters.text === '' ? '' : ', ').copy(start, start + length);
    }
    this.hasModel ||= keyword === 'model';
  }
}

export async function extractRazor(
  text: string,
  dialect: string,
  name: string,
  extract: Extractor,
): Promise<FileFacts> {
  const isComponent = dialect === 'razor' && name !== '_Imports';
  const marks = new TextMarks(text);
  const source = new RazorClass(text, marks, isComponent).source(name);
  const facts = source.relocated(await extract(source.text, 'csharp'), marks);
  facts.space = undefined;
  facts.imports.push({ specifier: OWN_NAMESPACE, line: 1, col: 1, form: 'implied' });
  const id = facts.declarations.findIndex(({ parent }) => parent === NONE);
  const own = facts.declarations[id];
  if (!own) return facts;
  Object.assign(own, { offset: 0, line: 1, col: 1, startLine: 1, endLine: text.trimEnd().split('\n').length });
  // No code names a view, and most are called `Index`.
  if (!isComponent) own.flags |= Flag.Hidden;
  for (const member of facts.declarations) {
    const isAdded = member.name === RENDER || (member.name === 'Model' && !text.startsWith('Model', member.offset));
    if (isAdded && member.parent === id) member.flags |= Flag.Hidden;
  }
  const target = facts.terms.push(['declared', [id]]) - 1;
  if (isComponent) facts.aliases.push({ name: componentNamed(name), target, scope: NONE, reach: 'inside', line: 1 });
  return facts;
}
