import { describe, expect, test } from 'vitest';
import { served, SHOP } from './shop.js';

const shop = served(SHOP);
const trace = (args: object) => shop.text('trace', args);
const places = (args: object) => shop.places('trace', args);

describe('callers', () => {
  test('leaves out namesakes, and marks calls through an interface and on an override', async () => {
    const { text, items, possible } = await shop.ask('trace', { symbol: 'Store.save' });
    expect(items.map(({ file, line, relation }) => `${file}:${line} ${relation}`)).toEqual([
      'src/api/orders.ts:6 direct',
      'src/api/orders.ts:11 direct',
      'src/cached-store.ts:5 direct',
      'src/jobs/retry.ts:5 through',
      'src/jobs/retry.ts:8 implementation',
      'test/store.test.ts:4 direct',
    ]);
    expect(text).toContain('4 calls, 3 inferred; 1 in tests.');
    expect(text).toContain("retry (through Saver.save) 5: saver.save('again');");
    expect(text).toContain('warm (on CachedStore.save) 8');
    expect(text).toMatch(/Possible.*\nsrc\/legacy.js:2: .*save\(/);
    expect(possible).toMatchObject([{ file: 'src/legacy.js', line: 2 }]);
  });

  test('does not take a call of super for a call of the override', async () => {
    const callers = await places({ symbol: 'CachedStore.save' });
    expect(callers).toContain('src/jobs/retry.ts:8');
    expect(callers).not.toContain('src/cached-store.ts:5');
  });

  test('of a constructor include the subclasses that inherit it', async () => {
    expect(await places({ symbol: 'Store.constructor' })).toEqual([
      'src/jobs/retry.ts:8',
      'src/jobs/retry.ts:9',
      'test/store.test.ts:4',
    ]);
  });

  test('says "No callers" only when nothing could be one', async () => {
    expect(await trace({ symbol: 'neverCalled' })).toContain('No callers.');
    expect(await trace({ symbol: 'onlyPassed' })).toMatch(/used as a value[^]*src\/draft.ts:6/);
    expect(await trace({ symbol: 'Store.save', path: 'src/db.ts' })).toContain('No calls in this scope. 6 more');
  });

  test('goes deeper, and narrows by path and tests', async () => {
    expect(await trace({ symbol: 'audit', depth: '2' })).toMatch(/depth 2:\ntest\/orders.test.ts/);
    expect(await places({ symbol: 'Store.save', path: 'api' })).toHaveLength(2);
    expect(await places({ symbol: 'Store.save', tests: false })).toHaveLength(5);
  });
});

describe('other directions', () => {
  test('callees name dependencies, implementations and what is unresolved', async () => {
    expect(await places({ symbol: 'createOrder', direction: 'callees' })).toHaveLength(4);
    expect(await trace({ symbol: 'retry', direction: 'callees' })).toContain(
      'implemented by Store.save, CachedStore.save',
    );
    expect(await trace({ symbol: 'retry', direction: 'callees', depth: 2 })).toContain('writeRow');
    expect(await trace({ symbol: 'writeRow', direction: 'callees' })).toContain('Into pino: pino 4');
    expect(await trace({ symbol: 'sync', direction: 'callees' })).toContain('Unresolved: save 2');
  });

  test('references and writes', async () => {
    expect(await places({ symbol: 'Store.size', direction: 'writes' })).toEqual([
      'src/api/orders.ts:12',
      'src/store.ts:10',
    ]);
    expect(await places({ symbol: 'Saver', direction: 'references' })).toEqual([
      'src/jobs/retry.ts:1',
      'src/jobs/retry.ts:4',
      'src/store.ts:1',
      'src/store.ts:5',
    ]);
  });

  test('implementations and supertypes, direct and inherited', async () => {
    expect(await trace({ symbol: 'Saver', direction: 'implementations' })).toContain('Inherited via Store:');
    expect(await shop.ids('trace', { symbol: 'CachedStore', direction: 'supertypes' })).toEqual([
      'src/store.ts#Store',
      'src/saver.ts#Saver',
    ]);
  });

  test('importers of a file, a folder and a dependency', async () => {
    const direction = 'importers';
    expect(await places({ symbol: 'src/store.ts', direction })).toEqual([
      'src/api/orders.ts:1',
      'src/cached-store.ts:1',
      'src/index.ts:1',
    ]);
    expect(await trace({ symbol: 'src/store.ts', direction })).toMatch(/through a re-export.*\ntest\/store.test.ts/);
    expect(await places({ symbol: 'src/api', direction })).toEqual(['src/index.ts:2', 'test/orders.test.ts:1']);
    expect(await places({ symbol: 'pino', direction })).toEqual(['src/db.ts:1']);
  });

  test('imports', async () => {
    expect(await trace({ symbol: 'src/store.ts', direction: 'imports', depth: 2 })).toMatch(
      /2 src\/db.ts[^]*pino \(dependency\)/,
    );
  });
});

describe('paths', () => {
  test('are distinct, and share their first steps', async () => {
    expect(await trace({ symbol: 'createOrder', to: 'writeRow' })).toMatchInlineSnapshot(`
      "3 paths of 2 to 3 hops:
      createOrder src/api/orders.ts:5
       6 → Store.save src/store.ts:9
        11 → writeRow src/db.ts:3
       6 → CachedStore.save src/cached-store.ts:4 (through Store.save)
        5 → Store.save, and on as above
       8 → audit src/api/audit.ts:3
        4 → writeRow"
    `);
  });

  test('go from an interface to an implementation in the same hop', async () => {
    expect(await trace({ symbol: 'retry', to: 'Store.save', depth: 1 })).toMatch(/1 hop[^]*through Saver.save/);
  });

  test('mark a step on an untyped receiver', async () => {
    expect(await trace({ symbol: 'sync', to: 'writeRow' })).toMatch(/No sure call path[^]*possible/);
  });

  test('give way to the other direction, or to junctions', async () => {
    expect(await trace({ symbol: 'writeRow', to: 'audit' })).toContain('The other way round');
    expect(await trace({ symbol: 'audit', to: 'Store.save' })).toMatch(/No call path[^]*createOrder.*calls audit/);
    expect(await trace({ symbol: 'createOrder', to: 'writeRow', depth: 1 })).toContain('within 1 hop');
  });
});

describe('naming a symbol', () => {
  test.each([
    'Store::save',
    'Store#save',
    'src/store.ts#Store.save',
    'store.ts#save',
    'src/store.ts:10',
    '`Store.save()`',
    'QuietStore.save',
  ])('%s', async (name) => {
    expect(await shop.ids('show', { symbols: name })).toEqual(['src/store.ts#Store.save']);
  });

  test('by the name that the package gives it', async () => {
    expect(await shop.ids('show', { symbols: ['placeOrder'] })).toEqual(['src/api/orders.ts#createOrder']);
  });

  test('several matches are listed, and none gives the nearest', async () => {
    expect(await trace({ symbol: 'save' })).toMatch(/4 symbols match[^]*src\/draft.ts#Draft.save/);
    expect(await trace({ symbol: 'Store.svae' })).toMatch(/Nearest:\nsrc\/store.ts#Store.save/);
  });
});

test.each([
  [{}, '"symbol" is required'],
  [{ symbol: 'audit', direction: 'calers' }, 'Did you mean "callers"?'],
  [{ symbol: 'audit', depth: 0 }, '"depth" must be a whole number of at least 1'],
  [{ symbol: 'audit', budget: 'many' }, '"budget" must be a whole number'],
  [{ symbol: { name: 'audit' } }, '"symbol" must be a string'],
  [{ symbol: 'a'.repeat(3000) }, 'the most is 2000'],
  [{ symbol: 'audit', path: '../cache' }, 'outside the root'],
  [{ symbol: '../secret.ts:1' }, 'outside the root'],
  [{ symbol: 'audit', path: 'src/apj' }, 'Nearest: src/api'],
  [{ symbol: 'audit', to: 'writeRow', direction: 'writes' }, 'does not go with'],
])('a wrong call names its cause: %#', async (args, message) => {
  await expect(shop.ask('trace', args)).rejects.toThrow(message);
});
