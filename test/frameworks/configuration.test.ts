import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { routesOf } from '../support/routes.js';

const SECRET = 'hunter2-do-not-show';

describe('configuration', () => {
  const fixture = routesOf({
    'package.json': '{\n  "name": "app",\n  "scripts": { "build": "vite build" }\n}',
    'base.json':
      '{\n  "compilerOptions": {\n    "strict": false,\n    "target": "es2020",\n    "paths": { "old": ["x"] }\n  }\n}',
    'tsconfig.json':
      '{\n  // comment\n  "extends": "./base",\n  "compilerOptions": { "strict": true, "paths": {}, },\n}',
    'shared.ts': "export const PORT = 3000;\nexport const defaults = {\n  base: '/old/',\n  mode: 'spa',\n};",
    'vite.config.ts': `import { defineConfig } from 'vite';
      import { defaults, PORT } from './shared';
      export default defineConfig(({ command }) => ({
        ...defaults,
        base: '/new/',
        server: { port: PORT },
        build: {
          outDir: command === 'build' ? 'dist' : 'tmp',
        },
      }));`,
    'jest.config.js': `const config = { verbose: true, workers: 2 * 4 };
      if (process.env.CI) config.verbose = false;
      module.exports = require('reporter')(config, { silent: true });`,
    'webpack.base.js': "module.exports = {\n  devtool: 'eval',\n  stats: { colors: true },\n};",
    'webpack.config.js': `const base = require('./webpack.base');
      module.exports = {
        ...base,
        stats: { ...base.stats, ...(process.env.CI && { timings: true }) },
      };`,
    'next.config.js': "const config = { output: 'export' };\nmodule.exports = require('some-plugin')({})(config);",
  });
  const setting = async (key: string) =>
    (await fixture.trigpoint.ask('show', { symbols: [key] })).items.find((item) => item.kind === 'config');
  const chainOf = async (key: string) =>
    (await setting(key)).steps.map(({ file, line, label }) => `${file}:${line} ${label}`);

  test('a key of a tsconfig has its final value and every place that sets it', async () => {
    expect((await setting('compilerOptions.strict')).value).toBe('true');
    expect(await chainOf('compilerOptions.strict')).toEqual(['base.json:3 false', 'tsconfig.json:4 true']);
    expect(await chainOf('compilerOptions.target')).toEqual(['base.json:4 "es2020"']);
    expect(await setting('compilerOptions.paths.old')).toBeUndefined();
    expect(await chainOf('scripts.build')).toEqual(['package.json:3 "vite build"']);
  });

  test('a script is read through wrappers, functions, spreads, constants and imports', async () => {
    expect(await chainOf('base')).toEqual(['shared.ts:3 "/old/"', 'vite.config.ts:5 "/new/"']);
    expect(await chainOf('server.port')).toEqual(['vite.config.ts:6 3000']);
    expect(await chainOf('build.outDir')).toEqual(['vite.config.ts:8 one of "dist", "tmp"']);
    expect(await chainOf('output')).toEqual(['next.config.js:1 "export"']);
  });

  test('the object that a CommonJS file exports has keys too', async () => {
    expect(await chainOf('webpack.config.js#config:devtool')).toEqual(['webpack.base.js:2 "eval"']);
    expect(await chainOf('webpack.config.js#config:stats.colors')).toEqual(['webpack.base.js:3 true']);
    expect((await setting('webpack.config.js#config:stats.timings')).value).toBe('one of true, undefined');
  });

  test('later assignments count, and the options of a plugin do not', async () => {
    expect((await setting('verbose')).value).toBe('one of true, false');
    expect((await setting('workers')).value).toBe('2 * 4');
    expect(await setting('silent')).toBeUndefined();
    expect((await setting('tsconfig.json#config:compilerOptions')).value).toMatch(/strict: true, target: "es2020"/);
  });

  test('the next answer has the edit of a base file or an imported constant', async () => {
    fixture.repository.write({
      'base.json': '{ "compilerOptions": { "target": "es2024" } }',
      'shared.ts': 'export const PORT = 4000;',
    });
    expect((await setting('compilerOptions.target')).value).toBe('"es2024"');
    expect((await setting('server.port')).value).toBe('4000');
  });
});

describe('large configuration', () => {
  const many = Object.fromEntries(Array.from({ length: 3000 }, (_, index) => [`package${index}`, '1']));
  const fixture = routesOf({
    'package.json': JSON.stringify({
      dependencies: many,
      scripts: { build: 'make' },
      a: { b: { c: { d: { e: { f: 6 } } } } },
    }),
    'app.config.js': `export default { first: ${JSON.stringify(Object.fromEntries(Object.entries(many).slice(0, 700)))}, last: 'kept' };`,
  });

  test.each([
    ['scripts.build', '"make"'],
    ['a.b.c.d.e.f', '6'],
    ['first.package699', '"1"'],
    ['last', '"kept"'],
  ])('%s is found after all the other keys', async (key, value) => {
    const { items } = await fixture.trigpoint.ask('show', { symbols: [key] });
    expect(items).toMatchObject([{ name: key, value }]);
  });
});

describe('environment variables', () => {
  const fixture = routesOf({
    '.gitignore': '.env\n',
    '.env': `# keys\nDATABASE_URL=${SECRET}\nKEY="first\nINSIDE_THE_VALUE=${SECRET}\n"\n`,
    '.env.example': 'export DATABASE_URL=\n',
    'db.ts': `export const connect = () => process.env.DATABASE_URL;
      export function migrate() { const { DATABASE_URL } = process.env; return DATABASE_URL; }
      export const seed = () => process.env['DATABASE_URL'];
      export const inBrowser = () => import.meta.env.DATABASE_URL;
      export const other = (process: { env: { DATABASE_URL: string } }) => process.env.DATABASE_URL;`,
    'flags.ts': `import { z } from 'zod';
      const NAME = 'KEY';
      const need = (name: string) => process.env[name];
      const checked = z.object({}).parse(process.env);
      export const isSet = () => 'KEY' in process.env;
      export const byConstant = () => process.env[NAME];
      export const byHelper = () => need('KEY');
      export const bySchema = () => checked.KEY;
      export const unrelated = () => isSet('KEY');
      export const byParameter = (env = process.env) => env.KEY;
      export const byImport = async (name: string) => 'KEY' in (await import(name)).env;`,
    'settings.py': [
      'import environ',
      'from pydantic_settings import BaseSettings, SettingsConfigDict',
      'env = environ.Env()',
      'SECRET = env.str("KEY")',
      'class Database(BaseSettings):',
      '    model_config = SettingsConfigDict(env_prefix="K")',
      '    ey: str',
    ].join('\n'),
    'flags.py': 'import os\ndef is_set():\n    return "KEY" in os.environ\n',
    'jobs.py':
      'import os\ndef nightly():\n    return os.environ["DATABASE_URL"]\ndef hourly():\n    return os.getenv("DATABASE_URL")\n',
    'main.go': 'package main\nimport "os"\nfunc dial() string { return os.Getenv("DATABASE_URL") }\n',
    'src/main.rs': 'fn pool() { std::env::var("DATABASE_URL"); }\n',
    'Db.java': 'class Db { String url() { return System.getenv("DATABASE_URL"); } }\n',
    'Db.cs': 'using System;\nclass Store { string Address() => Environment.GetEnvironmentVariable("DATABASE_URL"); }\n',
    'db.c': '#include <stdlib.h>\nchar *address(void) { return getenv("DATABASE_URL"); }\n',
  });

  test('trace lists who reads one, in every language', async () => {
    const { items } = await fixture.trigpoint.ask('trace', { symbol: 'DATABASE_URL' });
    expect(items.map(({ file, line }) => `${file}:${line}`).sort()).toEqual([
      'Db.cs:2',
      'Db.java:1',
      'db.c:2',
      'db.ts:1',
      'db.ts:2',
      'db.ts:3',
      'db.ts:4',
      'jobs.py:3',
      'jobs.py:5',
      'main.go:3',
      'src/main.rs:1',
    ]);
  });

  test('a test of presence, a constant key, a helper, a checked copy and a class of settings read it too', async () => {
    const { items } = await fixture.trigpoint.ask('trace', { symbol: 'KEY' });
    expect(items.map(({ file, line }) => `${file}:${line}`).sort()).toEqual([
      'flags.py:3',
      'flags.ts:10',
      'flags.ts:11',
      'flags.ts:5',
      'flags.ts:6',
      'flags.ts:7',
      'flags.ts:8',
      'settings.py:4',
      'settings.py:7',
    ]);
  });

  test('show names the files that set it, and no value is shown or stored', async () => {
    const shown = await fixture.trigpoint.ask('show', { symbols: ['DATABASE_URL'] });
    expect(shown.text).toMatch(/\.env:2[^]*\.env\.example:1/);
    const listed = await fixture.trigpoint.ask('find', { query: '', kind: 'env' });
    expect(listed.items.map((item) => item.name).sort()).toEqual(['DATABASE_URL', 'KEY']);
    expect(JSON.stringify([shown, listed]) + (await fixture.trigpoint.export('jsonl'))).not.toContain(SECRET);
    const { cacheFolder } = fixture.repository;
    for (const name of fs.readdirSync(cacheFolder, { recursive: true }) as string[]) {
      const file = path.join(cacheFolder, name);
      if (fs.statSync(file).isFile()) expect(fs.readFileSync(file).includes(SECRET), name).toBe(false);
    }
  });
});
