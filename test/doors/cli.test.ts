import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, it } from 'vitest';
import { repository, ScratchRepository } from '../support/repository.js';
import { run, SAVE, SHOP, start } from './shop.js';

const shop = new ScratchRepository(SHOP);
shop.commit();
afterAll(() => shop.dispose());

const quick = (...args: string[]) => run(shop, ['--no-compiler', ...args]);

describe('a tool as a command', () => {
  it('prints what `call` prints, and leaves the repository untouched', async () => {
    const command = await quick('trace', 'Store.save', '--direction', 'callers');
    expect(command).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('createOrder') });
    const called = await run(shop, ['call', 'trace', '-', '--no-compiler'], { input: '{"symbol":"Store.save"}' });
    expect(called.stdout).toBe(command.stdout);
    expect(shop.git('status', '--porcelain', '--ignored')).toBe('');
  });

  it('prints uncut items with --json, and takes a boolean as a tool call writes it', async () => {
    const { stdout } = await quick('trace', SAVE, '--json', '--budget', '5', '--tests', 'false');
    const answer = JSON.parse(stdout);
    expect(answer).toMatchObject({ total: answer.items.length, notes: expect.any(Array) });
    expect(answer.items).toContainEqual(expect.objectContaining({ file: 'packages/web/src/orders.ts', line: 4 }));
    expect(stdout).not.toContain('"file":"packages/web/src/orders.test.ts"');
  });

  it('takes several values for a list, and a flag in camel case', async () => {
    expect((await quick('show', 'checkout', 'writeRow')).stdout).toMatch(/new Store[\s\S]*encode\(row\)/);
    const { stdout } = await quick('search', '$X.save($A)', '--refersTo', 'Store.save', '--json');
    expect(JSON.parse(stdout).items).toContainEqual(expect.objectContaining({ file: 'packages/web/src/orders.ts' }));
  });

  it('takes paths with spaces and letters beyond ASCII', async () => {
    const file = 'sub dír/grüße 日.py';
    const repo = repository({ [file]: 'def greet(): pass\ndef run(): greet()\n' });
    repo.commit();
    repo.write({ [file]: 'def greet(name=1): pass\ndef run(): greet()\n' });
    for (const args of [['trace', `${file}#greet`, '--path', 'sub dír'], ['impact'], ['rename', 'greet', 'hail']])
      expect((await run(repo, args)).stdout, args[0]).toContain(file);
  });

  it('treats an unknown symbol as an answer', async () => {
    expect(await quick('trace', 'Store.sav')).toMatchObject({ status: 0, stdout: expect.stringContaining(SAVE) });
  });
});

describe('a wrong call', () => {
  it.each([
    [['fnd', 'x'], 'Did you mean find'],
    [['trace', 'save', '--direction', 'calers'], 'callers'],
    [['trace', 'save', '--depth', 'deep'], 'whole number'],
    [['call', 'find', '{query'], 'not JSON'],
    [['call', 'grep'], 'overview'],
    [['serve', '--tools', 'spectre'], 'default'],
    [['export', '--format', 'jsonl', '--budget', '9'], 'takes no "budget"'],
    [['stats', '--root', 'nowhere'], 'does not exist'],
  ])('%j exits 2 with the way out', async (args, hint) => {
    const { status, stdout, stderr } = await quick(...args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain(hint);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

it("a wrong call of a stand-in tool exits 2, with that product's error", async () => {
  const { status, stdout } = await quick('call', 'find_symbol', '{}', '--tools', 'specter');
  expect({ status, code: JSON.parse(stdout).error.code }).toEqual({ status: 2, code: 'VALIDATION_ERROR' });
});

describe('the root', () => {
  const plain = new ScratchRepository({ 'go.mod': 'module plain\n', 'inner/notes.txt': '' }, { git: false });
  afterAll(() => plain.dispose());
  const rootFound = async (options: Parameters<typeof run>[2], ...args: string[]) =>
    JSON.parse((await run(shop, ['stats', '--json', '--no-compiler', ...args], options)).stdout).root;

  it('is the work tree, even from inside one of its packages', async () => {
    expect(await rootFound({ cwd: shop.path('packages/web/src') })).toBe(shop.root);
  });

  it('is the nearest folder with a manifest, without git', async () => {
    expect(await rootFound({ cwd: plain.path('inner') })).toBe(plain.root);
  });

  it('comes from the flag, then TRIGPOINT_ROOT, then CLAUDE_PROJECT_DIR', async () => {
    const env = { TRIGPOINT_ROOT: plain.path('inner'), CLAUDE_PROJECT_DIR: plain.root };
    expect(await rootFound({ env }, '--root', '.')).toBe(shop.root);
    expect(await rootFound({ env }, '.')).toBe(shop.root);
    expect(await rootFound({ env })).toBe(plain.path('inner'));
    expect(await rootFound({ env: { CLAUDE_PROJECT_DIR: plain.root } })).toBe(plain.root);
  });

  it('is the home folder only when named', async () => {
    const atHome = {
      cwd: plain.root,
      env: { HOME: plain.root, USERPROFILE: plain.root, CLAUDE_PROJECT_DIR: plain.root },
    };
    expect(await run(shop, ['stats'], atHome)).toMatchObject({ status: 2, stderr: expect.stringContaining('--root') });
    expect(await rootFound(atHome, '--root', '~')).toBe(plain.root);
  });
});

describe('the index commands', () => {
  it('index, count and clean', async () => {
    const repo = repository({
      'a.ts': 'export const a = 1;\n',
      'b.ts': '',
      'c.ts': '',
      'video.ts': new Uint8Array(400),
    });
    const flags = ['--no-compiler', '--exclude', 'b.ts,c.ts'];
    expect((await run(repo, ['index', ...flags])).stdout).toMatch(/^Indexed /);
    const { stdout } = await run(repo, ['stats', ...flags]);
    expect(stdout).toContain('Files: 1 (typescript 1)');
    expect(stdout).toMatch(/Skipped files: 1\n {2}video\.ts: \w+/);
    const index = /^Index: (.*)$/m.exec(stdout)![1];
    expect(path.dirname(path.dirname(index))).toBe(repo.cacheFolder);

    expect((await run(repo, ['clean'])).stdout).toContain('Removed 0 indexes');
    expect((await run(repo, ['clean', '--this'])).stdout).toContain('Removed 1 index');
    expect(fs.existsSync(index)).toBe(false);
  });

  it('index says what went wrong on the way', async () => {
    const env = { TRIGPOINT_CACHE: shop.path('package.json/cache') };
    const { status, stderr } = await run(shop, ['index', '--no-compiler'], { env });
    expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining('in memory') });
  });

  it('ends quietly when the reader goes away', async () => {
    const child = start(shop, ['export', '--no-compiler']);
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  });
});
