import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { open } from '../../dist/index.js';
import { CLI, repository } from '../support/repository.js';
import type { Files, ScratchRepository } from '../support/repository.js';

function rename(scratch: ScratchRepository, symbol: string, name: string, folder = scratch.root) {
  const run = spawnSync(process.execPath, [CLI, 'rename', symbol, name, '--root', folder], { env: scratch.env });
  if (run.status === 0) execFileSync('git', ['apply'], { cwd: folder, input: run.stdout, stdio: 'pipe' });
  return { status: run.status, patch: run.stdout.toString(), said: run.stderr.toString() };
}

/** Asks through the library, and gives each edited line as it would read. */
async function planner(files: Files) {
  const scratch = repository(files);
  const project = await open({ root: scratch.root, cacheFolder: scratch.cacheFolder, compiler: false });
  onTestFinished(() => project.close());
  return async (symbol: string, name: string) => {
    const { items, possible = [] } = await project.ask('impact', { symbols: [symbol], rename: name });
    const lines = new Map<string, string>();
    for (const { file, line, col, old, text } of items.filter(({ role }) => role === 'edit').reverse() as any[]) {
      const source = lines.get(`${file}:${line}`) ?? (files[file] as string).split('\n')[line - 1]!;
      lines.set(`${file}:${line}`, source.slice(0, col - 1) + text + source.slice(col - 1 + old.length));
    }
    const places = (some: typeof items) => some.map(({ file, line }) => `${file}:${line}`);
    return {
      lines: [...lines.values()].map((line) => line.trim()).reverse(),
      conflicts: places(items.filter(({ role }) => role === 'conflict')),
      possible: places(possible),
    };
  };
}

describe('the patch', () => {
  test('keeps the encoding and the line ends of each file', () => {
    const user = (name: string) => `// Café, déjà vu: 5 €\nimport { ${name} } from './stamp';\n\n/* é */ ${name}();\n`;
    const saved = (name: string): Files => ({
      'stamp.ts': `export function ${name}() {}`,
      'crlf.ts': user(name).replaceAll('\n', '\r\n'),
      'cr.ts': user(name).replaceAll('\n', '\r'),
      'with mark.ts': `\ufeffimport { ${name} } from './stamp';\n${name}();`,
      'little.ts': Buffer.from(`\ufeff${user(name).replaceAll('\n', '\r\n')}`, 'utf16le'),
      'big.ts': Buffer.from(`\ufeff${user(name)}`, 'utf16le').swap16(),
      'stray.ts': Buffer.concat([
        Buffer.from(`// ${'déjà vu '.repeat(20)}`),
        Buffer.of(0xff, 10),
        Buffer.from(user(name)),
      ]),
      'größe.ts': Buffer.from(user(name).replace('€', '\x80'), 'latin1'),
    });
    const scratch = repository(saved('stamp'));
    scratch.commit();
    expect(rename(scratch, 'stamp', 'frank').status).toBe(0);
    for (const [file, content] of Object.entries(saved('frank'))) {
      expect(fs.readFileSync(scratch.path(file)), file).toEqual(Buffer.from(content));
    }
  });

  test('moves the file of a Java class, also in a root below the top of the work tree', () => {
    const till = (name: string) => `package shop;\npublic class ${name} {\n  public ${name}() {}\n}\n`;
    const shop = (name: string) => `package shop;\nclass Shop { ${name} till = new ${name}(); String s = "Till"; }\n`;
    const scratch = repository({ 'app/shop/Till.java': till('Till'), 'app/shop/Shop.java': shop('Till') });
    expect(rename(scratch, 'Till', 'Desk', scratch.path('app')).said).toContain('shop/Shop.java:2 (string)');
    expect(fs.readdirSync(scratch.path('app/shop')).sort()).toEqual(['Desk.java', 'Shop.java']);
    expect(fs.readFileSync(scratch.path('app/shop/Desk.java'), 'utf8')).toBe(till('Desk'));
    expect(fs.readFileSync(scratch.path('app/shop/Shop.java'), 'utf8')).toBe(shop('Desk'));
  });

  test('is not printed on a clash', () => {
    const scratch = repository({ 'a.py': 'def one(): ...\ndef two(): ...\n' });
    expect(rename(scratch, 'one', 'two')).toMatchObject({
      status: 1,
      patch: '',
      said: expect.stringContaining('a.py:2'),
    });
  });
});

test('a shorthand, a holder and an alias keep or follow the name as they must', async () => {
  const plan = await planner({
    'stamp.ts': 'export default function stamp() {}\nexport class Box { open() {} }',
    'index.ts': "export { default as stamp } from './stamp';",
    'use.ts': [
      "import { stamp } from './index';",
      "import { Box } from './stamp';",
      'export const services = { stamp };',
      'services.stamp();',
      'const tools = () => { return { stamp }; };',
      'tools().stamp();',
      'export function run(box: Box) { const { open } = box; open(); }',
    ].join('\n'),
    'old.js': 'function weigh() {}\nmodule.exports = { weigh };',
    'older.js': "const { weigh } = require('./old');\nweigh();",
  });
  expect((await plan('stamp.ts#stamp', 'frank')).lines).toEqual([
    "export { default as frank } from './stamp';",
    'export default function frank() {}',
    "import { frank } from './index';",
    'export const services = { stamp: frank };',
    'const tools = () => { return { stamp: frank }; };',
  ]);
  expect((await plan('services.stamp', 'mark')).lines).toEqual([
    'export const services = { mark: stamp };',
    'services.mark();',
  ]);
  expect((await plan('Box.open', 'lift')).lines).toContain(
    'export function run(box: Box) { const { lift: open } = box; open(); }',
  );
  expect((await plan('weigh', 'grams')).lines).toEqual([
    'function grams() {}',
    'module.exports = { grams };',
    "const { grams } = require('./old');",
    'grams();',
  ]);
});

test('a name is refused where it clashes, is captured, captures, or is forbidden', async () => {
  const plan = await planner({
    'a.ts': [
      'export function stamp() {}',
      'export function shadows(mark: string) { stamp(); }',
      'export function apart(other: string) { return fetch(other); }',
      'export class Base { save() {} }',
      'export class Heir extends Base { keep() {} }',
    ].join('\n'),
    'b.ts': "import { stamp } from './a';\nconst taken = 1;\nstamp();",
    'go.mod': 'module example.test/m\n',
    'p/p.go': 'package p\nfunc Open() {}\n',
    'p/q.go': 'package p\nfunc Shut() {}\n',
    'r/r.go': 'package r\nimport "example.test/m/p"\nfunc run() { p.Open() }\n',
  });
  const conflicts = async (symbol: string, name: string) => (await plan(symbol, name)).conflicts;
  expect(await conflicts('stamp', 'mark')).toEqual(['a.ts:2']);
  expect(await conflicts('stamp', 'fetch')).toEqual(['a.ts:3']);
  expect(await conflicts('stamp', 'taken')).toEqual(['b.ts:2']);
  expect(await conflicts('Base.save', 'keep')).toEqual(['a.ts:5']);
  expect(await conflicts('stamp', 'delete')).toEqual(['a.ts:1']);
  expect(await conflicts('stamp', 'two words')).toEqual(['a.ts:1']);
  expect(await conflicts('Open', 'Shut')).toEqual(['p/q.go:2']);
  expect(await conflicts('Open', 'open')).toEqual(['p/p.go:2']);
  expect(await conflicts('stamp', 'other')).toEqual([]);
  expect(await conflicts('Base.save', 'delete')).toEqual([]);
});

test('each language has its own ways to write a name', async () => {
  const plan = await planner({
    'Cargo.toml': '[package]\nname = "m"\n',
    'src/lib.rs': [
      'pub struct Size { pub width: u8 }',
      'pub fn make(width: u8) -> Size { Size { width } }',
      'pub fn grow(size: Size) { let Size { mut width } = size; width += 1; }',
    ].join('\n'),
    'go.mod': 'module example.test/m\n',
    'm.go': 'package m\ntype Base struct{}\ntype Top struct{ Base }\nfunc base(t Top) any { return t.Base }\n',
    'conftest.py': 'import pytest\n@pytest.fixture\ndef tank(): ...\n',
    'test_a.py': 'def test_a(tank):\n    assert tank\n',
    'fish.py': 'class Fish:\n    fins: int\n\nFish(fins=2)\n',
  });
  expect((await plan('Size.width', 'breadth')).lines).toEqual([
    'pub struct Size { pub breadth: u8 }',
    'pub fn make(width: u8) -> Size { Size { breadth: width } }',
    'pub fn grow(size: Size) { let Size { breadth: mut width } = size; width += 1; }',
  ]);
  expect((await plan('m.go#Base', 'Root')).lines).toContain('func base(t Top) any { return t.Root }');
  expect((await plan('tank', 'bowl')).lines).toEqual(['def bowl(): ...', 'def test_a(bowl):', 'assert bowl']);
  expect((await plan('Fish.fins', 'paddles')).possible).toEqual(['fish.py:4']);
});

test('names that are made from the old one follow it, between Java and Kotlin too', async () => {
  const plan = await planner({
    'Order.java':
      'package shop;\n@lombok.Data public class Order {\nprivate int total;\npublic int getSize() { return 1; }\n}\n',
    'Till.java': 'package shop;\nclass Till { void run(Order o, Cart c) {\no.setTotal(c.getItems());\n} }\n',
    'Cart.kt':
      'package shop\nclass Cart(val items: Int)\nfun fill(o: Order) = Cart(items = o.total)\nfun count(o: Order) = o.size\n',
  });
  expect((await plan('Order.total', 'sum')).lines).toEqual([
    'fun fill(o: Order) = Cart(items = o.sum)',
    'private int sum;',
    'o.setSum(c.getItems());',
  ]);
  expect((await plan('Cart.items', 'count')).lines).toEqual([
    'class Cart(val count: Int)',
    'fun fill(o: Order) = Cart(count = o.total)',
    'o.setTotal(c.getCount());',
  ]);
  expect((await plan('Order.getSize', 'getLength')).lines).toContain('fun count(o: Order) = o.length');
  expect((await plan('Order.getSize', 'measure')).possible).toEqual(['Cart.kt:4']);
});

test('a word that is both a name and its value is spelt out in markup and in anonymous objects', async () => {
  const plan = await planner({
    'A.vue': '<script setup>\nconst title = 1;\n</script>\n<template><Card @go="() => 1"\n  :title\n/></template>',
    'B.svelte': '<script>\nlet value, size;\n</script>\n<input on:input={() => {}}\n  bind:value\n  {size}\n/>{size}',
    'C.astro': '---\nconst lead = 1;\n---\n<Card {lead} />',
    'D.cs': [
      'class AuditAttribute : System.Attribute {}',
      '[Audit] class Pet { public int Age { get; set; }',
      '  object Json(Pet pet) => new {',
      '    All = new[] { Age, pet.Age }, Most = System.Math.Max(1, Age),',
      '    pet.Age',
      '  };',
      '}',
    ].join('\n'),
    'E.kt': 'class Sum { operator fun plus(other: Sum) = other }',
  });
  expect((await plan('title', 'head')).lines).toContain(':title="head"');
  expect((await plan('value', 'text')).lines).toContain('bind:value={text}');
  expect((await plan('size', 'width')).lines.slice(1)).toEqual(['size={width}', '/>{width}']);
  expect((await plan('lead', 'intro')).lines).toContain('<Card lead={intro} />');
  expect((await plan('Pet.Age', 'Years')).lines.slice(1)).toEqual([
    'All = new[] { Years, pet.Years }, Most = System.Math.Max(1, Years),',
    'Age = pet.Years',
  ]);
  expect((await plan('AuditAttribute', 'LogAttribute')).lines[1]).toMatch(/^\[Log\] /);
  expect((await plan('Sum.plus', 'add')).conflicts).toEqual(['E.kt:1']);
});

test('a name in another case is renamed where case does not count', async () => {
  const plan = await planner({ 'a.php': '<?php\nfunction getURL() {}\ngetUrl();\n' });
  expect((await plan('getURL', 'address')).lines).toEqual(['function address() {}', 'address();']);
});
