import { describe, expect, test } from 'vitest';
import { routesOf } from '../support/routes.js';

const IMPORTS = `import express, { Router, type Express, type RequestHandler } from 'express';
  import { audit, auth, list, show } from '../parts';`;

const routes = routesOf({
  'parts.ts': `export function auth(request, response, next) {}
    export function audit(request, response, next) {}
    export function list(request, response) {}
    export function show(request, response) {}`,

  'classes/package.json': '{ "name": "classes" }',
  'classes/routes.ts': `${IMPORTS}
    export class Base { router = Router(); path = '/'; }
    export class UserRoutes extends Base {
      path = '/users';
      constructor() { super(); this.router.get('/:id', show); }
    }
    export class OrderRoutes extends Base {
      path = '/orders';
      constructor() { super(); this.router.post('/', auth, list); }
    }
    export class Status {
      constructor(private app: Express) {}
      register() { this.app.get('/status', show); }
    }`,
  'classes/app.ts': `${IMPORTS}
    import { Base, Status } from './routes';
    export class App {
      app: Express;
      constructor(routes: Base[]) {
        this.app = express();
        this.addMiddleware();
        this.addRoutes(routes);
      }
      addRoutes(routes: Base[]) {
        routes.forEach((route: Base) => this.app.use(route.path, route.router));
        new Status(this.app).register();
      }
      addMiddleware() { this.app.use(audit); }
    }`,
  'classes/server.ts': `import { App } from './app';
    import { OrderRoutes, UserRoutes } from './routes';
    if (process.argv[2] === 'serve') new App([new UserRoutes(), new OrderRoutes()]);`,

  'functions/package.json': '{ "name": "functions" }',
  'functions/app.ts': `${IMPORTS}
    const app = express();
    const PATHS = { api: '/api', pets: '/pets' };
    function resource(name: string, handler: RequestHandler) {
      const router = Router();
      router.get(\`/\${name}\`, handler);
      return router;
    }
    function guarded(path: string, handler: RequestHandler) {
      app.get(path, auth, handler);
    }
    app.use('/a', resource('cats', list));
    app.use('/b', resource('dogs', show));
    guarded('/mine', show);
    app.get(PATHS.api + PATHS.pets, list as RequestHandler);
    for (const { method, path } of [{ method: 'PUT', path: '/t1' }, { method: 'DELETE', path: '/t2' }])
      app[method.toLowerCase()](path, show);
    app.get('/either', process.env.STRICT ? auth : audit, ...(process.env.LOG ? [audit] : []), show);
    app.get(/^\\/v(\\d+)$/, show);
    app.get('/slow/:word((a+)+b)', show);
    app.use(process.env.PREFIX || '/guess', auth, Router().get('/hidden', list));
    export default app;`,
  'functions/app.test.ts': `import request from 'supertest';
    import app from './app';
    export const asksMine = () => request(app).get('/mine');`,

  'tables/package.json': '{ "name": "tables" }',
  'tables/app.ts': `${IMPORTS}
    const app = express();
    const router = Router().get('/', list);
    const byPath = { '/k1': router, '/k2': router };
    const rows = [{ path: '/row', router }];
    Object.keys(byPath).forEach((path) => app.use(path, byPath[path]));
    for (const path in byPath) app.use(\`/in\${path}\`, byPath[path]);
    for (let i = 0; i < rows.length; i++) app.use(rows[i].path, rows[i].router);
    for (const [path, handler] of new Map([['/map', show]])) app.get(path, handler);
    if (process.env.DEBUG) rows.forEach((row) => app.use(\`/debug\${row.path}\`, row.router));`,

  'loader/package.json': '{ "name": "loader" }',
  'loader/app.js': `const app = (module.exports = require('express')());
    require('./load')({ app, prefix: '/v9' });`,
  'loader/load.js': `module.exports = ({ app, prefix }) => {
      app.get(prefix + '/ping', function ping(request, response) {});
    };`,

  'hono/package.json': '{ "name": "hono-app" }',
  'hono/app.ts': `import { createRoute, OpenAPIHono } from '@hono/zod-openapi';
    import { createFactory } from 'hono/factory';
    import { audit, auth, show } from '../parts';
    const app = new OpenAPIHono();
    app.openapi(createRoute({ method: 'get', path: '/tasks/{id}', middleware: [auth] }), show);
    app.get('/images/:file{.+\\\\.png}', ...createFactory().createHandlers(audit, show));`,

  'screens/package.json': '{ "name": "screens" }',
  'screens/app.tsx': `import { Route, Routes } from 'react-router-dom';
    const [Shell, Home, RequireUser, Team] = [() => null, () => null, () => null, () => null];
    export const App = () => (
      <Routes>
        <Route path="/ui" element={<Shell />}>
          <Route index element={<Home />} />
          <Route path="teams/:id" element={<RequireUser><Team /></RequireUser>} />
          {['faq', 'terms'].map((page) => <Route path={page} element={<Home />} />)}
        </Route>
      </Routes>
    );`,
});

describe('routers in classes', () => {
  test('each object keeps its own routes, under the path that it holds', async () => {
    expect(await routes.list('classes')).toEqual(['GET /status', 'GET /users/:id', 'POST /orders']);
  });

  test('methods register in the order of their calls', async () => {
    expect(await routes.labels('POST /orders')).toEqual(['audit', 'auth', 'list']);
  });
});

describe('routers in functions', () => {
  test('arguments, constants and tables give the paths, and a default of the environment gives none', async () => {
    expect(await routes.list('functions')).toEqual([
      'DELETE /t2',
      'GET /(v(\\d+))',
      'GET /a/cats',
      'GET /api/pets',
      'GET /b/dogs',
      'GET /either',
      'GET /mine',
      'GET /slow/:word((a+)+b)',
      'GET <unknown>/hidden',
      'PUT /t1',
    ]);
    expect(await routes.list('loader')).toEqual(['GET /v9/ping']);
  });

  test.each([
    ['GET /b/dogs', ['show']],
    ['GET /mine', ['auth', 'show']],
    ['GET /api/pets', ['list']],
    ['GET /either', ['auth?', 'audit?', 'audit?', 'show']],
    ['GET /v2', ['show']],
    ['GET /any/prefix/hidden', ['auth', 'list']],
    [`GET /slow/${'a'.repeat(80)}`, undefined],
    [`GET /slow/${'a'.repeat(80)}b`, ['show']],
  ])('%s runs %j', async (request, labels) => expect(await routes.labels(request)).toEqual(labels));

  test('a request of a test reaches its route', async () => {
    const { text } = await routes.trigpoint.ask('impact', { symbols: ['show'] });
    expect(text).toContain('functions/app.test.ts');
  });
});

test('every kind of loop over a table mounts each row, and only a branch makes that conditional', async () => {
  const paths = ['/debug/row', '/in/k1', '/in/k2', '/k1', '/k2', '/map', '/row'];
  expect(await routes.list('tables')).toEqual(paths.map((path) => `GET ${path}`));
  expect([await routes.labels('GET /row'), await routes.labels('GET /debug/row')]).toEqual([['list'], ['list?']]);
});

test("Hono's described routes and lists of handlers", async () => {
  expect(await routes.labels('GET /tasks/7')).toEqual(['auth', 'show']);
  expect(await routes.labels('GET /images/a/b.png')).toEqual(['audit', 'show']);
  expect(await routes.serving('GET /images/a.gif')).toBeUndefined();
});

test('routes that are elements', async () => {
  expect(await routes.labels('GET /ui')).toEqual(['Shell', 'Home']);
  expect(await routes.labels('GET /ui/terms')).toEqual(['Shell', 'Home']);
  expect(await routes.labels('GET /ui/teams/1')).toEqual(['Shell', 'RequireUser', 'Team']);
});
