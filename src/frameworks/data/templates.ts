// The files below a `templates` folder, as Django and Jinja find them, with the views and templates that name them.
import { groupBy } from '../../model/groups.js';
import { Lines } from '../../model/lines.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { escapeRegExp } from '../../model/words.js';
import type { ResolvedFile } from '../../resolve/index.js';
import type { Framework, RepositoryState } from '../framework.js';
import { nearest } from '../shared/packages.js';
import { moduleScope } from '../values/scope.js';
import { readCalls } from '../values/sites.js';
import { flattened, libraryNameOf } from '../values/value.js';
import type { Value } from '../values/value.js';
import { declaredValue } from '../values/variables.js';
import { positionAfter } from './places.js';

const ENDING = /\.(?:html?|txt|xml|jinja2?|j2)$/;
const BELOW_FOLDER = /(?:^|\/)(?:templates|jinja2)\/(.+)$/;
const RENDERS =
  /^(?:render(?:_to_string|_to_response|_template)?|(?:get|select)_template|\w*TemplateResponse|inclusion_tag|as_view)$/;
const LIBRARY = /^(?:django|flask|jinja2|fastapi|starlette)\./;
const TAG = /\{#.*?#\}|\{%-?\s*(?:extends|include|import|from)\s+["']([^"'\n]+)["']/dg;

type Naming = Pick<Edge, 'from' | 'name' | 'line' | 'col'>;

export const templates: Framework<Naming[]> = {
  observer: {
    name: 'templates',
    family: 'python',
    onlyLinks: true,
    leads: () => undefined,
    observe(file) {
      const found = [...renderedIn(file), ...namedByClassesIn(file)];
      return found.length > 0 ? found : undefined;
    },
  },
  assemble(findings, repository) {
    const { graph, files } = repository;
    const paths = files.filter((path) => ENDING.test(path) && BELOW_FOLDER.test(path));
    const sources = new Set(paths.length > 0 ? graph.sourcePaths() : []);
    if (![...sources].some(isPython)) return {};
    // Without the source files, only the names of the templates are asked for.
    const read = files.some(isPython) ? repository.read : () => '';
    const texts = new Map(paths.filter((path) => !sources.has(path)).map((path) => [path, read(path) ?? '']));
    const symbols = [...texts].map(([path, text]) => symbolOf(path, text));
    const byName = groupBy(symbols, ({ name }) => name);
    const namings = [
      ...[...findings].flatMap(([file, found]) => found.map((naming) => atItsString(naming, file, repository))),
      ...[...texts].flatMap(([file, text]) => tagsIn(file, text)),
    ];
    const edges = namings.flatMap((naming) => {
      // A template may extend the one that it overrides.
      const others = (byName.get(naming.name) ?? []).filter(({ file }) => file !== naming.file);
      return nearest(others, naming.file, graph).map(({ id }): Edge => ({
        ...naming,
        kind: 'reference',
        to: id,
        confidence: 'inferred',
        flags: 0,
      }));
    });
    return { symbols, edges };
  },
};

function isPython(path: string): boolean {
  return path.endsWith('.py');
}

function renderedIn(file: ResolvedFile): Naming[] {
  return readCalls(
    file,
    ({ name }) => RENDERS.test(name),
    ({ call, statement: { from, line, col } }) => {
      const named = [...call.keywords].flatMap(([keyword, value]) => (/template|^name$/.test(keyword) ? [value] : []));
      const given = LIBRARY.test(libraryNameOf(call.callee)) ? [...call.args, ...named] : named;
      return namesAmong(given).map((name) => ({ from: file.symbolAt(from), name, line, col }));
    },
  );
}

/** `template_name` of a view, and its like in forms and the admin. */
function namedByClassesIn(file: ResolvedFile): Naming[] {
  return file.facts.declarations.flatMap(({ kind, name: field, parent, line }, id) => {
    if (kind !== 'field' || !/(?:^|_)template(?:_|$)/.test(field)) return [];
    const names = namesAmong([declaredValue(id, moduleScope(file))]);
    return names.map((name) => ({ from: file.symbolAt(parent), name, line, col: 1 }));
  });
}

function namesAmong(values: readonly Value[]): string[] {
  const all = flattened(values).flatMap((value) => value.choices ?? [value]);
  return all.flatMap((value) => (value.is === 'text' && ENDING.test(value.text) ? [value.text] : []));
}

function atItsString(naming: Naming, file: string, { graph }: RepositoryState): Naming & { file: string } {
  const quoted = new RegExp(`(?<=['"])${escapeRegExp(naming.name)}['"]`, 'g');
  const position = positionAfter(naming, quoted, file, graph);
  const end = graph.symbol(naming.from)?.endLine ?? naming.line;
  return { ...naming, file, ...(position && position.line <= end ? position : {}) };
}

function tagsIn(file: string, text: string): (Naming & { file: string })[] {
  const lines = new Lines(text);
  return [...text.matchAll(TAG)].flatMap(({ 1: name, indices }) => {
    if (name === undefined) return [];
    const [offset] = indices![1]!;
    const line = lines.lineAt(offset);
    return [{ from: file, name, file, line, col: lines.columnAt(offset, line) }];
  });
}

function symbolOf(file: string, text: string): CodeSymbol {
  const name = BELOW_FOLDER.exec(file)![1]!;
  const endLine = text.trimEnd().split('\n').length;
  return { id: file, name, qualifiedName: name, kind: 'template', file, line: 1, startLine: 1, endLine, flags: 0 };
}
