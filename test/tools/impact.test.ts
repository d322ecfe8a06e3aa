import fs from 'node:fs';
import { afterEach, describe, expect, test } from 'vitest';
import { served, SHOP } from './shop.js';

const shop = served(SHOP);

function edit(file: keyof typeof SHOP, from: string, to: string) {
  expect(SHOP[file]).toContain(from);
  shop.repository.write({ [file]: SHOP[file].replace(from, to) });
}

async function impact(args: object = {}) {
  const { text, items } = await shop.ask('impact', args);
  const of = (role: string) => items.filter((item) => item.role === role);
  return {
    text,
    changed: of('changed').map(({ id, status }) => `${id} ${status}`),
    affected: of('affected').map(({ name, distance }) => `${name} ${distance}`),
    dangling: of('dangling').map(({ file, line }) => `${file}:${line}`),
    exports: of('export').map(({ id }) => id),
    tests: of('test').map(({ file }) => file),
  };
}

afterEach(() => {
  shop.repository.git('checkout', '-q', '-f', 'main');
  shop.repository.git('clean', '-qfd');
});

test('a symbol reaches its callers, the exports and the tests, nearest first', async () => {
  const { affected, exports, tests } = await impact({ symbols: ['writeRow'] });
  expect(affected).toEqual(expect.arrayContaining(['audit 1', 'save 1', 'createOrder 2', 'retry 2']));
  expect(exports).toEqual(['src/store.ts#Store.save', 'src/api/orders.ts#createOrder']);
  expect(tests).toEqual(['test/store.test.ts', 'test/orders.test.ts']);
});

describe('uncommitted changes', () => {
  test('none, though a file was touched', async () => {
    shop.repository.write({ 'package.json': SHOP['package.json'] });
    expect((await impact()).text).toBe('No changes.');
  });

  test("to one function do not select its neighbour's tests", async () => {
    const changed = `import { Draft } from './draft';\n${SHOP['src/db.ts'].replace("'row'", 'new Draft()')}`;
    shop.repository.write({ 'src/db.ts': changed });
    expect(await impact()).toMatchObject({ changed: ['src/db.ts#readRow changed'], tests: ['test/read.test.ts'] });
  });

  test('to a doc comment reach nothing', async () => {
    edit('src/store.ts', 'Persists', 'Writes');
    expect((await impact()).text).toMatch(/^No declaration changed[^]*src\/store.ts/);
  });

  test('to an import reach the code that uses the name', async () => {
    edit('src/api/audit.ts', '{ writeRow }', '{ readRow as writeRow }');
    expect((await impact()).changed).toEqual(['src/api/audit.ts#audit changed']);
  });

  test('a renamed function leaves uses dangling', async () => {
    edit('src/db.ts', 'readRow', 'fetchRow');
    expect(await impact()).toMatchObject({
      text: expect.stringContaining('readRow renamed to fetchRow'),
      dangling: ['test/read.test.ts:1', 'test/read.test.ts:4'],
      tests: ['test/read.test.ts'],
    });
  });

  test('so does a deleted method', async () => {
    edit('src/draft.ts', '  save(): void {}\n', '');
    expect(await impact()).toMatchObject({
      changed: ['src/draft.ts#Draft.save deleted'],
      dangling: ['src/api/orders.ts:7'],
    });
  });

  test('and a deleted file', async () => {
    fs.rmSync(shop.repository.path('src/api/audit.ts'));
    const { dangling, tests } = await impact();
    expect(dangling).toContain('src/api/orders.ts:8');
    expect(tests).toContain('test/orders.test.ts');
  });

  test('new files count, and those that are no source are named', async () => {
    shop.repository.write({ 'src/new.ts': 'export function fresh() {}\n', 'notes.txt': 'x' });
    expect(await impact()).toMatchObject({
      changed: ['src/new.ts#fresh added'],
      text: expect.stringContaining('notes.txt'),
    });
  });
});

describe('revisions', () => {
  test('a range leaves the working tree out', async () => {
    shop.repository.git('checkout', '-q', '-b', 'topic');
    edit('src/db.ts', 'readRow()', 'readRow(id?: number)');
    shop.repository.commit();
    edit('src/api/audit.ts', "'audit'", "'log'");
    for (const diff of ['main..topic', 'main...', 'HEAD^!']) {
      expect((await impact({ diff })).changed).toEqual(['src/db.ts#readRow signature']);
    }
    expect((await impact({ diff: 'HEAD~1' })).changed).toHaveLength(2);
  });

  test('one that is unknown, or looks like an option, is refused', async () => {
    const output = shop.repository.path('written.txt');
    await expect(impact({ diff: 'mian' })).rejects.toThrow('Nearest: main');
    await expect(impact({ diff: `--output=${output}` })).rejects.toThrow('is not a git revision');
    await expect(impact({ diff: `HEAD..--output=${output}` })).rejects.toThrow('is not a git revision');
    expect(fs.existsSync(output)).toBe(false);
  });
});
