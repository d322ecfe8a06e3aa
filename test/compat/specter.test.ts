import { execFileSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, repository as scratchRepository } from '../support/repository.js';
import { serveShop } from './shop.js';

const EXTRAS = {
  'src/admin.ts': `import express from 'express';
const admin = express();
admin.put('/limit', (req, res, next) => next(), (req, res) => {
  res.json(req.size < 9); // that's all
});`,
  'site/next.config.js': 'export default {};',
  'site/middleware.ts': "export function middleware() {}\nexport const config = { matcher: '/api/:path*' };",
  'site/app/api/items/[id]/route.ts': 'export function DELETE() {}\nexport function GET() {}',
  'site/pages/about.tsx': 'export default function About() {}',
  'kit/svelte.config.js': 'export default { kit: {} };',
  'kit/src/hooks.server.ts': 'export const handle = ({ event, resolve }) => resolve(event);',
  'kit/src/routes/desk/+layout.server.ts': 'export const load = () => ({});',
  'kit/src/routes/desk/+page.svelte': '<p />',
  'kit/src/routes/feed/[day]/+server.ts': 'export const POST = () => {};',
  'src/guards.ts': `import type { CanActivate } from '@nestjs/common';
export class Guard implements CanActivate {}
export class StrictGuard extends Guard {}`,
  'views/note.hbs': '{{trim note}}',
  'src/anonymous.ts': 'export default function () { return 1; }',
  'src/text.ts': `export function trim(text: string) { return text; }
export namespace Lines { export function tidy(all: string[]) { return all.map(trim); } }`,
};

const { repository, server, json, parameters } = await serveShop('specter', EXTRAS, (root) => ({
  cwd: os.tmpdir(),
  env: { TSA_PROJECT_ROOT: root, TSA_DB_PATH: path.join(root, '../db/index.db'), LOG_LEVEL: 'warn', NODE_ENV: 'test' },
}));
const STORE = repository.path('src/store/store.ts');
const ORDERS = repository.path('src/orders.ts');
const APP = repository.path('src/app.ts');
const names = (rows: { name: string }[]) => rows.map(({ name }) => name);

test('the tools keep their names and parameters', async () => {
  expect(await parameters()).toEqual({
    find_symbol: 'name* kind',
    search_symbols: 'query* kind limit',
    get_methods: 'class_name*',
    get_file_symbols: 'file_path* kind',
    get_callers: 'symbol_name* class_name',
    get_implementations: 'interface_name*',
    get_hierarchy: 'class_name*',
    get_related_files: 'file_path*',
    trace_middleware: 'route_path* method',
    get_route_config: 'url_path*',
    resolve_config: 'config_key*',
    summarize_file_structure: 'file_path*',
    resolve_exports: 'file_path* export_name*',
    find_write_targets: 'symbol_name* class_name limit',
    explain_flow: 'symbol_name file_path route_path class_name max_depth',
    set_project_root: 'project_root*',
    flush_file: 'file_path*',
    index_project: 'project_root*',
  });
});

describe('symbols', () => {
  test('find_symbol', async () => {
    expect(await json('find_symbol', { name: 'Store' })).toEqual({
      results: [
        { name: 'Store', kind: 'class', file_path: STORE, line: 7, signature: 'class Store', modifiers: 'export' },
      ],
      _meta: { count: 1, query_ms: expect.any(Number), correlationId: expect.stringMatching(/^[\da-f-]{36}$/) },
    });
    expect((await json('find_symbol', { name: 'store' })).results).toEqual([]);
    expect(names((await json('find_symbol', { name: 'archive', kind: 'variable' })).results)).toEqual(['archive']);
  });

  test('keep the words that their source has', async () => {
    const [trim, tidy] = (await json('get_file_symbols', { file_path: 'src/text.ts', kind: 'function' })).results;
    expect(trim.signature).toBe('export function trim(text: string)');
    expect(tidy.modifiers).toBe('export');
  });

  test('search_symbols', async () => {
    expect(names((await json('search_symbols', { query: 'PL_CE%der' })).results)).toEqual(['placeOrder']);
    expect(await json('search_symbols', { query: 'sav', kind: 'method', limit: 2 })).toMatchObject({
      results: [{ name: 'save' }, { name: 'save' }],
      _warnings: ['Showing 2 of 3.'],
    });
  });

  test('get_methods', async () => {
    const { results } = await json('get_methods', { class_name: 'Store' });
    expect(names(results).sort()).toEqual(['constructor', 'empty', 'name', 'save', 'secret', 'size']);
    expect(results).toContainEqual(
      expect.objectContaining({
        signature: 'async save(item: string): Promise<void>',
        modifiers: 'async',
        kind: 'method',
      }),
    );
  });

  test('get_file_symbols', async () => {
    expect(names((await json('get_file_symbols', { file_path: STORE, kind: 'enum_member' })).results)).toEqual([
      'Low',
      'High',
      'Top',
    ]);
    expect(await json('get_file_symbols', { file_path: repository.path('src/none.ts') })).toMatchObject({
      results: [],
    });
  });

  test('get_callers', async () => {
    const { results, _warnings } = await json('get_callers', { symbol_name: 'save', class_name: 'Store' });
    expect(results).toEqual([
      {
        caller_name: 'placeOrder',
        caller_class: null,
        caller_file: ORDERS,
        line: 4,
        confidence: 'direct',
        call_lines: [6],
      },
      {
        caller_name: 'archive',
        caller_class: null,
        caller_file: ORDERS,
        line: 8,
        confidence: 'inferred',
        call_lines: [8],
      },
    ]);
    expect(_warnings).toHaveLength(1);
    expect((await json('get_callers', { symbol_name: 'Store' })).results).toMatchObject([
      { caller_name: 'checkout' },
      { caller_name: 'empty', caller_class: 'Store' },
    ]);
  });

  test('get_callers says where a function is passed on or mentioned', async () => {
    const { results, _warnings } = await json('get_callers', { symbol_name: 'trim' });
    expect(results).toEqual([]);
    expect(_warnings).toContain(`It is also passed as a value, at ${repository.path('src/text.ts')}:2.`);
    expect(_warnings).toContain('Not linked, but named at: views/note.hbs:1.');
  });

  test('get_implementations', async () => {
    expect((await json('get_implementations', { interface_name: 'Saver' })).results).toEqual([
      { class_name: 'Store', file_path: STORE, line: 7 },
      { class_name: 'Cache', file_path: STORE, line: 22 },
    ]);
  });

  test('get_hierarchy', async () => {
    expect(await json('get_hierarchy', { class_name: 'Store' })).toMatchObject({
      extends: [],
      implements: [{ name: 'Saver', file_path: STORE, line: 1 }],
      extended_by: [{ name: 'Cache' }],
      implemented_by: [],
    });
  });

  test("a dependency's interface has implementations, and is named in a hierarchy", async () => {
    const { results } = await json('get_implementations', { interface_name: 'CanActivate' });
    expect(results).toMatchObject([{ class_name: 'Guard', line: 2 }, { class_name: 'StrictGuard' }]);
    expect(await json('get_hierarchy', { class_name: 'Guard' })).toMatchObject({
      _warnings: [expect.stringContaining('implements CanActivate')],
    });
  });

  test('the signature of a default export says so once', async () => {
    const { results } = await json('get_file_symbols', { file_path: 'src/anonymous.ts' });
    expect(results).toMatchObject([{ signature: 'export default function ()' }]);
  });

  test('find_write_targets', async () => {
    const { targets } = await json('find_write_targets', { symbol_name: 'save', class_name: 'Saver' });
    expect(targets.map((row: any) => `${row.reason} ${row.score} ${row.symbol_name}:${row.line}`)).toEqual([
      'declaration 100 save:2',
      'caller 80 placeOrder:4',
      'caller 80 archive:8',
      'implementor 75 save:17',
    ]);
    expect((await json('find_write_targets', { symbol_name: 'Store' })).targets.at(-1)).toEqual({
      reason: 'subclass',
      file_path: STORE,
      line: 22,
      symbol_name: 'Cache',
      kind: 'class',
      score: 70,
    });
  });
});

describe('files', () => {
  test('get_related_files', async () => {
    expect(await json('get_related_files', { file_path: ORDERS })).toMatchObject({
      imports_from: [repository.path('src/setup.ts'), STORE],
      imported_by: [APP, repository.path('src/index.ts'), repository.path('test/orders.test.ts')],
    });
  });

  test('summarize_file_structure', async () => {
    expect(await json('summarize_file_structure', { file_path: STORE })).toMatchObject({
      file_path: STORE,
      exports: ['Cache', 'Door', 'Level', 'Saver', 'Status', 'Store'],
      classes: [
        { name: 'Cache', members: [] },
        { name: 'Door' },
        { name: 'Store', members: ['constructor', 'empty', 'save'] },
      ],
      functions: ['encode'],
      interfaces: ['Saver'],
      type_aliases: ['Status'],
      enums: ['Level'],
      has_top_level_effects: false,
    });
    expect(await json('summarize_file_structure', { file_path: ORDERS })).toMatchObject({
      imports_from: ['./store/store'],
      side_effect_imports: ['./setup'],
    });
  });

  test('resolve_exports', async () => {
    const entry = repository.path('src/index.ts');
    expect(await json('resolve_exports', { file_path: entry, export_name: 'Shelf' })).toMatchObject({
      export_name: 'Shelf',
      resolved_symbol_name: 'Store',
      resolved_file_path: STORE,
      line: 7,
      hops: [
        { file_path: entry, exported_as: 'Shelf' },
        { file_path: repository.path('src/store/index.ts'), exported_as: 'Store' },
        { file_path: STORE, exported_as: 'Store' },
      ],
    });
    expect(await json('resolve_exports', { file_path: entry, export_name: 'Door' })).toBeNull();
  });
});

describe('routes and configuration', () => {
  test('trace_middleware', async () => {
    expect(await json('trace_middleware', { route_path: '/orders/42', method: 'GET' })).toMatchObject({
      traces: [
        { name: 'logger', file_path: APP, order: 0 },
        { name: 'requireUser', order: 1 },
      ],
      _meta: { framework: '.' },
    });
  });

  test('get_route_config', async () => {
    expect(await json('get_route_config', { url_path: '/orders/42' })).toEqual({
      handler: 'showOrder',
      file_path: APP,
      guards: ['logger', 'requireUser'],
      redirects: [],
    });
    expect(await json('get_route_config', { url_path: '/none' })).toBeNull();
  });

  test.each([
    ['/limit', "(req, res) => {\n  res.json(req.size < 9); // that's all\n}", 'src/admin.ts'],
    ['/api/items/7', 'GET|DELETE', 'site/app/api/items/[id]/route.ts'],
    ['/about', 'default', 'site/pages/about.tsx'],
    ['/feed/monday', 'POST', 'kit/src/routes/feed/[day]/+server.ts'],
  ])('get_route_config names the handler of %s as specter-tree does', async (url_path, handler, file) => {
    expect(await json('get_route_config', { url_path })).toMatchObject({ handler, file_path: repository.path(file) });
  });

  test.each([
    ['/api/items/7', 'site', ['middleware']],
    ['/about', 'site', []],
    ['/desk', 'kit', ['handle', 'load']],
  ])('trace_middleware for %s in the application in %s', async (route_path, framework, running) => {
    const { traces, _meta } = await json('trace_middleware', { route_path });
    expect([_meta.framework, names(traces)]).toEqual([framework, running]);
  });

  test('trace_middleware gives what runs for a path without a route, and says that it has none', async () => {
    const { traces, _warnings } = await json('trace_middleware', { route_path: '/nowhere' });
    expect([names(traces), _warnings]).toEqual([['logger'], ['No route serves /nowhere.']]);
  });

  test('resolve_config, in both spellings', async () => {
    expect(await json('resolve_config', { config_key: 'compilerOptions.target' })).toMatchObject({
      final_value: 'es2022',
      chain: [
        { source: `${repository.path('tsconfig.base.json')}:2`, value: 'es2020' },
        { source: `${repository.path('tsconfig.json')}:2`, value: 'es2022' },
      ],
    });
    expect(await json('resolve_config', { key: 'compilerOptions.strict' })).toMatchObject({ final_value: 'true' });
    expect(await json('resolve_config', { key: 'no.such.key' })).toBeNull();
  });

  test('explain_flow', async () => {
    const first = async (args: object) => (await json('explain_flow', args)).paths[0];
    expect(await first({ symbol_name: 'checkout', max_depth: 4 })).toMatchObject({
      summary: 'checkout -> placeOrder -> save -> encode',
      hops: [{ kind: 'symbol', file_path: ORDERS, line: 11 }, { kind: 'call' }, { kind: 'call' }, { kind: 'call' }],
    });
    expect((await first({ file_path: ORDERS })).summary).toBe('placeOrder -> save -> encode');
  });

  test('explain_flow says why it has no start', async () => {
    expect((await json('explain_flow', { route_path: '/none' }))._warnings).toEqual(['No route serves /none.']);
    expect((await json('explain_flow', { file_path: 'src/order.ts' }))._warnings[0]).toContain('src/orders.ts');
  });

  test('explain_flow from a route', async () => {
    const { paths } = await json('explain_flow', { route_path: '/orders/1', max_depth: 4 });
    expect(paths[0].summary).toBe('logger -> requireUser -> showOrder -> checkout');
    expect(paths[0].hops.map((hop: any) => hop.kind)).toEqual(['middleware', 'middleware', 'route_handler', 'call']);
  });
});

describe('resources', () => {
  const read = async (uri: string) => JSON.parse(((await server.client.readResource({ uri })).contents[0] as any).text);

  test('are listed', async () => {
    expect((await server.client.listResources()).resources.map(({ uri }) => uri)).toEqual([
      'tsa://files',
      'tsa://symbols',
    ]);
    expect((await server.client.listResourceTemplates()).resourceTemplates).toHaveLength(2);
  });

  test('can be read', async () => {
    expect(await read('tsa://files')).toContain(STORE);
    expect(await read('tsa://symbols')).toEqual(expect.arrayContaining(['Store', 'placeOrder']));
    const [store] = await read('tsa://symbol/Store');
    expect(await read(`tsa://file/${encodeURIComponent(STORE)}`)).toContainEqual({
      id: expect.any(Number),
      name: 'save',
      kind: 'method',
      file_path: STORE,
      line: 17,
      column: 8,
      end_line: 19,
      parent_id: store.id,
      signature: 'async save(item: string): Promise<void>',
      modifiers: 'async',
      return_type: 'Promise<void>',
      params: 'item: string',
      doc_comment: expect.stringContaining('Writes an item'),
    });
    await expect(read('tsa://other')).rejects.toThrow(/Unknown resource/);
  });
});

describe('errors', () => {
  test.each([
    ['find_symbol', { name: '' }, 'VALIDATION_ERROR', /^Validation error: name: /],
    ['search_symbols', { query: 'a', limit: 101 }, 'VALIDATION_ERROR', /limit/],
    ['explain_flow', { symbol_name: 'a', route_path: '/' }, 'VALIDATION_ERROR', /exactly one/],
    ['set_project_root', { project_root: 'relative' }, 'VALIDATION_ERROR', /absolute/],
    ['set_project_root', { project_root: os.homedir() }, 'TOOL_ERROR', /too wide/],
    ['index_project', { project_root: repository.scratch }, 'TOOL_ERROR', /set_project_root/],
  ])('%s %j', async (name, args, code, message) => {
    const { isError, text } = await server.call(name, args);
    expect(isError).toBe(true);
    expect(JSON.parse(text)).toMatchObject({
      success: false,
      error: { code, message: expect.stringMatching(message) },
    });
  });

  test('an unknown tool', async () => {
    expect(await server.call('nothing')).toMatchObject({ isError: true, text: '{"error":"Unknown tool: nothing"}' });
  });
});

describe('the index', () => {
  test('flush_file', async () => {
    repository.write({ 'src/late.ts': 'export function late() {}' });
    expect(await json('flush_file', { file_path: repository.path('src/late.ts') })).toMatchObject({
      success: true,
      symbols_indexed: 1,
    });
    expect(await json('flush_file', { file_path: repository.path('src/none.ts') })).toMatchObject({ success: false });
  });

  test('index_project, in both spellings, writes nothing into the repository', async () => {
    repository.commit();
    for (const args of [{ project_root: repository.root }, { root: repository.root }]) {
      expect(await json('index_project', args)).toMatchObject({
        success: true,
        project_root: repository.root,
        reindexed: true,
      });
    }
    expect(repository.git('status', '--porcelain', '--ignored')).toBe('');
  });

  test('set_project_root', async () => {
    const other = scratchRepository({ 'a.ts': 'export class Elsewhere {}' });
    expect(await json('set_project_root', { project_root: other.root })).toMatchObject({
      success: true,
      project_root: other.root,
      db_path: expect.stringContaining(path.join(repository.scratch, 'db')),
      indexed: 1,
      reindexed: true,
    });
    expect((await json('find_symbol', { name: 'Elsewhere' })).results).toMatchObject([
      { file_path: other.path('a.ts') },
    ]);
    expect(await json('set_project_root', { project_root: other.root })).toMatchObject({ reindexed: false });
    await json('set_project_root', { project_root: repository.root });
  });
});

test('--prompt prints the set-up text', () => {
  const printed = execFileSync(process.execPath, [CLI, 'serve', '--tools', 'specter', '-p'], { encoding: 'utf8' });
  expect(printed).toMatch(/"mcpServers"[^]*find_symbol/);
});
