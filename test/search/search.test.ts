import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { encode } from 'gpt-tokenizer';
import { afterAll, describe, expect, test } from 'vitest';
import { open } from '../../dist/index.js';
import { CLI, ScratchRepository } from '../support/repository.js';

const repository = new ScratchRepository({
  '.gitignore': 'out/\n',
  'out/built.js': 'db.close();',
  'src/db.ts': `export class Db {
  close(): Promise<void> { return Promise.resolve(); }
}
export class Pool extends Db {
  close() { return Promise.resolve(); }
}
export class Door { close() {} }
export function wrap(value?: unknown) { return value; }
export function note(text: string) {}`,
  'src/app.ts': `import { Db, Door, Pool, note, wrap } from './db';
export async function stop(db: Db, door: Door, pool: Pool, unknown) {
  /* 😀 */ db.close();
  door.close();
  await db.close();
  wrap(db.close());
  db.close().then(wrap);
  pool.close();
  unknown.close();
  if (wrap()) { db.close(); }
  note('kept'); wrap('dropped');
}`,
  'src/shapes.ts': `export @Entity() class User {
  accessor age = <number>1;
  constructor(@Inject(TOKEN) private token: string) {}
  greet() { return this.friend?.greet({ loud: true }); }
}`,
  'src/packed.ts': 'class One { constructor(private a: number) { packed(1); } run() { packed(2); } b = 1; }',
  'src/hooks.ts': `import { useEffect as effect } from 'react';
/** Documented. */
export function mount(useEffect) { effect(); }
export function unmount(useEffect) { useEffect(); }`,
  'src/flow.js': '// @flow\nfunction typed(x: ?string) { debugger; }',
  'src/wide.ts': Buffer.from('\ufeff\r\nexport const é = 1;\r\nwide(é);\r\n', 'utf16le'),
  'ui/Card.vue': `<template><p>shown(0)</p></template>\n<script>\nshown(1)\n</script>\n<script setup lang="ts">\nshown(2 as number)\n</script>`,
  'ui/Card.svelte': `<h1>shown(0)</h1>\n<script lang="ts">\n  shown(3);\n</script>`,
  'ui/List.vue': `<template><a title="drawn(0)"
    v-for="(row, index) in drawn(1)"
    :class="{ on: drawn(2) }"
    @click="if (row) drawn(3) // Why">drawn(0)</a></template><script setup>function drawn() { return <b></b> }</script>`,
  'ui/List.svelte': `{drawn(1)}{(drawn(2))}\n<a style={{ on: drawn(3) }}>drawn(0)</a>`,
  'pages/Home.astro': `---\nconst a = paged(1);\n---\n<p id={paged(2)}>paged(0){}<br></p>\n<script>\nconst a = paged(3)</script>`,
  'pages/guide.mdx': 'export const a = paged(1)\n\n`paged(0)` and {[<b>{paged(2)}</b>]}\n',
  'pages/cart.component.html': '<a (click)="paged(1)"></a>',
  'pages/Cart.razor': '<p>@paged(1)</p>',
  'py/plot.ipynb': JSON.stringify(
    {
      cells: [
        { cell_type: 'markdown', source: ['plotted("no")'] },
        { cell_type: 'code', source: ['%matplotlib inline\n', 'def plotted(a): pass\n', 'plotted("a")'] },
        { cell_type: 'code', source: 'a = 1\nescaped(a)' },
      ],
    },
    null,
    1,
  ),
  'bin/tool': '#!/usr/bin/env python3\nscripted(1)\n',
  'broken/half.ts': 'export function half( {\n  const = ;\n',
  'broken/bundle.js': 'a();'.repeat(5000),
  'py/db.py': 'class Conn:\n    def shut(self): pass\nclass Lid:\n    def shut(self): pass\nclass Pot: pass\n',
  'py/use.py': 'from .db import Conn, Lid\nasync def use(a: Conn, b: Lid):\n    a.shut()\n    b.shut()\n    await a\n',
  'go/main.go':
    'package main\nimport "fmt"\nfunc main() {\n\tfmt.Println(1)\n}\ntype Pot struct{}\ntype Rack struct{ p Pot }\nvar r = Rack{\np: Pot{},\n}\n',
  'cs/App.cs': 'class App { void Run() { file.Close(); } }',
  ...Object.fromEntries(
    Array.from({ length: 40 }, (_, index) => [`many/part${index % 4}/file${index}.js`, `tick(${index});\n`.repeat(10)]),
  ),
});
const trigpoint = await open({ root: repository.root, cacheFolder: repository.cacheFolder, compiler: false });
afterAll(async () => {
  await trigpoint.close();
  repository.dispose();
});

const search = (query: string, options = {}) => trigpoint.ask('search', { query, ...options });
const places = async (query: string, options = {}) =>
  (await search(query, options)).items.map(({ file, line }) => `${file}:${line}`);
const linesOf = async (query: string, refersTo: string) =>
  (await search(query, { refersTo })).items.map(({ line }) => line);

describe('a match', () => {
  test('has its place, enclosing symbol, first line and captures', async () => {
    const { items, total, text } = await search('$X.close()', { lang: 'ts' });
    expect(total).toBe(8);
    expect(items[0]).toEqual({
      file: 'src/app.ts',
      line: 3,
      col: 12,
      endLine: 3,
      symbol: 'src/app.ts#stop',
      source: 'db.close()',
      captures: { X: 'db' },
    });
    expect(text).toContain('8 matches in 1 file');
    expect(text).toContain('\n 4 stop: door.close();\n');
  });

  test('is found in any encoding, and in every script block of a component', async () => {
    expect(await places('wide($X)')).toEqual(['src/wide.ts:3']);
    const inScripts = ['ui/Card.svelte:3', 'ui/Card.vue:3', 'ui/Card.vue:6'];
    expect(await places('shown($X)')).toEqual(inScripts);
    expect(await places('call[callee.name="shown"]')).toEqual(inScripts);
  });

  test('is found in the code of markup, and not in its text', async () => {
    const inMarkup = ['List.svelte:1', 'List.svelte:1', 'List.svelte:2', 'List.vue:2', 'List.vue:3', 'List.vue:4'];
    const expected = inMarkup.map((place) => `ui/${place}`);
    expect(await places('drawn($X)')).toEqual(expected);
    expect((await search('drawn($X)', { path: 'ui' })).notes).toEqual([]);
    expect(await places('call[callee.name="drawn"]')).toEqual(expected);
    expect(await places('drawn($X)', { refersTo: 'ui/List.vue#drawn' })).toEqual(expected.slice(3));
    expect(await places('ObjectProperty > call', { path: 'ui' })).toEqual(['ui/List.svelte:2', 'ui/List.vue:3']);
  });

  test('is found in pages, notebooks and scripts, and a note names the templates that were passed over', async () => {
    const inPages = ['Home.astro:2', 'Home.astro:4', 'Home.astro:6', 'guide.mdx:1', 'guide.mdx:3'];
    expect(await places('paged($X)')).toEqual(inPages.map((place) => `pages/${place}`));
    expect((await search('paged($X)', { path: 'pages', lang: 'ts' })).notes).toEqual([
      expect.stringContaining('1 template not searched: pages/cart.component.html'),
    ]);
    expect((await search('(invocation_expression)', { lang: 'cs' })).notes.join()).toContain('pages/Cart.razor');
    expect((await search('plotted("a")', { refersTo: 'plotted' })).items).toMatchObject([
      { file: 'py/plot.ipynb', line: 14, col: 6, source: String.raw`plotted(\"a\")` },
    ]);
    expect(await places('escaped($X)')).toEqual(['py/plot.ipynb:19']);
    expect(await places('scripted($X)')).toEqual(['bin/tool:2']);
  });

  test('has the right symbol where several share its line', async () => {
    const { items } = await search('packed($N)');
    expect(items.map(({ symbol }) => symbol)).toEqual(['src/packed.ts#One.constructor', 'src/packed.ts#One.run']);
  });

  test('reflects the latest write, and no ignored file', async () => {
    expect(await places('$X.close()', { lang: 'jsx' })).toEqual([]);
    repository.write({ 'late/new.js': '\nlate.close();' });
    expect(await places('$X.close()', { lang: 'jsx' })).toEqual(['late/new.js:2']);
  });
});

describe('the form', () => {
  test.each([
    ['$X.close()', 'a code pattern'],
    ['db.close()', 'a code pattern'],
    ['Promise.resolve', 'a code pattern'],
    ['this.friend', 'a code pattern'],
    ['import.meta.url', 'a code pattern'],
    ['template.render', 'a code pattern'],
    ['member.object', 'an AST selector'],
    ['new Db', 'a code pattern'],
    ['(a + b)', 'a code pattern'],
    ['list[0]', 'a code pattern'],
    ['call', 'an AST selector'],
    ['callexpression', 'an AST selector'],
    ['Identifier.key', 'an AST selector'],
    ['[name=/^\\$[A-Z]$/]', 'an AST selector'],
    [':function > BlockStatement', 'an AST selector'],
    ['(call_expression)', 'a tree-sitter query'],
    ['[(if_statement) (for_statement)]', 'a tree-sitter query'],
    ['((identifier) @name (#eq? @name "$X"))', 'a tree-sitter query'],
  ])('of %s is %s', async (query, form) => {
    expect((await search(query, { path: 'src/db.ts' })).text).toContain(`Read as ${form}`);
  });

  test('can be named', async () => {
    const { text } = await search('File', { form: 'pattern', path: 'src/app.ts' });
    expect(text).toMatch(/^No matches.*Read as a code pattern/);
  });

  test('of a name that is no node type is a pattern, if the code holds it', async () => {
    expect(await places('Door', { path: 'src/app.ts' })).toEqual(['src/app.ts:1', 'src/app.ts:2']);
    expect((await search('Door', { sample: 'new Door()' })).total).toBe(1);
  });

  test('is both where a shorthand serves JavaScript and Python', async () => {
    expect(await places('await')).toEqual(['py/use.py:5', 'src/app.ts:5']);
  });
});

describe('selectors', () => {
  test.each([
    ['decorator', [1, 3]],
    ['ClassAccessorProperty TSTypeAssertion', [2]],
    ['ClassMethod[kind="method"]', [4]],
    ['call[optional=false] > member.callee[optional=true]', [4]],
    ['ObjectProperty[key.name="loud"] > BooleanLiteral[value=true]', [4]],
    [':matches(Property, ObjectProperty)', [4]],
    ['class:has(call[callee.name=Inject])', [1]],
  ])("use Babel's shapes, with decorators and casts: %s", async (query, lines) => {
    expect(await places(query, { path: 'src/shapes.ts' })).toEqual(lines.map((line) => `src/shapes.ts:${line}`));
  });

  test('see the comments around a node', async () => {
    expect(await places('export:not([leadingComments])', { path: 'src/hooks.ts' })).toEqual(['src/hooks.ts:4']);
  });

  test('read Flow', async () => {
    expect(await places('DebuggerStatement')).toEqual(['src/flow.js:2']);
  });

  test('capture what a regex tests on the matched node', async () => {
    const { items } = await search('call[callee.name=/^no/][arguments.0.value=/e/]');
    expect(items.map((item) => item.captures)).toEqual([{ 'callee.name': 'note', 'arguments.0.value': 'kept' }]);
  });
});

describe('patterns', () => {
  test.each([
    ['ts', 'catch ($E) {}', 'try { a() } catch (e) {}'],
    ['ts', 'save($$$) { $$$ }', 'class A { save(x) { y() } }'],
    ['ts', 'import { $$$ } from $PATH', 'import { a } from "b"'],
    ['ts', 'limit: $N', 'find({ limit: 1 })'],
    ['ts', '{ $$$, limit: $N }', 'find({ skip: 0, limit: 1 })'],
    ['go', 'fmt.Println($A)', 'func f() { fmt.Println(1) }'],
    ['go', 'func $F() error { $$$ }', 'func f() error { return nil }'],
    ['rust', 'Some($X) => $B,', 'fn f() { match a { Some(x) => 1, None => 2 } }'],
    ['java', 'catch ($T $E) {}', 'class A { void f() { try { g(); } catch (Exception e) {} } }'],
    ['ts', 'Promise<$T>', 'function f(): Promise<void> {}'],
    ['ts', '$A: any', 'function f(a: any) {}'],
    ['ts', '$A?: $T', 'interface A { a?: string }'],
    ['ts', 'case $X: $$$', 'switch (a) { case 1: b() }'],
    ['ts', 'export * from $PATH', "export * from './a'"],
    ['ts', 'require("fs")', "require('fs')"],
    ['tsx', 'onClick={$H}', 'x = <a onClick={b} />'],
    ['tsx', '<Card $$$>', 'x = <Card a="1">b</Card>'],
    ['go', 'context.Context', 'func f(c context.Context) {}'],
    ['go', 'Timeout: $V', 'func f() { g(T{Timeout: 1}) }'],
    ['go', 'case <-$C: $$$', 'func f() {\nselect {\ncase <-a:\nb()\n}\n}'],
    ['rust', 'Arc<Mutex<$T>>', 'struct A { a: Arc<Mutex<B>> }'],
    ['java', 'private final $T $N;', 'class A { private final B b; }'],
    ['java', 'throws $E', 'class A { void f() throws B {} }'],
    ['python', 'verify=False', 'get(url, verify=False)'],
    ['python', 'class $A($B):', 'class A(B):\n  b = 1'],
    ['python', 'Optional[$T]', 'def f(a: Optional[int]): pass'],
    ['python', 'except $E: pass', 'try: f()\nexcept KeyError: pass'],
  ])('may be fragments: %s %s', async (lang, query, sample) => {
    expect((await search(query, { lang, sample })).total).toBe(1);
  });

  test.each([
    ['ts', 'save($$$)', 'interface A { save(x): void }'],
    ['ts', '$A = $B', 'class A { b = 1; f(c = 2) {} }'],
    ['python', '$A = $B', 'f(a=1)'],
  ])('keep to the first meaning where that is plain: %s %s', async (lang, query, sample) => {
    expect((await search(query, { lang, sample })).text).toContain('The query does not match the sample.');
  });

  test('match in the arguments of Rust macros', async () => {
    const sample = 'gated! { fn f() { assert_eq!("é", vec![a.unwrap()]); b.unwrap(); println!("c.unwrap()"); } }';
    const { items } = await search('$X.unwrap()', { lang: 'rust', sample });
    expect(items.map(({ captures }) => captures)).toEqual([{ X: 'a' }, { X: 'b' }]);
    expect((await search('($A, $B)', { lang: 'rust', sample })).total).toBe(0);
  });

  test.for([
    ['kotlin', 'fun stop() { door.close(1) }', '$X.close($A)'],
    ['php', '<?php $door->close(1);', '$X->close($A)'],
    ['ruby', 'door.close(1)', '$X.close($A)'],
    ['cpp', 'void stop() { door.close(1); }', '$X.close($A)'],
  ])('need no further install in %s', async ([lang, sample, pattern]) => {
    expect((await search(pattern, { lang, sample })).items).toMatchObject([{ captures: { A: '1' } }]);
  });

  test('use the grammar pack for C#, or say how to install it', async () => {
    const { items, notes } = await search('$X.Close()');
    const folders = createRequire(import.meta.url).resolve.paths('x')!;
    const isInstalled = folders.some((folder) => fs.existsSync(`${folder}/@ast-grep/lang-csharp`));
    if (isInstalled) expect(items).toMatchObject([{ file: 'cs/App.cs' }]);
    else expect(notes.join()).toContain('npm install @ast-grep/lang-csharp');
    expect(await places('(invocation_expression)')).toEqual(['cs/App.cs:1']);
  });
});

describe('tree-sitter queries', () => {
  test("take Python's shorthands, and lie at the first public capture", async () => {
    const { items } = await search(
      '(class name: (_) @_class body: (block (fn name: (_) @method)) (#eq? @_class "Lid"))',
    );
    expect(items).toMatchObject([{ file: 'py/db.py', line: 4, col: 9, captures: { method: 'shut' } }]);
  });

  test('apply a predicate that stands after the pattern', async () => {
    expect(await places('(identifier) @name (#eq? @name "use")')).toEqual(['py/use.py:2']);
  });

  test('name the languages that they do not suit', async () => {
    const { notes } = await search('(selector_expression)');
    expect(notes.join()).toMatch(/did not search: .*python \(4 files\)/);
  });
});

describe('refersTo', () => {
  test('leaves out namesakes, and names the near misses', async () => {
    const { items, notes } = await search('$X.close()', { refersTo: 'Db.close', path: 'src' });
    expect(items.map(({ line }) => line)).toEqual([3, 5, 6, 7, 10]);
    expect(notes.join('\n')).toMatch(/unknown type: src\/app.ts:9/);
    expect(notes.join('\n')).toMatch(/overrides.*: src\/app.ts:8/);
  });

  test.each([
    ['$F($X.close())', 'Db.close', []],
    ['$F($X.close())', 'wrap', [6]],
    ['$X.close().then($F)', 'Db.close', []],
    ['await $E', 'Db.close', [5]],
    ['if ($C) { $X.close(); }', 'Db.close', [10]],
    ['if ($C) { $X.close(); }', 'wrap', []],
    ['call', 'Door.close', [4]],
    ['call > StringLiteral', 'note', [11]],
    ['Identifier.arguments', 'wrap', [7]],
    ['$X.shut()', 'Conn.shut', [3]],
    ['(call) @call', 'Lid.shut', [4]],
    ['$T{$$$}', 'go/main.go#Pot', [9]],
  ])('is decided by the outermost call: %s to %s', async (query, symbol, lines) => {
    expect(await linesOf(query, symbol)).toEqual(lines);
  });

  test.each([
    ['$F()', 'useEffect', 'src/hooks.ts:3'],
    ['call', 'react#useEffect', 'src/hooks.ts:3'],
    ['$F($$$)', 'fmt.Println', 'go/main.go:4'],
  ])("takes a dependency's symbol: %s to %s", async (query, refersTo, place) => {
    expect(await places(query, { refersTo })).toEqual([place]);
  });

  test.each([
    ['(call_expression) @call', 'Cart.total', 'more/a.kt:3'],
    ['(member_call_expression) @call', 'Box.weigh', 'more/a.php:3'],
    ['(object_creation_expression) @call', 'Box', 'more/a.php:4'],
    ['(call) @call', 'Kettle.boil', 'more/a.rb:4'],
  ])('knows the calls of every grammar: %s to %s', async (query, refersTo, place) => {
    repository.write({
      'more/a.kt': 'class Cart { fun total() = 1 }\nfun run(c: Cart) = println(\n  c.total())\n',
      'more/a.php':
        '<?php class Box { function weigh() {} }\nfunction go(Box $b, $log) { $log->add(\n$b->weigh(),\nnew Box()); }\n',
      'more/a.rb': 'class Kettle\n  def boil; end\nend; puts(\n  Kettle.new.boil)\n',
    });
    expect(await places(query, { refersTo })).toEqual([place]);
  });

  test('takes the namesake of the language that is searched', async () => {
    expect((await search('$F()', { refersTo: 'Pot', lang: 'python' })).text).toContain('to py/db.py#Pot');
    expect((await search('$F()', { refersTo: 'Pot', lang: 'go' })).text).toContain('to go/main.go#Pot');
  });

  test('answers an ambiguous name with the candidates', async () => {
    expect((await search('$X.close()', { refersTo: 'close' })).text).toContain('src/db.ts#Door.close');
  });
});

describe('a sample', () => {
  test("shows its tree in the query's vocabulary, and whether the query matches", async () => {
    const selector = await search('call > NumericLiteral', { sample: 'f(1)' });
    expect(selector.text).toMatch(/matches the sample once[^]*arguments\[0\]: NumericLiteral \[value=1\]/);
    const query = await search('(lambda)', { sample: 'f(1)', lang: 'python' });
    expect(query.text).toMatch(/does not match[^]*function: identifier \[text="f"\]/);
  });

  test('needs no lang', async () => {
    expect((await search('print($A)', { sample: 'def f():\n    print(1)' })).text).toMatch(/once[^]*\(python/);
  });

  test('comes with the error for a malformed query', async () => {
    await expect(search('call > NumberLiteral', { sample: 'f(1)' })).rejects.toThrow(
      /Nearest: .*NumericLiteral[^]*callee:/,
    );
  });
});

describe('faults', () => {
  test.each([
    ['CallExpression[callee.name=', /column 28: it ends too early/],
    ['call > CallExpresion', /column 8: there is no node type CallExpresion. Nearest: CallExpression/],
    ['MethodDefinition', /Babel's names: ClassMethod/],
    ['call[calee.name="x"]', /column 6: no node has a field calee. Nearest: callee/],
    ['NoSuchNode', /no node type NoSuchNode. Nearest/],
    ['call:funtion', /Nearest: :function/],
    ['call[name=/(/]', /column 11: Invalid regular expression/],
    ['(function_defnition)', /column 2: python has no node type function_defnition. Nearest: function_definition/],
    ['(call funtion: (_))', /column 7: python has no field funtion. Nearest: function/],
    ['(call function: (identifier', /ends too early/],
    ['((identifier) @a (#contains? @a "x"))', /no predicate #contains\?/],
    ['$X.close() +* /', /Malformed \w+ pattern at column/],
    ['$X.close(', /column 10: \( is not closed/],
  ])('%s gets its position and cause', async (query, message) => {
    await expect(search(query)).rejects.toThrow(message);
  });

  test('a wrong lang or path is an error', async () => {
    await expect(search('call', { lang: 'cobol' })).rejects.toThrow(/Unknown lang.*python/);
    await expect(search('call', { path: '../outside' })).rejects.toThrow(/outside the root/);
    await expect(search('CallExpression', { lang: 'go' })).rejects.toThrow(/selectors serve JS/);
  });

  test('files that could not be parsed are counted', async () => {
    const selector = await search('CatchClause', { path: 'broken' });
    expect(selector.text).toMatch(
      /2 files could not be parsed: broken\/bundle.js \(minified.*half.ts \(syntax error at line 2/,
    );
    expect((await search('f($X)', { path: 'broken' })).text).toMatch(/1 file could not be parsed in full.*half.ts/);
  });
});

describe('a long answer', () => {
  test.each([120, 400, 2000])('keeps a budget of %i, with the total and the way on', async (budget) => {
    const { text } = await search('tick($N)', { path: 'many', budget });
    expect(encode(text).length).toBeLessThanOrEqual(budget);
    expect(text).toContain('400 matches in 40 files');
    expect(text).toMatch(/more, in \d+ files:\nmany\//);
    const left = Number(text.match(/(\d+) more, in/)![1]);
    expect(text).toContain(`offset=${400 - left} `);
  });

  test('goes on at an offset', async () => {
    const { text } = await search('tick($N)', { path: 'many', offset: 399 });
    expect(text.match(/tick\(/g)).toHaveLength(1);
  });
});

describe('trigpoint tree', () => {
  const tree = (...args: string[]) =>
    spawnSync(process.execPath, [CLI, 'tree', ...args], {
      cwd: repository.root,
      env: repository.env,
      encoding: 'utf8',
    });

  test('prints lines from the middle of a class', () => {
    const { stdout } = tree('src/shapes.ts', '--lines', '4');
    expect(stdout).toMatch(/^body\[2\]: ClassMethod \[kind="method"\]\n {2}key: Identifier \[name="greet"\]/);
    expect(stdout).not.toContain('TOKEN');
  });

  test('prints a whole file with the names of tree-sitter', () => {
    expect(tree('go/main.go').stdout).toMatch(/^package_clause[^]*field: field_identifier \[text="Println"\]/);
  });

  test('refuses a file outside the root', () => {
    expect(tree('../cache/x.ts')).toMatchObject({ status: 2, stderr: expect.stringContaining('outside the root') });
  });
});
