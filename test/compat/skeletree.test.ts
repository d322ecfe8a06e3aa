import { expect, test } from 'vitest';
import { serveShop } from './shop.js';

const { server, parameters } = await serveShop(
  'skeletree',
  {
    '.ignore': 'hidden.ts\n',
    'src/hidden.ts': 'export function hidden() {}',
    'lib.rs': 'pub struct Shape;\npub trait Drawn {}',
  },
  () => ({ args: ['.', '--watch'] }),
);
const namesIn = (text: string) => text.split('\n').map((row) => row.split(' ')[1]);

test('the tools keep their names and parameters', async () => {
  expect(await parameters()).toEqual({
    overview: 'token_budget',
    find: 'query* kind token_budget',
    neighbors: 'symbol* depth token_budget',
  });
});

test('overview', async () => {
  expect(namesIn(await server.text('overview')).slice(0, 3)).toContain('Store');
  expect(await server.text('overview', { token_budget: 0 })).toMatch(
    /^\w+ \w+ {2}\.\/src\/\S+:\d+ {2}.+\n… \(truncated to fit token budget\)$/,
  );
});

test('find', async () => {
  expect(await server.text('find', { query: 'CEORD' })).toBe(
    'function placeOrder  ./src/orders.ts:4  export function placeOrder(store: Store) {',
  );
  expect(await server.text('find', { query: 'dra', kind: 'interface' })).toBe(
    'interface Drawn  ./lib.rs:2  pub trait Drawn {}',
  );
  expect(await server.text('find', { query: 'shape', kind: 'unknown' })).toMatch(/^class Shape/);
  expect(await server.text('find', { query: 'hidden', kind: null })).toBe('(nothing found)');
  expect(await server.text('find')).toMatch(/^error: query/);
});

test('neighbors', async () => {
  const near = await server.text('neighbors', { symbol: 'PLACEORDER' });
  expect(near.split('\n')[0]).toBe('function placeOrder (./src/orders.ts:4)');
  expect(namesIn(near).sort()).toEqual(['Store', 'checkout', 'placeOrder', 'save', 'totals']);
  expect(namesIn(await server.text('neighbors', { symbol: 'placeOrder', depth: 2 }))).toContain('encode');
  expect(await server.text('neighbors', { symbol: 'nothing' })).toBe('no symbol named `nothing`');
});
