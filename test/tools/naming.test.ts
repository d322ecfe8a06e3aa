import { describe, expect, test } from 'vitest';
import { served } from './shop.js';

const project = served({
  'src/store.ts': `export class Store {
  #flush() {}
  save(item: string) { this.#flush(); }
  parse(text: string) { return parse(text); }
}
export function parse(text: string) { return text; }
export const api = { 'a.b': () => 1 };
`,
  'test/store.test.ts': "it('has v1.2', () => {});\n",
  'Box.java': `package com.acme;
public class Box {
  void put(String name, int count) {}
  void put(java.util.List<String> all) {}
  void put(Stringy other, int count) {}
  class Inner { void go() {} }
}
`,
});

describe('a symbol can be named', () => {
  test.each([
    ['Store.flush', 'src/store.ts#Store.#flush'],
    ['this._inner.go', 'Box.java#Box.Inner.go'],
    ['new Store', 'src/store.ts#Store'],
    ['api["a.b"]', 'src/store.ts#api["a.b"]'],
    ["api['a.b']", 'src/store.ts#api["a.b"]'],
    ['"has v1.2"', 'test/store.test.ts#has v1.2'],
    ['Box.put(String, int)', 'Box.java#Box.put(String,int)'],
    ['Box.put(String name, int count)', 'Box.java#Box.put(String,int)'],
    ['com.acme.Box.put(java.util.List<String>)', 'Box.java#Box.put(List)'],
    ['Box$Inner.go', 'Box.java#Box.Inner.go'],
  ])('as %s', async (name, id) => {
    const ids = await project.ids('show', { symbols: [name], body: false });
    expect(ids).toHaveLength(1);
    expect(ids).toEqual(await project.ids('show', { symbols: [id], body: false }));
  });

  test('in two ways, and is shown once', async () => {
    expect(await project.ids('show', { symbols: ['Store#save', 'src/store.ts:3'] })).toEqual([
      'src/store.ts#Store.save',
    ]);
  });

  test('beside the method that wraps it, which is then named', async () => {
    const { items, text } = await project.ask('show', { symbols: ['parse'] });
    expect(items.map(({ id }) => id)).toEqual(['src/store.ts#parse']);
    expect(text).toContain('src/store.ts#Store.parse');
  });
});

test('an overload that does not exist is not taken for another', async () => {
  expect(await project.text('show', { symbols: ['Box.put(long)'] })).toMatch(/^No symbol[^]*Box.put\(List\)/);
});

test('offset skips items too, and leaves the total', async () => {
  const all = await project.ask('find', { kind: 'method' });
  const rest = await project.ask('find', { kind: 'method', offset: 2 });
  expect(rest.items).toEqual(all.items.slice(2));
  expect(rest.total).toBe(all.items.length);
});

describe('among namesakes', () => {
  const twins = served({
    'core/order.ts': 'export class Order {\n  total = 0;\n}\n',
    'api/types.ts': 'export type Order = { total: number };\n',
    'mail/start.ts': 'export function start() {\n  deliver();\n}\nfunction deliver() {}\n',
    'web/start.ts': 'export function start() {}\n',
    'tool.py': 'def unused():\n    pass\n',
    'bundle.js': `var a=1;${'start();'.repeat(3)}${'function f(){return a+1};'.repeat(2000)}`,
  });

  test('a class wins over a type that mirrors it', async () => {
    expect(await twins.ids('show', { symbols: ['Order.total'] })).toEqual(['core/order.ts#Order.total']);
  });

  test('the other end of a path says which is meant', async () => {
    expect(await twins.text('trace', { symbol: 'start' })).toContain('is ambiguous');
    expect(await twins.places('trace', { symbol: 'start', to: 'deliver' })).toEqual(['mail/start.ts:2']);
  });

  test('a skipped file casts doubt only where it holds the name', async () => {
    expect(await twins.text('trace', { symbol: 'web/start.ts#start' })).toContain('bundle.js');
    expect(await twins.text('trace', { symbol: 'unused' })).toMatch(/No callers\.$/);
  });
});
