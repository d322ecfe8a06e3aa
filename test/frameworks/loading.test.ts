import { describe, expect, test } from 'vitest';
import { routesOf } from '../support/routes.js';

const plugin = (path: string) => `export default async function (server) { server.get('${path}', async () => 1); }`;

const routes = routesOf({
  'parts.js': `exports.auth = (request, response, next) => {};
    exports.audit = (request, response, next) => {};
    exports.list = (request, response) => {};
    exports.onError = (error, request, response, next) => {};`,

  'scan/package.json': '{ "name": "scan" }',
  'scan/app.js': `const fs = require('fs');
    const path = require('path');
    const express = require('express');
    const parts = require('../parts');
    const app = express();
    app.locals.format = (value) => value;
    app.use(function logger(request, response, next) {});
    fs.readdirSync(path.join(__dirname, 'setup')).forEach((file) => require('./setup/' + file)(app, parts));
    ['cats'].forEach((name) => app.use(\`/api/\${name}\`, require(\`./resources/\${name}\`)));
    Object.entries(require('./table')).forEach(([name, router]) => app.use('/' + name, router));`,
  'scan/setup/status.js': `module.exports = (app, parts) => app.get('/status', parts.auth, parts.list);`,
  'scan/resources/cats.js': `module.exports = require('express').Router().get('/', require('../../parts').list);`,
  'scan/table.js': `const dogs = require('express').Router().get('/', require('../parts').list);
    module.exports = { dogs };`,

  'circle/package.json': '{ "name": "circle" }',
  'circle/self.js': `const self = require('./self');
    module.exports = { ...self, ...self, a: self, b: self, c: self, d: self, e: self, f: self, g: self };`,
  'circle/circle.config.js': "module.exports = { ...require('./self') };",
  'circle/app.js': `var endless = endless.map((item) => item);
    const rows = ['one', 'two'].map((name) => ({ path: '/' + name }));
    const app = require('express')().use(require('./self'), endless);
    rows.forEach((row) => app.get(row.path, require('../parts').list));`,

  'lists/package.json': '{ "name": "lists" }',
  'lists/app.js': `const { audit, auth, list, onError } = require('../parts');
    const app = require('express')();
    const PATHS = Object.freeze({ frozen: '/frozen' });
    const guards = [auth];
    if (process.env.AUDIT) guards.push(audit);
    app.get(PATHS.frozen, guards, list, onError);
    app.get(require('path').posix.join('/joined', 'path'), [audit].concat(auth), list);
    app.get('/twice', auth);
    app.get('/twice', list);
    const add = (method, path) => app[method](path, list);
    add('post', '/added');
    add(process.env.METHOD, '/computed');
    app.use('/pages/secret', auth);
    app.get('/pages/:name', list);
    app.del('/colou?r', list);
    const rows = [{ path: '/guarded', guards: [auth] }, { path: '/open' }];
    rows.forEach(({ path, guards = [] }) => app.get(path, ...guards, list));
    rows.filter((row) => row.guards).forEach((row) => app.put(row.path, ...(row.guards ?? []), list));`,
  'lists/client.js': `const send = (path, options) => fetch(\`\${process.env.API}\${path}\`, { ...options });
    const remove = (path) => send(path, { method: 'DELETE' });
    const log = (path) => console.log(path);
    const api = require('axios').create({ baseURL: '/joined' });
    exports.reads = () => send('/twice');
    exports.removes = () => remove('/color');
    exports.logs = () => log('/twice');
    exports.calls = () => api({ url: '/path' });
    exports.builds = () => fetch(new Request('/guarded', { method: 'PUT' }));
    const http = require('@angular/core').inject(require('@angular/common/http').HttpClient);
    exports.injects = () => http.get('/open');`,

  'auto/package.json': '{ "name": "auto", "type": "module" }',
  'auto/app.js': `import { join } from 'node:path';
    import autoload from '@fastify/autoload';
    import made from './made.js';
    export default async function (server) {
      server.register(autoload, { dir: join(import.meta.dirname, 'plugins') });
      const options = { autoHooks: true, cascadeHooks: true, routeParams: true, ignorePattern: /draft/ };
      server.register(autoload, { dir: join(import.meta.dirname, 'routes'), ...options });
      server.register(made({}), { prefix: '/made' });
    }`,
  'auto/app.test.js': `import Fastify from 'fastify';
    import app from './app.js';
    Fastify().register(app);`,
  'auto/made.js': `export default (services) => async (server) => { server.get('/', async () => 1); };`,
  'auto/plugins/cors.js': `export { default } from '@fastify/cors';`,
  'auto/routes/draft.js': plugin('/draft'),
  'auto/routes/named.js': `export const autoPrefix = '/other';\n${plugin('/name')}`,
  'auto/routes/users/autohooks.js': `import { auth } from '../../../parts.js';
    export default async function (server) { server.addHook('onRequest', auth); }`,
  'auto/routes/users/index.js': plugin('/'),
  'auto/routes/users/beside.js': plugin('/beside'),
  'auto/routes/users/_id/posts.js': plugin('/posts'),

  'namesake/package.json': '{ "name": "namesake" }',
  'namesake/src/hono.ts': `export class Hono { get(...parts: unknown[]) {} }
    new Hono().get('/fake', (context) => context);`,
});

test('files that a computed require loads are mounted', async () => {
  expect(await routes.list('scan')).toEqual(['GET /api/cats', 'GET /dogs', 'GET /status']);
  expect(await routes.labels('GET /status')).toEqual(['logger', 'auth', 'list']);
});

test.each([
  ['GET /frozen', ['auth', 'audit?', 'list']],
  ['GET /joined/path', ['audit', 'auth', 'list']],
  ['GET /twice', ['auth', 'list']],
  ['DELETE /color', ['list']],
  ['POST /added', ['list']],
  ['GET /pages/secret', ['auth', 'list']],
  ['GET /pages/public', ['list']],
  ['GET /pages/:name', ['auth?', 'list']],
  ['GET /added', undefined],
  ['GET /guarded', ['auth', 'list']],
  ['GET /open', ['list']],
  ['PUT /guarded', ['auth?', 'list?']],
])('%s runs %j', async (request, labels) => expect(await routes.labels(request)).toEqual(labels));

test.each([
  ['GET /twice', 5],
  ['DELETE /color', 6],
  ['GET /joined/path', 8],
  ['PUT /guarded', 9],
  ['GET /open', 11],
])('%s is requested in line %i only', async (symbol, line) => {
  const { items } = await routes.trigpoint.ask('trace', { symbol });
  expect(items.map((item) => `${item.file}:${item.line}`)).toEqual([`lists/client.js:${line}`]);
});

describe("Fastify's autoload", () => {
  test('takes the files that its options allow, though a test registers the application too', async () => {
    expect(await routes.list('auto')).toEqual(['GET /made', 'GET /other/name', 'GET /users', 'GET /users/:id/posts']);
  });

  test('gives routes the hooks of re-exported plugins and of their folders', async () => {
    expect(await routes.labels('GET /users/7/posts')).toEqual(['cors', 'auth', '(anonymous)']);
    expect(await routes.labels('GET /other/name')).toEqual(['cors', '(anonymous)']);
  });
});

test("a class with the name of a framework's has no routes", async () => {
  expect((await routes.trigpoint.ask('trace', { symbol: 'namesake/src/hono.ts#Hono.get' })).total).toBe(1);
  expect(await routes.list('namesake')).toEqual([]);
});

test('a mapped table is read, and values that hold themselves come to an end', async () => {
  expect(await routes.list('circle')).toEqual(['GET /one', 'GET /two']);
});

test('a method that is computed is shown as unknown', async () => {
  expect((await routes.serving('PUT /computed'))?.name).toBe('<unknown> /computed');
});

test('a file that is added to a loaded folder gets its routes', async () => {
  routes.repository.write({ 'auto/routes/shops/index.js': plugin('/open') });
  expect(await routes.list('auto')).toContain('GET /shops/open');
});
