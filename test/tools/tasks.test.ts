// Whole tasks in an application, each of which one answer should settle.
import { expect, test } from 'vitest';
import { served } from './shop.js';

const LANGUAGES = ['de', 'en', 'es', 'fr', 'it', 'nl', 'pl', 'pt'];
const app = served({
  'shop/views.py': `from flask import Flask, render_template
from shop.store import empty_basket
app = Flask(__name__)

@app.post("/baskets/<code>/empty")
def empty(code):
    empty_basket(code)
    return render_template("basket.html")
`,
  'shop/store.py': `def empty_basket(code):
    if not code:
        raise ValueError(code)
    run("DELETE FROM items WHERE basket = ?", code)

def run(sql, *values): ...

class Wishlist:
    def clear(self): ...

class Cache:
    def clear(self): ...

def reset(wishes: Wishlist, cache: Cache):
    wishes.clear()
    cache.clear()
`,
  'shop/schema.sql': 'CREATE TABLE items (basket TEXT);\n',
  'shop/templates/basket.html': '<h1>Basket</h1>\n<button id="empty" class="confirm">Empty the basket</button>\n',
  'web/basket.js':
    'export function onEmpty(code) {\n  return fetch(`/baskets/${code}/empty`, { method: "POST" });\n}\n',
  'web/site.css': 'h1 { margin: 0 }\n.wishlist { color: red }\nb { color: blue }\n',
  'web/wishlist.js': 'export const wishlistSize = 3;\n',
  ...Object.fromEntries(
    LANGUAGES.map((code) => [`lang/${code}/texts.properties`, 'wishlist.title=A long title for the list\n'.repeat(9)]),
  ),
});

test('a broad question gets the request, the code behind it and the template', async () => {
  const question = 'What happens when a customer confirms emptying the basket: template, request, permission, tables';
  const text = await app.text('explore', { question });
  expect(text).toMatch(/^POST \/baskets\/<code>\/empty/);
  expect(text).toContain('run("DELETE FROM items');
  expect(text).toContain('<button id="empty"');
});

test('show gives the way of a request, from its sender to its tables', async () => {
  const text = await app.text('show', { symbols: ['POST /baskets/7/empty'] });
  expect(text).toMatch(/Sent by: onEmpty web\/basket.js:2\n.*empty_basket 1\n.*items: empty_basket .*:4 \(writes\)/);
});

test('show gives any text file, or some of its lines', async () => {
  expect(await app.text('show', { symbols: ['web/site.css:2-2'] })).toBe('web/site.css\n2 .wishlist { color: red }');
  expect(await app.text('show', { symbols: ['site.css'] })).toContain('3 b { color: blue }');
});

test('trace answers for each of a few namesakes', async () => {
  const text = await app.text('trace', { symbol: 'clear' });
  expect(text).toMatch(/#Wishlist.clear\n[^#]*15: wishes.clear\(\)/);
  expect(text).toMatch(/#Cache.clear\n[^#]*16: cache.clear\(\)/);
});

test('translations do not crowd the code out of a text search', async () => {
  const text = await app.text('find', { query: '/wishlist/i', kind: 'text', budget: 250 });
  expect(text).toContain('web/site.css:2: .wishlist { color: red }');
  expect(text).toMatch(/Files named for it:\nweb\/wishlist.js\n\nTranslations:\nlang\/ 72 in 8 files/);
});

test('a text search tells of the same word in another case', async () => {
  expect(await app.text('find', { query: 'wishlist', kind: 'text' })).toContain('In another case in 1 file');
});

test('a name that fits in part points to the files that only hold its text', async () => {
  expect(await app.text('find', { query: 'wish' })).toContain('In the text of 9 more files: find /wish/i.');
});
