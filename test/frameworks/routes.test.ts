import { describe, expect, test } from 'vitest';
import { routesOf } from '../support/routes.js';

describe('a long table of routes', () => {
  const paths = Array.from({ length: 600 }, (_, index) => `/page${index}`);
  const routes = routesOf({
    'app.ts': `import express from 'express';
      const app = express();
      for (const path of ${JSON.stringify(paths)}) app.get(path, () => {});`,
  });

  test('is read to its end', async () => {
    expect(await routes.list()).toEqual(paths.map((path) => `GET ${path}`).sort());
  });
});

describe('two applications and a client in one repository', () => {
  const routes = routesOf({
    'shop/package.json': '{ "name": "shop" }',
    'shop/orders.ts': `export function loadOrder(id: string) { return id; }
      export function listOrders() {}
      export const wrap = (handler: Function) => handler;
      export function debug() {}`,
    'shop/app.ts': `import express, { type Express, type Request } from 'express';
      import { debug, listOrders, loadOrder, wrap } from './orders';
      import { extra } from './extra';
      export function create(prefix: string) {
        const app: Express = express();
        if (process.env.DEBUG) app.use(debug);
        app.get('/orders', wrap(listOrders));
        app.get('/orders/:id', (request: Request, response) => {
          request.get('/not-a-route', listOrders);
          response.send(loadOrder(request.params.id));
        });
        app.use(prefix, extra);
        app.get('env');
        new Map<string, Function>().get('/nor-this');
        return app;
      }`,
    'shop/extra.ts': `import { Router } from 'express';
      export const extra = Router();
      extra.post('/refunds', () => {});`,
    'blog/package.json': '{ "name": "blog" }',
    'blog/server.js': `const app = require('express')();
      require('./posts')(app);
      const cache = { get(key, otherwise) {} };
      cache.get('/cached', () => {});`,
    'blog/posts.js': `module.exports = function (app) {
        app.get('/posts/:slug?', function showPost(request, response) {});
        app.get('/orders', () => {});
      };`,
    'web/package.json': '{ "name": "web" }',
    'web/client.ts': `import axios from 'axios';
      const api = axios.create({ baseURL: '/posts' });
      export const getOrder = (id: string) => fetch(\`/orders/\${id}?full=1\`);
      export const getPost = () => api.get('/hello');
      export const putOrder = () => fetch('/orders/1', { method: 'PUT' });
      export const elsewhere = () => fetch('https://example.com/orders/1');`,
  });
  const callersOf = async (symbol: string, depth = 1) => (await routes.trigpoint.ask('trace', { symbol, depth })).text;

  test('only calls on routers are routes, and a computed prefix is shown as unknown', async () => {
    expect(await routes.list('shop')).toEqual(['GET /orders', 'GET /orders/:id', 'POST <unknown>/refunds']);
    expect(await routes.list('blog')).toEqual(['GET /orders', 'GET /posts/:slug?']);
  });

  test('middleware stays within its application, and a conditional one is marked', async () => {
    expect(await routes.labels('GET /orders/7')).toEqual(['debug?', '(anonymous)']);
    expect(await routes.labels('GET /posts')).toHaveLength(1);
  });

  test('a route is a caller of its handler, and of what an anonymous handler calls', async () => {
    expect(await callersOf('listOrders')).toContain('GET /orders');
    expect(await callersOf('loadOrder')).toContain('GET /orders/:id');
  });

  test('a request links to the route of its method and path', async () => {
    const callers = await callersOf('GET /orders/:id');
    expect(callers).toContain('getOrder');
    expect(callers).not.toMatch(/putOrder|elsewhere/);
    expect(await callersOf('GET /posts/:slug?')).toContain('getPost');
  });

  test('a path leads from the client through the route to the server', async () => {
    const { text } = await routes.trigpoint.ask('trace', { symbol: 'getOrder', to: 'loadOrder' });
    expect(text).toMatch(/getOrder[^]*GET \/orders\/:id[^]*loadOrder/);
  });

  test('routes follow an edit of a file that they only pass through', async () => {
    routes.repository.write({
      'shop/extra.ts': `import { Router } from 'express';
        const unused = Router();
        export const extra = Router();
        extra.post('/returns', () => {});`,
    });
    expect(await routes.list('shop')).toContain('POST <unknown>/returns');
  });
});

describe('a wrapped handler with a name', () => {
  const routes = routesOf({
    'package.json': '{ "dependencies": { "express": "5" } }',
    'users.js': 'exports.load = function load() {};\n',
    'app.js': `const express = require('express');
const { load } = require('./users');
const wrap = (handler) => (request, response, next) => handler(request, response).catch(next);
const showUser = wrap(async () => load());
express().get('/users/:id', showUser);\n`,
  });

  test('is the caller of what it calls, and its route is reached through it', async () => {
    const { trigpoint } = routes;
    expect((await trigpoint.ask('trace', { symbol: 'load' })).text).toContain('showUser 4');
    expect((await trigpoint.ask('impact', { symbols: ['load'] })).text).toContain('GET /users/:id');
  });
});
