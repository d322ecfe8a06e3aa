import fs from 'node:fs';
import os from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../support/mcp.js';
import { serveShop } from './shop.js';

const { repository, server, parameters } = await serveShop(
  'codesurface',
  {
    '.codesurfaceignore': '# drafts\nsrc/*draft.ts\n',
    'src/deep/er/my-draft.ts': 'export function unwantedDraft() {}',
    'billing/pay.ts': 'export function charge(amount: number) {}',
    'ledger/books.py': 'def settle(): pass',
    'crowd.ts': Array.from({ length: 6000 }, (_, index) => `class C${index} { private vend() {} }`).join('\n'),
    'kiosk.ts': 'export class Kiosk { vend(some: string, more: number, words: boolean) {} }',
    'old/code.ts': 'export function unwantedOld() {}',
    'packages/ui/button.ts': 'export function renderButton(\n  label: string,\n  size = 1,\n) {}',
    'packages/ui/pad.ts':
      'export function pad(to: number): void;\nexport function pad(like: string): void;\nexport function pad(any) {}',
    'cs/Cart.cs': `namespace Shop.Carts;
public class Cart {
  /// <summary>Adds a line.</summary>
  /// <param name="count">How many</param>
  public void AddLine(string sku, int count) {}
  private void AddHidden() {}
}`,
    'java/com/shop/Till.java':
      'package com.shop;\npublic class Till { public int ringUp(java.util.List<String> items) { return 0; } }',
    'go/pay/pay.go':
      'package pay\ntype Card struct{}\n// Charge takes money.\nfunc (c *Card) Charge(cents int) error { return nil }\nfunc refund() {}',
    'cpp/db.h':
      'namespace db {\nclass Base { public: void Flush(); private: void Hidden(); };\nclass Disk : public Base {};\n}',
    'cpp/db.cc': '#include "db.h"\nnamespace db {\nvoid Base::Flush() {}\nvoid Base::Hidden() {}\n}',
    'py/shop/tax.py':
      'class Tax:\n    def levy(self, amount: int):\n        """Adds the tax."""\n    def _levy_hidden(self): pass\n',
  },
  (root) => ({ cwd: os.tmpdir(), args: ['--project', root, '--exclude', 'old/*', '--unknown-flag'] }),
);

const SAVE = `[METHOD] src.store.store.Store.save(string)
  Namespace: src.store.store
  Class: Store
  Signature: async save(item: string): Promise<void>
  Summary: Writes an item to the disk. It may be slow.
  Parameters:
    - item: what to write
  Returns: when it is written
  File: src/store/store.ts:17`;

test('the tools keep their names and parameters', async () => {
  expect(await parameters()).toEqual({
    search: 'query* n_results member_type file_path include_tests',
    get_signature: 'name* file_path include_tests',
    get_class: 'class_name* file_path include_tests',
    get_stats: '',
    reindex: '',
  });
});

test('search', async () => {
  expect(await server.text('search', { query: 'writes dis', member_type: null })).toBe(
    `Found 1 result(s) for 'writes dis':\n\n--- Result 1 ---\n${SAVE}\n`,
  );
  expect(await server.text('search', { query: 'store', n_results: 0 })).toMatch(
    /^Found 1 [^]*\[TYPE\] src.store.store.Store\n/,
  );
  const fields = await server.text('search', { query: 'store', member_type: 'field' });
  expect(fields).toContain('[FIELD]');
  expect(fields).not.toContain('[TYPE]');
  expect(await server.text('search', { query: 'button', file_path: 'packages/' })).toContain(
    'File: packages/ui/button.ts:1-4',
  );
  expect(await server.text('search', { query: 'fixture', include_tests: true })).toContain('makeFixture');
});

test.each(['fixture', 'secret', 'encode', 'unwanted', 'hidden', 'refund'])('search leaves out %s', async (query) => {
  expect(await server.text('search', { query })).toMatch(`No results found for '${query}'.`);
});

test('get_signature', async () => {
  const signature = (name: string) => server.text('get_signature', { name });
  expect(await signature('src.store.store.Store.save(string)')).toBe(SAVE);
  expect(await signature('.SAVE(')).toMatch(/^Found 2 match\(es\) for '.SAVE\(':/);
  expect(await signature('order place')).toMatch(/^No exact match for 'order place'. Did you mean:[^]*placeOrder/);
  expect(await signature('zzz')).toBe("No results found for 'zzz'.");
});

test.each([
  [
    'AddLine',
    /\] Shop.Carts.Cart.AddLine\(string,int\)\n[^]*Summary: Adds a line.\n {2}Parameters:\n {4}- count: How many/,
  ],
  ['ringUp', /\] com.shop.Till.ringUp\(java.util.List<String>\)\n/],
  ['Charge', /\] pay.Card.Charge\(int\)\n[^]*Summary: Charge takes money./],
  ['Base.Flush', /^Found 1 [^]*\] db::Base::Flush\n[^]*cpp\/db.h:2/],
  ['Disk::Flush', /^Found 1 [^]*\] db::Base::Flush\n/],
  ['levy', /\] py.shop.tax.Tax.levy\(int\)\n[^]*Summary: Adds the tax./],
])('get_signature reads other languages: %s', async (name, record) => {
  expect(await server.text('get_signature', { name })).toMatch(record);
});

test('each overload is a record', async () => {
  const text = await server.text('get_signature', { name: 'pad.pad' });
  expect(text.match(/(?<=METHOD\] ).*/g)).toEqual(['packages.ui.pad.pad(number)', 'packages.ui.pad.pad(string)']);
});

test('get_class', async () => {
  const text = await server.text('get_class', { class_name: 'any.prefix.Store' });
  expect(text).toMatch(
    /^Class: Store\nNamespace: src.store.store\nDeclaration: .*class Store implements Saver\nSummary: Keeps items.\nFile: src\/store\/store.ts:7\n/,
  );
  expect(text.match(/^-- .* --$/gm)).toEqual(['-- CONSTRUCTOR (1) --', '-- METHODS (2) --', '-- FIELDS (2) --']);
  expect(text).toContain('  async save(item: string): Promise<void>  // Writes an item to the disk. It may be slow.');
  expect(text).toMatch(/Total: 5 members$/);
  expect(await server.text('get_class', { class_name: 'Sav' })).toMatch(
    /^No class 'Sav' found. Did you mean:\n {2}src.store.store.Saver — /,
  );
});

test('get_stats', async () => {
  expect(await server.text('get_stats')).toMatch(
    /^Project API Index Stats:\n {2}Files indexed: 20\n {2}Total records: \d+\n\nBy type:[^]* type: 14\n[^]*Top namespaces:\n {2}src.store.store: \d+ records/,
  );
});

test('reindex', async () => {
  expect(await server.text('reindex')).toMatch(
    /^No changes detected \(20 files scanned in [\d.]+s\). Index: \d+ records$/,
  );
  repository.write({ 'src/late.ts': 'export function late() {}', 'src/setup.ts': 'export const ready = true;' });
  fs.rmSync(repository.path('src/users.ts'));
  expect(await server.text('reindex')).toMatch(
    /^Incremental reindex in [\d.]+s:\n {2}added 1 file\(s\)\n {2}updated 1 file\(s\)\n {2}removed 1 file\(s\)\n {2}parsed 2 records from 2 file\(s\)\n {2}index total: \d+ records from 20 files$/,
  );
});

test('sets can be combined, and --language narrows this one', async () => {
  const all = await serve(repository, {
    args: ['--tools', 'ast-search,codesurface,default', '--no-compiler', '--language', 'go'],
  });
  onTestFinished(() => all.close());
  expect(await all.text('search', { queries: ['decorator'] })).toContain('"matchCount"');
  expect(await all.text('codesurface_search', { query: 'charge' })).toMatch(/^Found 1 /);
  expect(await all.text('codesurface_search', { query: 'store' })).toMatch(/^No results/);
  expect(await all.text('default_search', { query: 'new Store($A)' })).toMatch(/^2 matches/);
});

test.each([
  ['billing', 'billing.pay.charge(number)'],
  ['billing.pay.charge', 'billing.pay.charge(number)'],
  ['billing.pay.charge(number)', 'billing.pay.charge(number)'],
  ['ledger.books', 'ledger.books.settle'],
  ['com.shop', 'com.shop.Till'],
  ['vend', 'kiosk.Kiosk.vend'],
])('search for %s finds %s first', async (query, fqn) => {
  expect(await server.text('search', { query, n_results: 1 })).toContain(`] ${fqn}`);
});
