// Each application is started for real. Every function logs its name, and the log must equal the steps that we list.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { routesOf } from '../support/routes.js';

const NODE_MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));

const loggers = (names: string, parameters: string, body: string) =>
  names
    .split(' ')
    .map((name) => `export async function ${name}(${parameters}) { globalThis.log.push('${name}'); ${body} }\n`)
    .join('');

const APPS = {
  express: {
    send: `const server = app.listen(0, '127.0.0.1');
      await new Promise((ready) => server.once('listening', ready));
      const send = (method, url) => fetch('http://127.0.0.1:' + server.address().port + url, { method });`,
    requests: [
      'PATCH /v1/users/42',
      'GET /v1/users/me',
      'GET /v1/users/42',
      'GET /v1/docs/a/b',
      'POST /admin/jobs',
      'GET /health',
    ],
    files: {
      'steps.js':
        loggers('logger auth audit validate loadUser late adminOnly', 'request, response, next', 'next();') +
        loggers('getUser getMe patchUser readDoc addJob health', 'request, response', 'response.end();') +
        'export function onError(error, request, response, next) { next(error); }',
      'users.js': `import { Router } from 'express';
        import * as steps from './steps.js';
        const router = Router();
        router.use(steps.auth);
        router.param('id', steps.loadUser);
        router.get('/me', steps.getMe);
        router.route('/:id').get(steps.getUser).patch([steps.validate], steps.patchUser);
        export default router;`,
      'v1.js': `import express from 'express';
        import users from './users.js';
        import { audit, readDoc } from './steps.js';
        const docs = express.Router().get('/*path', readDoc);
        export const v1 = express.Router();
        v1.use('/users', audit);
        const table = [{ path: '/users', router: users }, { path: '/docs', router: docs }];
        table.forEach((entry) => v1.use(entry.path, entry.router));`,
      'admin.js': `import { addJob, adminOnly } from './steps.js';
        export function addAdmin(server) {
          server.all('/admin/*rest', adminOnly);
          server.post('/admin/jobs', addJob);
        }`,
      'app.js': `import express from 'express';
        import { addAdmin } from './admin.js';
        import { health, late, logger, onError } from './steps.js';
        import { v1 } from './v1.js';
        const VERSION = 'v1';
        export const app = express();
        app.use(logger, onError);
        app.use(\`/\${VERSION}\`, v1);
        addAdmin(app);
        app.use(late);
        app.get('/health', health);`,
    },
  },
  fastify: {
    send: `const send = (method, url) => app.inject({ method, url });`,
    requests: ['PATCH /v1/users/42', 'GET /v1/users/me', 'GET /v1/users/42', 'GET /v1/users', 'GET /health'],
    files: {
      'steps.js':
        loggers('logger auth audit validate late check', '', '') +
        loggers('getUser getMe patchUser listUsers health', '', "return 'ok';"),
      'users.js': `import * as steps from './steps.js';
        export default async function users(instance) {
          instance.addHook('preHandler', steps.audit);
          instance.get('/', steps.listUsers);
          instance.get('/:id', { onRequest: [steps.check] }, steps.getUser);
          instance.get('/me', { handler: steps.getMe });
          instance.route({ method: ['PATCH', 'PUT'], url: '/:id', preValidation: steps.validate, handler: steps.patchUser });
          instance.addHook('onRequest', steps.auth);
        }`,
      'app.js': `import Fastify from 'fastify';
        import { health, late, logger } from './steps.js';
        export const app = Fastify();
        app.addHook('onRequest', logger);
        app.register(async (v1) => { v1.register(import('./users.js'), { prefix: '/users' }); }, { prefix: '/v1' });
        app.get('/health', health);
        app.addHook('onRequest', late);`,
    },
  },
  hono: {
    send: `const send = (method, url) => app.request(url, { method });`,
    requests: ['PATCH /v1/users/42', 'GET /v1/users/me', 'GET /v1/users/42', 'PURGE /v1/cache', 'GET /v1/health'],
    files: {
      'steps.js':
        loggers('logger auth audit validate late onlyGet', 'context, next', 'await next();') +
        loggers('getUser getMe patchUser purge health', 'context', "return context.text('ok');"),
      'create.js': `import { Hono } from 'hono';
        export function createRouter() { return new Hono(); }`,
      'users.js': `import { createRouter } from './create.js';
        import * as steps from './steps.js';
        export const users = createRouter()
          .use(steps.auth)
          .get('/:id{[0-9]+}', steps.getUser)
          .patch(steps.validate, steps.patchUser)
          .get('/me', steps.getMe);`,
      'app.js': `import { createRouter } from './create.js';
        import { audit, health, late, logger, onlyGet, purge } from './steps.js';
        import { users } from './users.js';
        export const app = createRouter().basePath('/v1');
        app.use(logger);
        app.use('/users/*', audit);
        app.get('/users/*', onlyGet);
        for (const [path, router] of Object.entries({ '/users': users })) app.route(path, router);
        app.on('PURGE', '/cache', purge);
        app.use(late);
        app.get('/health', health);`,
    },
  },
};

describe.each(Object.entries(APPS))('%s', (_name, { files, send, requests }) => {
  const routes = routesOf({ 'package.json': '{ "type": "module" }', ...files });

  function reallyRun() {
    const { root, scratch } = routes.repository;
    fs.symlinkSync(NODE_MODULES, `${scratch}/node_modules`, 'junction');
    const script = `import { app } from './app.js';
      ${send}
      const logs = [];
      for (const request of ${JSON.stringify(requests)}) {
        logs.push((globalThis.log = []));
        await send(...request.split(' '));
      }
      process.stdout.write(JSON.stringify(logs), () => process.exit());`;
    const run = spawnSync(process.execPath, ['--input-type=module', '-e', script], { cwd: root, encoding: 'utf8' });
    expect(run.stderr).toBe('');
    return JSON.parse(run.stdout);
  }

  test('the steps of each request are those that really run, in order', async () => {
    const logs = reallyRun();
    for (const [index, request] of requests.entries()) {
      const labels = await routes.labels(request);
      expect(logs[index].length, request).toBeGreaterThan(1);
      expect(
        labels?.map((label) => label.replace('steps.', '')),
        request,
      ).toEqual(logs[index]);
    }
  });
});
