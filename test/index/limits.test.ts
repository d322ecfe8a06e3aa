import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CLI, repository } from '../support/repository.js';
import { cacheFiles, callers, callsGreet, GREETER, isWindows, opened } from './support.js';

test.skipIf(isWindows)('files past a limit are skipped with their reason, under a cap on memory', async () => {
  const packet = Buffer.alloc(188, 0xff).fill(Buffer.of(0x47, 0x01, 0x00, 0x10), 0, 4);
  const repo = repository({
    ...GREETER,
    'bundle.js': '',
    'minified.js': 'function a(b){return c(b),d(b)};'.repeat(2_000),
    'video.ts': Buffer.concat(Array.from({ length: 100 }, () => packet)),
    'translation.ts': '<?xml version="1.0"?>\n<!DOCTYPE TS>\n<TS></TS>\n',
    'nested.ts': `x = ${'['.repeat(50_000)}${']'.repeat(50_000)};`,
    'src/image.ts': `${callsGreet()}export const image = '${'QUJD'.repeat(50_000)}';\n`,
    'cycle/a.ts': "import { B } from './b';\nexport * from './b';\nexport class A extends B {}\nnew A().none();\n",
    'cycle/b.ts': "import { A } from './a';\nexport * from './a';\nexport class B extends A {}\n",
  });
  fs.truncateSync(repo.path('bundle.js'), 64 * 2 ** 20);
  fs.symlinkSync('loop.ts', repo.path('loop.ts'));
  fs.symlinkSync('..', repo.path('src/up'));
  fs.symlinkSync('src/greet.ts', repo.path('hides-nothing.ts'));
  execFileSync('mkfifo', [repo.path('pipe.ts'), repo.path('tsconfig.json'), repo.path('src/.trigpointignore')]);

  const args = ['--max-old-space-size=200', CLI, 'stats', '--json', '--no-compiler'];
  const stats = JSON.parse(
    execFileSync(process.execPath, args, { cwd: repo.root, env: repo.env, timeout: 100_000 }).toString(),
  );
  expect(Object.fromEntries(stats.skipped.map(({ path, reason }) => [path, reason]))).toEqual({
    'bundle.js': 'larger than 16 MB',
    'loop.ts': 'a symbolic link',
    'minified.js': expect.stringContaining('minified'),
    'nested.ts': expect.stringContaining('nested more than'),
    'pipe.ts': 'not a regular file',
    'translation.ts': expect.stringContaining('XML'),
    'video.ts': 'binary content',
  });
  expect(stats.files).toBe(5);

  const trigpoint = await opened(repo);
  expect(await callers(trigpoint)).toEqual(['src/app.ts:3', 'src/image.ts:2']);
  repo.write({ 'nested.ts': callsGreet('./src/greet') });
  expect(await callers(trigpoint), 'a skipped file that was mended').toContain('nested.ts:2');
});

test.skipIf(isWindows)('a pipe named package.json does not hold up the compiler', async () => {
  const repo = repository({
    'src/db.ts': 'export class Db { close() {} }\nexport const end = (db: Db) => db.close();\n',
  });
  execFileSync('mkfifo', [repo.path('src/package.json')]);
  const trigpoint = await opened(repo, { compiler: true });
  const { items, notes } = await trigpoint.ask('trace', { symbol: 'Db.close' });
  expect(items).toMatchObject([{ line: 2, confidence: 'exact' }]);
  expect(notes.join()).not.toContain('compiler');
});

test.skipIf(isWindows)('nothing outside the root, and no value of a .env file, is shown or stored', async () => {
  const repo = repository({
    '../outside/secret.ts': "/** SECRET_DOC */\nexport function hidden(key = 'SECRET_VALUE') {}\n",
    '../outside/tsconfig.json': '{ SECRET_CONFIG',
    '.gitignore': 'gen\n',
    '.env': 'TOKEN=SECRET_TOKEN\n',
    'tsconfig.json':
      '{ "extends": "../outside/tsconfig.json", "compilerOptions": { "paths": { "out/*": ["../outside/*"] } } }',
    'app.ts': ['../outside/secret', 'out/secret', './link', './folder/secret', './gen/secret']
      .map((from, index) => `import { hidden as h${index} } from '${from}';\nh${index}(process.env.TOKEN);\n`)
      .join(''),
  });
  fs.symlinkSync('../outside/secret.ts', repo.path('link.ts'));
  fs.symlinkSync('.env', repo.path('env.ts'));
  for (const name of ['folder', 'gen']) fs.symlinkSync('../outside', repo.path(name));
  const trigpoint = await opened(repo, { compiler: true });

  const shown = [await trigpoint.export('jsonl'), await trigpoint.stats(), await trigpoint.ask('overview')];
  const targets = [
    '../outside/secret.ts',
    repo.path('../outside/secret.ts'),
    'link.ts',
    'folder/secret.ts',
    'gen/secret.ts',
  ];
  for (const target of [...targets, 'hidden', '.env', 'env.ts', 'TOKEN']) {
    shown.push(await trigpoint.ask('outline', { target }).catch(String));
    shown.push(await trigpoint.ask('show', { symbols: [target, `${target}:1`] }).catch(String));
  }
  expect(shown[0]).toContain('app.ts');
  expect(JSON.stringify(shown)).not.toContain('SECRET');
  for (const file of [repo.cacheFolder, ...cacheFiles(repo)]) {
    const status = fs.statSync(file);
    expect(status.mode & 0o077, `${file} is for its owner only`).toBe(0);
    if (status.isFile()) expect(execFileSync('cat', [file], { maxBuffer: Infinity }).includes('SECRET')).toBe(false);
  }
});

test.skipIf(isWindows)(
  "no program that git's configuration names is run, and the repository is not written to",
  async () => {
    const repo = repository({ ...GREETER, '.gitattributes': '*.ts filter=a=b diff=trap\n' });
    repo.commit();
    const [trap, marker] = ['trap.sh', 'ran'].map((name) => path.join(repo.scratch, name));
    fs.writeFileSync(trap, `#!/bin/sh\ntouch '${marker}'\n`, { mode: 0o755 });
    const keys = ['core.fsmonitor', 'diff.external', 'diff.trap.textconv', 'diff.trap.command', 'filter.a=b.clean'];
    for (const key of keys) repo.git('config', key, trap);
    repo.write({ 'src/greet.ts': GREETER['src/greet.ts'].replace('return name', 'return name + name') });
    fs.utimesSync(repo.path('src/app.ts'), 1, 1);
    const snapshot = () =>
      fs.readdirSync(repo.root, { recursive: true }).map((it) => [it, fs.statSync(repo.path(it as string)).mtimeMs]);
    const before = snapshot();

    const trigpoint = await opened(repo);
    expect((await trigpoint.ask('impact')).text).toContain('src/app.ts');
    expect(fs.existsSync(marker)).toBe(false);
    expect(snapshot()).toEqual(before);
    repo.git('diff');
    expect(fs.existsSync(marker), 'plain git does run it').toBe(true);
  },
);

test('no match is lost behind hundreds of others', async () => {
  const documented = (name) => `/** Settles an invoice. */\nexport function ${name}() {}\n`;
  const many = Array.from({ length: 400 }, (_, index) => documented(`f${index}`)).join('');
  const trigpoint = await opened(
    repository({ 'many.ts': many, 'zone/last.ts': documented('withLongerNameThanAllOthers') }),
  );
  expect((await trigpoint.ask('find', { query: 'settles invoice' })).total).toBe(401);
  expect((await trigpoint.ask('find', { query: 'invoice refund', path: 'zone' })).items).toMatchObject([
    { file: 'zone/last.ts' },
  ]);
});

test('routes are found through any number of calls and turns', async () => {
  const paths = Array.from({ length: 5_001 }, (_, index) => `'/p${index}',`).join('\n');
  const helpers = Array.from({ length: 40 }, (_, index) => `function add${index}(app) { add${index + 1}(app); }\n`);
  const repo = repository({
    'app.js': `const app = require('express')();\nfor (const path of [${paths}]) app.get(path, () => {});
      ${helpers.join('')}function add40(app) { app.get('/deep', () => {}); }\nadd0(app);\n`,
  });
  const { text } = await (await opened(repo)).ask('show', { symbols: ['GET /p5000', 'GET /deep'] });
  expect(text).toMatch(/GET \/p5000[^]*GET \/deep/);
  expect(text).not.toMatch(/tangled|unknown/);
});

test('a list of routes names a file that used up its steps, and still has its plain routes', async () => {
  const doubling = Array.from({ length: 40 }, (_, n) => `const f${n} = (a) => f${n + 1}(a) || f${n + 1}(a + 'x');\n`);
  const repo = repository({
    'app.js': `const app = require('express')();\n${doubling.join('')}const f40 = (a) => load(a);
      app.get(f0('/a'), () => {});\napp.get('/plain', () => {});\n`,
    'other.js': `require('express')().get('/other', () => {});\n`,
  });
  const { text } = await (await opened(repo)).ask('find', { query: '', kind: 'route' });
  expect(text).toContain('GET /plain');
  expect(text).toContain('app.js (too large or tangled');
  expect(text).not.toContain('other.js (too');
});
