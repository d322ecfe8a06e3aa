import { expect, test } from 'vitest';
import { repository } from '../support/repository.js';
import { callers, opened, skippedFiles } from './support.js';

const importer = (name, range) => ({
  [`${name}/package.json`]: JSON.stringify({ name, dependencies: { '@acme/lib': range } }),
  [`${name}/page.ts`]: `import { price } from '@acme/lib';\nprice();\n`,
});

const CLONES = {
  'lib/package.json': '{ "name": "@acme/lib", "version": "1.2.0", "types": "dist/index.d.ts" }',
  'lib/src/index.ts': 'export function price() { return 1; }\n',
  'lib/.gitignore': 'client.ts\n',
  'lib/client.ts': 'export function order() {}\n',
  ...importer('web', '^1.0.0'),
  'web/node_modules/@acme/lib/package.json': '{ "name": "@acme/lib", "version": "1.1.0", "types": "index.d.ts" }',
  'web/node_modules/@acme/lib/index.d.ts': 'export declare function price(): number;\n',
  'web/client.ts': "export function order() { return fetch('/api/total'); }\n",
  ...importer('admin', 'github:acme/lib'),
  ...importer('legacy', '^0.9.0'),
  'core/pyproject.toml': '[project]\nname = "acme-core"\n',
  'core/src/acme_core/__init__.py': 'def total(): ...\n',
  'api/main.py': `from fastapi import FastAPI
from acme_core import total
app = FastAPI()
@app.get("/api/total")
def read(): return total()
`,
};

test('a folder of clones is one graph', async () => {
  const repo = repository(CLONES, { git: false });
  for (const clone of ['lib', 'web', 'admin', 'legacy', 'core', 'api']) {
    repo.git('-C', clone, 'init', '-q');
    repo.git('-C', clone, 'add', '-A');
    repo.git('-C', clone, 'commit', '-qm', 'Start');
  }
  const trigpoint = await opened(repo, { compiler: true });
  const filesOf = async (tool, args) => (await trigpoint.ask(tool, args)).items.map(({ file }) => file);
  expect(await filesOf('trace', { symbol: 'price' })).toEqual(['admin/page.ts', 'web/page.ts']);
  expect(await filesOf('find', { query: 'order' })).toEqual(['web/client.ts']);

  repo.write({ 'core/src/acme_core/__init__.py': 'def total(): return 2\n' });
  expect(await filesOf('impact', {})).toEqual(expect.arrayContaining(['api/main.py', 'web/client.ts']));
});

test('what git knows of a clone counts there: its own exclusions, its tracked files and its sparse checkout', async () => {
  const call = "import { price } from './price';\nprice();\n";
  const repo = repository(
    {
      'shop/.gitignore': 'kept.ts\n',
      'shop/price.ts': 'export function price() {}\n',
      'shop/kept.ts': call,
      'shop/far/page.ts': call,
    },
    { git: false },
  );
  const git = (...args) => repo.git('-C', 'shop', ...args);
  git('init', '-q');
  git('add', '-Af');
  git('commit', '-qm', 'Start');
  git('sparse-checkout', 'set', 'near');
  repo.write({ 'shop/private.ts': call });
  const trigpoint = await opened(repo);
  expect(await callers(trigpoint, 'price')).toEqual(['shop/kept.ts:2', 'shop/private.ts:2']);
  expect(await skippedFiles(trigpoint)).toEqual({ 'shop/far/': 'outside the sparse checkout' });

  repo.write({ 'shop/.git/info/exclude': 'private.ts\n' });
  expect(await callers(trigpoint, 'price')).toEqual(['shop/kept.ts:2']);
});
