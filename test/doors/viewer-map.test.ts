import { once } from 'node:events';
import fs from 'node:fs';
import { posix } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import type { Scene } from '../../src/viewer/scene.js';
import { ScratchRepository } from '../support/repository.js';
import { CHROMIUM, FIREFOX, Tab } from './browsers.js';
import { NOTES } from './notes.js';
import { run, start } from './shop.js';

const notes = new ScratchRepository(NOTES);
notes.commit();
const server = start(notes, ['view', '--no-compiler']);
const url = String((await once(server.stdout, 'data'))[0]).trim();

afterAll(async () => {
  server.kill();
  await once(server, 'close');
  notes.dispose();
});

async function scene(query: string) {
  const { origin, search } = new URL(url);
  return (await (await fetch(`${origin}/api/scene${search}&${query}`)).json()) as Scene;
}

const arrowsOf = ({ links }: Scene) => links.map(({ from, to, label }) => `${from} ${label ?? '>'} ${to}`).sort();
const rowsOf = ({ sections }: Scene, title: string) => sections.find((one) => one.title === title)?.rows ?? [];
const bandsOf = ({ nodes, bands }: Scene) =>
  nodes.toSorted((a, b) => a.lane! - b.lane!).map(({ lane, label }) => `${bands![lane!]}: ${label}`);

describe('the map', () => {
  it('has an arrow between two Go folders exactly where the one imports the other', async () => {
    const files = Object.entries(NOTES).filter(([file]) => file.endsWith('.go'));
    const imports = files.flatMap(([file, text]) =>
      Array.from(text.matchAll(/"example\.com\/notes\/(.*?)"/g), ([, to]) => `${posix.dirname(file)} > ${to}`),
    );
    const opened = files.map(([file]) => `open=${posix.dirname(file)}`).join('&');
    const { links } = await scene(`tests=true&limit=100&${opened}`);
    const arrows = links
      .filter(({ from }) => from.endsWith('.go'))
      .map(({ from, to }) => [from, to].map(posix.dirname))
      .flatMap(([from, to]) => (from === to ? [] : [`${from} > ${to}`]));
    expect(imports.length).toBeGreaterThan(10);
    expect(new Set(arrows)).toEqual(new Set(imports));
    expect(arrowsOf(await scene(''))).toContainEqual(expect.stringMatching(/^web request server/));
  });

  it('has none to a folder whose types are only reached through another', async () => {
    expect(arrowsOf(await scene('at=web'))).toEqual([
      'web/api/notes.ts > web/types/note.ts',
      'web/pages > web/api/notes.ts',
      'web/router.tsx > web/pages',
    ]);
  });

  it('tells namesakes apart', async () => {
    expect((await scene('')).nodes.map(({ label }) => label)).toEqual(
      expect.arrayContaining(['web', 'cmd/notes/main.go']),
    );
    const drivers = (await scene('at=Driver.Insert')).nodes.filter(({ label }) => label === 'DB.Insert');
    expect(drivers.map(({ distinction }) => distinction).sort()).toEqual(['mysql', 'sqlite']);
  });

  it('counts as users of a file only those that use something in it', async () => {
    expect(rowsOf(await scene('at=store/cache.go'), 'Used by')).toMatchObject([{ id: 'store/store.go' }]);
  });

  it('opens a folder on its own entries, without helpers of tests', async () => {
    const ids = async (query: string) => (await scene(query)).nodes.map(({ id }) => id).sort();
    expect(await ids('at=server')).toEqual(['server/api', 'server/server.go']);
    expect(await ids('at=server&tests=true')).toContain('server/test/helper.go');
  });

  it('puts the core first, and names what was not read', async () => {
    const root = await scene('');
    const central = rowsOf(root, 'Most central symbols').map(({ label }) => label);
    expect(central[0]).toBe('Store');
    expect(central.slice(0, 12).filter((name) => name === 'crc' || name === 'openness')).toEqual([]);
    expect(rowsOf(root, 'Not read, or only in part')).toMatchObject([{ label: 'perl' }]);
  });

  it('gives overview and export the same arrows and labels', async () => {
    const ask = async (...args: string[]) => (await run(notes, [...args, '--no-compiler'])).stdout;
    expect(await ask('overview')).toMatch(/^store\/ \d+ files → profile$/m);
    expect(await ask('export', '--format', 'mermaid', '--symbol', 'Driver.Insert')).toContain('DB.Insert in sqlite');
  });

  it('follows a request from the page to the table, and takes no comment or message for SQL', async () => {
    const way = await scene('at=POST /api/notes');
    expect(bandsOf(way)).toEqual([
      'Page: GET /home',
      'Used in: Editor',
      'Sent by: saveNote',
      'Request: POST /api/notes',
      'Middleware: logged',
      'Middleware: signedIn',
      'Handler: Service.CreateNote',
      'Calls: Store.Add',
      'Through: Driver.Insert',
      'Tables: note',
    ]);
    expect(rowsOf(way, 'Table note').map(({ detail }) => detail)).toEqual([
      'writes · store/mysql/db.go',
      'writes · store/sqlite/db.go',
    ]);
  });

  it('follows a job to its model, and a page to its requests', async () => {
    expect(bandsOf(await scene('at=POST /letters')).slice(1)).toEqual([
      'Handler: post_letter',
      'Sets off: deliver',
      'In turn: archive',
      'Tables: Letter',
    ]);
    expect(bandsOf(await scene('at=GET /home'))).toContain('Sets off: POST /api/notes');
  });

  it('calls a declaration moved only if its code moved', async () => {
    const changed = async () => rowsOf(await scene('view=changes'), 'Changed').map(({ detail }) => detail);
    fs.rmSync(notes.path('plugins/plugins.go'));
    notes.write({ 'plugins/other.go': 'package plugins\n\nfunc init() {\n\tpanic(1)\n}\n' });
    expect((await changed()).sort()).toEqual(['added · plugins/other.go', 'deleted · plugins/plugins.go']);
    notes.write({ 'plugins/other.go': NOTES['plugins/plugins.go'] });
    expect(await changed()).toEqual(['moved · plugins/plugins.go']);
  });
});

for (const { name, isSkipped, launch } of [CHROMIUM, FIREFOX]) {
  describe.skipIf(isSkipped)(`a small window of ${name}`, () => {
    const tab = new Tab(launch, url, { width: 800, height: 600 });
    const scale = () => tab.page.$eval('#flat > g', (all) => all.transform.baseVal.getItem(1).matrix.a);

    it('shows the marked call of a caller far down a list, and comes back to that place', async () => {
      const row = '[data-section="Callers"] li:last-child .row';
      await tab.visit({ at: 'Store.Count' }, 'Store.Count');
      await tab.click('.more');
      await tab.click(row);
      await tab.expectTitle('Service.count');
      expect(await tab.texts('.marked mark')).toEqual(['Count']);
      expect(await tab.isInSight('.marked mark')).toBe(true);
      await tab.back('Store.Count');
      expect(await tab.texts('[data-section="Callers"] li')).toHaveLength(14);
      expect(await tab.isInSight(row)).toBe(true);
    });

    it('keeps labels legible, and zooms by button and key', async () => {
      await tab.visit({ at: 'Store.Count' }, 'Store.Count');
      const first = await scale();
      expect(first * 13).toBeGreaterThan(11);
      expect(await tab.isInSight('.node.focus')).toBe(true);
      await tab.click('[aria-label="Zoom in"]');
      expect(await scale()).toBeGreaterThan(first);
      await tab.press('0');
      expect(await scale()).toBeLessThan(first);
    });

    it('leads from a search to the panel and the graph by keyboard, and a filter keeps the focus', async () => {
      await tab.page.keyboard.type('/Store.Add');
      await tab.press('Enter');
      await tab.expectTitle('Store.Add');
      expect(await tab.focusedText()).toBe('Store.Add');
      await tab.press('g', 'ArrowLeft');
      expect(await tab.focusedText()).toContain('CreateNote');
      await (await tab.find('#kinds button', 'method')).press('Enter');
      await tab.find('#kinds [aria-pressed=false]');
      expect(await tab.focusedText()).toBe('method');
    });

    it('hides the methods of a file, and none on a path', async () => {
      await tab.visit({ at: 'server/api/notes.go', hide: 'method' }, 'notes.go');
      await tab.expectNodes('Service', 'counts.go', 'server.go', 'store.go');
      await tab.visit({ at: 'Service.CreateNote', to: 'cacheKey', hide: 'method' }, 'cacheKey');
      await tab.expectNodes('CreateNote', 'Add', 'cacheKey');
    });

    it('shows a symbol far down its file, and offers choices for a name', async () => {
      await tab.visit({ at: 'farDown' }, 'farDown');
      await tab.click('a', 'In its file');
      await tab.expectTitle('long.go');
      expect(await tab.texts('.marked')).toEqual(['func farDown() {}']);
      expect(await tab.isInSight('.marked')).toBe(true);
      await tab.visit({ at: 'DB.Insert' }, 'DB.Insert');
      await tab.click('.node .detail', 'DB · mysql');
      await tab.expectTexts('h1 + p', ['store/mysql/db.go:9']);
    });

    it('draws the way of a request from the top down', async () => {
      await tab.click('#views a', 'Requests');
      await tab.click('.node .label', 'POST /api/notes');
      await tab.expectTitle('POST /api/notes');
      const downward = await tab.page.$$eval('.node .label', (labels) =>
        labels.sort((a, b) => a.getBoundingClientRect().y - b.getBoundingClientRect().y).map((one) => one.textContent),
      );
      expect(downward.join(', ')).toBe(
        'GET /home, Editor, saveNote, POST /api/notes, logged, signedIn, CreateNote, Add, Insert, note',
      );
    });
  });
}
