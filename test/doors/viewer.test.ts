import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, it } from 'vitest';
import { ScratchRepository } from '../support/repository.js';
import { CHROMIUM, Tab } from './browsers.js';
import { run, SAVE, SHOP, start } from './shop.js';

const MARKUP = '<img src=x onerror="document.title=1">';

const shop = new ScratchRepository({
  ...SHOP,
  'packages/web/page.hbs': '{{odd}}\n',
  'packages/web/index.hbs': '<script src="src/plain.ts"></script>\n',
  'packages/web/src/plain.ts': 'export {};\n',
  '.env': 'TOKEN=secret-value\n',
  '../outside.ts': 'export const outside = "secret-value";\n',
  'packages/web/src/odd.ts': `/** ${MARKUP} */\nexport const odd = {\n  '${MARKUP}'() {\n    return process.env.TOKEN;\n  },\n};\n`,
});
shop.commit();
const server = start(shop, ['view', '--no-compiler']);
const url = String((await once(server.stdout, 'data'))[0]).trim();
const { port, search } = new URL(url);

afterAll(async () => {
  server.kill();
  await once(server, 'close');
  shop.dispose();
});

async function get(place: string, headers = {}, method = 'GET', token = search.slice(1)) {
  const target = `${place}${place.includes('?') ? '&' : '?'}${token}`;
  const [response] = await once(http.request(url, { path: target, headers, method }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

describe('the server', () => {
  it('is on loopback, and ships the licences of what it bundles', async () => {
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\da-f]{48}$/);
    expect((await get('/')).headers['content-security-policy']).toContain("script-src 'self';");
    expect((await get('/licenses.txt')).body).toMatch(/^3d-force-graph [\s\S]*^three .*\(MIT\)/m);
  });

  it('gives the mentions of a symbol, and the verdict', async () => {
    const { complete, sections } = JSON.parse((await get('/api/scene?at=packages/web/src/odd.ts%23odd')).body);
    expect(complete).toBe(false);
    expect(sections.at(-1).rows).toMatchObject([{ id: 'packages/web/page.hbs', quotes: [{ text: '{{odd}}' }] }]);
  });

  it('shows where a file is loaded by its path', async () => {
    const { complete, sections } = JSON.parse((await get('/api/scene?at=packages/web/src/plain.ts')).body);
    expect(complete).toBe(false);
    expect(sections.at(-1).rows).toMatchObject([{ id: 'packages/web/index.hbs' }]);
  });

  it('serves no data without the token of the printed address', async () => {
    for (const token of ['', 'token=', `token=${'0'.repeat(48)}`, search.slice(1, -1)]) {
      for (const place of ['/api/scene', '/api/search?q=save']) {
        expect(await get(place, {}, 'GET', token)).toMatchObject({
          status: 403,
          body: expect.stringContaining('token'),
        });
      }
    }
    const { body: page } = await get('/', {}, 'GET', '');
    expect(page).toContain('<title>Trigpoint');
    expect(page).not.toContain(search.slice(-48));
  });

  it('refuses a foreign Host, Origin or site, and all but reading', async () => {
    const foreign = [
      { Host: 'example.com' },
      { Host: `localhost.example.com:${port}` },
      { Origin: 'http://example.com' },
      { Origin: 'http://127.0.0.1:1' },
      { Origin: 'null' },
      { 'Sec-Fetch-Site': 'cross-site' },
    ];
    for (const headers of foreign) expect((await get('/api/scene', headers)).status).toBe(403);
    expect((await get('/api/scene', {}, 'POST')).status).toBe(405);
    expect((await get('/api/scene', { Host: `localhost:${port}`, Origin: `http://localhost:${port}` })).status).toBe(
      200,
    );
  });

  it('draws an override where a call leads, and names an index file with its folder', async () => {
    const scene = async (at: string) => JSON.parse((await get(`/api/scene?at=${at}`)).body);
    expect((await scene('Saver.save')).links).toContainEqual(expect.objectContaining({ to: SAVE, label: 'overrides' }));
    expect(JSON.parse((await get('/api/search?q=index.ts')).body)[0].label).toBe('src/index.ts');
  });

  it('serves indexed source only', async () => {
    for (const target of ['/../cli.js', '/%2e%2e/cli.js', '/.env']) expect((await get(target)).status).toBe(404);
    for (const at of ['.env', '.env:1', 'TOKEN', '../outside.ts', shop.path('../outside.ts'), '.git/config']) {
      const { status, body } = await get(`/api/scene?${new URLSearchParams({ at })}`);
      expect(status).toBeLessThan(500);
      expect(body).toMatch(/^\{.*"(subject|error)":/);
      expect(body).not.toMatch(/secret-value|repositoryformatversion/);
    }
  });

  it('says so when its port is taken', async () => {
    expect(await run(shop, ['view', '--port', port])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('in use'),
    });
  });
});

describe.skipIf(CHROMIUM.isSkipped)('the page', () => {
  const tab = new Tab(CHROMIUM.launch, url, { width: 1100, height: 700 });
  const textOf = async (title: string) => (await tab.texts(`[data-section="${title}"]`))[0];

  it('opens on the packages, and drills down to a symbol with its source and callers', async () => {
    await tab.expectNodes('@shop/core', '@shop/web');
    expect(await tab.texts('.links .link')).toHaveLength(1);
    for (const name of ['@shop/core', 'src/store.ts', 'Store', 'save']) await tab.click('.node .label', name);
    await tab.expectTitle('Store.save');
    expect((await tab.texts('.source'))[0]).toContain('writeRow(item);');
    expect(await textOf('Callers')).toContain("store.save('order');");
    expect(await textOf('Possible uses, receiver untyped')).toContain('target.save(1)');

    await tab.click('.source a', 'writeRow');
    await tab.expectTitle('writeRow');
    await tab.back('Store.save');
  });

  it('expands in place, filters tests and kinds, and keeps all that in the URL', async () => {
    await tab.visit({ at: SAVE }, 'Store.save');
    await tab.expectNodes('save', 'save', 'createOrder', 'writeRow');
    await tab.click('[aria-label="Expand createOrder"]');
    await tab.expectNodes('save', 'save', 'createOrder', 'writeRow', 'checkout');
    await tab.click('label', 'Tests');
    await tab.expectNodes('save', 'save', 'createOrder', 'writeRow', 'checkout', 'saves an order');
    await tab.click('#kinds button', 'method');
    await tab.expectNodes('save', 'createOrder', 'writeRow', 'checkout', 'saves an order');
    await tab.page.reload();
    await tab.expectNodes('save', 'createOrder', 'writeRow', 'checkout', 'saves an order');
  });

  it('finds a symbol from the keyboard, and a path from it to another', async () => {
    await tab.visit({}, 'repo');
    await tab.page.keyboard.type('/checkou\n');
    await tab.expectTitle('checkout');
    await tab.click('button', 'Path to…');
    await tab.page.keyboard.type('writeRow\n');
    await tab.expectNodes('checkout', 'createOrder', 'save', 'writeRow');
    expect(await tab.texts('[data-section="Path 1"] .name')).toEqual([
      'checkout',
      'createOrder',
      'Store.save',
      'writeRow',
    ]);
  });

  it('offers the nearest names for a place that is gone, and keeps that name as text', async () => {
    await tab.visit({ at: `${MARKUP}x` }, MARKUP);
    await tab.visit({ at: 'Store.sav' }, 'Store.sav');
    await tab.click('[data-section="Nearest"] .name', 'Store.save');
    await tab.expectTitle('Store.save');
  });

  it('says why there is nothing to draw', async () => {
    await tab.visit({ view: 'requests' }, 'Requests');
    await tab.expectTexts('#message', ['No route of a known framework was found here.']);
  });

  it('shows what the working changes reach', async () => {
    const file = 'packages/core/src/store.ts';
    shop.write({ [file]: SHOP[file].replace('encode(row)', 'encode(row.trim())') });
    await tab.click('#views a', 'Changes');
    await tab.expectNodes('writeRow', 'save', 'createOrder', 'checkout');
    expect(await textOf('Tests to run')).toContain('orders.test.ts');
  });

  it('draws in 3D, where a click on a node goes to it, and keeps names as text', async () => {
    const { mouse } = tab.page;
    await tab.visit({ at: 'packages/web/src/odd.ts#odd' }, 'odd');
    await tab.expectTexts('.doc', [MARKUP]);
    await tab.click('#switches a', '3D');
    const label = await tab.find('.labels a[href*="document.title"]:not([hidden])');
    // The node lies just above or below its label, once the camera has come to rest.
    const isPointing = async () => (await tab.texts('#space canvas.clickable')).length > 0;
    let attempt = 0;
    const point = async () => {
      const { x, y, width, height } = (await label.boundingBox())!;
      if (await isPointing()) return true;
      await mouse.move(x + width / 2, attempt++ % 2 ? y + height + 5 : y - 5);
      return false;
    };
    await expect.poll(point, { timeout: 60_000, interval: 300 }).toBe(true);
    await mouse.down();
    await mouse.up();
    await tab.expectTitle('<img src=x onerror=');
    expect(await tab.texts('img[src=x]')).toEqual([]);
  });
});
