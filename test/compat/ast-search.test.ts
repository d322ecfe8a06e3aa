import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { repository as scratchRepository } from '../support/repository.js';
import { serveShop } from './shop.js';

const { repository, server, json, parameters } = await serveShop(
  'ast-search',
  {
    'lib/hooks.js': 'before();\nuseEffect(() => {\n  go();\n});\n',
    'lib/gen/made.js': 'useMade();',
    'lib/hooks.test.js': 'useTest();',
    'lib/legacy/old.js': 'useOld();',
    'lib/broken.js': 'function ( {',
    'saved/windows.js': '\ufeffa();\r\nb();\r\ntarget();\r\n',
    'big/list.js': `export default [${'1,\n'.repeat(2000)}];`,
    'py/tool.py': 'é = 1\nprint(é)\n',
    'plugin.js': `require('node:fs').writeFileSync(__dirname + '/loaded', '');`,
  },
  () => ({ env: { AST_SEARCH_EXCLUDE: 'legacy/**' } }),
);
const HOOKS = 'call[callee.name=/^use/]';
const search = (queries: string[], args = {}) => json('search', { queries, ...args });

test('the tools keep their names and parameters', async () => {
  expect(await parameters()).toEqual({
    search: 'queries* dir lang exclude profile limit context showAst outputMode compact plugins',
    validate_query: 'query* lang plugins',
    show_ast: 'code file lines lang plugins',
  });
});

describe('search', () => {
  test('gives matches in full', async () => {
    const file = repository.path('lib/hooks.js');
    expect(await search([HOOKS], { dir: file, context: 1, showAst: true })).toEqual({
      matches: [
        {
          file,
          line: 2,
          col: 0,
          start: 10,
          end: 38,
          offsetEncoding: 'utf16',
          source: 'useEffect(() => {',
          source_full: 'useEffect(() => {\n  go();\n})',
          astSubtree: expect.stringMatching(/^CallExpression\n {2}callee: Identifier \[name="useEffect"\]/),
          captures: { 'callee.name': 'useEffect' },
          contextBefore: ['before();'],
          contextAfter: ['  go();'],
        },
      ],
      _meta: { matchCount: 1, filesSearched: 1, wallMs: expect.any(Number), queries: [HOOKS], truncated: false },
    });
  });

  test('orders by file, query and position, and is compact on request', async () => {
    const { matches } = await search(['arrow', 'call'], { dir: 'lib/hooks.js', compact: true, context: 1 });
    expect(matches.map((match: any) => `${match.query} ${match.line}`)).toEqual([
      'arrow 2',
      'call 1',
      'call 2',
      'call 3',
    ]);
    expect(Object.keys(matches[0])).toEqual([
      'file',
      'line',
      'col',
      'start',
      'end',
      'offsetEncoding',
      'source',
      'query',
    ]);
  });

  test('lists files and counts, without what is excluded, and names what it could not parse', async () => {
    const files = async (args: object) => (await search([HOOKS], { dir: '.', outputMode: 'files', ...args })).files;
    expect(await files({})).toEqual(['lib/gen/made.js', 'lib/hooks.js', 'lib/hooks.test.js'].map(path.normalize));
    expect(await files({ profile: 'production', exclude: ['lib/gen/**'] })).toEqual([path.normalize('lib/hooks.js')]);
    const counted = await search(['call'], { dir: repository.path('lib'), outputMode: 'count' });
    expect(counted.files[0]).toEqual({ file: repository.path('lib/hooks.js'), count: 3 });
    expect(counted._meta).toMatchObject({ matchCount: 5, notes: [expect.stringContaining('lib/broken.js')] });
  });

  test('is truncated only when more exists', async () => {
    expect((await search([HOOKS], { limit: 2 }))._meta).toMatchObject({ matchCount: 2, truncated: true });
    expect((await search([HOOKS], { limit: 3 }))._meta).toMatchObject({ matchCount: 3, truncated: false });
  });

  test('gives offsets in the file as saved', async () => {
    const [{ file, start, end }] = (await search(['call[callee.name="target"]'])).matches;
    expect(fs.readFileSync(file, 'utf8').slice(start, end)).toBe('target()');
  });

  test('searches Python once its plugin is named, and loads no code', async () => {
    expect((await search(['call'], { dir: 'py' })).matches).toEqual([]);
    await search(['call'], { plugins: ['ast-search-python', repository.path('plugin.js')] });
    expect((await search(['(call function: (_) @name) @_'])).matches).toMatchObject([
      { line: 2, start: 7, end: 12, offsetEncoding: 'bytes', captures: { name: 'print' } },
    ]);
    expect(fs.existsSync(repository.path('loaded'))).toBe(false);
    const { matches, _meta } = await search(['(cal) @_', '(call) @_']);
    expect(matches).toMatchObject([{ line: 2 }]);
    expect(_meta.notes.join()).toContain('no node type cal');
  });

  test('goes to another project', async () => {
    const other = scratchRepository({ 'a.ts': 'useOther();' });
    expect((await search([HOOKS], { dir: other.root })).matches).toMatchObject([{ file: other.path('a.ts') }]);
    expect(await server.text('show_ast', { file: other.path('a.ts') })).toContain('useOther');
  });

  test('an unknown node type matches nothing, is named, and costs no other query', async () => {
    const queries = ['Whatsoever', 'CallExpresion, call[callee.name="before"]:not(Nope)', 'call[callee.name="go"]'];
    const { matches, _meta } = await search(queries);
    expect(matches).toMatchObject([{ source: 'before()', query: queries[1] }, { source: 'go()' }]);
    expect(_meta.notes.join()).toMatch(/Whatsoever.*CallExpresion.*Nearest: CallExpression/);
    const verdict = await server.text('validate_query', { query: 'Whatsoever' });
    expect(verdict).toContain('there is no node type Whatsoever');
    expect(verdict).not.toMatch(/\bform\b/);
  });

  test.each([
    [{ lang: 'x' }, /^Error: Unknown language "x". Available: js/],
    [{ queries: ['call['] }, /^Error: Malformed selector at column 6/],
    [{ queries: ['NumericLiteral'], dir: 'big', context: 200 }, /at most 9 MB can be sent/],
    [{ queries: [] }, /^Error: queries: /],
    [{ dir: os.homedir() }, /too wide/],
  ])('refuses %j', async (args, message) => {
    expect(await server.call('search', { queries: ['call'], ...args })).toMatchObject({
      isError: true,
      text: expect.stringMatching(message),
    });
  });
});

test('validate_query', async () => {
  expect(await json('validate_query', { query: 'ForOfStatement await:not([argument.callee.name=/^sleep/])' })).toEqual({
    valid: true,
    lang: 'js',
    explanation:
      'Finds AwaitExpression nodes that are not (nodes whose argument.callee.name matches /^sleep/), anywhere inside ForOfStatement nodes.',
  });
  expect(await json('validate_query', { query: 'fn', lang: 'python' })).toMatchObject({
    valid: true,
    hint: expect.any(String),
  });
  expect(await json('validate_query', { query: 'call[' })).toEqual({
    valid: false,
    error: expect.stringContaining('column 6'),
  });
});

test('show_ast', async () => {
  expect(await server.text('show_ast', { code: 'f(1)' })).toBe(
    'ExpressionStatement\n  expression: CallExpression\n    callee: Identifier [name="f"]\n    arguments[0]: NumericLiteral [value=1]',
  );
  expect(await server.text('show_ast', { file: 'py/tool.py', lines: '2' })).toMatch(
    /^expression_statement[^]*function: identifier \[text="print"\]/,
  );
  for (const args of [{}, { code: 'f(' }, { file: path.join(repository.scratch, 'outside.js') }]) {
    expect(await server.call('show_ast', args)).toMatchObject({
      isError: true,
      text: expect.stringMatching(/^Error: /),
    });
  }
});
