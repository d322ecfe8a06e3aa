import { describe, expect, test } from 'vitest';
import { served } from './shop.js';

describe('routes, config keys and environment variables', () => {
  const app = served({
    'package.json': '{ "name": "app", "main": "src/main.ts", "version": "1.0.0", "dependencies": { "express": "*" } }',
    'packages/ui/package.json': '{ "name": "ui", "version": "2.0.0" }',
    'vite.config.ts': "const config = {\n  base: '/app/',\n};\nexport default config;\n",
    '.env.example': 'DATABASE_URL=\n',
    'src/main.ts': `import express from 'express';
export function main() {
  return process.env.DATABASE_URL;
}
const app = express();
app.use('/health', main);
app.get('/users/:id', (request, response) => {
  response.send(main());
});
`,
  });

  test('a config key gives way to code of its name', async () => {
    expect(await app.ids('show', { symbols: ['main'] })).toEqual(['src/main.ts#main']);
    expect((await app.ids('find', { query: 'main' }))[0]).toBe('src/main.ts#main');
    expect((await app.ids('explore', { question: 'main' }))[0]).toBe('src/main.ts#main');
  });

  test('a manifest can be outlined, and named as a path', async () => {
    const keys = ['packages/ui/package.json#config:name', 'packages/ui/package.json#config:version'];
    expect(await app.ids('outline', { target: 'packages/ui/package.json' })).toEqual(keys);
    expect(await app.ids('find', { kind: 'config', path: 'packages/ui' })).toEqual(keys);
    expect(await app.ids('find', { query: 'version', path: 'package.json' })).toEqual(['package.json#config:version']);
  });

  test('a property that sets a key gives way to the key', async () => {
    expect(await app.ids('show', { symbols: ['base'] })).toEqual(['vite.config.ts#config:base']);
    expect((await app.ids('find', { query: 'base' }))[0]).toBe('vite.config.ts#config:base');
  });

  test("of one key in several files, the root's is meant", async () => {
    expect(await app.ids('show', { symbols: ['version'] })).toEqual(['package.json#config:version']);
  });

  test('trace of a variable gives its readers and the files that name it', async () => {
    expect(await app.places('trace', { symbol: 'DATABASE_URL' })).toEqual(['src/main.ts:3']);
    expect(await app.text('trace', { symbol: 'DATABASE_URL' })).toContain('.env.example:1');
  });

  test('show of a route prints its anonymous handler', async () => {
    expect(await app.text('show', { symbols: ['GET /users/7'] })).toContain('8   response.send(main());');
  });

  test('a request that no route serves is given with the middleware that runs for it', async () => {
    expect(await app.text('show', { symbols: ['GET /health'] })).toMatch(/^No known route[^]*middleware main/);
  });
});
