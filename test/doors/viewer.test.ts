import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { chromium, type Browser, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { ScratchRepository } from '../support/repository.js';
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
const { port, origin, search } = new URL(url);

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
    expect((await get('/', {}, 'GET', '')).body).not.toContain(search.slice(-48));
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

const executablePath =
  process.env.TRIGPOINT_CHROMIUM ||
  ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']
    .flatMap((name) => (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
const NO_BROWSER = 'No Chromium was found on the PATH, and TRIGPOINT_CHROMIUM names none.';
const isSkipped = executablePath === undefined && process.env.CI !== 'true';
if (isSkipped) console.warn(`${NO_BROWSER} The page is not tested.`);

describe.skipIf(isSkipped)('the page', () => {
  let browser: Browser;
  let page: Page;
  const faults: string[] = [];
  const patiently = { timeout: 60_000 };

  beforeAll(async () => {
    if (executablePath === undefined) throw new Error(NO_BROWSER);
    browser = await chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
    page = await browser.newPage({ viewport: { width: 1100, height: 700 } });
    page.setDefaultTimeout(patiently.timeout);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => request.url().startsWith(`${origin}/`) || faults.push(`Fetched ${request.url()}`));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  });
  afterEach(() => expect(faults.splice(0)).toEqual([]));
  afterAll(() => browser?.close());

  const visit = (place: Record<string, string>) => page.goto(`${url}#${new URLSearchParams(place)}`);
  const node = (name: string) => page.locator('.node', { has: page.getByText(name, { exact: true }) }).first();
  const section = (title: string) => page.locator(`[data-section="${title}"]`);
  const expectTexts = (selector: string, texts: string[]) =>
    expect
      .poll(async () => (await page.locator(selector).allTextContents()).sort(), patiently)
      .toEqual(texts.toSorted());
  const expectNodes = (...names: string[]) => expectTexts('.node .label', names);

  it('opens on the packages, and drills down to a symbol with its source and callers', async () => {
    await visit({});
    await expectNodes('@shop/core', '@shop/web');
    expect(await page.locator('.links .link').count()).toBe(1);
    for (const name of ['@shop/core', 'store.ts', 'Store', 'save']) await node(name).locator('.label').click();
    await expectTexts('h1', ['Store.save']);
    expect(await page.locator('.source').textContent()).toContain('writeRow(item);');
    expect(await section('Callers').textContent()).toContain("store.save('order');");
    expect(await section('Possible uses, receiver untyped').textContent()).toContain('target.save(1)');

    await page.locator('.source a', { hasText: 'writeRow' }).click();
    await expectTexts('h1', ['writeRow']);
    await page.goBack();
    await expectTexts('h1', ['Store.save']);
  });

  it('expands in place, filters tests and kinds, and keeps all that in the URL', async () => {
    await visit({ at: SAVE });
    await expectNodes('save', 'save', 'createOrder', 'writeRow');
    await page.getByLabel('Expand createOrder').click();
    await expectNodes('save', 'save', 'createOrder', 'writeRow', 'checkout');
    await page.getByLabel('Tests').click();
    await expectNodes('save', 'save', 'createOrder', 'writeRow', 'checkout', 'saves an order');
    await page.locator('#kinds button', { hasText: 'method' }).click();
    await expectNodes('save', 'createOrder', 'writeRow', 'checkout', 'saves an order');
    await page.reload();
    await expectNodes('save', 'createOrder', 'writeRow', 'checkout', 'saves an order');
  });

  it('finds a symbol from the keyboard, and a path from it to another', async () => {
    await visit({});
    await expectTexts('h1', ['repo']);
    await page.keyboard.type('/checkou\n');
    await expectTexts('h1', ['checkout']);
    await page.getByText('Path to…').click();
    await page.keyboard.type('writeRow\n');
    await expectNodes('checkout', 'createOrder', 'save', 'writeRow');
    expect(await section('Path 1').locator('.name').allTextContents()).toEqual([
      'checkout',
      'createOrder',
      'Store.save',
      'writeRow',
    ]);
  });

  it('offers the nearest names for a place that is gone', async () => {
    await visit({ at: 'Store.sav' });
    await expect.poll(() => page.getByRole('alert').textContent(), patiently).toContain(SAVE);
  });

  it('shows what the working changes reach', async () => {
    const file = 'packages/core/src/store.ts';
    shop.write({ [file]: SHOP[file].replace('encode(row)', 'encode(row.trim())') });
    await visit({});
    await page.getByRole('link', { name: 'Changes' }).click();
    await expectNodes('writeRow', 'save', 'createOrder', 'checkout');
    expect(await section('Tests to run').textContent()).toContain('orders.test.ts');
  });

  it('draws in 3D, where a click on a node goes to it, and keeps names as text', async () => {
    await visit({ at: 'packages/web/src/odd.ts#odd' });
    await expectTexts('.doc', [MARKUP]);
    await page.getByRole('link', { name: '3D' }).click();
    const label = page.locator('.labels a:not([hidden])', { hasText: 'document.title' });
    await label.waitFor();
    // The node lies just above or below its label, once the camera has come to rest.
    const isPointing = () => page.locator('#space canvas.clickable').count();
    let attempt = 0;
    await expect
      .poll(async () => {
        const { x, y, width, height } = (await label.boundingBox())!;
        if (await isPointing()) return true;
        await page.mouse.move(x + width / 2, attempt++ % 2 ? y + height + 5 : y - 5);
        await page.waitForTimeout(300);
        return (await isPointing()) > 0;
      }, patiently)
      .toBe(true);
    await page.mouse.down();
    await page.mouse.up();
    await expect.poll(() => page.locator('h1').textContent(), patiently).toContain('<img src=x onerror=');
    expect(await page.locator('img[src=x]').count()).toBe(0);
  });
});
