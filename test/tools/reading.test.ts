import { describe, expect, test } from 'vitest';
import { served, SHOP } from './shop.js';

const shop = served(SHOP);

describe('overview', () => {
  test('gives size, packages, entry points and the most central symbols', async () => {
    const { text, items } = await shop.ask('overview');
    expect(text).toContain('13 files (3 test)');
    expect(text).toContain('Entry points: src/index.ts');
    expect(items.slice(0, 3).map(({ name }) => name)).toContain('Store');
    expect(items.some(({ file }) => file.startsWith('test/'))).toBe(false);
  });

  test('keeps to a folder', async () => {
    const { items } = await shop.ask('overview', { path: './src/api/' });
    expect(items.map(({ name }) => name).sort()).toEqual(['audit', 'cancelOrder', 'createOrder']);
  });
});

describe('find', () => {
  test.each([
    ['createOrder', 'exact'],
    ['create_order', 'case'],
    ['createO', 'prefix'],
    ['crOrd', 'humps'],
    ['craeteOrder', 'typo'],
    ['create*er', 'prefix'],
  ])('%s matches as %s', async (query, match) => {
    const { items } = await shop.ask('find', { query });
    expect(items[0]).toMatchObject({ id: 'src/api/orders.ts#createOrder', match });
  });

  test('by a part of a qualified name, and by words of a doc', async () => {
    expect(await shop.ids('find', { query: 'Store.lo' })).toEqual(['src/store.ts#Store.load']);
    expect(await shop.text('find', { query: 'persist durably' })).toContain('9-12 Store.save(item: string): void');
  });

  test('lists a kind, and says what a filter hides', async () => {
    expect(await shop.ids('find', { query: '', kind: 'interface' })).toEqual(['src/saver.ts#Saver']);
    expect(await shop.text('find', { query: 'createOrder', kind: 'enum' })).toContain('Without the filters: src/api');
    await expect(shop.ask('find', { query: 'a', kind: 'clas' })).rejects.toThrow('Did you mean "class"?');
  });

  test.each(['"', 'a AND', 'NEAR(', "'; --", '%', '\\', '[', '(?'])('takes %s as text', async (query) => {
    expect(await shop.text('find', { query })).toMatch(/^No |^Found/);
  });
});

describe('outline', () => {
  test('of a file has imports and signatures, and no bodies', async () => {
    expect(await shop.text('outline', { target: 'src/store.ts' })).toMatchInlineSnapshot(`
      "src/store.ts  typescript, 18 lines
      Imports: src/{saver.ts, db.ts}

      5-18 export class Store implements Saver
       6 size = 0
       7 constructor(readonly folder: string)
       7 readonly folder: string
       9-12 save(item: string): void
       13-17 load(id: number | string): string (2 overloads)"
    `);
  });

  test('of a barrel says where its names come from', async () => {
    expect(await shop.text('outline', { target: 'index.ts' })).toContain(
      'createOrder as placeOrder (from src/api/orders.ts)',
    );
  });

  test('of a type marks what is inherited, and not what is overridden', async () => {
    const { text, items } = await shop.ask('outline', { target: 'CachedStore' });
    expect(text).toContain('Inherited from Store, src/store.ts:');
    expect(items.filter(({ name }) => name === 'save')).toMatchObject([{ file: 'src/cached-store.ts' }]);
  });

  test('of a folder lists what each file offers', async () => {
    expect(await shop.places('outline', { target: 'src/api' })).toEqual([
      'src/api/audit.ts:3',
      'src/api/orders.ts:5',
      'src/api/orders.ts:10',
    ]);
    await expect(shop.ask('outline', { target: shop.repository.scratch })).rejects.toThrow('outside the root');
  });
});

describe('show', () => {
  test('gives doc, counts and numbered source', async () => {
    expect(await shop.text('show', { symbols: ['Store.save'] })).toMatchInlineSnapshot(`
      "Store.save src/store.ts:9-12
      Persists one item durably.
      4 calls; 1 in tests. Also 1 call through Saver.save, which may reach it. Apart: 1 call made on 1 implementation. 1 more possible.
      1 implementation: CachedStore.save
      Implements Saver.save
      9 save(item: string): void {
      10   this.size += 1;
      11   writeRow(item);
      12 }"
    `);
  });

  test('without a body gives the overloads', async () => {
    const text = await shop.text('show', { symbols: '["Store.load", "nothing"]', body: 'false' });
    expect(text).toContain('load(id: number): string\n  load(id: string): string');
    expect(text).not.toContain('return');
    expect(text).toContain('No symbol is named "nothing"');
  });

  test('gives a range of lines', async () => {
    expect(await shop.text('show', { symbols: ['src/db.ts:1-3'] })).toMatch(
      /\n1 import.*\n3 export function writeRow.*$/,
    );
  });
});

describe('explore', () => {
  test('gives the subjects, the flow, the source and the tests', async () => {
    const { text, items } = await shop.ask('explore', { question: 'How is an order created?' });
    expect(items[0].name).toBe('createOrder');
    expect(text).toContain('→ Store.save');
    expect(text).toMatch(/6 +store.save\('order'\)/);
    expect(text).toContain('creates an order');
  });

  test.each(['How are invoices rendered as PDF?', '???', 'what is ../../x.ts?'])(
    'admits a miss: %s',
    async (question) => {
      expect(await shop.text('explore', { question })).toContain('Nothing matches this question well.');
    },
  );
});

describe('a file that cannot be read whole', () => {
  const broken = served({
    'a.ts': 'export function lonely() {}\n',
    'b.ts': "import { lonely } from './a';\nconst x = ((( lonely @@ ;\n",
  });

  test('is named, and "No callers" is not claimed', async () => {
    const text = await broken.text('trace', { symbol: 'lonely' });
    expect(text).toContain('b.ts');
    expect(text).not.toContain('No callers');
  });
});

describe('types whose members stand apart', () => {
  const other = served({
    'go.mod': 'module example.com/m\n',
    'server.go': 'package m\n\ntype Server struct{ port int }\n',
    'start.go': 'package m\n\nfunc (s *Server) Start() {}\n',
    'A.cs': 'partial class Basket { public void Add() {} }\n',
    'B.cs': 'partial class Basket { public void Clear() {} }\n',
    'Till.java': `class Till {
  Till(int float0) {}
  void ring(int cents) {}
  void ring(String code) {}
  static void open() {
    new Till(0).ring(1);
    new Till(1).ring("a");
  }
}
`,
  });

  test('are outlined whole', async () => {
    expect(await other.ids('outline', { target: 'Server' })).toEqual([
      'server.go#Server.port',
      'start.go#Server.Start',
    ]);
    expect(await other.places('outline', { target: 'Basket' })).toEqual(['A.cs:1', 'B.cs:1']);
    expect(await other.ids('show', { symbols: ['(*Server).Start'] })).toEqual(['start.go#Server.Start']);
  });

  test('a name without types means all overloads, and a class its constructors', async () => {
    expect(await other.places('trace', { symbol: 'Till.ring' })).toEqual(['Till.java:6', 'Till.java:7']);
    expect(await other.places('trace', { symbol: 'Till.ring(String)' })).toEqual(['Till.java:7']);
    expect(await other.places('trace', { symbol: 'Till' })).toEqual(['Till.java:6', 'Till.java:7']);
  });
});
