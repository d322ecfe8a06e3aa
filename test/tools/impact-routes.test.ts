import { afterEach, expect, test } from 'vitest';
import { served } from './shop.js';

const APP = `import express from 'express';
import { count, LIMIT, makeGuard, store } from './logic';
export const app = express();
function listUsers(request, response) {
  response.json(count());
}
app.get('/users', listUsers);
app.post('/users/:id', (request, response) => {
  store();
  response.json(LIMIT);
});
app.get('/admin', makeGuard(), (request, response) => response.end());
`;

const requesting = (call: string) => `import request from 'supertest';
import { app } from '../src/app';
it('answers', () => request(app).${call});
`;

const project = served({
  'package.json': '{ "name": "app", "dependencies": { "express": "*" } }',
  'src/app.ts': APP,
  'src/logic.ts': `export const LIMIT = 1;
export function count() {}
export function store() {}
export function makeGuard() {}
`,
  'src/admin.ts': "import { Router } from 'express';\nexport const admin = Router();\nadmin.get('/stats', () => {});\n",
  'src/server.ts': `import express from 'express';
import { admin } from './admin';
function audit() {}
function measure() {}
const safely = (handler) => handler;
export const health = safely(() => measure());
express().get('/health', health);
express().use(audit).use('/admin', admin);
`,
  'test/list.test.ts': requesting("get('/users')"),
  'test/post.test.ts': requesting("post('/users/42')"),
  'test/computed.test.ts': requesting('get(process.argv[2])'),
  'api/web.py': `from fastapi import FastAPI
app = FastAPI()
def tax():
    return 1
@app.get("/v1/price/{id}")
def price(id: int):
    return tax()
@app.get("/v1/other")
def other():
    return 0
`,
  'api/test_price.py': 'def test_price(client, id):\n    client.get(\n        f"/v1/price/{id}"\n    )\n',
  'api/test_prefixed.py': 'def test_prefixed(client, base):\n    client.get(f"{base}/price/1")\n',
  'api/test_other.py': 'def test_other(client):\n    client.get("/v1/other")\n',
  'go.mod': 'module example.com/app\n',
  'db/db.go': 'package db\n\nfunc init() { connect() }\n\nfunc connect() {}\n',
  'db/db_test.go': 'package db\n\nimport "testing"\n\nfunc TestAny(t *testing.T) {}\n',
});

async function impact(...symbols: string[]) {
  const { items } = await project.ask('impact', symbols.length > 0 ? { symbols } : {});
  const of = (role: string) => items.filter((item) => item.role === role);
  return {
    changed: of('changed').map(({ id }) => id),
    routes: of('route').map(({ name }) => name),
    tests: of('test').map(({ file, possible }) => file + (possible ? '?' : '')),
  };
}

afterEach(() => project.repository.write({ 'src/app.ts': APP }));

test.each([
  ['count', 'GET /users', 'test/list.test.ts'],
  ['store', 'POST /users/:id', 'test/post.test.ts'],
  ['LIMIT', 'POST /users/:id', 'test/post.test.ts'],
])('%s selects the tests of its route, and not those of the next', async (symbol, route, file) => {
  expect(await impact(symbol)).toMatchObject({ routes: [route], tests: [file, 'test/computed.test.ts?'] });
});

test('what makes a middleware runs in every test that loads the application', async () => {
  expect((await impact('makeGuard')).tests).toEqual([
    'test/computed.test.ts',
    'test/list.test.ts',
    'test/post.test.ts',
  ]);
});

test('an edit of an anonymous handler changes its route alone', async () => {
  project.repository.write({ 'src/app.ts': APP.replace('  store();\n', '') });
  expect(await impact()).toEqual({
    changed: ['src/app.ts#POST /users/:id'],
    routes: ['POST /users/:id'],
    tests: ['test/post.test.ts', 'test/computed.test.ts?'],
  });
});

test('an edit beside it changes the top level too', async () => {
  const edited = APP.replace('  store();\n', '').replace("app.get('/users', listUsers);\n", '');
  project.repository.write({ 'src/app.ts': edited });
  const { changed, tests } = await impact();
  expect(changed).toEqual(['src/app.ts', 'src/app.ts#POST /users/:id']);
  expect(tests).toContain('test/list.test.ts');
});

test('middleware that another file registers is placed in that file', async () => {
  const symbol = 'GET /admin/stats';
  expect(await project.text('trace', { symbol, direction: 'callees' })).toContain('(at src/server.ts:8)');
  expect(await project.text('trace', { symbol, to: 'audit' })).toContain('src/server.ts:8 → audit');
});

test('a wrapped handler is affected itself, beside its route', async () => {
  const { items } = await project.ask('impact', { symbols: ['measure'] });
  expect(items.map(({ name }) => name)).toEqual(expect.arrayContaining(['health', 'GET /health']));
});

test('a request through a client of unknown type selects its test', async () => {
  expect((await impact('tax')).tests).toEqual(['api/test_price.py', 'api/test_prefixed.py?']);
});

test("what a Go package runs on loading selects the package's tests", async () => {
  expect((await impact('connect')).tests).toEqual(['db/db_test.go']);
});
