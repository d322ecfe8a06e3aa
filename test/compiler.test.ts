import { execFileSync, spawn } from 'node:child_process';
import { channel } from 'node:diagnostics_channel';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { open } from '../dist/index.js';
import { repository } from './support/repository.js';

const json = (value) => JSON.stringify(value);
const PATIENCE = { timeout: 20_000, interval: 50 };

/** A conditional type is beyond the resolver, so only the checker can tell whose `close` is called. */
const SHOP = {
  'src/parts.ts': 'export class Door {\n  close() {}\n}\nexport class Till {\n  close() {}\n}\n',
  'src/pick.ts': `import type { Door, Till } from './parts';
type Part<Name> = Name extends 'front' ? Door : Till;
export declare function pick<Name extends string>(name: Name): Part<Name>;\n`,
  'src/middle.ts': "import { pick } from './pick';\nexport function entrance() {\n  return pick('front');\n}\n",
  'src/main.ts': "import { entrance } from './middle';\nexport function lock() {\n  entrance().close();\n}\n",
};

async function opened(repo, options = {}) {
  const trigpoint = await open({ root: repo.root, cacheFolder: repo.cacheFolder, ...options });
  onTestFinished(() => trigpoint.close());
  return trigpoint;
}

async function recordsOf(trigpoint) {
  const lines = (await trigpoint.export('jsonl')).trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** The calls in a file that the export vouches for, as `name target confidence`. */
async function callsIn(trigpoint, file) {
  const records = await recordsOf(trigpoint);
  return records
    .filter((edge) => edge.kind === 'call' && edge.file === file && edge.confidence !== 'possible')
    .map(({ name, to, confidence }) => `${name} ${to} ${confidence}`);
}

/** The ids of the checker's processes that work on a repository. */
function checkersOf(repo) {
  const processes = execFileSync('ps', ['-Aww', '-o', 'pid=,args='], { encoding: 'utf8' }).split('\n');
  return processes.filter((line) => line.includes(`--cwd ${repo.root} `)).map((line) => Number.parseInt(line));
}

describe('answers', () => {
  test('the checker settles what the resolver cannot, and `compiler: false` leaves its answers out', async () => {
    const repo = repository(SHOP);
    expect(await callsIn(await opened(repo), 'src/main.ts')).toContain('close src/parts.ts#Door.close exact');
    const without = await callsIn(await opened(repo, { compiler: false }), 'src/main.ts');
    expect(without.join()).toContain('entrance src/middle.ts#entrance');
    expect(without).not.toContain('close src/parts.ts#Door.close exact');
  });

  test('offsets hold in every encoding and in components', async () => {
    const text = `// é\r\n${SHOP['src/main.ts']}`;
    const script = SHOP['src/main.ts'].replace('export ', '');
    const files = {
      'src/bom.ts': `\uFEFF// 🚪🚪\r\n${text}`,
      'src/latin.ts': Buffer.from(text, 'latin1'),
      'src/wide.ts': Buffer.from(`\uFEFF${text}`, 'utf16le'),
      'src/(a) [b] ü.ts': text,
      'src/Card.vue': `<template><p>🚪</p></template>\n<script setup lang="ts" generic="T extends Array<1>">\n${script}</script>\n`,
      'src/Card.svelte': `<!-- <script> -->\n<script lang="ts">\n${script}</script>\n<p>door</p>\n`,
    };
    const trigpoint = await opened(repository({ ...SHOP, ...files }));
    for (const file of Object.keys(files)) {
      expect(await callsIn(trigpoint, file), file).toContain('close src/parts.ts#Door.close exact');
    }
  });

  test('types in doc comments count, and so does a change to what they import', async () => {
    const repo = repository({
      ...SHOP,
      'src/kinds.ts': "export type Way = ReturnType<typeof import('./middle').entrance>;\n",
      'src/tag.js':
        "/** @import { Way } from './kinds' */\n/** @param {Way} way */\nexport const shut = (way) => way.close();\n",
      'src/alias.js':
        "/** @typedef {import('./kinds').Way} Way */\n\n/** @param {Way} way */\nexport const shut = (way) => way.close();\n",
      'src/cast.js': "export const shut = (way) => /** @type {import('./kinds').Way} */ (way).close();\n",
    });
    const trigpoint = await opened(repo);
    for (const part of ['Door', 'Till']) {
      for (const file of ['src/tag.js', 'src/alias.js', 'src/cast.js']) {
        expect(await callsIn(trigpoint, file), file).toEqual([`close src/parts.ts#${part}.close exact`]);
      }
      repo.write({ 'src/middle.ts': SHOP['src/middle.ts'].replace('front', 'other') });
    }
  });

  test("a test runner's global is the repository's own where that declares it", async () => {
    const repo = repository({
      ...SHOP,
      'runner.d.ts': `import type { entrance } from './src/middle';
declare global { function before(step: (way: ReturnType<typeof entrance>) => void): void }\n`,
      'src/shop.test.ts': 'before((way) => way.close());\n',
    });
    expect(await callsIn(await opened(repo), 'src/shop.test.ts')).toContain('close src/parts.ts#Door.close exact');
  });

  test('a call of a destructured member is inferred, and a write finds the setter', async () => {
    const repo = repository({
      ...SHOP,
      'src/parts.ts': `export class Door { close() {} get code() { return 1; } set code(value) {} }
export class Till {}\n`,
      'src/main.ts': `import { entrance } from './middle';
export function lock() {
  const { close: shut } = entrance();
  shut();
  entrance().code = 2;
}\n`,
    });
    const trigpoint = await opened(repo);
    expect(await callsIn(trigpoint, 'src/main.ts')).toContain('shut src/parts.ts#Door.close inferred');
    const records = await recordsOf(trigpoint);
    const written = records.filter(({ kind }) => kind === 'write').map(({ to }) => records.find(({ id }) => id === to));
    expect(written).toMatchObject([{ kind: 'setter', name: 'code' }]);
  });

  test('a stored answer ends with its reason', async () => {
    const repo = repository(SHOP);
    const trigpoint = await opened(repo);
    const expectClosed = async (part) => {
      const closes = (await callsIn(trigpoint, 'src/main.ts')).filter((call) => call.startsWith('close'));
      expect(closes).toEqual(part ? [`close src/parts.ts#${part}.close exact`] : []);
    };
    await expectClosed('Door');
    // The body of a function that main.ts imports.
    repo.write({ 'src/middle.ts': SHOP['src/middle.ts'].replace('front', 'other') });
    await expectClosed('Till');
    // A global in a file that nothing imports.
    repo.write({ 'src/middle.ts': SHOP['src/middle.ts'].replace("'front'", 'SIDE') });
    repo.write({ 'globals.d.ts': "declare const SIDE: 'front';\n" });
    await expectClosed('Door');
    repo.write({ 'globals.d.ts': "declare const SIDE: 'back';\n" });
    await expectClosed('Till');
    // Where an alias leads.
    repo.write({
      'src/main.ts': SHOP['src/main.ts'].replace('./middle', 'way'),
      'src/other.ts': SHOP['src/middle.ts'],
      'tsconfig.json': json({ compilerOptions: { paths: { way: ['./src/other'] } } }),
    });
    await expectClosed('Door');
    repo.write({ 'tsconfig.json': json({ compilerOptions: { paths: { way: ['./src/middle'] } } }) });
    await expectClosed('Till');
    fs.rmSync(repo.path('src/pick.ts'));
    await expectClosed(undefined);

    const fresh = await opened(repo, { cacheFolder: path.join(repo.scratch, 'fresh') });
    expect(await trigpoint.export('jsonl')).toBe(await fresh.export('jsonl'));
  });
});

describe('a workspace that is built and installed', () => {
  const WORKSPACE = {
    '.gitignore': 'node_modules\ndist\n',
    'package.json': json({ private: true, workspaces: ['packages/*'] }),
    'packages/core/package.json': json({ name: '@acme/core', main: 'dist/index.js', types: 'dist/index.d.ts' }),
    'packages/core/src/index.ts': 'export class Order {\n  ship() {}\n}\nexport class Refund {\n  ship() {}\n}\n',
    'packages/core/dist/index.js': 'export class Order { ship() {} }\n',
    'packages/core/dist/index.d.ts': 'export declare class Order { ship(): void }\n',
    'packages/app/package.json': json({ name: 'app', dependencies: { '@acme/core': '*', queue: '1', addon: '1' } }),
    'packages/app/src/setup.ts': "import 'addon';\n",
    'packages/app/src/main.ts': `import { Order } from '@acme/core';
import { Queue } from 'queue';
export function run() {
  const queue = new Queue<Order>();
  queue.take().ship();
  queue.refunded().ship();
}\n`,
    'node_modules/queue/package.json': json({ name: 'queue', version: '1.0.0', types: 'index.d.ts' }),
    'node_modules/queue/index.d.ts': 'export declare class Queue<Item> { take(): Item }\n',
    'node_modules/addon/package.json': json({
      name: 'addon',
      version: '1.0.0',
      peerDependencies: { '@acme/core': '*' },
    }),
    'node_modules/addon/index.d.ts': `import { Refund } from '@acme/core';
declare module 'queue' { interface Queue<Item> { refunded(): Refund } }\n`,
  };

  function workspace() {
    const repo = repository(WORKSPACE);
    fs.mkdirSync(repo.path('node_modules/@acme'));
    fs.symlinkSync(repo.path('packages/core'), repo.path('node_modules/@acme/core'), 'junction');
    return repo;
  }

  test('types flow through the dependencies, and edges go to the sources', async () => {
    expect(await callsIn(await opened(workspace()), 'packages/app/src/main.ts')).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^take queue#.*take exact$/),
        'ship packages/core/src/index.ts#Order.ship exact',
        'ship packages/core/src/index.ts#Refund.ship exact',
      ]),
    );
  });

  test('a change to an installed dependency is seen', async () => {
    const repo = workspace();
    const trigpoint = await opened(repo);
    const shipped = async () => (await callsIn(trigpoint, 'packages/app/src/main.ts')).join('\n');
    expect(await shipped()).toContain('Order.ship');
    fs.rmSync(repo.path('node_modules/queue'), { recursive: true });
    repo.write({
      'node_modules/queue/package.json': json({ name: 'queue', version: '2.0.0', types: 'index.d.ts' }),
      'node_modules/queue/index.d.ts': 'export declare class Queue<Item> { take(): any }\n',
    });
    expect(await shipped()).not.toContain('Order.ship');
  });
});

test('the checker runs no code of the repository, and shows nothing from outside it', async () => {
  const trap = "require('node:fs').writeFileSync(require('node:path').join(__dirname, 'marker'), '');\n";
  const repo = repository({
    ...SHOP,
    '../secret.ts': 'export const vault = { unlock() {}, hiddenName() {} };\n',
    'src/reach.ts':
      "/// <reference path='../../secret.ts' />\nimport { vault } from '../../secret';\nvault.unlock();\n",
    'tsconfig.json': json({
      compilerOptions: { plugins: [{ name: 'trap' }] },
      contentMappers: [{ package: 'trap', extensions: ['.vue'] }],
      typeAcquisition: { enable: true },
    }),
    'src/Card.vue': '<script>export default {};</script>\n',
    'node_modules/trap/index.js': trap,
    'node_modules/trap/package.json': json({
      name: 'trap',
      typescript: { contentMapper: { exec: ['node', 'index.js'] } },
    }),
  });
  const trigpoint = await opened(repo);
  expect(await callsIn(trigpoint, 'src/main.ts')).toContain('close src/parts.ts#Door.close exact');
  expect(await callsIn(trigpoint, 'src/reach.ts')).toEqual([]);
  const graph = await trigpoint.export('jsonl');
  expect(graph).toContain('src/reach.ts');
  expect(graph).not.toContain('hiddenName');
  expect(fs.existsSync(repo.path('node_modules/trap/marker'))).toBe(false);
});

describe.skipIf(process.platform === 'win32')('the process', () => {
  const callers = async (trigpoint) => (await trigpoint.ask('trace', { symbol: 'Door.close' })).text;
  const touch = (repo) => fs.appendFileSync(repo.path('src/main.ts'), '\n');

  test('is restarted when it dies, and ends on close', async () => {
    const repo = repository(SHOP);
    const trigpoint = await opened(repo);
    const answer = await callers(trigpoint);
    const [first] = checkersOf(repo);
    process.kill(first, 'SIGKILL');
    touch(repo);
    expect(await callers(trigpoint)).toBe(answer);
    expect(checkersOf(repo).filter((id) => id !== first)).toHaveLength(1);
    await trigpoint.close();
    expect(checkersOf(repo)).toEqual([]);
  });

  test('is missed aloud while it keeps dying, and used again afterwards', async () => {
    const repo = repository(SHOP);
    const trigpoint = await opened(repo);
    // Each of its processes is killed as it starts.
    const kill = ({ process: child }) => {
      child.once('spawn', () => child.spawnargs.includes('--api') && child.kill('SIGKILL'));
    };
    channel('child_process').subscribe(kill);
    const without = await callers(trigpoint).finally(() => channel('child_process').unsubscribe(kill));
    expect(without).toContain('The compiler failed');
    await vi.waitFor(async () => expect(await callers(trigpoint)).not.toContain('compiler'), PATIENCE);
    expect(await callsIn(trigpoint, 'src/main.ts')).toContain('close src/parts.ts#Door.close exact');
  });

  test('works while nothing is asked, then is let go, and its answers stay', async () => {
    vi.stubEnv('TRIGPOINT_COMPILER_IDLE_MS', '1000');
    onTestFinished(() => void vi.unstubAllEnvs());
    const repo = repository(SHOP);
    const trigpoint = await opened(repo, { idleWork: true });
    await trigpoint.ask('outline', { target: 'src/parts.ts' });
    await vi.waitFor(() => expect(checkersOf(repo)).toHaveLength(1), PATIENCE);
    await vi.waitFor(() => expect(checkersOf(repo)).toEqual([]), PATIENCE);
    expect(await callsIn(trigpoint, 'src/main.ts')).toContain('close src/parts.ts#Door.close exact');
    expect(checkersOf(repo)).toEqual([]);
  });

  test('does not outlive a host that is killed', async () => {
    const repo = repository(SHOP);
    const script = `const { open } = await import(${json(new URL('../dist/index.js', import.meta.url).href)});
      await (await open({ root: ${json(repo.root)} })).export('jsonl');
      console.log('settled');
      process.stdin.resume();`;
    const host = spawn(process.execPath, ['--input-type=module', '-e', script], { env: repo.env });
    onTestFinished(() => void host.kill('SIGKILL'));
    await new Promise((resolve) => host.stdout.once('data', resolve));
    expect(checkersOf(repo)).toHaveLength(1);
    host.kill('SIGKILL');
    await vi.waitFor(() => expect(checkersOf(repo)).toEqual([]), PATIENCE);
  });
});

test('a first index that is large enough to be checked while it is linked equals one that is checked afterwards', async () => {
  const callers = Array.from({ length: 450 }, (_, index) => [`src/c${index}.ts`, `${SHOP['src/main.ts']}// ${index}`]);
  const repo = repository({ ...SHOP, ...Object.fromEntries(callers) });
  const together = await opened(repo);
  const afterwards = await opened(repo, { cacheFolder: path.join(repo.scratch, 'other-cache') });
  await afterwards.ask('find', { query: 'Door' });
  const records = await recordsOf(together);
  const closes = records.filter(({ to, confidence }) => to === 'src/parts.ts#Door.close' && confidence === 'exact');
  expect(closes).toHaveLength(451);
  expect(records).toEqual(await recordsOf(afterwards));
});

test('a script without an ending is checked too', async () => {
  const script = "#!/usr/bin/env node\nimport { entrance } from '../src/middle';\nentrance().close();\n";
  const trigpoint = await opened(repository({ ...SHOP, 'bin/lock': script }));
  expect(await callsIn(trigpoint, 'bin/lock')).toContain('close src/parts.ts#Door.close exact');
});

test('odd specifiers do not cost the repository its checker', async () => {
  const specifiers = [
    '',
    ' ',
    '.',
    '/',
    '\\0',
    '\\ud800',
    '\\\\',
    'a\\nb',
    'data:,',
    './parts?raw',
    './PARTS',
    './parts/',
  ];
  const odd = specifiers.map((specifier) => `import '${specifier}';\n`).join('');
  const trigpoint = await opened(repository({ ...SHOP, 'src/main.ts': odd + SHOP['src/main.ts'] }));
  expect(await callsIn(trigpoint, 'src/main.ts')).toContain('close src/parts.ts#Door.close exact');
});

test('a file that is only reached by a `require` in TypeScript is checked', async () => {
  const loader = "import { entrance } from './middle';\nentrance().close();\nrequire('./main');\n";
  const trigpoint = await opened(repository({ ...SHOP, 'src/loader.ts': loader }));
  await trigpoint.ask('trace', { symbol: 'src/loader.ts', direction: 'callees' });
  expect(await callsIn(trigpoint, 'src/main.ts')).toContain('close src/parts.ts#Door.close exact');
});
