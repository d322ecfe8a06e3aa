import fs from 'node:fs';
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI, repository } from '../support/repository.js';
import { cacheFiles, callers, opened, skippedFiles } from './support.js';

const LEAK = /s3cr3t|73914/i;

const SECRETS = `/** Was s3cr3t until May. */
import { log } from './log';
export const KEY = 's3cr3t-key'; // s3cr3t
export const PIN = 73914, BIG = 73914n, SHAPE = /s3cr3t/;
export const PEM = \`s3cr3t
\${log(KEY)} s3cr3t\`;
export const users = { 's3cr3t-token': 'admin', "port": -73914, path: '/s3cr3t' };
export enum Level { Top = 73914 }
export interface Env { token: 's3cr3t'; pin: -73914; own: Pick<Env, 'token'> }
export function connect(password = 's3cr3t', port = 73914) {
  return log(<b title="s3cr3t">s3cr3t</b>);
}
`;

const FILES = {
  '.gitignore': 'secrets.tsx\nbroken.ts\nLocal.vue\nlocal_settings.py\nlocal.json\n',
  'tsconfig.json': '{ "extends": "./local.json" }',
  'local.json': '{ "compilerOptions": { "token": "s3cr3t" } }',
  'package.json': '{ "dependencies": { "express": "5" } }',
  'secrets.tsx': SECRETS,
  'broken.ts': "export const A = 'x' s3cr3t';\n",
  'Local.vue': '<template>s3cr3t</template>\n<script>\nexport const local = "s3cr3t";\n</script>\n',
  'local_settings.py': 'PASSWORD = "s3cr3t"\n',
  'settings.py': 'from local_settings import PASSWORD\n',
  'log.ts': 'export function log(value: unknown) {}\n',
  'vite.config.ts':
    "import { KEY, PIN } from './secrets';\nexport default { define: { KEY }, server: { port: PIN } };\n",
  'app.ts': `import express from 'express';
import './broken';
import './Local.vue';
import { connect, KEY, users } from './secrets';
export const copy = KEY;
express().get(users.path, () => connect());
`,
};

test('an ignored file that is imported shows its names and calls, and no value anywhere', async () => {
  const repo = repository(FILES);
  const trigpoint = await opened(repo, { compiler: true });
  const ask = async (tool, args) => JSON.stringify(await trigpoint.ask(tool, { ...args, budget: 20_000 }));
  expect(await callers(trigpoint, 'connect')).toEqual(['app.ts:6']);
  expect(await callers(trigpoint, 'log')).toEqual(['secrets.tsx:11', 'secrets.tsx:6']);
  expect(Object.keys(await skippedFiles(trigpoint))).toEqual(['broken.ts']);
  const answers = [
    [await ask('show', { symbols: ['connect', 'PEM', 'users', 'copy'] }), 'port = __hidden__'],
    [await ask('outline', { target: 'secrets.tsx' }), 'PIN'],
    [await ask('show', { symbols: ['Env'] }), "Pick<Env, 'token'>"],
    [await ask('show', { symbols: ['local'] }), 'Local.vue:3'],
    [await ask('search', { query: 'const $A = $B' }), 'KEY = '],
    [await ask('find', { query: '', kind: 'config' }), 'server.port'],
    [await ask('show', { symbols: ['compilerOptions.token'] }), 'local.json'],
    [await ask('find', { query: '', kind: 'route' }), 'GET'],
    [await ask('impact', { symbols: ['log'] }), 'connect'],
    [await ask('explore', { question: 'connect password' }), 'connect'],
    [await trigpoint.export('json'), 'PIN'],
    [await trigpoint.export('md'), 'connect'],
  ];
  for (const [answer, expected] of answers) {
    expect(answer).toContain(expected);
    expect(answer).not.toMatch(LEAK);
  }
  const tree = spawnSync(process.execPath, [CLI, 'tree', 'secrets.tsx'], { cwd: repo.root, env: repo.env });
  expect([`${tree.stdout}`, `${tree.stderr}`]).toEqual(['', expect.stringContaining('is ignored')]);

  await trigpoint.close();
  const stored = cacheFiles(repo).filter((file) => fs.statSync(file).isFile());
  const cache = stored.map((file) => fs.readFileSync(file, 'latin1')).join('');
  expect(cache).toContain('export const PIN');
  expect(cache).not.toMatch(/s3cr3t|= 73914/);
});

test('values show for just as long as the file is not ignored', async () => {
  const repo = repository({ 'app.ts': "import './keys';\n", 'keys.ts': "export const KEY = 's3cr3t';\n" });
  const trigpoint = await opened(repo);
  const shown = async () => (await trigpoint.ask('show', { symbols: ['KEY'] })).text;
  expect(await shown()).toContain("KEY = 's3cr3t'");
  repo.write({ '.gitignore': 'keys.ts\n' });
  expect(await shown()).toContain('KEY = "…"');
  repo.write({ '.gitignore': '' });
  expect(await shown()).toContain("KEY = 's3cr3t'");
});

test('no line of a value in a .env file is taken for a name', async () => {
  const lines = [
    ['FIRST="a\\', 'S3CR3T_1=x"'],
    ["SECOND='it\\'s", "S3CR3T_2=x'"],
    ['tls.key="a', 'S3CR3T_3=x', '"'],
    ['TLS-KEY="a', 'THIRD=x"'],
    ['hosts[0]="a', 'S3CR3T_4=x"'],
    ['export THIRD = 3 # "'],
    ['OPEN="never closed', 'S3CR3T_5=x'],
  ];
  const trigpoint = await opened(repository({ '.env': lines.flat().join('\r\n'), 'app.ts': '' }));
  const { items } = await trigpoint.ask('find', { query: '', kind: 'env' });
  expect(items.map(({ name, line }) => `${name}:${line}`).sort()).toEqual([
    'FIRST:1',
    'OPEN:13',
    'SECOND:3',
    'THIRD:12',
  ]);
});
